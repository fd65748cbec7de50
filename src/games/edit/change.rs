//! An edit, and the pure function that applies it.
//!
//! An edit says only what the designer did. [`mend`] then restores whatever a level file demands, so every level
//! that comes out of here can be saved and read back.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::arrange::{Margins, Transform};
use super::clipboard::Clip;
use super::mend::mend;
use super::parts::{EditRefusal, Edited, Item, LevelParts, items};
use super::word;
use crate::rules::board::{Board, Case, Cell, Label, MAX_CASES, MAX_OF_ONE_TOOL, Piece, Refusal, Snap, Tool};
use crate::rules::level::{Hour, Level};
use crate::rules::optics::{Color, Dir, Kind};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Pastes pieces, moved by an offset: all of them, or none. Their portals get links of their own.
    Paste(Clip, [i32; 2]),
    /// Adds one piece. A portal's partner lands on the nearest free cell.
    Place(Piece),
    /// Fills those of the cells that are empty.
    Paint(Kind, BTreeSet<Cell>),
    Erase(BTreeSet<Cell>),
    Transform(BTreeSet<Cell>, Transform),
    /// Sets something on those of the pieces that have it.
    Change(BTreeSet<Cell>, Attribute),
    Resize(Margins),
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
    /// Replaces the stored solution, and leaves the briefcase as it is.
    Solution(Vec<Piece>),
}

impl Edit {
    /// The same, but for what it would do in `cells`.
    pub fn sparing(self, cells: &BTreeSet<Cell>) -> Self {
        match self {
            Self::Paint(kind, own) => Self::Paint(kind, &own - cells),
            Self::Erase(own) => Self::Erase(&own - cells),
            Self::Transform(own, how) => Self::Transform(&own - cells, how),
            other => other,
        }
    }

