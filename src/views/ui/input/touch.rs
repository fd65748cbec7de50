//! Fingers. One is the pointer, a long press is a hover, and a second finger calls off what the first was doing.

use std::collections::BTreeSet;

use egui::{Context, Event, Id, Modifiers, PointerButton, Pos2, RawInput, Tooltip, TouchId, TouchPhase, Ui, vec2};

use super::posture::Posture;

/// The least that a control for a finger measures each way, in points.
pub const FINGER: f32 = 44.0;
/// How far a finger may wander and still be at rest. A thumb rolls by more than 12 points in a quick tap.
const SLOP: f32 = 18.0;
const LONG_PRESS_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, Default)]
pub struct Touch {
    /// Whether the last press was a finger's.
    pub is_in_use: bool,
    /// Whether controls are laid out for fingers. It does not change under one.
    pub is_roomy: bool,
    /// The pointer was let go in this frame, but what it was doing is not to be done.
    pub is_called_off: bool,
}

impl Touch {
    pub fn of(context: &Context) -> Self {
        context.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    /// Lays the controls out for fingers before any has touched, for a device that says that it is a touchscreen.
    #[cfg(any(web, test))]
    pub fn expect(context: &Context) {
        Self { is_in_use: true, ..Self::of(context) }.store(context);
    }

    fn store(self, context: &Context) {
        context.data_mut(|data| data.insert_temp(Id::NULL, self));
    }
}

/// `points`, or more if a finger needs it.
pub fn at_least_a_finger(context: &Context, points: f32) -> f32 {
    if Touch::of(context).is_roomy { points.max(FINGER) } else { points }
}

/// The words for whatever the player is using.
pub fn by_hand_or_finger<T>(context: &Context, with_a_mouse: T, with_a_finger: T) -> T {
    if Touch::of(context).is_in_use { with_a_finger } else { with_a_mouse }
}

/// What the first finger, which stands in for the pointer, is doing.
#[derive(Clone, Copy, Default, PartialEq)]
enum Contact {
    #[default]
    None,
    /// The finger has been at rest since this time, in seconds.
    Pressed(f64),
    Dragging,
    /// The finger has made a long press. The pointer stays when the finger lifts, so that what it brought up can be read.
    Hovering,
    /// The finger has lifted, and the pointer goes in the next frame.
    Leaving,
}

/// Turns touches into the pointer's events before egui sees them.
#[derive(Default)]
pub struct Fingers {
    down: BTreeSet<TouchId>,
    contact: Contact,
    pointer: Pos2,
    /// Whether egui's style now has the sizes for fingers. It is `None` until the first frame.
    is_styled_roomy: Option<bool>,
}

impl Fingers {
    fn button(&self, pressed: bool) -> Event {
        Event::PointerButton { pos: self.pointer, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
    }

    /// Lets the button go, if it is down, and says whether it was.
    fn release(&mut self, next: Contact, events: &mut Vec<Event>) -> bool {
        let was_down = matches!(std::mem::replace(&mut self.contact, next), Contact::Pressed(_) | Contact::Dragging);
        if was_down {
            events.push(self.button(false));
        }
        was_down
    }

    /// Adds the pointer's events for one touch, and says whether that touch calls a gesture off.
    fn follow(&mut self, id: TouchId, phase: TouchPhase, pos: Pos2, now: f64, events: &mut Vec<Event>) -> bool {
        match phase {
            TouchPhase::Start if self.down.insert(id) && self.down.len() == 1 => {
                self.contact = Contact::Pressed(now);
                self.pointer = pos;
                events.extend([Event::PointerMoved(pos), self.button(true)]);
            }
            TouchPhase::Start => return self.release(Contact::None, events),
            TouchPhase::Move => match self.contact {
                Contact::Pressed(_) | Contact::Hovering if pos.distance(self.pointer) < SLOP => {}
                // Someone who only hesitated goes on to drag.
                Contact::Hovering => {
                    self.contact = Contact::Dragging;
                    events.push(self.button(true));
                }
                // egui must see the press where the finger rested, so the pointer moves no further in this frame.
                Contact::Dragging if events.last() == Some(&self.button(true)) => {}
                Contact::Pressed(_) | Contact::Dragging => {
                    self.contact = Contact::Dragging;
                    self.pointer = pos;
                    events.push(Event::PointerMoved(pos));
                }
                Contact::None | Contact::Leaving => {}
            },
            TouchPhase::End | TouchPhase::Cancel => {
                self.down.remove(&id);
                let next = if self.down.is_empty() && self.contact != Contact::Hovering {
                    Contact::Leaving
                } else {
                    Contact::None
                };
                return self.release(next, events) && phase == TouchPhase::Cancel;
            }
        }
        false
    }
}

fn is_on_a_tooltip(context: &Context, pos: Pos2) -> bool {
    let explained: Vec<Id> =
        context.viewport(|viewport| viewport.prev_pass.tooltips.widget_tooltips.keys().copied().collect());
    let tooltips = explained.into_iter().map(|widget| Tooltip::tooltip_id(widget, 0));
    tooltips.filter_map(|id| context.memory(|memory| memory.area_rect(id))).any(|rect| rect.contains(pos))
}

impl egui::Plugin for Fingers {
    fn debug_name(&self) -> &'static str {
        "fingers"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        let now = input.time.unwrap_or_else(|| context.input(|input| input.time));
        let mut touch = Touch { is_called_off: false, ..Touch::of(context) };
        let mut events = Vec::new();
        if self.contact == Contact::Leaving {
            self.contact = Contact::None;
            events.push(Event::PointerGone);
        }
        let mut touches = Vec::new();
        for event in input.events.drain(..) {
            match event {
                Event::Touch { id, phase, pos, .. } => {
                    touch.is_in_use = true;
                    if phase == TouchPhase::Start && self.down.is_empty() && is_on_a_tooltip(context, pos) {
                        // The touch only puts the tooltip away. egui would let it through to what that hides.
                        self.down.insert(id);
                        self.contact = Contact::None;
                        events.push(Event::PointerGone);
                    } else {
                        touch.is_called_off |= self.follow(id, phase, pos, now, &mut events);
                    }
                    touches.push(event);
                }
                // Some systems move their own pointer along with a finger.
                Event::PointerMoved(_) | Event::PointerButton { .. } | Event::PointerGone if !self.down.is_empty() => {}
                Event::PointerButton { .. } | Event::MouseWheel { .. } => {
                    touch.is_in_use = false;
                    events.push(event);
                }
                _ => events.push(event),
            }
        }
        if matches!(self.contact, Contact::Pressed(since) if now - since > LONG_PRESS_SECONDS) {
            touch.is_called_off |= self.release(Contact::Hovering, &mut events);
        }
        input.events = [events, touches].concat();
        // Any press is a click however long it lasts, unless it is called off.
        let longest_click = if touch.is_called_off { -1.0 } else { f64::INFINITY };
        context.options_mut(|options| options.input_options.max_click_duration = longest_click);
        touch.store(context);
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        let touch = Touch::of(ui.ctx());
        let is_roomy = touch.is_in_use || Posture::of(ui.ctx()) != Posture::Wide;
        let is_held =
            self.contact != Contact::None || ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
        if self.is_styled_roomy.is_none_or(|styled| styled != is_roomy && !is_held) {
            self.is_styled_roomy = Some(is_roomy);
            Touch { is_roomy, ..touch }.store(ui.ctx());
            let resize = |style: &mut egui::Style| {
                style.spacing.interact_size = if is_roomy { vec2(FINGER, FINGER) } else { vec2(40.0, 24.0) };
                style.spacing.button_padding = vec2(if is_roomy { 18.0 } else { 10.0 }, 4.0);
            };
            ui.ctx().all_styles_mut(resize);
            resize(ui.style_mut());
        }
    }
}
