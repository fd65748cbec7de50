//! Finds what is wrong with the layout of a frame: controls that are clipped, covered or too small, and text that is
//! cut off. It reads what egui was given, so it knows nothing of any one screen.

use std::sync::Arc;

use egui::{Context, Id, LayerId, Order, Rect, Role, Shape, Ui, WidgetRect};

use crate::views::ui::input::touch::{FINGER, Touch};

const CONTROLS: [Role; 8] = [
    Role::Button,
    Role::CheckBox,
    Role::RadioButton,
    Role::TextInput,
    Role::MultilineTextInput,
    Role::Slider,
    Role::SpinButton,
    Role::ComboBox,
];
/// How far two things may overlap, in points, and still count as touching.
const TOLERANCE: f32 = 1.0;
/// A field that is higher than this, such as a program's, is read by scrolling. Only a few of its lines need be in view.
const LONG_TEXT: f32 = 100.0;

#[derive(Clone)]
pub struct Widget {
    pub id: Id,
    pub name: String,
    pub role: Role,
    pub rect: Rect,
    /// The part that is neither clipped nor outside the window.
    visible: Rect,
}

impl Widget {
    pub fn is_whole(&self) -> bool {
        if self.role == Role::MultilineTextInput && self.rect.height() > LONG_TEXT {
            return self.visible.width() + TOLERANCE >= self.rect.width() && self.visible.height() >= FINGER;
        }
        self.visible.expand(TOLERANCE).contains_rect(self.rect)
    }

    pub fn is_a_control(&self) -> bool {
        CONTROLS.contains(&self.role)
    }

    /// Whether it hides what is under it.
    fn is_opaque(&self) -> bool {
        self.is_a_control() || matches!(self.role, Role::Pane | Role::Status)
    }
}

struct Text {
    words: String,
    rect: Rect,
    /// The part of the window that it may be painted in.
    clip: Rect,
    is_elided: bool,
}

/// All that the user can work in one frame. Under a dialog or an open menu, that is the dialog or the menu.
pub struct Snapshot {
    /// From the back to the front.
    pub widgets: Vec<Widget>,
    texts: Vec<Text>,
    window: Rect,
    is_for_fingers: bool,
}

pub fn overlap(one: Rect, other: Rect) -> bool {
    one.intersect(other).size().min_elem() > TOLERANCE
}

impl Snapshot {
    /// Has one taken at the end of every frame from now on.
    pub fn install(context: &Context) {
        let keep = |ui: &mut Ui| {
            let snapshot = Arc::new(Self::take(ui.ctx()));
            ui.data_mut(|data| data.insert_temp(Id::NULL, snapshot));
        };
        context.on_end_pass("snapshot", Arc::new(keep));
    }

    pub fn latest(context: &Context) -> Arc<Self> {
        context.data(|data| data.get_temp(Id::NULL)).unwrap()
    }

    fn take(context: &Context) -> Self {
        let window = context.content_rect();
        let (mut widgets, mut texts) = (Vec::new(), Vec::new());
        for layer in layers_in_use(context) {
            context.viewport(|viewport| {
                let nodes = &viewport.this_pass.accesskit_state.as_ref().unwrap().nodes;
                for &WidgetRect { id, rect, interact_rect, .. } in viewport.this_pass.widgets.get_layer(layer) {
                    let Some(node) = nodes.get(&id) else { continue };
                    let name = node.label().or(node.value()).unwrap_or_default().to_owned();
                    widgets.push(Widget {
                        id,
                        name,
                        role: node.role(),
                        rect,
                        visible: interact_rect.intersect(window),
                    });
                }
            });
            context.graphics(|graphics| {
                for painted in graphics.get(layer).into_iter().flat_map(|list| list.all_entries()) {
                    if let Shape::Text(text) = &painted.shape
                        && !text.galley.text().trim().is_empty()
                    {
                        texts.push(Text {
                            words: text.galley.text().to_owned(),
                            rect: text.visual_bounding_rect(),
                            clip: painted.clip_rect.intersect(window),
                            is_elided: text.galley.elided,
                        });
                    }
                }
            });
        }
        Self { widgets, texts, window, is_for_fingers: Touch::of(context).is_roomy }
    }

    pub fn is_blank(&self) -> bool {
        self.widgets.is_empty() || self.texts.is_empty()
    }

    pub fn controls(&self) -> impl Iterator<Item = &Widget> {
        self.widgets.iter().filter(|widget| widget.is_a_control())
    }

