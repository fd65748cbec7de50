//! Menus, which the keyboard works as well as the pointer: one button always has the focus.

use egui::{
    Align2, Color32, Context, Id, Modal, Rect, Response, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind,
    TextStyle, TextWrapMode, Ui, Vec2, WidgetText, vec2,
};

use super::widgets::{describe, paint_focus_ring, region, sign_button, squeezed};
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::focus::add_stop;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::{FINGER, at_least_a_finger};
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, DIM, EDGE, GAP, GLASS, GOLD, INK, RAISED, TEXT, WELL};

const ITEM_HEIGHT: f32 = 36.0;
/// The room for the ring of the focus, which lies outside a button.
const RING: f32 = 4.0;

/// The main button is gold, and starts with the focus. `detail` is a second line, if it is not empty.
pub fn button(ui: &Ui, rect: Rect, (name, detail): (&str, &str), is_main: bool) -> Response {
    let response = region(ui, rect, name, Role::Button, Sense::click());
    describe(&response, || detail.into());
    add_stop(ui, &response, is_main);
    let resting = if ui.layer_id().order == egui::Order::Foreground { WELL } else { GLASS };
    let (fill, ink, dim) = match (is_main, response.hovered()) {
        (true, hovered) => (GOLD.lerp_to_gamma(Color32::WHITE, 0.3 * f32::from(hovered)), INK, INK.gamma_multiply(0.8)),
        (false, hovered) => (if hovered || response.has_focus() { RAISED } else { resting }, TEXT, DIM),
    };
    let painter = ui.painter();
    painter.rect(rect, 10, fill, Stroke::new(1.0, if is_main { GOLD } else { EDGE }), StrokeKind::Inside);
    paint_focus_ring(ui, &response, 10);
    let lines = [(name, theme::strong(15.0), ink), (detail, theme::plain(12.0), dim)];
    for ((text, font, color), rise) in lines.into_iter().zip(if detail.is_empty() { [0.0; 2] } else { [8.0, -10.0] }) {
        let galley = squeezed(painter, text, font, color, rect.width() - 12.0);
        painter.galley(
            Align2::CENTER_CENTER.anchor_size(rect.center() - vec2(0.0, rise), galley.size()).min,
            galley,
            color,
        );
    }
    response
}

/// A button across the whole of `ui`. Says whether it was pressed.
pub fn item(ui: &mut Ui, name: &str, is_main: bool) -> bool {
    items(ui, &[name], is_main.then_some(0)).is_some()
}

/// Buttons side by side, as many as there are `names`. Returns the index of the one that was pressed.
pub fn items(ui: &mut Ui, names: &[&str], main: Option<usize>) -> Option<usize> {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), at_least_a_finger(ui.ctx(), ITEM_HEIGHT)));
    let pitch = (row.width() + 8.0) / names.len() as f32;
    let mut pressed = None;
    for (index, name) in names.iter().enumerate() {
        let rect = Rect::from_min_size(row.min + vec2(pitch * index as f32, 0.0), vec2(pitch - 8.0, row.height()));
        let response = button(ui, rect, (name, ""), main == Some(index));
        if response.gained_focus() && ui.input(|input| !input.keys_down.is_empty()) {
            response.scroll_to_me(None);
        }
        if response.clicked() {
            pressed = Some(index);
        }
    }
    pressed
}

/// How high the body of the sheet that is being laid out may be without scrolling.
#[derive(Clone, Copy)]
struct BodyHeight(f32);

/// A dialog over the page, which gets no input meanwhile. It is `width` wide if the window is. If it is too high, it
/// scrolls under its title, which gains a button to close it. Says whether that button or Esc asked to close it.
pub fn sheet(context: &Context, title: RichText, width: f32, body: impl FnOnce(&mut Ui)) -> bool {
    let modal = Modal::new(Id::unique(title.text())).backdrop_color(Color32::from_rgba_premultiplied(2, 2, 10, 130));
    show_sheet(context, modal, title, width, body)
}

fn show_sheet(context: &Context, modal: Modal, title: RichText, width: f32, body: impl FnOnce(&mut Ui)) -> bool {
    let id = Id::unique(title.text());
    let frame =
        egui::Frame::popup(&context.global_style()).inner_margin(margin(context)).corner_radius(theme::ROUNDING);
    let modal = modal.frame(frame);
    let most = largest_sheet(context);
    // Whether it scrolls is known only once it is laid out, so this goes by the last frame.
    let scrolls_key = id.with("scrolls");
    let scrolls = context.data(|data| data.get_temp(scrolls_key)).unwrap_or(false);
    let shown = modal.show(context, |ui| {
        ui.set_width((width + 2.0 * RING).min(most.x));
        ui.set_max_height(most.y);
        ui.spacing_mut().item_spacing.y = RING;
        let is_dismissed = title_row(ui, title, scrolls);
        let height = (most.y - (ui.cursor().top() - ui.max_rect().top())).max(FINGER);
        ui.data_mut(|data| data.insert_temp(Id::NULL, BodyHeight(height - 2.0 * RING)));
        let scrolled = ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            egui::Frame::new().inner_margin(RING).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 8.0;
                body(ui);
            });
        });
        ui.data_mut(|data| data.insert_temp(scrolls_key, scrolled.content_size.y > height + 1.0));
        is_dismissed
    });
    shown.inner || (shown.is_top_modal && Action::CloseDialog.pressed(context))
}

