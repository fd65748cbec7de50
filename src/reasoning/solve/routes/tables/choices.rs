//! What a free cell may hold, and how a beam sorts those things into groups.
//!
//! A *choice* is one type of tool at one angle, or the empty cell. The search by routes keeps a set of choices for each
//! cell, and branches on what happens to a beam, not on the tool. [`Effects`] groups the choices accordingly. For a
//! white beam going east through a cell's centre:
//!
//! ```text
//! turns south     a mirror at 135°, a splitter at 135°, a prism that points south
//! turns north     a mirror at 45°, a splitter at 45°, a prism that points north
//! turns red       a red filter
//! passes          both splitters and every prism (their other ray is listed above)
//! is missed       the empty cell
//! ```
//!
//! Each of the first three lines is one branch, however many tools are in it. That loses no win: the cell keeps the
//! whole group, and a later route or the final placing tells its members apart. A tool that only absorbs the beam is in
//! no group, since no route goes on from it. The groups come from the rules in `rules::optics`, and are cached.

use std::sync::OnceLock;

use crate::reasoning::solve::problem::reachability::members;
use crate::reasoning::solve::problem::tool_type::ToolType;
use crate::rules::optics::{Beam, Color, Dir, DirSet, Kind, LANES, MAX_LANE, Optic, Port, Scatter};

/// A set of choices: a bit for each type of tool at each of its angles, and [`EMPTY_CELL`].
pub type Choices = u128;
pub const EMPTY_CELL: Choices = 1 << (Choices::BITS - 1);

/// One way in which light goes on from a piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BeamExit {
    pub beam: Beam,
    /// If the piece is a gate, the port that the light fed. `beam` is then the gate's output.
    pub port: Option<Port>,
}

/// The ways in which `beam` goes on from any piece but a portal.
///
/// A fed gate is assumed to shine, and `gates.rs` later asks for its other inputs. A combiner passes on the beam's own
/// colour, since each channel has a route of its own. A self-lit gate has no exit: it shines without this light, so
/// routes start there and never pass through.
pub fn exits(optic: Optic, beam: Beam) -> impl Iterator<Item = BeamExit> {
    let plain = |beam| Some(BeamExit { beam, port: None });
    let exits = match optic.scatter(beam) {
        Scatter::One(out) => [plain(out), None],
        Scatter::Two(first, second) => [plain(first), plain(second)],
        Scatter::Feeds(port) if !optic.shines_unfed() => {
            let color = if optic.kind.has_color() { optic.color } else { beam.color };
            [Some(BeamExit { beam: optic.emit(color), port: Some(port) }), None]
        }
        _ => [None; 2],
    };
    exits.into_iter().flatten()
}

/// All the choices, grouped by what they do to one beam. A tool with two exits is in two groups.
#[derive(Default)]
pub struct Effects {
    /// The choices that the beam does not touch: the empty cell, and tools too narrow to reach its lane.
    pub missed: Choices,
    /// The tools that stop the beam and send it on with the same direction, lane and colour.
    pub passing: Choices,
    /// Every other exit, each with the tools that give it.
    pub turns: Vec<(Choices, BeamExit)>,
    /// The portals that the beam enters.
    pub teleporting: Choices,
    /// For each port, the gates that the beam feeds there.
    pub feeding: [Choices; 2],
}

impl Effects {
    /// The choices with which the beam goes on as if the cell were empty. `restarting` holds the passing tools that do
    /// change its track, by making a slanted ray round to another lane.
    #[inline]
    pub fn sparing(&self, restarting: Choices) -> Choices {
        self.missed | self.passing & !restarting
    }

