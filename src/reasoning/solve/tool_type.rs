//! What the search needs to know of one tool, tabulated from the rules.

use crate::rules::board::{Snap, Tool};
use crate::rules::optics::{Beam, Color, Dir, DirSet, MAX_LANE, Optic, Port, Scatter, Shape, gate_output};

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
pub fn alike(optic: Optic, dir: Dir) -> DirSet {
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

type ByAngleAndDir = [[DirSet; Dir::COUNT]; Dir::COUNT];

pub struct ToolType {
    pub tool: Tool,
    pub count: usize,
    /// The angles that the snap allows, less those that are another's twin.
    pub angles: DirSet,
    /// A disc stops the same rays at any angle, so its angle can stay open until some ray tells two apart.
    pub is_disc: bool,
    pub shines_unfed: bool,
    /// No solution can do without it.
    pub is_required: bool,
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
    pub const fn meeting(&self, dir: Dir, offset: u8) -> DirSet {
        self.meets[dir.index()][offset as usize]
    }

    /// [`onward`], over all of `angles` and `dirs`. Not for a portal.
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
