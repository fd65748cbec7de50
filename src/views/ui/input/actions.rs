//! The one table of everything that the keyboard can do, and of the keys that do it.
//!
//! A screen never names a key. It asks whether an [`Action`] was pressed, and takes the key's name from the same row
//! for its menus, tooltips and help, so it cannot show a key that does not work. `docs/keys.md` lists the table.
//!
//! Each row belongs to one or more [`Scope`]s, which are the parts of the product in which its keys work. One key may
//! therefore mean different things on different screens.

use std::sync::LazyLock;

use egui::{Context, Event, FocusDirection, Key, Modifiers};

use super::keys::{DIGITS, Shortcut, is_in_a_browser, is_the_browsers};
use super::touch::Touch;
use crate::games::bombe::HUES;
use crate::rules::optics::Kind;

/// A part of the product that has keys of its own. Several can be live at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Every screen.
    Window,
    /// A menu or a dialog that lies over a screen.
    Dialog,
    /// A page that is read or chosen from: the map, a story, the archive or the field guide.
    Page,
    /// A board with a camera, in play and in the editor.
    Board,
    Play,
    /// A level that has been won. Its keys are taken before those of [`Self::Play`].
    Won,
    /// A level that is being played from the editor.
    Trial,
    Editor,
    /// A round of the Bombe that is under way.
    Bombe,
    /// A round of the Bombe that is over.
    BombeResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrow {
    Left,
    Right,
    Up,
    Down,
}

impl Arrow {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// One step that way on the screen, where x grows to the right and y downward.
    pub const fn step(self) -> [i32; 2] {
        match self {
            Self::Left => [-1, 0],
            Self::Right => [1, 0],
            Self::Up => [0, -1],
            Self::Down => [0, 1],
        }
    }

    const fn key(self) -> Key {
        match self {
            Self::Left => Key::ArrowLeft,
            Self::Right => Key::ArrowRight,
            Self::Up => Key::ArrowUp,
            Self::Down => Key::ArrowDown,
        }
    }
}

/// Something that a key can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Diagnostics,
    RehearseDriverReset,
    RehearseCrash,

    CloseDialog,
    /// Moves the focus through a menu, or changes the setting that has the focus.
    MoveFocus(Arrow),
    /// Accepts what has been typed into a text field.
    ConfirmText,
    /// Brings back the level or pack that has just been deleted from a list.
    UndoDeletion,

    /// Stops whatever is under way. If nothing is, it leaves the page or opens the page's menu.
    Cancel,
    /// Moves the cursor, or the thing that is selected. It takes the focus from any button that Tab has reached.
    Steer(Arrow),
    /// Opens, places or selects the thing at the cursor.
    Confirm,
    ToggleRace,
    ScrollUp,
    ScrollDown,

    ZoomIn,
    ZoomOut,

    Undo,
    Redo,
    Delete,
    Fit,
    NextCase,
    PreviousCase,
    NextRound,
    PreviousRound,

    /// Takes the tool in this slot of the briefcase, counted from 0.
    Tool(usize),
    TurnClockwise,
    TurnAnticlockwise,
    Reset,
    Hint,
    Patterns,
    Help,
    /// Goes on to whatever follows a level that is won or a round that is over.
    GoOn,

    New,
    Open,
    Save,
    SaveAs,
    Generate,
    Export,
    CopyCode,
    OpenCode,
    Pack,
    TitleScreen,
    Quit,
    Cut,
    Copy,
    Paste,
    Duplicate,
    SelectAll,
    /// Chooses what a click places. `None` is the selecting tool.
    Brush(Option<Kind>),
    /// Takes the kind of the piece under the pointer as the brush.
    PickUp,
    /// Moves the selected pieces by one cell.
    Nudge(Arrow),
    TurnEachClockwise,
    TurnEachAnticlockwise,
    RotateGroup,
    FlipLeftRight,
    FlipTopBottom,
    /// Gives the selected pieces to the player, or fixes them to the board again.
    TogglePlayers,
    /// Switches between editing a level and playing it.
    ToggleTrial,
    /// While this is held, a drag pans the board.
    Pan,

    StepMachine,
    StepBack,
    RunOrPause,
    ResetMachine,
    /// Chooses the tool that lays mirrors from an output to a port.
    DrawBeam,
    MakeChip,

    /// Sets the chosen place of a guess to this colour, counted from 0.
    Hue(u8),
    /// Empties a place of the guess.
    Clear,
    Assist,
    Submit,
    Review,
}

/// One row of the table. Its first shortcut is the one that menus and tooltips show.
pub(super) struct Binding {
    pub action: Action,
    pub scopes: &'static [Scope],
    pub shortcuts: Vec<Shortcut>,
}

