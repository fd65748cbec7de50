//! Panics that stand for an error.

use std::any::Any;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, PanicHookInfo, catch_unwind};

thread_local! {
    static IS_CONTAINED: Cell<bool> = const { Cell::new(false) };
}

/// For a library call that reports a failure by panicking. Its message is the error, and it counts as no crash.
pub fn contain_panic<T>(call: impl FnOnce() -> T) -> Result<T, String> {
    let was_contained = IS_CONTAINED.replace(true);
    let result = catch_unwind(AssertUnwindSafe(call));
    IS_CONTAINED.set(was_contained);
    result.map_err(|payload| message_of(&*payload).to_owned())
}

/// From now on a contained panic prints nothing, and any other is first shown to `hook`.
pub fn on_crash(hook: impl Fn(&PanicHookInfo) + Send + Sync + 'static) {
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !IS_CONTAINED.get() {
            hook(panic);
            print(panic);
        }
    }));
}

fn message_of(payload: &dyn Any) -> &str {
    payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied()).unwrap_or_default()
}
