//! What a screen reader asks of the game, by way of the page's mirror of the AccessKit tree.

use egui::Event;
use egui::accesskit::{Action, ActionData, ActionRequest, NodeId, TreeId};
use wasm_bindgen::prelude::*;

use super::page::Page;

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Deed {
    Click,
    Focus,
    SetText,
}

#[wasm_bindgen]
impl Page {
    /// Has each frame bring an outline, or no longer. Without one, and without `inspect`, egui builds no tree.
    #[wasm_bindgen(js_name = setOutlined)]
    pub fn set_outlined(&mut self, is_outlined: bool) {
        self.is_outlined = is_outlined;
        if is_outlined || self.is_inspected {
            self.context.enable_accesskit()
        } else {
            self.context.disable_accesskit()
        }
    }

    /// `node` is an id from the outline. `text` matters only to [`Deed::SetText`].
    pub fn act(&mut self, node: u64, deed: Deed, text: String) {
        let (action, data) = match deed {
            Deed::Click => (Action::Click, None),
            Deed::Focus => (Action::Focus, None),
            Deed::SetText => (Action::SetValue, Some(ActionData::Value(text.into()))),
        };
        let request = ActionRequest { action, target_tree: TreeId::ROOT, target_node: NodeId(node), data };
        self.input.events.push(Event::AccessKitActionRequest(request));
        self.note_activity();
    }

    /// Takes the keyboard from whichever control has it, so that the keys are the board's.
    #[wasm_bindgen(js_name = releaseFocus)]
    pub fn release_focus(&mut self) {
        self.context.memory_mut(egui::Memory::stop_text_input);
    }
}
