//! What the front panel of a machine can ask for, and how it reads and shows numbers.

use crate::rules::board::Label;
use crate::rules::level::{Display, Panel};
use crate::rules::text::{grouped, quoted};
use crate::rules::trace::Signal;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PanelCommand {
    Step,
    Back,
    Reset,
    SetRunning(bool),
    /// Sets how many steps a second the machine runs at.
    SetRate(u32),
    SetInput(Label, u64),
    /// Names the key that sets an input while it is held, or takes that input's key away.
    BindKey(Label, Option<String>),
    SetDisplay(Label, Display),
    /// Names the signals that the timeline shows, from the top.
    SetTimeline(Vec<Label>),
}

/// Why what was typed is not a number for an input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadNumber {
    #[error("{} is not a number. Type one such as 42, 0x2A, 0b101010 or 'A'", quoted(.0))]
    NotANumber(String),
    #[error("this input holds 0 to {}", grouped(*.0))]
    TooLarge(u64),
    #[error("this input has no sun for bit {0}")]
    MissingBit(u32),
}

/// Reads a number for an input that has the bits of `mask`. It may be decimal, hexadecimal after `0x`, binary after `0b`,
/// or a letter in quotes, which stands for its Unicode number. Spaces, commas and underscores may group its digits.
pub fn read_number(text: &str, mask: u64) -> Result<u64, BadNumber> {
    let text = text.trim();
    // A phone's keyboard turns straight quotes into curly ones.
    let is_a_quote = |letter: char| "'\"‘’“”".contains(letter);
    let number = match text.chars().collect::<Vec<_>>()[..] {
        [open, letter, close] if is_a_quote(open) && is_a_quote(close) => u64::from(letter),
        _ => {
            let compact = text.to_ascii_lowercase().replace([' ', ',', '_'], "");
            let (digits, radix) = match compact.split_at_checked(2) {
                Some(("0x", digits)) => (digits, 16),
                Some(("0b", digits)) => (digits, 2),
                _ => (compact.as_str(), 10),
            };
            if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
                return Err(BadNumber::NotANumber(text.into()));
            }
            u64::from_str_radix(digits, radix).map_err(|_| BadNumber::TooLarge(mask))?
        }
    };
    match number & !mask {
        0 => Ok(number),
        _ if number > mask => Err(BadNumber::TooLarge(mask)),
        missing => Err(BadNumber::MissingBit(missing.trailing_zeros())),
    }
}

/// The next number that has only bits of `mask`. After the largest comes 0.
pub const fn next_number(number: u64, mask: u64) -> u64 {
    // With the missing bits set, a carry runs through them to the next bit that the input has.
    (number | !mask).wrapping_add(1) & mask
}

/// The number before, among those that have only bits of `mask`. Before 0 comes the largest.
pub const fn previous_number(number: u64, mask: u64) -> u64 {
    number.wrapping_sub(1) & mask
}

/// How an output is shown. Unless the panel says otherwise, one bit is a lamp and more are a number.
pub fn display_of(panel: &Panel, output: &Signal) -> Display {
    let by_width = if output.mask.count_ones() == 1 { Display::Lamp } else { Display::Number };
    panel.displays.get(&output.name).copied().unwrap_or(by_width)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::text::letter_of;

    #[test]
    fn a_number_is_read_as_people_type_it() {
        for text in ["65", " 65 ", "0x41", "0X41", "0b100_0001", "0b0100 0001", "'A'", "“A”", "065"] {
            assert_eq!(read_number(text, 0xff), Ok(65), "{text}");
        }
        assert_eq!(read_number("18,446,744,073,709,551,615", u64::MAX), Ok(u64::MAX));
    }

    #[test]
    fn a_number_that_the_input_cannot_hold_is_refused_with_the_reason() {
        let refusal = |text, mask| read_number(text, mask).unwrap_err().to_string();
        assert_eq!(refusal("16", 0b1111), "this input holds 0 to 15");
        assert_eq!(read_number("18446744073709551616", u64::MAX), Err(BadNumber::TooLarge(u64::MAX)));
        assert_eq!(refusal("2", 0b101), "this input has no sun for bit 1");
        for text in ["", "-1", "+1", "1.5", "0x", "0b2", "A", "'AB'", "é1"] {
            assert_eq!(read_number(text, 0xff), Err(BadNumber::NotANumber(text.into())));
        }
    }

    #[test]
    fn counting_skips_the_bits_that_an_input_lacks_and_goes_round() {
        let numbers = [0b0000, 0b0010, 0b1000, 0b1010, 0b0000];
        for pair in numbers.windows(2) {
            assert_eq!((next_number(pair[0], 0b1010), previous_number(pair[1], 0b1010)), (pair[1], pair[0]));
        }
        assert_eq!(next_number(u64::MAX, u64::MAX), 0);
    }

    #[test]
    fn only_a_number_that_is_a_visible_letter_is_shown_as_one() {
        assert_eq!([65, 0x3a9].map(letter_of), [Some('A'), Some('Ω')]);
        assert!([0, 10, 0x202e, 0xd800, 1 << 40 | 65].into_iter().all(|number| letter_of(number).is_none()));
    }
}
