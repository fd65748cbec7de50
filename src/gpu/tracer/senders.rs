//! Which rays of a board are worth casting, and in which order.

use crate::rules::optics::{Beam, Color, Dir, DirSet, Kind, Optic, Scatter, Shape};
use crate::rules::trace::{Element, Layout};

/// The side of the squares of cells by which senders are ordered.
const TILE_SIDE: u16 = 128;

/// The directions in which light can travel on a board, wherever its pieces stand. A circuit uses only four of the 24.
pub fn directions_of(layout: &Layout) -> DirSet {
    // Pieces of one kind and angle all turn light alike, except that a portal does so by its partner's angle too.
    let mut angles_by_kind = [DirSet::EMPTY; Kind::ALL.len()];
    let mut partner_angles = [DirSet::EMPTY; Dir::COUNT];
    let mut reached = DirSet::EMPTY;
    for &Element { optic, partner, .. } in &layout.elements {
        angles_by_kind[optic.kind as usize] |= DirSet::only(optic.angle);
        if optic.kind.is_source() {
            reached |= DirSet::only(optic.angle);
        } else if optic.kind == Kind::Portal {
            partner_angles[optic.angle.index()] |= DirSet::only(layout.elements[partner as usize].optic.angle);
        }
    }
    let leaving = |optic: Optic, beam: Beam| match optic.scatter(beam) {
        Scatter::Absorbed | Scatter::Feeds(_) => DirSet::EMPTY,
        Scatter::One(out) => DirSet::only(out.dir),
        Scatter::Two(first, second) => DirSet::only(first.dir) | DirSet::only(second.dir),
        Scatter::Teleports => {
            partner_angles[optic.angle.index()].gather(|angle| DirSet::only(optic.exit_portal(angle, beam).dir))
        }
    };
    let mut followed = DirSet::EMPTY;
    while followed != reached {
        let beam = Beam { dir: reached.without(followed).first(), lane: 0, color: Color::WHITE };
        followed |= DirSet::only(beam.dir);
        for kind in Kind::ALL {
            reached |=
                angles_by_kind[kind as usize].gather(|angle| leaving(Optic { kind, angle, color: Color::WHITE }, beam));
        }
    }
    reached
}

/// The indices of the elements that may send a ray, in the order in which they are cast.
///
/// Threads that run together should read the same memory and walk about as far. So the elements go by their tile of the
/// board, and within that by their angle. The sources come last, since most directions have no work for them.
pub fn senders_of(layout: &Layout) -> Vec<u32> {
    let mut keys = Vec::with_capacity(layout.elements.len());
    for (index, Element { at, optic, .. }) in (0..).zip(&layout.elements) {
        // A chip's cell is the only block that sends light.
        if optic.kind.is_source() || !matches!(optic.kind.shape(), Shape::Block | Shape::Hole) {
            let [x, y] = [at.x, at.y].map(|cells| (cells / TILE_SIDE) as u8);
            let angle = optic.angle.index() as u8;
            // A plate is as wide from behind as from the front.
            let order = if optic.kind.is_source() { [u8::MAX, angle, y, x] } else { [y, x, angle % 12, angle] };
            keys.push(u64::from(u32::from_be_bytes(order)) << 32 | index);
        }
    }
    keys.sort_unstable();
    keys.into_iter().map(|key| key as u32).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::trace::tests::sketch;

    fn degrees_on(rows: &str) -> Vec<u32> {
        directions_of(&Layout::new(&sketch([9, 9], rows, "").board)).iter().map(Dir::degrees).collect()
    }

    #[test]
    fn only_the_directions_that_the_pieces_can_make_are_cast() {
        assert_eq!(degrees_on("mirror 0 0 15; prism 1 1 30"), [0; 0]);
        assert_eq!(degrees_on("sun 0 0 0; glyph 1 0; mirror 2 2 90"), [0]);
        assert_eq!(degrees_on("sun 0 0 0; mirror 1 1 135"), [0, 90]);
        assert_eq!(degrees_on("not 0 0 0; mirror 1 1 135; splitter 2 2 45"), [0, 90, 180, 270]);
        assert_eq!(degrees_on("sun 0 0 0; bender 1 1 150"), [0, 195]);
        assert_eq!(degrees_on("sun 0 0 0; portal 1 0 180 ~a; portal 5 5 15 ~a"), [0, 15]);
    }
}