/// Says whether its button was pressed.
fn title_row(ui: &mut Ui, title: RichText, has_button: bool) -> bool {
    let side = if has_button { at_least_a_finger(ui.ctx(), 28.0) } else { 0.0 };
    let width = ui.available_width();
    let title =
        WidgetText::from(title).into_galley(ui, Some(TextWrapMode::Wrap), width - side - 2.0 * RING, TextStyle::Body);
    let (_, row) = ui.allocate_space(vec2(width, side.max(title.size().y + RING)));
    let words = Align2::LEFT_CENTER.align_size_within_rect(title.size(), row.shrink2(vec2(RING, 0.0)));
    region(ui, words, title.text(), Role::Label, Sense::hover());
    ui.painter().galley(words.min, title, TEXT);
    let button = Align2::RIGHT_TOP.align_size_within_rect(Vec2::splat(side), row);
    has_button && sign_button(ui, button, Sign::Cross, ("Dismiss", &Action::CloseDialog.key_name(ui.ctx())), true)
}

fn margin(context: &Context) -> f32 {
    if Posture::of(context) == Posture::Wide { 14.0 } else { 8.0 }
}

/// The most room that the window leaves inside a sheet.
fn largest_sheet(context: &Context) -> Vec2 {
    (context.content_rect().size() - Vec2::splat(2.0 * (margin(context) + GAP + 1.0))).max(Vec2::splat(60.0))
}

/// The part of a sheet that scrolls when it is too long, so that what is over it, and `rows_below` rows of buttons under
/// it, stay in view.
pub fn scrolling(ui: &mut Ui, rows_below: usize, body: impl FnOnce(&mut Ui)) {
    let spacing = ui.spacing().item_spacing.y;
    let above = ui.cursor().top() - ui.max_rect().top();
    let below = rows_below as f32 * (at_least_a_finger(ui.ctx(), ITEM_HEIGHT) + spacing);
    let body_height = ui.data(|data| data.get_temp(Id::NULL)).map_or(f32::INFINITY, |BodyHeight(height)| height);
    let height = (body_height - above - below - 1.0).max(FINGER);
    ScrollArea::vertical().id_salt("scrolling").max_height(height).min_scrolled_height(height).show(ui, body);
}

/// A card to be read, with one button that is always in view. Says whether it is to close.
pub fn page(ui: &Ui, title: &str, width: f32, way_out: &str, body: impl FnOnce(&mut Ui)) -> bool {
    let mut is_read = false;
    let is_escaped = card(ui, title, width, |ui| {
        scrolling(ui, 1, body);
        is_read = item(ui, way_out, true);
    });
    is_read || is_escaped
}

/// A [`sheet`] with a title in gold. Says whether it is to close.
pub fn card(ui: &Ui, title: &str, width: f32, body: impl FnOnce(&mut Ui)) -> bool {
    sheet(ui.ctx(), in_gold(title), width, body)
}

/// A [`card`] that leaves the board in view. It stands at the right of the window, or at the foot of an upright one.
pub fn side_card(ui: &Ui, title: &str, width: f32, body: impl FnOnce(&mut Ui)) -> bool {
    let (id, gap) = (Id::unique(title), GAP / 2.0);
    let area = match Posture::of(ui.ctx()) {
        Posture::Upright => Modal::default_area(id).anchor(Align2::CENTER_BOTTOM, vec2(0.0, -gap)),
        _ => Modal::default_area(id).anchor(Align2::RIGHT_CENTER, vec2(-gap, 0.0)),
    };
    let modal = Modal::new(id).area(area).backdrop_color(Color32::from_rgba_premultiplied(1, 1, 4, 50));
    show_sheet(ui.ctx(), modal, in_gold(title), width, body)
}

fn in_gold(title: &str) -> RichText {
    RichText::new(title).font(theme::strong(20.0)).color(GOLD)
}

/// A card that asks before something is thrown away. Gives the answer once there is one.
pub fn confirm(ui: &Ui, question: &str, consequence: &str, action: &str) -> Option<bool> {
    let mut answer = None;
    let is_closed = card(ui, question, 340.0, |ui| {
        ui.label(consequence);
        if item(ui, "Keep going", true) {
            answer = Some(false);
        }
        if item(ui, action, false) {
            answer = Some(true);
        }
    });
    if is_closed { answer.or(Some(false)) } else { answer }
}

/// A card that is only to be read. Says whether it has been.
pub fn tell(ui: &Ui, title: &str, width: f32, words: &str) -> bool {
    page(ui, title, width, "Go on", |ui| drop(ui.label(words)))
}
