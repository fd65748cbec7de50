//! Whether a level's words still hold when its board is shown turned.
//!
//! An upright screen turns a wide board on its end. "Start from the left" is then wrong, and an author's text cannot
//! be rewritten, so from then on the level is shown as it was drawn.
//! When in doubt, it is not turned: that only costs some size.

use crate::rules::level::Level;

#[rustfmt::skip]
const DIRECTIONS: &[&str] = &[
    "left", "leftmost", "leftward", "right", "rightmost", "rightward", "sideways",
    "top", "topmost", "bottom", "bottommost", "above", "below", "beneath", "under", "underneath", "overhead",
    "up", "upward", "upper", "uppermost", "upright", "down", "downward",
    "high", "higher", "highest", "low", "lower", "lowest", "floor", "ceiling",
    "row", "column", "horizontal", "horizontally", "vertical", "vertically",
    "east", "eastern", "eastward", "west", "western", "westward",
];
/// These begin many words, such as "northeast" and "southern".
const DIRECTION_PREFIXES: [&str; 2] = ["north", "south"];
/// Phrases in which such a word is no direction.
const IDIOMS: [&str; 2] = ["right angle", "what is left"];
/// Hardly any English sentence lacks all of these, and they are rare in other languages.
const ENGLISH: &[&str] = &["the", "and", "with", "you", "your", "that", "this", "it", "not", "one", "each", "here"];

/// Whether nothing that the level has said depends on which way up its board is, once so many of its hints are read.
pub fn reads_the_same_turned(level: &Level, hints_read: usize) -> bool {
    let prose: Vec<&str> = level.story.iter().chain(level.hints.iter().take(hints_read)).map(String::as_str).collect();
    let prose = prose.join(" ").to_lowercase();
    // The directions of another language would go unnoticed.
    if !prose.trim().is_empty() && !words(&prose).any(|word| ENGLISH.contains(&word)) {
        return false;
    }
    // A number may be a cell or an angle.
    if prose.chars().any(|character| character.is_numeric() || is_an_arrow(character)) {
        return false;
    }
    let names_on_the_board = level.board.fixed.iter().filter_map(|piece| piece.name.as_deref());
    ![prose.as_str(), &level.title].into_iter().chain(names_on_the_board).any(names_a_direction)
}

fn names_a_direction(text: &str) -> bool {
    let text = IDIOMS.iter().fold(text.to_lowercase(), |text, idiom| text.replace(idiom, " "));
    words(&text).any(|word| {
        let singular = word.strip_suffix('s').unwrap_or(word);
        DIRECTIONS.contains(&word)
            || DIRECTIONS.contains(&singular)
            || DIRECTION_PREFIXES.iter().any(|prefix| word.starts_with(prefix))
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphabetic())
}

fn is_an_arrow(character: char) -> bool {
    matches!(character, '\u{2190}'..='\u{21ff}' | '\u{2794}'..='\u{27bf}' | '\u{2b00}'..='\u{2b0d}')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::level::campaign;
    use crate::rules::trace::tests::sketch;

    #[test]
    fn a_direction_a_number_or_an_unknown_language_keeps_a_board_as_it_was_drawn() {
        let with_hint = |hint: &str| Level { hints: vec![hint.into()], ..sketch([9, 4], "sun 0 0", "") };
        for hint in [
            "Start from the LEFT.",
            "Both of the rows need light.",
            "Aim it north-east, or Southwest.",
            "The beam must go upwards.",
            "Put the mirror at 3,2.",
            "Point it →",
            "Der Spiegel gehört nach links.",
            "鏡は左に置く",
        ] {
            assert!(
                reads_the_same_turned(&with_hint(hint), 0) && !reads_the_same_turned(&with_hint(hint), 1),
                "{hint}"
            );
        }
        for hint in ["", "The beams meet at a right angle.", "Throw the brown light through the narrow gap."] {
            assert!(reads_the_same_turned(&with_hint(hint), 1), "{hint}");
        }
        assert!(!reads_the_same_turned(&Level { story: Some("Look above the wall.".into()), ..with_hint("") }, 0));
        assert!(!reads_the_same_turned(&Level { title: "Keep right".into(), ..with_hint("") }, 0));
        assert!(!reads_the_same_turned(&sketch([9, 4], "sun 0 0 @top", ""), 0));
    }

    #[test]
    fn the_campaign_names_directions_only_where_they_belong_to_the_scene() {
        let levels = campaign().unwrap();
        let unturned = levels.iter().filter(|entry| !reads_the_same_turned(&entry.level, usize::MAX));
        let ids: Vec<&str> = unturned.map(|entry| entry.id.as_str()).collect();
        assert_eq!(ids, ["the-crooked-stair", "one-rope", "the-single-line", "the-alarm-cord"]);
    }
}