#[rustfmt::skip]
pub(super) static TABLE: LazyLock<Vec<Binding>> = LazyLock::new(|| {
    use Scope::*;
    let plain = |key| Shortcut { held: Modifiers::NONE, key };
    let shift = |key| Shortcut { held: Modifiers::SHIFT, key };
    let ctrl = |key| Shortcut { held: Modifiers::COMMAND, key };
    let ctrl_shift = |key| Shortcut { held: Modifiers::COMMAND | Modifiers::SHIFT, key };
    let mut table = Vec::new();
    let mut bind = |action, scopes: &'static [Scope], shortcuts: &[Shortcut]| {
        table.push(Binding { action, scopes, shortcuts: shortcuts.to_vec() });
    };

    bind(Action::Diagnostics,           &[Window], &[plain(Key::F3), plain(Key::Backtick)]);
    bind(Action::RehearseDriverReset,   &[Window], &[shift(Key::F3)]);
    bind(Action::RehearseCrash,         &[Window], &[ctrl(Key::F3)]);

    bind(Action::CloseDialog,           &[Dialog], &[plain(Key::Escape)]);
    bind(Action::ConfirmText,           &[Dialog], &[plain(Key::Enter)]);
    bind(Action::UndoDeletion,          &[Dialog], &[ctrl(Key::Z)]);

    bind(Action::Cancel,                &[Page, Play, Editor, Bombe, BombeResult], &[plain(Key::Escape)]);
    bind(Action::Confirm,               &[Page, Play], &[plain(Key::Enter), plain(Key::Space)]);
    bind(Action::ToggleRace,            &[Page], &[plain(Key::R)]);
    bind(Action::ScrollUp,              &[Page], &[plain(Key::PageUp)]);
    bind(Action::ScrollDown,            &[Page], &[plain(Key::PageDown)]);

    bind(Action::ZoomIn,                &[Board], &[plain(Key::Plus), plain(Key::Equals)]);
    bind(Action::ZoomOut,               &[Board], &[plain(Key::Minus)]);

    bind(Action::Undo,                  &[Play, Editor], &[ctrl(Key::Z)]);
    bind(Action::Redo,                  &[Play, Editor], &[ctrl(Key::Y), ctrl_shift(Key::Z)]);
    bind(Action::Delete,                &[Play, Editor], &[plain(Key::Delete), plain(Key::Backspace)]);
    bind(Action::Fit,                   &[Play, Editor], &[plain(Key::F)]);
    bind(Action::NextCase,              &[Play, Editor], &[plain(Key::PageDown)]);
    bind(Action::PreviousCase,          &[Play, Editor], &[plain(Key::PageUp)]);
    bind(Action::NextRound,             &[Play, Editor], &[plain(Key::N)]);
    bind(Action::PreviousRound,         &[Play, Editor], &[shift(Key::N)]);

    bind(Action::TurnClockwise,         &[Play], &[plain(Key::E), plain(Key::R)]);
    bind(Action::TurnAnticlockwise,     &[Play], &[plain(Key::Q), shift(Key::R)]);
    bind(Action::Reset,                 &[Play], &[ctrl(Key::R)]);
    bind(Action::Hint,                  &[Play], &[plain(Key::H)]);
    bind(Action::Patterns,              &[Play], &[plain(Key::P)]);
    bind(Action::Help,                  &[Play], &[plain(Key::F1), plain(Key::Questionmark)]);
    bind(Action::GoOn,                  &[Won, BombeResult], &[plain(Key::Enter)]);

    bind(Action::New,                   &[Editor], &[ctrl(Key::N)]);
    bind(Action::Open,                  &[Editor], &[ctrl(Key::O)]);
    bind(Action::Save,                  &[Editor], &[ctrl(Key::S)]);
    bind(Action::SaveAs,                &[Editor], &[ctrl_shift(Key::S)]);
    bind(Action::Generate,              &[Editor], &[ctrl(Key::G)]);
    bind(Action::Export,                &[Editor], &[ctrl(Key::E)]);
    bind(Action::CopyCode,              &[Editor], &[ctrl(Key::K)]);
    bind(Action::OpenCode,              &[Editor], &[ctrl_shift(Key::K)]);
    bind(Action::Pack,                  &[Editor], &[ctrl(Key::B)]);
    bind(Action::TitleScreen,           &[Editor], &[ctrl(Key::W)]);
    bind(Action::Quit,                  &[Editor], &[ctrl(Key::Q)]);
    bind(Action::Cut,                   &[Editor], &[ctrl(Key::X)]);
    bind(Action::Copy,                  &[Editor], &[ctrl(Key::C)]);
    bind(Action::Paste,                 &[Editor], &[ctrl(Key::V)]);
    bind(Action::Duplicate,             &[Editor], &[ctrl(Key::D)]);
    bind(Action::SelectAll,             &[Editor], &[ctrl(Key::A)]);
    bind(Action::Brush(None),           &[Editor], &[plain(Key::V)]);
    bind(Action::PickUp,                &[Editor], &[plain(Key::I)]);
    bind(Action::TurnEachClockwise,     &[Editor], &[plain(Key::E)]);
    bind(Action::TurnEachAnticlockwise, &[Editor], &[plain(Key::Q)]);
    bind(Action::RotateGroup,           &[Editor], &[plain(Key::R)]);
    bind(Action::FlipLeftRight,         &[Editor], &[plain(Key::X)]);
    bind(Action::FlipTopBottom,         &[Editor], &[plain(Key::Y)]);
    bind(Action::TogglePlayers,         &[Editor], &[plain(Key::K)]);
    bind(Action::Pan,                   &[Editor], &[plain(Key::Space)]);
    bind(Action::ToggleTrial,           &[Editor, Trial], &[plain(Key::F5), ctrl(Key::Enter)]);

    bind(Action::StepMachine,           &[Editor], &[plain(Key::Period)]);
    bind(Action::StepBack,              &[Editor], &[plain(Key::Comma)]);
    bind(Action::RunOrPause,            &[Editor], &[plain(Key::Enter)]);
    bind(Action::ResetMachine,          &[Editor], &[plain(Key::Home)]);
    bind(Action::DrawBeam,              &[Editor], &[plain(Key::A)]);
    bind(Action::MakeChip,              &[Editor], &[plain(Key::H)]);

    bind(Action::Clear,                 &[Bombe], &[plain(Key::Backspace), plain(Key::Delete)]);
    bind(Action::Assist,                &[Bombe], &[plain(Key::B)]);
    bind(Action::Submit,                &[Bombe], &[plain(Key::Enter)]);
    bind(Action::Review,                &[BombeResult], &[plain(Key::R)]);

    for arrow in Arrow::ALL {
        bind(Action::MoveFocus(arrow),  &[Dialog], &[plain(arrow.key())]);
        bind(Action::Steer(arrow),      &[Page, Play, Bombe], &[plain(arrow.key())]);
        bind(Action::Nudge(arrow),      &[Editor], &[plain(arrow.key())]);
    }
    for (slot, digit) in DIGITS.into_iter().enumerate() {
        bind(Action::Tool(slot),        &[Play], &[plain(digit)]);
    }
    for (hue, digit) in (0..HUES).zip(DIGITS) {
        bind(Action::Hue(hue),          &[Bombe], &[plain(digit)]);
    }
    // A kind's key is one of its facts, so that a new kind of piece needs no row here.
    for kind in Kind::ALL {
        if let Some(key) = Key::from_name(kind.facts().key) {
            bind(Action::Brush(Some(kind)), &[Editor], &[plain(key)]);
        }
    }
    table
});

