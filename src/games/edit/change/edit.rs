//! An edit, and the pure function that applies it.
//!
//! An edit says only what the designer did. [`mend`] then restores whatever a level file demands, so every level
//! that comes out of here can be saved and read back.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::arrange::{Margins, Transform};
use super::clipboard::Clip;
use super::mend::mend;
use super::parts::{EditRefusal, Edited, EditorPiece, LevelParts, touches};
use super::program::rewrite_program;
use super::word;
use crate::games::workshop::{Inlet, Joining, adopt_chips, number_pieces, unused_name, with_fresh_names};
use crate::rules::board::{
    Briefcase, Case, Cell, Label, MAX_CASES, MAX_OF_ONE_TOOL, Piece, Refusal, Snap, TableStep, Tool,
};
use crate::rules::level::{Hour, Level, Panel, Task};
use crate::rules::optics::{Color, Dir, Kind};
use crate::rules::text::quoted;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Pastes pieces, moved by an offset: all of them, or none. Their portals get links of their own.
    Paste(Clip, [i32; 2]),
    /// Adds one piece. A portal's partner lands on the nearest free cell.
    Place(Piece),
    /// Adds so many pieces in a line, to the right of where this one faces. Suns or targets get one new name, and each
    /// carries one bit of that number.
    PlaceRow(Piece, u8),
    /// Lays the fittings that take the light of each output to its inlet.
    DrawBeams(Vec<(Cell, Inlet)>, Joining),
    /// Takes all light off an inlet.
    EraseBeam(Inlet),
    /// Renames the chip that is being edited.
    RenameChip(String),
    /// Gives the program chip of this name another text, wherever it is used.
    Program(Label, String),
    /// Fills those of the cells that are empty.
    Paint(Kind, BTreeSet<Cell>),
    /// Removes every piece that touches one of the cells.
    Erase(BTreeSet<Cell>),
    Transform(BTreeSet<Cell>, Transform),
    /// Sets an attribute on those of the pieces in the cells whose kind has it.
    Change(BTreeSet<Cell>, Attribute),
    Resize(Margins),
    /// Gives the glyphs the letters of this word, in order.
    Spell(String),
    /// Puts the glyphs in these cells first in the word, in this order.
    Reorder(Vec<Cell>),
    Set(Setting),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Attribute {
    Angle(Dir),
    Color(Color),
    Letter(String),
    Name(String),
    Link(String),
    IsPlayers(bool),
    /// How many bits of its number a sun or a crystal carries: 1 or 3.
    Bits(u8),
    /// The position of the lowest bit that a sun or a target carries.
    Place(u8),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Title(String),
    Author(String),
    Story(String),
    Hour(Hour),
    Hints(Vec<String>),
    Snap(Snap),
    Tools(Tool, usize),
    Teaches(Vec<Kind>),
    Cases(Vec<Case>),
    /// Replaces the table of steps. A level has steps or cases, so one that gets steps loses its cases.
    Steps(Vec<TableStep>),
    /// Replaces the stored solution, and leaves the briefcase as it is.
    Solution(Vec<Piece>),
    /// Makes the level a machine of the Workshop, or a puzzle again.
    InTheWorkshop(bool),
    /// Makes the machine a build level, or changes its task, or makes it a plain machine again.
    Task(Option<Box<Task>>),
}

impl Edit {
    /// This edit, without whatever it would paint, erase or move in `cells`.
    pub fn sparing(self, cells: &BTreeSet<Cell>) -> Self {
        match self {
            Self::Paint(kind, own) => Self::Paint(kind, &own - cells),
            Self::Erase(own) => Self::Erase(&own - cells),
            Self::Transform(own, how) => Self::Transform(&own - cells, how),
            other => other,
        }
    }

