//! The same work on several threads.

pub fn core_count() -> usize {
    std::thread::available_parallelism().map_or(1, Into::into)
}

/// The calling thread is one of the `count`. If the system refuses some, the rest do their share.
pub fn run_threads<T: Send>(count: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, &work).ok();
        let others: Vec<_> = (1..count).filter_map(spawn).collect();
        let own = work();
        others
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .chain([own])
            .collect()
    })
}
