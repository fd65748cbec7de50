//! The selected pieces, and the secret word.

use egui::{Button, DragValue, Ui};

use crate::games::edit::{Attribute, Command, Edit, EditSession, Transform, WorkshopCommand, word_cells};
use crate::rules::board::{Chip, Piece, Snap};
use crate::rules::optics::{Color, Dir, Kind};
use crate::rules::text::{capitalised, counted, listed, printable, quoted};
use crate::views::ui::controls::widgets::with_tooltip;
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::touch::by_hand_or_finger;
use crate::views::ui::screens::editor::form::{Form, aside, heading, row, swatch};

/// A longer word is still typed and reordered, but has no row of letters to click.
const MOST_LETTERS_LISTED: usize = 40;

pub fn show(ui: &mut Ui, form: &mut Form, session: &EditSession) {
    let selected: Vec<(&Piece, bool)> = session.selected().collect();
    let key = Action::TogglePlayers.key_name(ui.ctx());
    let is_in_the_workshop = session.shown().panel.is_some();
    match selected[..] {
        [] if is_in_the_workshop => aside(ui, "Nothing is selected. Select a part to name it, turn it or colour it."),
        [] => aside(
            ui,
            format!(
                "Nothing is selected. Build the finished machine, then select the pieces that the player is to place, and {}.",
                by_hand_or_finger(ui.ctx(), format!("press {key}").as_str(), "tick the box that appears here")
            ),
        ),
        [(piece, _)] => {
            heading(ui, &capitalised(&format!("{} at {}", piece.kind, piece.at)));
            if let Some(chip) = &piece.chip {
                describe_chip(ui, chip);
                if is_in_the_workshop && ui.button("Open the chip").clicked() {
                    form.ask(WorkshopCommand::Enter(piece.at));
                }
            }
        }
        _ => heading(ui, &counted(selected.len(), "piece")),
    }
    // Fields of another selection must not inherit half-typed text.
    ui.push_id(session.selection().first(), |ui| attributes(ui, form, session, &selected));
    if !is_in_the_workshop {
        word(ui, form, session);
    }
}

fn attributes(ui: &mut Ui, form: &mut Form, session: &EditSession, selected: &[(&Piece, bool)]) {
    let change = |attribute| Edit::Change(session.selection().clone(), attribute);
    let those =
        |test: fn(Kind) -> bool| selected.iter().filter(move |(piece, _)| test(piece.kind)).map(|&(piece, _)| piece);
    // A text field shows what all of its pieces have in common, or nothing.
    let shared = |test, label: fn(&Piece) -> Option<&str>| {
        let first = label(those(test).next()?);
        let is_shared = those(test).all(|piece| label(piece) == first);
        Some(if is_shared { first.unwrap_or_default().to_owned() } else { String::new() })
    };

    if let Some(piece) = those(Kind::has_angle).next() {
        let snap = if piece.kind == Kind::Chip {
            Snap::Square
        } else if selected.iter().any(|&(_, is_players)| is_players) {
            session.shown().board.snap
        } else {
            Snap::Fine
        };
        let mut degrees = f64::from(piece.angle.degrees());
        let response = row(ui, "Angle", |ui| {
            let field = ui.add(
                DragValue::new(&mut degrees)
                    .speed(15.0 * f64::from(snap.steps()) / 12.0)
                    .suffix("°")
                    .fixed_decimals(0)
                    .update_while_editing(false),
            );
            for (sign, name, way) in [("−", "Turn anticlockwise", -1), ("+", "Turn clockwise", 1)] {
                if with_tooltip(ui.button(sign).accessible_name(name), name).clicked() {
                    form.edit(Edit::Transform(session.selection().clone(), Transform::TurnFinely(way)));
                }
            }
            field
        });
        form.revise(&response, || change(Attribute::Angle(Dir::new((degrees % 360.0 / 15.0).round() as i32))));
    }
    if those(Kind::has_color).next().is_some() {
        // Only a crystal can do without a colour, and then takes any.
        let are_all_crystals = those(Kind::has_color).all(|piece| piece.kind == Kind::Crystal);
        let any = if are_all_crystals { Some(Color::DARK) } else { None };
        row(ui, "Colour", |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for color in Color::ALL.into_iter().chain(any) {
                    let name = if color.is_dark() { "Any colour".into() } else { capitalised(color.name()) };
                    if swatch(ui, color, those(Kind::has_color).all(|piece| piece.color == color), &name).clicked() {
                        form.edit(change(Attribute::Color(color)));
                    }
                }
            })
            .response
        });
    }
    if let Some(letter) = shared(|kind| kind == Kind::Glyph, |piece| piece.letter.as_deref()) {
        // Typing after the old letter replaces it.
        let newest = |typed: String| {
            typed.strip_prefix(&letter).filter(|rest| Piece::is_letter(rest)).map_or(typed.clone(), str::to_owned)
        };
        form.text(ui, "Letter", &letter, 1, |typed| change(Attribute::Letter(newest(typed))));
    }
    if let Some(name) = shared(Kind::takes_name, |piece| piece.name.as_deref()) {
        form.text(ui, "Name", &name, 1, |typed| change(Attribute::Name(typed)));
        number(ui, form, session, &those(Kind::takes_name).collect::<Vec<_>>());
    }
    if let Some(link) = shared(|kind| kind == Kind::Portal, |piece| piece.link.as_deref()) {
        form.text(ui, "Link", &link, 1, |typed| change(Attribute::Link(typed)));
    }
    if session.shown().panel.is_none() && selected.iter().any(|(piece, _)| piece.can_be_a_tool()) {
        let mut are_players = selected.iter().all(|&(piece, is_players)| is_players || !piece.can_be_a_tool());
        let toggle = ui.checkbox(&mut are_players, Action::TogglePlayers.label(ui.ctx(), "The player places this"));
        if with_tooltip(toggle, "It goes into the briefcase, and its place here is the stored solution.").changed() {
            form.edit(change(Attribute::IsPlayers(are_players)));
        }
    }
}

