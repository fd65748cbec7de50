//! The diagnostics panel: the adapter, the times of a frame, and whether the GPU's light agrees with the CPU's.

use egui::{Align2, RichText, vec2};

use super::style::theme::{BAD, DIM, GAP, GOOD, MARGIN, TEXT};
use crate::gpu::Pass;
use crate::rules::text::grouped;

/// The GPU's light held against the CPU's, for the board on show.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Comparison {
    #[default]
    Pending,
    /// The adapter cannot trace.
    Impossible,
    Same {
        cpu_ms: f64,
    },
    Differs(String),
}

#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    pub adapter: String,
    pub engine: &'static str,
    /// The resolution at which the scene is drawn, in percent of the window's.
    pub render_scale: u16,
    /// The time from one frame to the next.
    pub frame_ms: f64,
    /// The part of a frame in which the CPU works.
    pub host_ms: f64,
    /// The GPU's time in each pass. It is empty if the adapter has no clock.
    pub pass_ms: Vec<(Pass, f64)>,
    pub ray_count: Option<u32>,
    pub comparison: Comparison,
}

impl Diagnostics {
    /// Says whether the user has asked for the report.
    pub fn show(&self, context: &egui::Context) -> bool {
        let time = |ms: f64| format!("{ms:.3} ms");
        let mut rows = vec![
            ("adapter", self.adapter.clone(), TEXT),
            ("engine", self.engine.to_owned(), TEXT),
            ("render scale", format!("{}%", self.render_scale), TEXT),
            ("frame", format!("{}, {:.0} a second", time(self.frame_ms), 1000.0 / self.frame_ms.max(0.001)), TEXT),
            ("host work", time(self.host_ms), TEXT),
        ];
        rows.extend(self.pass_ms.iter().map(|&(pass, ms)| (pass.name(), time(ms), TEXT)));
        if self.pass_ms.is_empty() {
            rows.push(("passes", "not timed by this adapter".into(), DIM));
        }
        rows.push(("rays", self.ray_count.map_or("tracing…".into(), |count| grouped(count.into())), TEXT));
        rows.push(match &self.comparison {
            Comparison::Pending => ("GPU and CPU", "comparing…".into(), DIM),
            Comparison::Impossible => ("GPU and CPU", "this adapter has no compute shaders".into(), DIM),
            Comparison::Same { cpu_ms } => ("GPU and CPU", format!("agree on every ray; CPU {}", time(*cpu_ms)), GOOD),
            Comparison::Differs(difference) => ("GPU and CPU", format!("DIFFER: {difference}"), BAD),
        });
        let area = egui::Area::new(egui::Id::unique("diagnostics")).order(egui::Order::Foreground).interactable(false);
        let panel = area.anchor(Align2::RIGHT_BOTTOM, vec2(-MARGIN, -64.0)).show(context, |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                let grid = egui::Grid::new("rows").min_row_height(16.0).max_col_width(250.0);
                grid.show(ui, |ui| {
                    for (name, value, color) in rows {
                        ui.label(RichText::new(name).small().color(DIM));
                        ui.label(RichText::new(value).small().color(color));
                        ui.end_row();
                    }
                });
            });
        });
        // The pointer goes through the panel, so that the board can be played under it. Only the button takes a press.
        let area = egui::Area::new(egui::Id::unique("report button")).order(egui::Order::Foreground);
        let above_the_panel = panel.response.rect.right_top() - vec2(0.0, GAP);
        let button = egui::Button::new("Copy the report").min_size(vec2(130.0, 30.0));
        area.pivot(Align2::RIGHT_BOTTOM).fixed_pos(above_the_panel).show(context, |ui| ui.add(button).clicked()).inner
    }
}