    /// The branches for a cell whose choices are `among`: each turn, and last the way straight on for the `restarting`
    /// tools. Each comes with the choices that give it.
    #[inline]
    pub fn ways_on(
        &self,
        restarting: Choices,
        beam: Beam,
        among: Choices,
    ) -> impl Iterator<Item = (Choices, BeamExit)> {
        let (mut turns, mut restarting) = (self.turns.iter(), restarting & among);
        // A chain of the two would not be inlined, and this is the search's innermost loop.
        std::iter::from_fn(move || match turns.find(|(choices, _)| choices & among != 0) {
            Some(&(choices, exit)) => Some((choices & among, exit)),
            None if restarting != 0 => Some((std::mem::take(&mut restarting), BeamExit { beam, port: None })),
            None => None,
        })
    }
}

/// Gives each choice its bit, and caches the [`Effects`] on each beam.
pub struct Catalogue {
    /// For each bit, the index of the tool's type, and the tool at its angle.
    entries: Vec<(usize, Optic)>,
    /// For each type of tool, its choices.
    pub of_type: Vec<Choices>,
    /// For each angle, the choice that is a portal at that angle, if there is one.
    portals: [Choices; Dir::COUNT],
    /// Indexed by colour and direction, and then by lane. Each entry is computed when it is first needed.
    effects_by_lane: Vec<OnceLock<Vec<Effects>>>,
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
            effects_by_lane: std::iter::repeat_with(OnceLock::new).take(8 * Dir::COUNT).collect(),
            entries,
        })
    }

    /// Each tool among `choices`, with its own bit.
    pub fn tools(&self, choices: Choices) -> impl Iterator<Item = (Choices, Optic)> + '_ {
        members(choices).map_while(|bit| Some((1 << bit, self.entries.get(bit)?.1)))
    }

    pub fn optics(&self, choices: Choices) -> impl Iterator<Item = Optic> + '_ {
        self.tools(choices).map(|(_, optic)| optic)
    }

    /// The tools that pass `test`.
    pub fn those(&self, test: impl Fn(Optic) -> bool) -> Choices {
        self.tools(Choices::MAX).filter(|&(_, optic)| test(optic)).map(|(choice, _)| choice).sum()
    }

    /// The angles at which `choices` allows this type of tool.
    pub fn angles(&self, choices: Choices, tool_type: usize) -> DirSet {
        self.optics(choices & self.of_type[tool_type]).map(|optic| optic.angle).collect()
    }

    /// The portals that can be the partner of one of `choices`, if a pair's two angles must add up to `angle_sum`.
    pub fn partners(&self, choices: Choices, angle_sum: Dir) -> Choices {
        self.optics(choices).fold(0, |all, portal| all | self.portals[angle_sum.relative_to(portal.angle).index()])
    }

    pub fn partners_by_sum(&self, choices: Choices) -> [Choices; Dir::COUNT] {
        std::array::from_fn(|angle_sum| self.partners(choices, Dir::new(angle_sum as i32)))
    }

    /// The effects on a beam of this direction and colour, for each lane from the leftmost.
    #[inline]
    pub fn effects_by_lane(&self, dir: Dir, color: Color) -> &[Effects] {
        self.effects_by_lane[color.bits() as usize * Dir::COUNT + dir.index()].get_or_init(|| {
            (0..LANES as i32).map(|lane| self.effects_on(Beam { dir, lane: (lane - MAX_LANE) as i8, color })).collect()
        })
    }

    fn effects_on(&self, beam: Beam) -> Effects {
        let mut effects = Effects { missed: EMPTY_CELL, ..Effects::default() };
        for (choice, optic) in self.tools(Choices::MAX) {
            if i32::from(beam.lane).abs() > optic.reach(beam.dir) {
                effects.missed |= choice;
                continue;
            }
            match optic.scatter(beam) {
                Scatter::Teleports => effects.teleporting |= choice,
                Scatter::Feeds(port) => effects.feeding[port as usize] |= choice,
                _ => {}
            }
            for exit in exits(optic, beam) {
                if exit == (BeamExit { beam, port: None }) {
                    effects.passing |= choice;
                } else if let Some((choices, _)) = effects.turns.iter_mut().find(|(_, known)| *known == exit) {
                    *choices |= choice;
                } else {
                    effects.turns.push((choice, exit));
                }
            }
        }
        effects
    }
}