    pub fn apply(self, level: &Level) -> Result<Edited, EditRefusal> {
        let mut parts = LevelParts::of(level);
        match self {
            Self::Paste(clip, offset) => {
                parts.paste_columns(&clip);
                parts.add(clip.pieces.clone(), offset)?;
                parts.return_to_places(&clip);
            }
            Self::Place(piece) if parts.is_in_the_workshop() && piece.cells().len() > 1 => {
                let drawn = parts.make_room_for(&piece);
                parts.place(piece)?;
                parts.lay_round_what_is_new(&drawn)?;
            }
            Self::Place(piece) => parts.place(piece)?,
            Self::PlaceRow(first, count) => parts.place_row(&first, count)?,
            Self::DrawBeams(beams, joining) => parts.draw_beams(&beams, joining)?,
            Self::EraseBeam(inlet) => parts.erase_beam(inlet)?,
            Self::RenameChip(name) if name.trim().is_empty() => return Err(EditRefusal::NamelessChip),
            Self::RenameChip(name) => parts.level.title = name.trim().into(),
            Self::Program(name, text) => return rewrite_program(level, &name, &text),
            Self::Paint(kind, cells) => parts.paint(kind, cells),
            Self::Erase(cells) => parts.erase(&cells),
            Self::Transform(cells, how) => parts.transform(&cells, how)?,
            Self::Change(cells, attribute) => parts.change(&cells, attribute)?,
            Self::Resize(margins) => parts.resize(margins)?,
            Self::Spell(text) => word::spell(&mut parts, &text),
            Self::Reorder(cells) => word::reorder(&mut parts, &cells),
            Self::Set(setting) => parts.set(setting)?,
        }
        mend(level, parts)
    }
}

impl LevelParts {
    /// Adds pieces at the end of the list, moved by an offset. Each pair of portals gets a link that is not in use.
    fn add(&mut self, mut added: Vec<EditorPiece>, [dx, dy]: [i32; 2]) -> Result<(), EditRefusal> {
        self.adopt(&mut added)?;
        let mut occupancy = self.occupancy();
        let used: HashSet<Label> = self.pieces.iter().filter_map(|entry| entry.piece.link.clone()).collect();
        let mut unused = (1..).map(|number| Label::from(format!("p{number}"))).filter(|link| !used.contains(link));
        let mut new_links = HashMap::new();
        for EditorPiece { piece, .. } in &mut added {
            let (position, angle) = ([i32::from(piece.at.x) + dx, i32::from(piece.at.y) + dy], piece.angle);
            occupancy.put(piece, position, angle)?;
            if let Some(link) = piece.link.take() {
                piece.link = new_links.entry(link).or_insert_with(|| unused.next()).clone();
            }
        }
        self.landed = Some(added.iter().map(|entry| entry.piece.at).collect());
        self.pieces.extend(added);
        Ok(())
    }

    /// Readies pieces from elsewhere for this level. Their chips join its table, under new names where those are taken
    /// by different chips. In the Workshop their suns and targets get fresh names too, so that a copy is a signal of
    /// its own.
    fn adopt(&mut self, added: &mut [EditorPiece]) -> Result<(), EditRefusal> {
        let mut pieces = adopt_chips(&mut self.level.chips, added.iter().map(|entry| entry.piece.clone()).collect())?;
        if self.is_in_the_workshop() {
            pieces = with_fresh_names(&self.plain_pieces(), pieces);
        }
        let mut renamed = BTreeSet::new();
        for (entry, piece) in added.iter_mut().zip(pieces) {
            if let Some((old, new)) = entry.piece.chip.as_ref().zip(piece.chip.as_ref())
                && old.name != new.name
            {
                renamed.insert((quoted(&old.name), quoted(&new.name)));
            }
            // What is added to a build level is part of the machine, if a kit could hold it.
            if self.level.task.is_some() {
                entry.is_players = piece.can_be_a_tool();
            }
            entry.piece = piece;
        }
        for (old, new) in renamed {
            self.notes.push(format!("This level has a different chip {old}, so the new one is called {new}."));
        }
        Ok(())
    }