    pub fn apply(self, level: &Level) -> Result<Edited, EditRefusal> {
        let items = items(level).map(|(piece, is_players)| Item { piece: piece.clone(), is_players }).collect();
        let mut parts =
            LevelParts { level: level.clone(), items, notes: Vec::new(), landed: None, briefcase_follows: true };
        match self {
            Self::Paste(clip, offset) => {
                parts.paste_columns(&clip);
                parts.add(clip.items.clone(), offset)?;
                parts.return_to_places(&clip);
            }
            Self::Place(piece) => parts.place(piece)?,
            Self::Paint(kind, cells) => parts.paint(kind, cells),
            Self::Erase(cells) => parts.items.retain(|item| !cells.contains(&item.piece.at)),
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
    fn add(&mut self, mut new: Vec<Item>, [dx, dy]: [i32; 2]) -> Result<(), EditRefusal> {
        let mut occupants = self.occupants();
        let used: HashSet<Label> = self.items.iter().filter_map(|item| item.piece.link.clone()).collect();
        let mut unused = (1..).map(|number| Label::from(format!("p{number}"))).filter(|link| !used.contains(link));
        let mut renamed = HashMap::new();
        for Item { piece, .. } in &mut new {
            piece.at =
                self.claim(&mut occupants, [i32::from(piece.at.x) + dx, i32::from(piece.at.y) + dy], piece.kind)?;
            piece.link =
                piece.link.take().and_then(|link| renamed.entry(link).or_insert_with(|| unused.next()).clone());
        }
        self.landed = Some(new.iter().map(|item| item.piece.at).collect());
        self.items.extend(new);
        Ok(())
    }

    fn place(&mut self, mut piece: Piece) -> Result<(), EditRefusal> {
        let at = piece.at;
        piece.link = (piece.kind == Kind::Portal).then(|| "new".into());
        piece.letter = (piece.kind == Kind::Glyph).then(|| piece.letter.take().unwrap_or_else(|| "A".into()));
        let mut pieces = vec![piece.clone()];
        if piece.kind == Kind::Portal {
            let taken =
                self.items.iter().map(|item| item.piece.clone()).chain(self.size().contains(at).then(|| piece.clone()));
            let partner = Board::new(self.size(), taken.collect()).nearest_free(at);
            let partner = partner.ok_or(EditRefusal::At(Refusal::NoRoomForPartner, Some(at)))?;
            pieces.push(Piece { at: partner, angle: piece.angle.turned(12), ..piece });
        }
        self.add(pieces.into_iter().map(|piece| Item { piece, is_players: false }).collect(), [0, 0])?;
        self.landed = Some([at].into());
        Ok(())
    }

    fn paint(&mut self, kind: Kind, cells: BTreeSet<Cell>) {
        let (occupants, size) = (self.occupants(), self.size());
        let empty = cells.into_iter().filter(|&at| size.contains(at) && occupants[size.index(at)].is_none());
        self.items.extend(empty.map(|at| Item { piece: Piece::new(kind, at), is_players: false }));
    }

    fn change(&mut self, cells: &BTreeSet<Cell>, attribute: Attribute) -> Result<(), EditRefusal> {
        let links: BTreeSet<Label> = self
            .items
            .iter()
            .filter(|item| cells.contains(&item.piece.at))
            .filter_map(|item| item.piece.link.clone())
            .collect();
        let concerns_pairs = matches!(attribute, Attribute::Link(_) | Attribute::IsPlayers(_));
        let is_chosen = |piece: &Piece| {
            cells.contains(&piece.at)
                || (concerns_pairs && piece.link.as_ref().is_some_and(|link| links.contains(link)))
        };
        match &attribute {
            Attribute::Letter(letter) if !Piece::is_letter(letter) => return Err(EditRefusal::Letter),
            Attribute::Link(link) => {
                let others =
                    self.items.iter().map(|item| &item.piece).filter(|piece| piece.link.as_ref() != links.first());
                if others
                    .into_iter()
                    .any(|piece| piece.link.as_deref() == Some(link) || (is_chosen(piece) && piece.link.is_some()))
                {
                    return Err(EditRefusal::LinkTaken(link.clone()));
                }
            }
            Attribute::IsPlayers(true)
                if !self.items.iter().any(|item| is_chosen(&item.piece) && item.piece.kind.is_tool()) =>
            {
                return Err(EditRefusal::NoTool);
            }
            _ => {}
        }
        for Item { piece, is_players } in self.items.iter_mut().filter(|item| is_chosen(&item.piece)) {
            match &attribute {
                Attribute::Angle(angle) => *piece = piece.clone().facing(*angle),
                Attribute::Color(color) if !color.is_dark() || piece.kind == Kind::Crystal => {
                    *piece = piece.clone().colored(*color)
                }
                Attribute::Letter(letter) if piece.kind == Kind::Glyph => piece.letter = Some(letter.as_str().into()),
                Attribute::Name(name) if piece.kind.takes_name() => {
                    piece.name = (!name.is_empty()).then(|| name.as_str().into())
                }
                Attribute::Link(link) if piece.kind == Kind::Portal => piece.link = Some(link.as_str().into()),
                Attribute::IsPlayers(wanted) => *is_players = *wanted && piece.kind.is_tool(),
                _ => {}
            }
        }
        Ok(())
    }

    fn set(&mut self, setting: Setting) -> Result<(), EditRefusal> {
        let (level, optional) = (&mut self.level, |text: String| (!text.is_empty()).then_some(text));
        self.briefcase_follows = false;
        match setting {
            Setting::Title(title) => level.title = title,
            Setting::Author(author) => level.author = optional(author),
            Setting::Story(story) => level.story = optional(story),
            Setting::Hour(hour) => level.hour = Some(hour),
            Setting::Hints(hints) => level.hints = hints,
            Setting::Snap(snap) => level.board.snap = snap,
            Setting::Tools(_, count) if count > MAX_OF_ONE_TOOL => return Err(EditRefusal::Tools),
            Setting::Tools(tool, count) => level.board.tools.set(tool, count),
            Setting::Teaches(kinds) => level.teaches = kinds.into_iter().filter(|kind| kind.is_tool()).collect(),
            Setting::Cases(cases) if cases.len() > MAX_CASES => return Err(EditRefusal::Cases),
            Setting::Cases(cases) => {
                level.board.cases = Arc::new(if cases.is_empty() { vec![Case::default()] } else { cases })
            }
            Setting::Solution(pieces) => {
                self.items.retain(|item| !item.is_players);
                self.add(pieces.into_iter().map(|piece| Item { piece, is_players: true }).collect(), [0, 0])?;
                self.landed = None;
            }
        }
        Ok(())
    }
}
