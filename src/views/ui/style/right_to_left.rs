//! Arabic and Hebrew in the order in which they are read. egui turns the letters of such a word round, but sets the
//! words from left to right.

use unicode_bidi::{BidiClass, ParagraphBidiInfo, bidi_class};
use unicode_segmentation::UnicodeSegmentation as _;

const BRACKETS: [[&str; 2]; 5] = [["(", ")"], ["[", "]"], ["{", "}"], ["<", ">"], ["«", "»"]];

fn is_right_to_left(letter: char) -> bool {
    matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)
}

/// The rows of a paragraph that has such letters, each in the order in which egui is to set it.
pub fn rows(text: &str, fits: impl Fn(&str) -> bool) -> Option<Vec<String>> {
    if !text.contains(is_right_to_left) {
        return None;
    }
    // The text is broken into rows in the order in which it is read, and only then is each row reordered.
    let paragraph = ParagraphBidiInfo::new(text, None);
    let mut rows = Vec::new();
    let mut start = 0;
    let mut end = 0;
    for word in text.split_inclusive(' ') {
        if end > start && !fits(text[start..end + word.len()].trim_end()) {
            rows.push(start..end - 1);
            start = end;
        }
        end += word.len();
    }
    let reorder = |row: std::ops::Range<usize>| {
        let (levels, runs) = paragraph.visual_runs(row);
        runs.into_iter()
            .map(|run| if levels[run.start].is_rtl() { reversed(&text[run]) } else { text[run].into() })
            .collect()
    };
    Some(rows.into_iter().chain(std::iter::once(start..end)).filter(|row| !row.is_empty()).map(reorder).collect())
}

/// Puts the words of a right-to-left run in the opposite order, and mirrors its brackets.
fn reversed(run: &str) -> String {
    // In a browser each letter is drawn alone, so that nothing turns a word round.
    let are_of_a_word =
        |one: &&str, next: &&str| !cfg!(web) && [one, next].iter().all(|it| it.starts_with(is_right_to_left));
    let letters: Vec<&str> = run.graphemes(true).collect();
    let mirrored = |letter| BRACKETS.iter().find_map(|pair| Some(pair[1 - pair.iter().position(|it| *it == letter)?]));
    letters.chunk_by(are_of_a_word).rev().flatten().map(|&letter| mirrored(letter).unwrap_or(letter)).collect()
}

#[cfg(test)]
mod tests {
    use super::rows;

    #[test]
    fn words_run_from_the_right_in_each_row_and_numbers_and_latin_keep_their_order() {
        let [one, two, three] = ["واحد", "اثنان", "ثلاثة"];
        let text = format!("{one} ({two}) 21 the sun {three}.");
        let in_rows_of = |letters| rows(&text, |row| row.chars().count() <= letters).unwrap();
        assert_eq!(in_rows_of(99), [format!(".{three} the sun 21 ({two}) {one}")]);
        assert_eq!(in_rows_of(15), [format!("21 ({two}) {one}"), format!(".{three} the sun")]);
        assert_eq!(rows("The sun, 太阳", |_| false), None);
    }
}