    fn place_row(&mut self, first: &Piece, count: u8) -> Result<(), EditRefusal> {
        let name = unused_name(&self.plain_pieces(), first.kind);
        let mut row = Vec::new();
        for bit in number_pieces(first.kind, &name, count, first.at, first.angle) {
            let piece =
                if first.kind.takes_name() { bit.colored(first.color) } else { Piece { at: bit.at, ..first.clone() } };
            row.push(EditorPiece { piece, is_players: false });
        }
        self.add(row, [0, 0])
    }

    fn place(&mut self, piece: Piece) -> Result<(), EditRefusal> {
        let at = piece.at;
        let pieces = match piece.kind {
            Kind::Glyph => vec![Piece { letter: piece.letter.clone().or_else(|| Some("A".into())), ..piece }],
            Kind::Portal => {
                // Any link serves to join the two, since `add` replaces it.
                let portal = Piece { letter: None, link: Some("pair".into()), ..piece };
                let occupancy = self.occupancy();
                let free = self.size().cells().filter(|&cell| cell != at && occupancy.is_free(cell));
                let nearest = free.min_by_key(|cell| cell.distance_squared(at));
                let nearest = nearest.ok_or(EditRefusal::At(Refusal::NoRoomForPartner, Some(at)))?;
                let partner = Piece { at: nearest, angle: portal.angle.turned(12), ..portal.clone() };
                vec![portal, partner]
            }
            _ => vec![Piece { letter: None, ..piece }],
        };
        self.add(pieces.into_iter().map(|piece| EditorPiece { piece, is_players: false }).collect(), [0, 0])?;
        self.landed = Some([at].into());
        Ok(())
    }

    fn paint(&mut self, kind: Kind, cells: BTreeSet<Cell>) {
        let occupancy = self.occupancy();
        let free = cells.into_iter().filter(|&at| occupancy.is_free(at));
        self.pieces.extend(free.map(|at| EditorPiece { piece: Piece::new(kind, at), is_players: false }));
    }

    fn change(&mut self, cells: &BTreeSet<Cell>, attribute: Attribute) -> Result<(), EditRefusal> {
        let pieces = || self.pieces.iter().map(|entry| &entry.piece);
        let links: BTreeSet<Label> =
            pieces().filter(|piece| touches(piece, cells)).filter_map(|piece| piece.link.clone()).collect();
        // The two portals of a pair share their link and their owner, so choosing one end chooses both.
        let concerns_pairs = matches!(attribute, Attribute::Link(_) | Attribute::IsPlayers(_));
        let is_chosen = |piece: &Piece| {
            touches(piece, cells) || (concerns_pairs && piece.link.as_ref().is_some_and(|link| links.contains(link)))
        };
        match &attribute {
            Attribute::Letter(letter) if !Piece::is_letter(letter) => return Err(EditRefusal::Letter),
            Attribute::Link(link) => {
                let is_in_use = pieces().any(|piece| piece.link.as_deref() == Some(link) && !is_chosen(piece));
                if is_in_use || links.len() > 1 {
                    return Err(EditRefusal::LinkTaken(link.clone()));
                }
            }
            Attribute::IsPlayers(true) if !pieces().any(|piece| is_chosen(piece) && piece.can_be_a_tool()) => {
                return Err(EditRefusal::NoTool);
            }
            &Attribute::Angle(angle) => return self.transform(cells, Transform::Face(angle)),
            _ => {}
        }
        let mut lost_a_color = false;
        for EditorPiece { piece, is_players } in self.pieces.iter_mut().filter(|entry| is_chosen(&entry.piece)) {
            match &attribute {
                Attribute::Color(color) if !color.is_dark() || piece.kind == Kind::Crystal => {
                    *piece = piece.clone().colored(*color)
                }
                Attribute::Letter(letter) if piece.kind == Kind::Glyph => piece.letter = Some(letter.as_str().into()),
                Attribute::Name(name) if piece.kind.takes_name() => {
                    piece.name = if name.is_empty() { None } else { Some(name.as_str().into()) }
                }
                Attribute::Link(link) if piece.kind == Kind::Portal => piece.link = Some(link.as_str().into()),
                Attribute::IsPlayers(wanted) => *is_players = *wanted && piece.can_be_a_tool(),
                Attribute::Bits(3) if matches!(piece.kind, Kind::Sun | Kind::Crystal) => {
                    // The three bits are the colour, so the piece cannot have one of its own.
                    lost_a_color |= !piece.can_carry_three_bits();
                    piece.color = Piece::default_color(piece.kind);
                    piece.bits = 3;
                }
                Attribute::Bits(1) => piece.bits = 1,
                Attribute::Place(place) if piece.kind.takes_name() => piece.place = *place,
                _ => {}
            }
            if u32::from(piece.place) + u32::from(piece.bits) > u64::BITS {
                return Err(EditRefusal::Place);
            }
        }
        if lost_a_color {
            self.notes.push("A piece that carries three bits has no colour of its own, so that was taken away.".into());
        }
        Ok(())
    }

