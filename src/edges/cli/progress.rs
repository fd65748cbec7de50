//! Progress on standard error. It shows only on a terminal, and clears itself.

use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::reasoning::solve::Budget;
use crate::rules::text::counted;

/// A bar over `total` things called `unit`.
pub fn bar(total: u64, unit: &str) -> ProgressBar {
    styled(ProgressBar::new(total), &format!("{{spinner}} {{bar:32}} {{pos}}/{{len}} {unit}, {{elapsed}} {{wide_msg}}"))
}

pub fn spinner(doing: &str) -> ProgressBar {
    styled(ProgressBar::new_spinner(), &format!("{{spinner}} {doing}, {{elapsed}} {{wide_msg}}"))
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(120));
    }
    bar
}

/// Runs `search` while a spinner shows how far it has come.
pub fn watching<T>(doing: &str, budget: &Budget, search: impl FnOnce() -> T) -> T {
    let spinner = spinner(doing);
    if spinner.is_hidden() {
        return search();
    }
    // Nothing is ever sent. Dropping `running` wakes the thread that updates the spinner, and ends it.
    let (running, has_ended) = std::sync::mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while has_ended.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                let tools = counted(budget.progress.stage(), "tool");
                let boards = counted(budget.traced() + budget.traced_on_gpu(), "board");
                spinner.set_message(format!("trying {tools}, {boards} traced"));
            }
        });
        let found = search();
        drop(running);
        found
    })
}
