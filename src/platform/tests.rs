//! What the rest of the program may count on, held against both platforms.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Disk, Job, JobContext, Memory, Storage};

const LONG: Duration = Duration::from_secs(60);

#[test]
fn storage_in_memory_behaves_as_the_disk_does() {
    let folder = tempfile::tempdir().unwrap();
    let both: [(&dyn Storage, &Path); 2] = [(&Disk, folder.path()), (&Memory::default(), Path::new("/top"))];
    for (storage, top) in both {
        let [inner, one, two, lock] = ["inner", "inner/one", "inner/two", "inner/lock"].map(|name| top.join(name));
        let missing = [storage.write(&one, b"1"), storage.list(&inner).map(drop), storage.read(&one, 9).map(drop)];
        assert!(missing.into_iter().all(|done| done.unwrap_err().kind() == ErrorKind::NotFound));
        storage.make_folder(&inner).unwrap();
        let stamps = [&b"old"[..], b"newer"].map(|bytes| storage.write(&one, bytes).and(storage.stamp(&one)).unwrap());
        assert!(stamps[0] != stamps[1] && stamps[1] == storage.stamp(&one).unwrap());
        storage.rename(&one, &two).unwrap();
        assert_eq!(
            (storage.read(&two, 3).unwrap(), storage.list(&inner).unwrap()),
            (b"new".to_vec(), vec![two.clone()])
        );
        assert!(storage.remove_folder(&inner).is_err(), "it is not empty");
        storage.remove(&two).unwrap();
        storage.remove_folder(&inner).unwrap();
        assert!(!storage.exists(&inner).unwrap());
        storage.make_folder(&inner).unwrap();
        assert!(!storage.exists(&two).unwrap() && storage.remove(&two).is_err());

        let held = storage.lock(&lock).unwrap();
        assert_eq!(storage.try_lock(&lock).err().unwrap().kind(), ErrorKind::WouldBlock);
        drop(held);
        assert!(storage.try_lock(&lock).is_ok() && storage.absolute(Path::new("a")).has_root());
    }
}

#[derive(Serialize, Deserialize)]
enum Sum {
    Of(u32, u32),
    /// It reports a zero, and goes on until it is cancelled.
    Endless,
}

impl Job for Sum {
    type Answer = u32;

    fn run(self, context: &JobContext, report: &dyn Fn(u32)) -> u32 {
        let Self::Of(one, other) = self else {
            context.progress.add_steps(7);
            report(0);
            while !context.progress.is_cancelled() {
                std::thread::yield_now();
            }
            return 99;
        };
        one + other
    }
}

#[test]
fn a_job_reports_as_it_goes_and_is_not_heard_of_once_another_takes_its_place() {
    let mut worker = Memory::default().platform_with_threads().worker();
    assert!(!worker.is_busy());
    worker.start(Sum::Endless);
    assert_eq!((worker.take_within(LONG), worker.progress().steps(), worker.is_busy()), (Some(0), 7, true));
    worker.start(Sum::Of(1, 2));
    assert_eq!((worker.take_within(LONG), worker.progress().steps()), (Some(3), 0));
}

#[test]
fn in_memory_jobs_and_time_wait_for_the_test() {
    let machine = Memory::default();
    let (clock, mut worker) = (machine.platform().clock, machine.platform().worker());
    worker.start(Sum::Endless);
    worker.start(Sum::Of(2, 2));
    assert_eq!((worker.take(), worker.is_busy(), clock.now()), (None, true, Duration::ZERO));
    machine.run_jobs();
    machine.step_clock(Duration::from_secs(86_400));
    assert_eq!((worker.is_busy(), worker.take(), worker.is_busy()), (true, Some(4), false));
    assert_eq!(clock.date_and_time().date().to_string(), "2027-06-22");
}

#[test]
fn dropping_a_write_queue_waits_for_the_newest_write_of_each_name() {
    let machine = Memory::default();
    let mut queue = machine.platform_with_threads().write_queue();
    for (name, number) in (0..200).flat_map(|number| [("/a", number), ("/b", number)]) {
        let machine = machine.clone();
        queue.push(name, move || machine.put(name, number.to_string()));
    }
    drop(queue);
    assert_eq!([machine.text("/a"), machine.text("/b")], ["199", "199"]);
}
