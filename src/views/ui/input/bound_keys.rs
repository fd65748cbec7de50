//! Keys that the user has chosen, which work the inputs of a machine. A level's file names them, as in `keys = { go = "G" }`.
//!
//! They are read before the table of actions, so a bound key does not also do what it would in the editor.

use egui::{Context, Event, Key, Modifiers};

use super::keys::{Shortcut, are_keys_taken, is_the_browsers, key_of};

/// What came of waiting for the user to press a key.
pub enum Chosen {
    /// The name of the key, as a level's file holds it.
    Key(String),
    Cancelled,
}

/// Follows the bound keys from frame to frame.
#[derive(Default)]
pub struct BoundKeys {
    /// The bound keys that have been reported as pressed, and not yet as released.
    held: Vec<Key>,
}

impl BoundKeys {
    /// Takes this frame's presses and releases of the keys in `bindings`, which pairs each thing with the name of its key.
    /// Returns each thing whose key has changed, in the order of the changes, with whether that key is now down.
    pub fn take<'a, T>(&mut self, context: &Context, bindings: impl Iterator<Item = (T, &'a str)>) -> Vec<(T, bool)>
    where
        T: Clone,
    {
        let bindings: Vec<(T, Key)> = bindings.filter_map(|(thing, name)| Some((thing, key_named(name)?))).collect();
        let is_listening = !are_keys_taken(context);
        let mut changes = Vec::new();
        context.input_mut(|input| {
            input.events.retain(|event| {
                let Event::Key { pressed, modifiers, .. } = *event else { return true };
                let Some(key) = key_of(event).filter(|key| bindings.iter().any(|(_, bound)| bound == key)) else {
                    return true;
                };
                // A release counts whatever has happened since the press, so that no input is left set.
                if pressed && (!is_listening || modifiers.command || modifiers.alt) {
                    return true;
                }
                if pressed != self.held.contains(&key) {
                    self.held.retain(|held| *held != key);
                    if pressed {
                        self.held.push(key);
                    }
                    changes.push((key, pressed));
                }
                false
            });
            // A window that loses the focus is not told of the releases that follow.
            if !input.focused {
                changes.extend(self.held.drain(..).map(|key| (key, false)));
            }
        });
        let things_of = |(key, is_down): (Key, bool)| {
            bindings.iter().filter(move |(_, bound)| *bound == key).map(move |(thing, _)| (thing.clone(), is_down))
        };
        changes.into_iter().flat_map(things_of).collect()
    }
}

/// Takes this frame's first press of a key that can be bound, or of Esc, which cancels.
pub fn take_choice(context: &Context) -> Option<Chosen> {
    let choice_of = |event: &Event| {
        let Event::Key { pressed: true, repeat: false, modifiers, .. } = *event else { return None };
        match key_of(event)? {
            Key::Escape => Some(Chosen::Cancelled),
            key if can_be_bound(key) && !modifiers.command && !modifiers.alt => Some(Chosen::Key(key.name().into())),
            _ => None,
        }
    };
    context.input_mut(|input| {
        let index = input.events.iter().position(|event| choice_of(event).is_some())?;
        choice_of(&input.events.remove(index))
    })
}

/// What the screen calls the key that a file names. There is nothing if no key of that name can be bound.
pub fn shown_name(name: &str) -> Option<String> {
    Some(Shortcut { held: Modifiers::NONE, key: key_named(name)? }.name(false))
}

/// Reads the name of a key, in any capitals.
fn key_named(name: &str) -> Option<Key> {
    let in_other_capitals = || Key::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name));
    Key::from_name(name).or_else(in_other_capitals).filter(|&key| can_be_bound(key))
}

/// Esc and Tab always lead out of things, and a shared machine must work in a browser too.
fn can_be_bound(key: Key) -> bool {
    !matches!(key, Key::Escape | Key::Tab) && !is_the_browsers(Modifiers::NONE, key)
}
