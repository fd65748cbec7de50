//! What the search needs to know of each type of tool. It is found by putting test beams to the rules in
//! `rules::optics`, so the solver holds no rule of its own.

use crate::rules::board::{Snap, Tool};
use crate::rules::optics::{
    Beam, Color, ColorSet, Dir, DirSet, MAX_LANE, Optic, Port, Scatter, Shape, gate_output, is_lit,
};

const fn probe(dir: Dir) -> Beam {
    Beam { dir, lane: 0, color: Color::WHITE }
}

/// The directions in which light may leave a piece because of light that arrives in `dir`. For a portal they
/// leave its partner, which faces `partner_angle`. A port counts as leading to the output.
pub fn onward(optic: Optic, partner_angle: Dir, dir: Dir) -> DirSet {
    match optic.scatter(probe(dir)) {
        Scatter::Absorbed => DirSet::EMPTY,
        Scatter::Feeds(_) => DirSet::only(optic.angle),
        Scatter::One(out) => DirSet::only(out.dir),
        Scatter::Two(first, second) => DirSet::only(first.dir) | DirSet::only(second.dir),
        Scatter::Teleports => DirSet::only(optic.exit_portal(partner_angle, probe(dir)).dir),
    }
}

/// What is left of white light in each beam that a piece can send on.
pub fn colors_passed(optic: Optic) -> impl Iterator<Item = Color> {
    let sent = move |dir| match optic.scatter(probe(dir)) {
        Scatter::One(out) => [Some(out.color), None],
        Scatter::Two(first, second) => [Some(first.color), Some(second.color)],
        _ => [None; 2],
    };
    Dir::all().flat_map(sent).flatten()
}

/// The angles at which a piece would do with light from `dir` what it does at its own.
fn alike(optic: Optic, dir: Dir) -> DirSet {
    Dir::all().filter(|&angle| Optic { angle, ..optic }.scatter(probe(dir)) == optic.scatter(probe(dir))).collect()
}

/// Whether a gate can shine when it gets light in some or none of `dirs`.
pub fn can_shine(gate: Optic, dirs: DirSet) -> bool {
    let offered = |port| {
        let is_fed = dirs.iter().any(|dir| gate.scatter(probe(dir)) == Scatter::Feeds(port));
        [Color::DARK, if is_fed { Color::WHITE } else { Color::DARK }]
    };
    let (lefts, rights) = (offered(Port::Left), offered(Port::Right));
    lefts.into_iter().any(|left| rights.into_iter().any(|right| !gate_output(gate, left, right).is_dark()))
}

/// Whether light of this `color` keeps a target that wants the colour `wanted` from being lit, whatever else arrives.
/// Colours on a ray only add up, so a missing channel may still come, but a surplus one never goes.
#[inline]
pub fn has_forbidden_channel(color: Color, wanted: Color) -> bool {
    !is_lit(wanted, ColorSet::only(color | wanted))
}

type ByAngleAndDir = [[DirSet; Dir::COUNT]; Dir::COUNT];

/// One entry of the briefcase, such as "mirror" or "red filter".
pub struct ToolType {
    pub tool: Tool,
    /// How many are left to place.
    pub count: usize,
    /// The angles that the snap allows and that differ. A half turn does not change a mirror, so it has only half of
    /// them.
    pub angles: DirSet,
    /// A disc stops the same rays at every angle, so its angle can stay undecided until some ray tells two apart.
    pub is_disc: bool,
    pub shines_unfed: bool,
    /// Whether every win uses one, because some target's colour cannot be made otherwise.
    pub is_required: bool,
    /// The table behind [`Self::angles_stopping`], by direction and offset.
    meets: [[DirSet; MAX_LANE as usize + 1]; Dir::COUNT],
    onward: ByAngleAndDir,
    alike: ByAngleAndDir,
}

impl ToolType {
    pub fn new(tool: Tool, count: usize, snap: Snap) -> Self {
        let angles: DirSet = snap.angles().filter(|angle| angle.index() < tool.kind.distinct_angles()).collect();
        let optic = |angle| Optic { kind: tool.kind, angle, color: tool.color };
        let those = |test: &dyn Fn(Optic) -> bool| angles.iter().filter(|&angle| test(optic(angle))).collect();
        let table = |entry: &dyn Fn(Optic, Dir) -> DirSet| by_dir(|angle| by_dir(|dir| entry(optic(angle), dir)));
        Self {
            tool,
            count,
            angles,
            is_disc: tool.kind.shape() == Shape::Disc,
            shines_unfed: optic(Dir::EAST).shines_unfed(),
            is_required: false,
            meets: by_dir(|dir| std::array::from_fn(|offset| those(&|piece| offset as i32 <= piece.reach(dir)))),
            onward: table(&|piece, dir| onward(piece, Dir::EAST, dir)),
            alike: table(&alike),
        }
    }

    pub const fn optic(&self, angle: Dir) -> Optic {
        Optic { kind: self.tool.kind, angle, color: self.tool.color }
    }

    /// The angles at which it stops a ray that passes at `offset`.
    #[inline]
    pub const fn angles_stopping(&self, dir: Dir, offset: u8) -> DirSet {
        self.meets[dir.index()][offset as usize]
    }

    /// The directions in which light that arrives in any of `dirs` may leave it at any of `angles`. Not for a portal.
    #[inline]
    pub fn onward(&self, angles: DirSet, dirs: DirSet) -> DirSet {
        angles.gather(|angle| dirs.gather(|dir| self.onward[angle.index()][dir.index()]))
    }

    /// Those of `angles` that treat light from all of `dirs` as the first of them does.
    #[inline]
    pub fn like_the_first(&self, angles: DirSet, dirs: DirSet) -> DirSet {
        dirs.iter().fold(angles, |alike, dir| alike & self.alike[angles.first().index()][dir.index()])
    }
}

fn by_dir<T>(entry: impl Fn(Dir) -> T) -> [T; Dir::COUNT] {
    std::array::from_fn(|index| entry(Dir::new(index as i32)))
}
