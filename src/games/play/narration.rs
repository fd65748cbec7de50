//! A cell in words, for a player who cannot see it.

use super::Landing;
use crate::rules::board::{Board, Cell, Piece};
use crate::rules::optics::Dir;
use crate::rules::text::{capitalised, listed, quoted};
use crate::rules::trace::{Complaint, Reading};

/// Where it is, what stands on it, and its light.
pub fn narrate(board: &Board, reading: &Reading, at: Cell) -> String {
    let piece = board.piece_at(at).map_or("empty".into(), |piece| name_of(piece, board.placed_at(at).is_some()));
    let mut sentences = vec![format!("column {}, row {}: {piece}", at.x + 1, at.y + 1)];
    let landing = Landing::new(board, reading.case);
    sentences.extend([light_on(reading, at), light_through(&landing, at)].into_iter().flatten());
    sentences.extend((sentences.len() == 1 && landing.has_all_the_light).then(|| "no light".into()));
    sentences.iter().map(|words| capitalised(words) + ".").collect::<Vec<_>>().join(" ")
}

/// A glyph's letter is left out, being the secret.
fn name_of(piece: &Piece, is_the_players: bool) -> String {
    let words = [
        is_the_players.then(|| "your".into()),
        (!piece.color.is_dark()).then(|| piece.color.to_string()),
        Some(piece.kind.to_string()),
        piece.name.as_deref().map(quoted),
        piece.kind.has_angle().then(|| format!("facing {}", bearing(piece.angle))),
    ];
    words.into_iter().flatten().collect::<Vec<String>>().join(" ")
}

fn light_on(reading: &Reading, at: Cell) -> Option<String> {
    let (element, &glow) = reading.layout.elements.iter().zip(&reading.glows).find(|(element, _)| element.at == at)?;
    let facts = [
        (!glow.arrivals.is_empty()).then(|| format!("gets {}", listed(glow.arrivals.iter(), "and"))),
        (!glow.output.is_dark()).then(|| format!("shines {}", glow.output)),
        glow.lit.then(|| "is lit".into()),
    ];
    match Complaint::of(element, glow, reading.case) {
        Some(complaint) => Some(format!("it {complaint}")),
        None if facts.iter().all(Option::is_none) => None,
        None => Some(format!("it {}", listed(facts.into_iter().flatten(), "and"))),
    }
}

fn light_through(landing: &Landing, at: Cell) -> Option<String> {
    let mut beams: Vec<_> =
        landing.crossing(at).iter().map(|beam| format!("{} heading {}", beam.color, bearing(beam.dir))).collect();
    beams.sort();
    beams.dedup();
    (!beams.is_empty()).then(|| format!("light passes: {}", listed(beams, "and")))
}

/// North is up.
fn bearing(dir: Dir) -> String {
    const POINTS: [&str; 8] = ["east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"];
    let (point, side) = ((dir.index() + 1) / 3, (dir.index() + 1) % 3);
    format!("{}{}", ["15° left of ", "", "15° right of "][side], POINTS[point % 8])
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::rules::trace::{CpuTracer, Layout};

    #[test]
    fn a_cell_is_named_with_its_piece_and_its_light() {
        let rows = "sun 0 0 red; pit 1 0; mirror 3 0 135; glyph 3 2 red; glyph 0 2 blue; sun 5 3 345 green";
        let board = crate::rules::trace::tests::sketch([6, 4], rows, "").board;
        let reading = CpuTracer::default().reading(&Arc::new(Layout::new(&board)), 0);
        for ([x, y], words) in [
            ([0, 0], "Column 1, row 1: red sun facing east. It shines red."),
            ([1, 0], "Column 2, row 1: pit. Light passes: red heading east."),
            ([3, 0], "Column 4, row 1: mirror facing southwest. It gets red."),
            ([3, 1], "Column 4, row 2: empty. Light passes: red heading south."),
            ([3, 2], "Column 4, row 3: red glyph. It gets red and is lit."),
            ([2, 3], "Column 3, row 4: empty. No light."),
            ([0, 2], "Column 1, row 3: blue glyph. It needs blue, gets no light."),
            ([5, 3], "Column 6, row 4: green sun facing 15° left of east. It shines green."),
        ] {
            assert_eq!(narrate(&board, &reading, Cell::new(x, y)), words);
        }
    }
}