/// What has a claim on the keyboard in this frame, ahead of the screen.
#[derive(Clone, Copy)]
struct Claims {
    dialog: bool,
    text_field: bool,
    focused_widget: bool,
}

impl Claims {
    fn of(context: &Context) -> Self {
        Self {
            dialog: context.memory(|memory| memory.top_modal_layer().is_some()),
            text_field: context.text_edit_focused(),
            focused_widget: context.memory(|memory| memory.focused().is_some()),
        }
    }

    fn allow(self, action: Action) -> bool {
        use Action::*;
        match action {
            CloseDialog | MoveFocus(_) | ConfirmText => true,
            UndoDeletion => !self.text_field,
            // A text field has no use for these keys.
            New | Open | Save | SaveAs | Generate | Quit | ToggleTrial => !self.dialog,
            // Enter and Space work a widget while it has the focus.
            Confirm | GoOn | Submit | RunOrPause => !self.dialog && !self.focused_widget,
            _ => !self.dialog && !self.text_field,
        }
    }
}

impl Scope {
    /// The action that an event stands for here.
    pub(super) fn action_of(self, event: &Event) -> Option<Action> {
        match event {
            // The platform turns the clipboard's shortcuts into events of their own.
            Event::Cut if self == Self::Editor => Some(Action::Cut),
            Event::Copy if self == Self::Editor => Some(Action::Copy),
            Event::Key { pressed: true, .. } => {
                let bindings = TABLE.iter().filter(|binding| binding.scopes.contains(&self));
                let shortcuts = bindings.flat_map(|binding| binding.shortcuts.iter().map(|key| (binding.action, key)));
                // A shortcut without Shift also matches with Shift held, because some keyboards need it to type `+` or
                // `?`. Where both match, the one that asks for Shift wins.
                let matching = shortcuts.filter(|(_, shortcut)| shortcut.is_pressed_by(event));
                matching.max_by_key(|(_, shortcut)| shortcut.held.shift).map(|(action, _)| action)
            }
            _ => None,
        }
    }

