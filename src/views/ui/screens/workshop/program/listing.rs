//! The field in which a program is typed, with the numbers of its lines at the left.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Color32, Frame, Id, Margin, Rect, Response, Shape, TextBuffer, TextEdit, Ui, pos2};

use crate::rules::program::{MOST_BYTES, Mistake, without_comment};
use crate::views::ui::style::theme::{self, BAD, DIM, FAINT, GOLD, TEXT};

const FONT_SIZE: f32 = 14.0;
/// The room for a line's number, in points.
const GUTTER: i8 = 34;

pub struct Listing<'a> {
    pub id: Id,
    pub present_line: Option<usize>,
    /// Whether to scroll the present line into view, and whether the cursor.
    pub reveals_the_line: bool,
    pub reveals_the_cursor: bool,
    pub mistakes: &'a [Mistake],
}

impl Listing<'_> {
    pub fn show(&self, ui: &mut Ui, text: &mut String) -> Response {
        // What lies behind the text is known only once that has been laid out.
        let backdrop = ui.painter().add(Shape::Noop);
        let mut layouter =
            |ui: &Ui, text: &dyn TextBuffer, width: f32| ui.painter().layout_job(colored(text.as_str(), width));
        let output = TextEdit::multiline(text)
            .id(self.id)
            .font(theme::plain(FONT_SIZE))
            .frame(Frame::new().inner_margin(Margin { left: GUTTER, ..Margin::same(6) }))
            .char_limit(MOST_BYTES)
            .desired_width(f32::INFINITY)
            .desired_rows(6)
            .layouter(&mut layouter)
            .show(ui);
        let response = output.response.response.accessible_name("Program text");
        if let Some(cursor) = output.cursor_range.filter(|_| self.reveals_the_cursor && response.has_focus()) {
            let cursor = output.galley.pos_from_cursor(cursor.primary).translate(output.galley_pos.to_vec2());
            ui.scroll_to_rect(cursor.expand2(egui::vec2(0.0, FONT_SIZE)), None);
        }
        let field = response.rect;
        let edge = if response.has_focus() { theme::EDGE } else { theme::RAISED };
        let mut shapes = vec![
            Shape::rect_filled(field, 6, ui.visuals().extreme_bg_color),
            Shape::rect_stroke(field, 6, (1.0, edge), egui::StrokeKind::Inside),
        ];

        // A long line wraps into several rows.
        for (line, rows) in (1..).zip(output.galley.rows.split_inclusive(|row| row.ends_with_newline)) {
            let [top, bottom] = [rows[0].rect().top(), rows[rows.len() - 1].rect().bottom()];
            let band = Rect::from_x_y_ranges(field.shrink(2.0).x_range(), top..=bottom);
            let band = band.translate(egui::vec2(0.0, output.galley_pos.y));
            let mark = self.mark_of(line);
            if self.reveals_the_line && self.present_line == Some(line) {
                ui.scroll_to_rect(band.expand(FONT_SIZE), None);
            }
            if ui.is_rect_visible(band) {
                shapes.extend(mark.map(|color| Shape::rect_filled(band, 3, color.gamma_multiply(0.22))));
                let corner = pos2(output.galley_pos.x - 8.0, band.top() + rows[0].rect().height() / 2.0);
                ui.painter().text(corner, Align2::RIGHT_CENTER, line, theme::plain(11.0), mark.unwrap_or(FAINT));
            }
        }
        ui.painter().set(backdrop, shapes);
        response
    }

    fn mark_of(&self, line: usize) -> Option<Color32> {
        if self.mistakes.binary_search_by_key(&line, |mistake| mistake.line).is_ok() {
            Some(BAD)
        } else if self.present_line == Some(line) {
            Some(GOLD)
        } else {
            None
        }
    }
}

/// The text with its labels in gold and its comments dim.
fn colored(text: &str, width: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    job.keep_trailing_whitespace = true;
    let mut append = |part: &str, color| job.append(part, 0.0, TextFormat::simple(theme::plain(FONT_SIZE), color));
    // An empty text still needs a font, for the height of its cursor.
    append("", TEXT);
    for line in text.split_inclusive('\n') {
        let code = without_comment(line);
        let label_end =
            code.find([':', '\'', '"']).filter(|&end| code[end..].starts_with(':')).map_or(0, |end| end + 1);
        for (part, color) in [(&code[..label_end], GOLD), (&code[label_end..], TEXT), (&line[code.len()..], DIM)] {
            if !part.is_empty() {
                append(part, color);
            }
        }
    }
    job
}
