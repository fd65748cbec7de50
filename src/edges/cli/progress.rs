//! Progress on standard error. It shows only on a terminal, and clears itself.

use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::platform::Progress;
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
    let update = |spinner: &ProgressBar| {
        let tools = counted(budget.progress.stage(), "tool");
        let boards = counted(budget.traced() + budget.traced_on_gpu(), "board");
        spinner.set_message(format!("trying {tools}, {boards} traced"));
    };
    updating(spinner(doing), update, search)
}

/// Runs `work` while a bar shows what share of `total` steps its `progress` has counted, and the time that is left.
pub fn with_share<T>(doing: &str, progress: &Progress, total: u64, work: impl FnOnce() -> T) -> T {
    let template = format!("{{spinner}} {doing} {{bar:24}} {{percent}}%, {{eta}} left; Ctrl-C stops it");
    updating(styled(ProgressBar::new(total), &template), |bar| bar.set_position(progress.steps()), work)
}

fn updating<T>(bar: ProgressBar, update: impl Fn(&ProgressBar) + Send, work: impl FnOnce() -> T) -> T {
    if bar.is_hidden() {
        return work();
    }
    // Nothing is ever sent. Dropping `running` wakes the thread that updates the bar, and ends it.
    let (running, has_ended) = std::sync::mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while has_ended.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                update(&bar);
            }
        });
        let done = work();
        drop(running);
        done
    })
}