    /// Whether `words` are painted in full somewhere in `area`.
    pub fn shows_whole(&self, words: &str, area: Rect) -> bool {
        self.texts.iter().any(|text| text.words == words && !text.is_elided && area.contains(text.rect.center()))
    }

    /// All but the controls that are out of view, since only scrolling can tell whether those can be reached.
    pub fn faults_of_controls(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for (index, control) in self.widgets.iter().enumerate().filter(|(_, widget)| widget.is_a_control()) {
            if self.is_for_fingers && control.rect.size().min_elem() < FINGER - 0.1 {
                faults.push(format!("{:?} is too small for a finger: {:?}", control.name, control.rect.size()));
            }
            for cover in self.widgets[index + 1..].iter().filter(|other| other.is_opaque()) {
                if overlap(control.visible, cover.visible) {
                    faults.push(format!("{:?} is covered by {:?}", control.name, cover.name));
                }
            }
        }
        for panel in self.widgets.iter().filter(|widget| matches!(widget.role, Role::Pane | Role::Status)) {
            if !panel.is_whole() {
                faults.push(format!("the panel {:?} is clipped", panel.name));
            }
        }
        faults
    }

    pub fn faults_of_text(&self) -> Vec<String> {
        let describe = |text: &Text| Some(format!("the text {:?} {}", text.words, self.fault_of(text)?));
        self.texts.iter().filter_map(describe).collect()
    }

    fn fault_of(&self, text: &Text) -> Option<String> {
        let visible = text.rect.intersect(text.clip);
        let holds = |widget: &&Widget| widget.rect.expand(TOLERANCE).contains_rect(text.rect);
        // The knob moves about over the board's letters, and a line of choices is only a place to touch.
        let is_solid = |widget: &Widget| widget.is_opaque() && widget.role != Role::Slider;
        // What is written on the board itself belongs to no panel, even if the board lies in one.
        let under = self.widgets.iter().filter(holds).rfind(|widget| widget.role == Role::Canvas || is_solid(widget));
        let holder = under.filter(|widget| widget.role != Role::Canvas);
        let role = holder.map(|holder| holder.role);
        // A field scrolls to its cursor.
        if matches!(role, Some(Role::TextInput | Role::MultilineTextInput)) {
            return None;
        }
        // A status line has a button for the rest. Running text on a card may end early, but no label may.
        let is_a_label = text.words.split_whitespace().count() <= 8 || holder.is_some_and(Widget::is_a_control);
        if text.is_elided && is_a_label && holder.is_some_and(|holder| holder.role != Role::Status) {
            return Some("is cut short".into());
        }
        // Text may be scrolled out of view up or down, but not sideways, and not by the window's own edge.
        let is_scrolled = text.clip.height() < self.window.height() - TOLERANCE;
        let clip = text.clip.expand2(egui::vec2(TOLERANCE, if is_scrolled { f32::INFINITY } else { TOLERANCE }));
        if !clip.contains_rect(text.rect) && !holder.is_some_and(Widget::is_a_control) {
            return Some("is clipped".into());
        }
        let mut controls = self.controls().filter(|widget| is_solid(widget));
        if let Some(control) = controls.find(|control| overlap(control.visible, visible) && !holds(control)) {
            return Some(format!("runs over the edge of {:?}", control.name));
        }
        let is_in_the_way = |other: &&Text| {
            !std::ptr::eq(*other, text) && overlap(other.rect.intersect(other.clip).shrink(TOLERANCE), visible)
        };
        let other = self.texts.iter().find(is_in_the_way)?;
        holder.map(|_| format!("runs into {:?}", other.words))
    }
}

/// From the back to the front. Tooltips and toasts come and go, and are left out.
fn layers_in_use(context: &Context) -> Vec<LayerId> {
    let mut layers: Vec<LayerId> = context.viewport(|viewport| {
        let used = viewport.this_pass.widgets.layers().filter(|(_, widgets)| !widgets.is_empty());
        used.map(|(layer, _)| *layer).filter(|layer| layer.order <= Order::Foreground).collect()
    });
    let stacking: Vec<LayerId> = context.memory(|memory| memory.layer_ids().collect());
    layers.sort_by_key(|layer| (layer.order, stacking.iter().position(|other| other == layer)));
    match layers.last() {
        Some(&front) if front.order == Order::Foreground => vec![front],
        _ => layers,
    }
}
