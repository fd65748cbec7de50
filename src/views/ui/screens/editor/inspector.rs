//! The selected pieces, and the secret word.

use egui::{Button, DragValue, Ui};

use super::action::Action;
use super::form::{Form, Intent, aside, heading, row, swatch};
use crate::games::edit::{Attribute, Edit, EditSession, Transform, word_cells};
use crate::rules::board::Piece;
use crate::rules::optics::{Color, Dir, Kind};
use crate::rules::text::{capitalised, counted};
use crate::views::ui::input::touch::by_hand_or_finger;

/// A longer word is still typed and reordered, but has no row of letters to click.
const MOST_LETTERS_LISTED: usize = 40;

pub fn show(ui: &mut Ui, form: &mut Form, session: &EditSession) {
    let selected: Vec<(&Piece, bool)> = session.selected().collect();
    match selected[..] {
        [] => aside(
            ui,
            format!(
                "Nothing is selected. Build the finished machine, then select the pieces that the player is to place, and {}.",
                by_hand_or_finger(ui.ctx(), "press K", "tick the box that appears here")
            ),
        ),
        [(piece, _)] => heading(ui, &capitalised(&format!("{} at {}", piece.kind, piece.at))),
        _ => heading(ui, &counted(selected.len(), "piece")),
    }
    // Fields of another selection must not inherit half-typed text.
    ui.push_id(session.selection().first(), |ui| attributes(ui, form, session, &selected));
    word(ui, form, session);
}

fn attributes(ui: &mut Ui, form: &mut Form, session: &EditSession, selected: &[(&Piece, bool)]) {
    let change = |attribute| Edit::Change(session.selection().clone(), attribute);
    let those =
        |test: fn(Kind) -> bool| selected.iter().filter(move |(piece, _)| test(piece.kind)).map(|&(piece, _)| piece);
    // A text field shows what all of its pieces have in common, or nothing.
    let shared = |test, label: fn(&Piece) -> Option<&str>| {
        let first = label(those(test).next()?);
        Some(first.filter(|_| those(test).all(|piece| label(piece) == first)).unwrap_or_default().to_owned())
    };

    if let Some(piece) = those(Kind::has_angle).next() {
        let step =
            if selected.iter().any(|&(_, is_players)| is_players) { session.level().board.snap.steps() } else { 1 };
        let mut degrees = f64::from(piece.angle.degrees());
        let response = row(ui, "Angle", |ui| {
            let field = ui.add(
                DragValue::new(&mut degrees)
                    .speed(15.0 * f64::from(step) / 12.0)
                    .suffix("°")
                    .fixed_decimals(0)
                    .update_while_editing(false),
            );
            for (sign, name, way) in [("−", "Turn anticlockwise", -1), ("+", "Turn clockwise", 1)] {
                if ui.button(sign).accessible_name(name).on_hover_text(name).clicked() {
                    form.edit(Edit::Transform(session.selection().clone(), Transform::TurnFinely(way)));
                }
            }
            field
        });
        form.revise(&response, || change(Attribute::Angle(Dir::new((degrees % 360.0 / 15.0).round() as i32))));
    }
    if those(Kind::has_color).next().is_some() {
        let any = those(Kind::has_color).all(|piece| piece.kind == Kind::Crystal).then_some(Color::DARK);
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
    }
    if let Some(link) = shared(|kind| kind == Kind::Portal, |piece| piece.link.as_deref()) {
        form.text(ui, "Link", &link, 1, |typed| change(Attribute::Link(typed)));
    }
    if those(Kind::is_tool).next().is_some() {
        let mut are_players = selected.iter().all(|&(piece, is_players)| is_players || !piece.kind.is_tool());
        let toggle = ui.checkbox(&mut are_players, "The player places this (K)");
        if toggle.on_hover_text("It goes into the briefcase, and its place here is the stored solution.").changed() {
            form.edit(change(Attribute::IsPlayers(are_players)));
        }
    }
}

fn word(ui: &mut Ui, form: &mut Form, session: &EditSession) {
    heading(ui, "Secret word");
    form.text(ui, "Word", &session.word(), 1, Edit::Spell);
    let (level, mut cells) = (session.level(), word_cells(session.level()));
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
                form.intents.push(Intent::Select([at].into()));
            }
        }
    });
    let place = cells.iter().position(|at| session.selection().contains(at));
    ui.horizontal_wrapped(|ui| {
        for (name, way) in [("Earlier", -1), ("Later", 1)] {
            let swap =
                place.and_then(|from| Some((from, from.checked_add_signed(way).filter(|&to| to < cells.len())?)));
            let button = ui
                .add_enabled(swap.is_some(), Button::new(name))
                .on_hover_text("Moves the selected glyph, with its letter, in the word.");
            if let Some((from, to)) = swap.filter(|_| button.clicked()) {
                cells.swap(from, to);
                form.edit(Edit::Reorder(cells.clone()));
            }
        }
        if ui
            .button("Along the light")
            .on_hover_text("Spells the word in the order in which light reaches the glyphs.")
            .clicked()
        {
            form.intents.push(Intent::Act(Action::OrderAlongLight));
        }
    });
}
