//! A cell or a board in words, for a player who cannot see it.

use super::Landing;
use crate::rules::board::{Board, Cell, Piece};
use crate::rules::optics::Dir;
use crate::rules::text::{capitalised, listed, quoted};
use crate::rules::trace::{Complaint, Reading};

/// A longer list would be no help to a listener.
const MOST_PIECES_LISTED: usize = 100;

/// A line for each piece, with its place as `shown_at` gives that. The player's own come first, and walls and pits last.
pub fn list_the_pieces(board: &Board, shown_at: impl Fn(Cell) -> Cell, shown_dir: impl Fn(Dir) -> Dir) -> String {
    let fixed = |is_terrain| board.fixed.iter().filter(move |piece| piece.kind.is_terrain() == is_terrain);
    let pieces = board.placed.iter().chain(fixed(false)).chain(fixed(true));
    let line = |(index, piece): (usize, &Piece)| {
        let (at, name) =
            (shown_at(piece.at), name_of(piece, index < board.placed.len(), |dir| bearing(shown_dir(dir))));
        format!("Column {}, row {}: {name}", at.x + 1, at.y + 1)
    };
    let mut lines: Vec<String> = pieces.enumerate().take(MOST_PIECES_LISTED).map(line).collect();
    if let more @ 1.. = board.placed.len() + board.fixed.len() - lines.len() {
        lines.push(format!("And {more} more"));
    }
    lines.join("\n")
}

/// Says where a cell is, what stands on it, and what light it has. The board may be turned on the screen, so the cell
/// is named by its place there, `shown_at`, and `shown_dir` gives a direction as it appears there.
pub fn narrate(board: &Board, reading: &Reading, at: Cell, shown_at: Cell, shown_dir: impl Fn(Dir) -> Dir) -> String {
    let facing = |dir| bearing(shown_dir(dir));
    let piece = match board.piece_at(at) {
        Some(piece) => name_of(piece, board.placed_at(at).is_some(), facing),
        None => "empty".into(),
    };
    let mut sentences = vec![format!("column {}, row {}: {piece}", shown_at.x + 1, shown_at.y + 1)];
    let landing = Landing::new(board, reading.case);
    sentences.extend(light_on(reading, at));
    sentences.extend(light_through(&landing, at, facing));
    if sentences.len() == 1 && landing.has_all_the_light {
        sentences.push("no light".into());
    }
    sentences.iter().map(|words| capitalised(words) + ".").collect::<Vec<_>>().join(" ")
}

/// A glyph's letter is left out, since it is the level's secret.
fn name_of(piece: &Piece, is_the_players: bool, facing: impl Fn(Dir) -> String) -> String {
    let mut words = Vec::new();
    if is_the_players {
        words.push("your".into());
    }
    if !piece.color.is_dark() {
        words.push(piece.color.to_string());
    }
    words.push(piece.kind.to_string());
    words.extend(piece.name.as_deref().map(quoted));
    words.extend(piece.chip.as_ref().map(|chip| quoted(&chip.name)));
    if piece.kind.has_angle() {
        words.push(format!("facing {}", facing(piece.angle)));
    }
    words.join(" ")
}

/// What the piece in a cell gets and gives.
fn light_on(reading: &Reading, at: Cell) -> Option<String> {
    let (element, glow) = reading.element_at(at)?;
    if let Some(complaint) = Complaint::of(element, glow, reading.case) {
        return Some(format!("it {complaint}"));
    }
    let mut facts = Vec::new();
    if !glow.arrivals.is_empty() {
        facts.push(format!("gets {}", listed(glow.arrivals.iter(), "and")));
    }
    if !glow.output.is_dark() {
        facts.push(format!("shines {}", glow.output));
    }
    if glow.lit {
        facts.push("is lit".into());
    }
    if facts.is_empty() { None } else { Some(format!("it {}", listed(facts, "and"))) }
}

/// The beams that pass through a cell without meeting anything there.
fn light_through(landing: &Landing, at: Cell, facing: impl Fn(Dir) -> String) -> Option<String> {
    let mut beams: Vec<_> =
        landing.crossing(at).iter().map(|beam| format!("{} heading {}", beam.color, facing(beam.dir))).collect();
    beams.sort();
    beams.dedup();
    if beams.is_empty() { None } else { Some(format!("light passes: {}", listed(beams, "and"))) }
}

/// A direction as a point of the compass, with north at the top of the screen.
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
    fn the_pieces_are_listed_as_they_are_shown_with_the_walls_last() {
        let board = crate::rules::trace::tests::sketch([6, 4], "wall 1 0; sun 0 2 red", "").board;
        let list = list_the_pieces(&board, |at| Cell::new(at.y, at.x), |dir| dir.turned(6));
        assert_eq!(list, "Column 3, row 1: red sun facing south\nColumn 1, row 2: wall");
    }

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
            let at = Cell::new(x, y);
            assert_eq!(narrate(&board, &reading, at, at, |dir| dir), words);
        }
    }
}