    /// Takes this frame's presses of the actions to which `meaning` gives a value, and returns those values in the
    /// order of the presses. Other presses are left for the rest of the screen. `meaning` must not use egui.
    pub fn take<T>(self, context: &Context, meaning: impl Fn(Action) -> Option<T>) -> Vec<T> {
        self.take_with_pastes(context, meaning, |_| None)
    }

    /// Like [`Self::take`], but pasted text has a meaning too, and keeps its place among the presses.
    pub fn take_with_pastes<T>(
        self,
        context: &Context,
        meaning: impl Fn(Action) -> Option<T>,
        meaning_of_paste: impl Fn(&str) -> Option<T>,
    ) -> Vec<T> {
        let claims = Claims::of(context);
        let mut taken = Vec::new();
        let mut has_steered = false;
        context.input_mut(|input| {
            input.events.retain(|event| {
                let action = self.action_of(event).filter(|&action| claims.allow(action));
                let value = match event {
                    Event::Paste(text) if claims.allow(Action::Paste) => meaning_of_paste(text),
                    _ => action.and_then(&meaning),
                };
                let Some(value) = value else { return true };
                has_steered |= matches!(action, Some(Action::Steer(_)));
                taken.push(value);
                false
            });
        });
        if has_steered {
            release_focus(context);
        }
        taken
    }
}

/// Gives the keyboard back to the screen itself. Without this, Tab would lead to the buttons and nothing would lead back.
fn release_focus(context: &Context) {
    context.memory_mut(|memory| {
        // egui has seen the arrow too, and would move the focus to the next button in that direction.
        memory.move_focus(FocusDirection::None);
        memory.stop_text_input();
    });
}

impl Action {
    fn binding(self) -> Option<&'static Binding> {
        TABLE.iter().find(|binding| binding.action == self)
    }

    fn shortcuts(self) -> &'static [Shortcut] {
        self.binding().map_or(&[], |binding| &binding.shortcuts)
    }

    fn is_pressed_by(self, event: &Event) -> bool {
        self.binding().is_some_and(|binding| binding.scopes.iter().all(|scope| scope.action_of(event) == Some(self)))
    }

    /// Takes this frame's presses of the action, and counts them.
    pub fn presses(self, context: &Context) -> usize {
        if !Claims::of(context).allow(self) {
            return 0;
        }
        let count = context.input_mut(|input| input.events.extract_if(.., |event| self.is_pressed_by(event)).count());
        if count > 0 && matches!(self, Self::Steer(_)) {
            release_focus(context);
        }
        count
    }

    /// Takes this frame's presses of the action, and says whether there were any.
    pub fn pressed(self, context: &Context) -> bool {
        self.presses(context) > 0
    }

    /// Counts this frame's presses of the action without taking them, whatever has the keyboard.
    pub fn peek(self, context: &Context) -> usize {
        context.input(|input| input.events.iter().filter(|event| self.is_pressed_by(event)).count())
    }

    pub fn is_held(self, context: &Context) -> bool {
        Claims::of(context).allow(self)
            && context.input(|input| self.shortcuts().iter().any(|held| input.key_down(held.key)))
    }

    /// The name of the action's first shortcut that works here, such as "Ctrl+Z", or "Cmd+Z" on a Mac. It is empty if
    /// the action has none, as when a browser keeps them all for itself.
    pub fn key_name(self, context: &Context) -> String {
        let is_in_a_browser = is_in_a_browser(context);
        let works = |shortcut: &&Shortcut| !(is_in_a_browser && is_the_browsers(shortcut.held, shortcut.key));
        self.shortcuts().iter().find(works).map(|shortcut| shortcut.name(context.os().is_mac())).unwrap_or_default()
    }

    /// `name` followed by the action's key, as in "Review (R)". Someone who plays by touch gets the name alone.
    pub fn label(self, context: &Context, name: &str) -> String {
        let key = self.key_name(context);
        if key.is_empty() || Touch::of(context).is_in_use { name.into() } else { format!("{name} ({key})") }
    }
}

/// Takes this frame's presses of [`Action::Steer`], and adds them up to one step in x and y.
pub fn steering(context: &Context) -> (i32, i32) {
    let count = |arrow| Action::Steer(arrow).presses(context) as i32;
    (count(Arrow::Right) - count(Arrow::Left), count(Arrow::Down) - count(Arrow::Up))
}