    /// A machine that gets its first task is the player's to build, but for its suns, targets and terrain. One that
    /// loses its task is all fixed again.
    fn set_task(&mut self, task: Option<Task>) {
        if task.is_some() != self.level.task.is_some() {
            for entry in &mut self.pieces {
                let is_white_or_no_gate = !entry.piece.kind.is_gate() || entry.piece.color == Color::WHITE;
                entry.is_players = task.is_some() && entry.piece.can_be_a_tool() && is_white_or_no_gate;
            }
            self.level.board.tools = Briefcase::default();
            self.level.board.cases = Arc::new(vec![Case::default()]);
            self.level.board.steps = Arc::default();
            self.level.teaches.clear();
        }
        self.level.task = task;
    }

    fn set(&mut self, setting: Setting) -> Result<(), EditRefusal> {
        let level = &mut self.level;
        let optional = |text: String| if text.is_empty() { None } else { Some(text) };
        self.briefcase_follows = false;
        match setting {
            Setting::Title(title) => level.title = title,
            Setting::Author(author) => level.author = optional(author),
            Setting::Story(story) => level.story = optional(story),
            Setting::Hour(hour) => level.hour = Some(hour),
            Setting::Hints(hints) => level.hints = hints,
            Setting::Snap(snap) => level.board.snap = snap,
            Setting::Tools(_, count) if count > MAX_OF_ONE_TOOL => return Err(EditRefusal::Tools),
            Setting::Tools(tool, count) => match level.chips.values().find(|chip| Tool::chip(chip) == tool) {
                Some(chip) => level.board.tools.set_chip(chip, count),
                None => level.board.tools.set(tool, count),
            },
            Setting::Teaches(kinds) => level.teaches = kinds.into_iter().filter(|kind| kind.is_tool()).collect(),
            Setting::Cases(cases) if cases.len() > MAX_CASES => return Err(EditRefusal::Cases),
            Setting::Cases(_) if !level.board.steps.is_empty() => return Err(EditRefusal::HasSteps),
            Setting::Cases(cases) => {
                level.board.cases = Arc::new(if cases.is_empty() { vec![Case::default()] } else { cases })
            }
            Setting::Steps(steps) => {
                if !steps.is_empty() {
                    level.board.cases = Arc::new(vec![Case::default()]);
                }
                level.board.steps = Arc::new(steps);
            }
            Setting::InTheWorkshop(is_in) => level.panel = if is_in { Some(Panel::default()) } else { None },
            Setting::Task(task) => self.set_task(task.map(|task| *task)),
            Setting::Solution(pieces) => {
                self.pieces.retain(|entry| !entry.is_players);
                self.add(pieces.into_iter().map(|piece| EditorPiece { piece, is_players: true }).collect(), [0, 0])?;
                self.landed = None;
            }
        }
        Ok(())
    }
}
