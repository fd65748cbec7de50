//! Finds the faults of a screen that one frame cannot show: controls that neither scrolling nor Tab can reach.

use std::collections::HashSet;

use egui::accesskit::{Action, ActionRequest, TreeId};
use egui::{Event, Id, Key, Modifiers, MouseWheelUnit};

use crate::views::ui::Screen;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::tests::Driver;
use crate::views::ui::tests::inspection::{Snapshot, Widget};

/// No screen has more widgets that can take the focus.
const MOST_TAB_STOPS: usize = 400;
/// A dialog must show one of these without scrolling, if it has any.
const WAYS_OUT: [&str; 8] = ["Dismiss", "Close", "Done", "Cancel", "Resume", "Go on", "Keep going", "OK"];

/// Asks as a screen reader would, which moves only what can scroll.
fn scroll_to<T: Screen>(driver: &mut Driver<T>, id: Id) {
    driver.send(Event::AccessKitActionRequest(ActionRequest {
        action: Action::ScrollIntoView,
        target_node: id.accesskit_id(),
        target_tree: TreeId::ROOT,
        data: None,
    }));
    driver.0.run_steps(2);
}

pub fn bring_into_view<T: Screen>(driver: &mut Driver<T>, id: Id) {
    let out_of_view = |driver: &Driver<T>| {
        Snapshot::latest(&driver.0.ctx).controls().find(|now| now.id == id && !now.is_whole()).map(|now| now.rect)
    };
    if out_of_view(driver).is_some() {
        scroll_to(driver, id);
    }
    // That moves only the innermost of nested lists. The wheel goes on to the outer one.
    let middle = driver.0.ctx.content_rect().center();
    let was_touched = Touch::of(&driver.0.ctx).is_in_use;
    for _ in 0..12 {
        let Some(rect) = out_of_view(driver) else { break };
        driver.point(middle);
        driver.scroll(MouseWheelUnit::Point, 40.0 * (middle.y - rect.center().y).signum());
        driver.0.run_steps(8);
    }
    if was_touched {
        Touch::expect(&driver.0.ctx);
    }
}

/// What is wrong with the layout of the screen, which is scrolled until every control has been in view.
pub fn of_the_layout<T: Screen>(driver: &mut Driver<T>) -> Vec<String> {
    let first = Snapshot::latest(&driver.0.ctx);
    let mut faults = [first.faults_of_controls(), first.faults_of_text()].concat();
    if first.is_blank() {
        faults.push("there is nothing to see".into());
    }
    let ways_out: Vec<&Widget> = first.controls().filter(|control| WAYS_OUT.contains(&&*control.name)).collect();
    if !ways_out.is_empty() && !ways_out.iter().any(|control| control.is_whole()) {
        faults.push(format!("the way out, {:?}, is out of view", ways_out[0].name));
    }

    let mut seen: HashSet<Id> = first.controls().filter(|control| control.is_whole()).map(|it| it.id).collect();
    for control in first.controls() {
        if seen.contains(&control.id) {
            continue;
        }
        bring_into_view(driver, control.id);
        let scrolled = Snapshot::latest(&driver.0.ctx);
        seen.extend(scrolled.controls().filter(|control| control.is_whole()).map(|it| it.id));
        faults.extend(scrolled.faults_of_controls());
        if !seen.contains(&control.id) {
            faults.push(format!("{:?} is clipped or out of reach, at {:?}", control.name, control.rect));
        }
    }
    faults
}

/// What is wrong with the way in which Tab, and Shift+Tab, go through the screen. The focus is left where it was.
pub fn of_the_tab_order<T: Screen>(driver: &mut Driver<T>) -> Vec<String> {
    driver.settle();
    let context = driver.0.ctx.clone();
    let focused = || context.memory(|memory| memory.focused());
    let focused_at_first = focused();
    let snapshot = Snapshot::latest(&context);
    let can_be_pressed =
        |control: &&Widget| context.read_response(control.id).is_some_and(|it| it.enabled() && it.sense.senses_click());
    let controls: Vec<&Widget> = snapshot.controls().filter(can_be_pressed).collect();
    // Many steps of a tour leave the same controls on show, and going through them again would only take time.
    let these_controls = controls.iter().fold(Id::unique("tabbed through"), |id, control| id.with(control.id));
    if context.data(|data| data.get_temp::<()>(these_controls)).is_some() {
        return Vec::new();
    }
    context.data_mut(|data| data.insert_temp(these_controls, ()));

    let mut faults = Vec::new();
    for (modifiers, keys) in [(Modifiers::NONE, "Tab"), (Modifiers::SHIFT, "Shift+Tab")] {
        // It has gone round when it comes to a widget for the second time.
        let mut reached = Vec::new();
        let mut came_back_to = None;
        for _ in 0..MOST_TAB_STOPS {
            let tab = |pressed| Event::Key { key: Key::Tab, physical_key: None, pressed, repeat: false, modifiers };
            driver.0.input_mut().events.extend([tab(true), tab(false)]);
            // egui takes a second frame to move the focus backward or round the end, and to let a widget lock it.
            driver.0.run_steps(2);
            match focused() {
                Some(id) if reached.contains(&id) => {
                    came_back_to = Some(id);
                    break;
                }
                Some(id) => reached.push(id),
                None => break,
            }
        }
        if came_back_to != reached.first().copied() {
            faults.push(format!("{keys} does not go round"));
        }
        for control in controls.iter().filter(|control| !reached.contains(&control.id)) {
            faults.push(format!("{keys} does not reach {:?}", control.name));
        }
    }
    context.memory_mut(|memory| match focused_at_first {
        Some(id) => memory.request_focus(id),
        None => memory.stop_text_input(),
    });
    driver.settle();
    faults
}