/// The fields for the part of a number that some suns and targets carry. There must be at least one of those.
fn number(ui: &mut Ui, form: &mut Form, session: &EditSession, pieces: &[&Piece]) {
    let change = |attribute| Edit::Change(session.selection().clone(), attribute);
    if pieces.iter().any(|piece| piece.kind != Kind::Glyph) {
        row(ui, "Bits", |ui| {
            for (bits, name, meaning) in [
                (1, "1 bit", "It carries one bit of its name's number: light, or none."),
                (3, "3 bits", "It carries three bits as a colour: red is 1, green 2 and blue 4."),
            ] {
                let button = ui.selectable_label(pieces.iter().all(|piece| piece.bits == bits), name);
                if with_tooltip(button, meaning).clicked() {
                    form.edit(change(Attribute::Bits(bits)));
                }
            }
            ui.allocate_response(egui::Vec2::ZERO, egui::Sense::hover())
        });
    }
    let highest = 64 - pieces.iter().map(|piece| piece.bits).max().unwrap_or(1);
    let mut place = pieces[0].place;
    let response = row(ui, "Place", |ui| {
        let field = DragValue::new(&mut place).range(0..=highest).clamp_existing_to_range(false);
        let field = ui.add(field.speed(0.1).update_while_editing(false));
        for (sign, name, step) in [("−", "Lower the place", -1), ("+", "Raise the place", 1)] {
            if with_tooltip(ui.button(sign).accessible_name(name), name).clicked() {
                form.edit(change(Attribute::Place(place.saturating_add_signed(step).min(highest))));
            }
        }
        with_tooltip(field, "The position of its lowest bit in its name's number, from 0.")
    });
    form.revise(&response, || change(Attribute::Place(place)));
}

fn describe_chip(ui: &mut Ui, chip: &Chip) {
    const MOST_PINS_LISTED: usize = 8;
    let [inputs, outputs] = [(&chip.inputs, "input"), (&chip.outputs, "output")].map(|(pins, what)| {
        let names = pins.iter().map(|pin| match pin.place {
            0 => quoted(&pin.name),
            place => format!("{} from bit {place}", quoted(&pin.name)),
        });
        match pins.len() {
            1..=MOST_PINS_LISTED => format!("{}: {}", counted(pins.len(), what), listed(names, "and")),
            count => counted(count, what),
        }
    });
    aside(ui, printable(&format!("{} has {inputs}. It has {outputs}.", quoted(&chip.name))));
}

fn word(ui: &mut Ui, form: &mut Form, session: &EditSession) {
    heading(ui, "Secret word");
    form.text(ui, "Word", &session.word(), 1, Edit::Spell);
    let (level, mut cells) = (session.shown(), word_cells(session.shown()));
    if cells.is_empty() {
        return aside(ui, "Type it first, and each glyph that you place takes its next letter.");
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let glyphs = level.board.fixed.iter().filter_map(|piece| Some((piece.at, piece.letter.as_deref()?)));
        for ((at, letter), place) in glyphs.zip(1..).take(MOST_LETTERS_LISTED) {
            if ui
                .add(
                    Button::selectable(session.selection().contains(&at), letter)
                        .min_size(egui::Vec2::splat(ui.spacing().interact_size.y)),
                )
                .accessible_name(format!("Glyph {place}"))
                .clicked()
            {
                form.ask(Command::Select([at].into()));
            }
        }
    });
    let place = cells.iter().position(|at| session.selection().contains(at));
    ui.horizontal_wrapped(|ui| {
        for (name, way) in [("Earlier", -1), ("Later", 1)] {
            let swap =
                place.and_then(|from| Some((from, from.checked_add_signed(way).filter(|&to| to < cells.len())?)));
            let button = with_tooltip(
                ui.add_enabled(swap.is_some(), Button::new(name)),
                "Moves the selected glyph, with its letter, in the word.",
            );
            if button.clicked()
                && let Some((from, to)) = swap
            {
                cells.swap(from, to);
                form.edit(Edit::Reorder(cells.clone()));
            }
        }
        if with_tooltip(ui.button("Along the light"), "Spells the word in the order in which light reaches the glyphs.")
            .clicked()
        {
            form.ask(Command::OrderAlongLight);
        }
    });
}
