//! What a free cell may still hold, and how each beam tells those things apart.

use std::sync::OnceLock;

use crate::reasoning::solve::reachability::members;
use crate::reasoning::solve::tool_type::ToolType;
use crate::rules::optics::{Beam, Color, Dir, DirSet, Kind, LANES, MAX_LANE, Optic, Port, Scatter};

/// A bit for each tool at each of its angles, and [`NOTHING`].
pub type Choices = u128;
pub const NOTHING: Choices = 1 << (Choices::BITS - 1);

/// How light goes on from a piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Exit {
    pub beam: Beam,
    /// The port that it feeds, if what leaves is a gate's answer to the light and not the light itself.
    pub port: Option<Port>,
}

/// The exits of anything but a portal. A gate that shines unfed has none, since routes start there.
pub fn exits(optic: Optic, beam: Beam) -> impl Iterator<Item = Exit> {
    let plain = |beam| Some(Exit { beam, port: None });
    let exits = match optic.scatter(beam) {
        Scatter::One(out) => [plain(out), None],
        Scatter::Two(first, second) => [plain(first), plain(second)],
        Scatter::Feeds(port) if !optic.shines_unfed() => {
            let color = if optic.kind.has_color() { optic.color } else { beam.color };
            [Some(Exit { beam: optic.emit(color), port: Some(port) }), None]
        }
        _ => [None; 2],
    };
    exits.into_iter().flatten()
}

/// The choices of a cell, sorted by what they do to one beam.
#[derive(Default)]
pub struct Meeting {
    pub missing: Choices,
    /// Those that stop it and send it on as it was.
    pub passing: Choices,
    /// Every other way out, with the choices that give it.
    pub turns: Vec<(Choices, Exit)>,
    pub swallowing: Choices,
    /// By port.
    pub feeding: [Choices; 2],
}

impl Meeting {
    /// The choices with which the beam goes on as if the cell were empty.
    #[inline]
    pub fn sparing(&self, restarting: Choices) -> Choices {
        self.missing | self.passing & !restarting
    }

    /// The turns that some of `among` give, and then the way straight on for those that are `restarting`.
    #[inline]
    pub fn ways_on(&self, restarting: Choices, beam: Beam, among: Choices) -> impl Iterator<Item = (Choices, Exit)> {
        let (mut turns, mut restarting) = (self.turns.iter(), restarting & among);
        // A chain of the two would not be inlined, and this is the search's innermost loop.
        std::iter::from_fn(move || match turns.find(|(choices, _)| choices & among != 0) {
            Some(&(choices, exit)) => Some((choices & among, exit)),
            None => (restarting != 0).then(|| (std::mem::take(&mut restarting), Exit { beam, port: None })),
        })
    }
}

pub struct Catalogue {
    /// By bit: the tool type, and the tool at its angle.
    entries: Vec<(usize, Optic)>,
    pub of_type: Vec<Choices>,
    /// By angle.
    portals: [Choices; Dir::COUNT],
    /// By colour and direction, and then by lane.
    meetings: Vec<OnceLock<Vec<Meeting>>>,
}

impl Catalogue {
    /// None if there are more choices than bits.
    pub fn new(tool_types: &[ToolType]) -> Option<Self> {
        let turned = |(index, tool_type): (usize, &ToolType)| {
            tool_type.angles.iter().map(|angle| (index, tool_type.optic(angle))).collect::<Vec<_>>()
        };
        let entries: Vec<(usize, Optic)> = tool_types.iter().enumerate().flat_map(turned).collect();
        if entries.len() >= Choices::BITS as usize {
            return None;
        }
        let those = |test: &dyn Fn(usize, Optic) -> bool| {
            (0..).zip(&entries).filter(|&(_, &(index, optic))| test(index, optic)).map(|(bit, _)| 1 << bit).sum()
        };
        Some(Self {
            of_type: (0..tool_types.len()).map(|wanted| those(&|index, _| index == wanted)).collect(),
            portals: std::array::from_fn(|at| those(&|_, it| it.kind == Kind::Portal && it.angle.index() == at)),
            meetings: std::iter::repeat_with(OnceLock::new).take(8 * Dir::COUNT).collect(),
            entries,
        })
    }

    /// Each of `choices` that is a tool.
    pub fn tools(&self, choices: Choices) -> impl Iterator<Item = (Choices, Optic)> + '_ {
        members(choices).map_while(|bit| Some((1 << bit, self.entries.get(bit)?.1)))
    }

    pub fn optics(&self, choices: Choices) -> impl Iterator<Item = Optic> + '_ {
        self.tools(choices).map(|(_, optic)| optic)
    }

    pub fn angles(&self, choices: Choices, tool_type: usize) -> DirSet {
        self.optics(choices & self.of_type[tool_type]).map(|optic| optic.angle).collect()
    }

    /// The partners of some portals, if the two angles of a pair add up to `sum`.
    pub fn partners(&self, choices: Choices, sum: Dir) -> Choices {
        self.optics(choices).fold(0, |all, portal| all | self.portals[sum.relative_to(portal.angle).index()])
    }

    pub fn partners_by_sum(&self, choices: Choices) -> [Choices; Dir::COUNT] {
        std::array::from_fn(|sum| self.partners(choices, Dir::new(sum as i32)))
    }

    /// By the lane in which the beam passes the cell, from the leftmost.
    #[inline]
    pub fn meetings(&self, dir: Dir, color: Color) -> &[Meeting] {
        self.meetings[color.bits() as usize * Dir::COUNT + dir.index()].get_or_init(|| {
            (0..LANES as i32).map(|lane| self.sort(Beam { dir, lane: (lane - MAX_LANE) as i8, color })).collect()
        })
    }

    fn sort(&self, beam: Beam) -> Meeting {
        let mut meeting = Meeting { missing: NOTHING, ..Meeting::default() };
        for (choice, optic) in self.tools(Choices::MAX) {
            if i32::from(beam.lane).abs() > optic.reach(beam.dir) {
                meeting.missing |= choice;
                continue;
            }
            match optic.scatter(beam) {
                Scatter::Teleports => meeting.swallowing |= choice,
                Scatter::Feeds(port) => meeting.feeding[port as usize] |= choice,
                _ => {}
            }
            for exit in exits(optic, beam) {
                if exit == (Exit { beam, port: None }) {
                    meeting.passing |= choice;
                } else if let Some((choices, _)) = meeting.turns.iter_mut().find(|(_, known)| *known == exit) {
                    *choices |= choice;
                } else {
                    meeting.turns.push((choice, exit));
                }
            }
        }
        meeting
    }
}
