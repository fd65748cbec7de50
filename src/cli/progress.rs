//! Progress on standard error. It shows only on a terminal, and clears itself.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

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
