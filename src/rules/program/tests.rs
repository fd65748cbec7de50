use proptest::prelude::*;

use super::*;

/// Each word as its six colours: verb, op, mode, and then n from its highest digit, so that n reads as octal.
fn words(text: &str) -> Vec<String> {
    let digits = |bits: u32| format!("{}{}{} {:03o}", bits & 7, bits >> 3 & 7, bits >> 6 & 7, bits >> 9);
    assemble(text).unwrap().into_iter().map(|(_, word)| digits(word.bits())).collect()
}

fn mistakes(text: &str) -> Vec<String> {
    assemble(text).unwrap_err().iter().map(Mistake::to_string).collect()
}

#[test]
fn each_line_becomes_the_word_of_the_manual() {
    for (line, word) in [
        ("load 9", "100 011"),
        ("load [9]", "101 011"),
        ("load x", "102 000"),
        ("load [screen + x + 1]", "103 101"),
        ("negate 1", "110 001"),
        ("add -1", "120 777"),
        ("sub 'A'", "130 101"),
        ("halve", "140 000"),
        ("and 0b1_000", "150 010"),
        ("xor 0x1F", "160 037"),
        ("or 0o700", "170 700"),
        ("store [letter]", "200 300"),
        ("store number", "200 200"),
        ("store [x]", "202 000"),
        ("index x - 1", "302 777"),
        ("index a", "320 000"),
        ("index a + [keys]", "321 400"),
        ("index a - [3]", "331 003"),
        ("index a - 3 + 1", "320 776"),
        ("compare [dial]", "401 500"),
        ("jump [7]", "501 007"),
        ("jump 1 if equal", "550 001"),
        ("jump 1, if not equal", "520 001"),
        ("jump 1 if less", "560 001"),
        ("jump 1 if not less", "510 001"),
        ("jump 1 if greater", "530 001"),
        ("jump 1 if not greater", "540 001"),
        ("wait", "000 000"),
        ("halt", "600 000"),
    ] {
        assert_eq!(words(line), [word], "{line}");
    }
    assert_eq!(words("data 1, \"A;\", 'B' + 1,"), ["000 001", "000 101", "000 073", "000 103"]);
    for mnemonic in &MNEMONICS {
        assert!(!words(&format!("again: {}", mnemonic.example)).is_empty());
    }
}

#[test]
fn a_name_may_be_used_before_its_line() {
    let text = "jump end\n\nstart: again:\n  add step ; more\nend: jump start\nhalf = 4\nstep = half + half + end";
    assert_eq!(words(text), ["500 002", "120 012", "500 001"]);
    assert_eq!(program_chip("p".into(), text).unwrap().program.unwrap().lines, [1, 4, 5]);
}

#[test]
fn text_as_people_type_it_reads_as_the_clean_text_does() {
    let clean = words("café: load [x-1]\nxor 'é'\njump café if not equal");
    for typed in [
        "\u{feff}Café:  LOAD [ X - 1 ]\r\n\tXor \"é\" # flip\r\nJump CAFÉ If Not Equal // again\r\n",
        "café :load\u{a0}[x − 01]\rxor ‘é’\rjump cafe\u{301} if not equal",
        "café：ｌｏａｄ\u{3000}［ｘ–１］；note\nxor “e\u{301}” ／／ flip\njump café\u{200b} if not equal",
    ] {
        assert_eq!(words(typed), clean, "{typed:?}");
    }
}

#[test]
fn a_mistake_names_its_line_and_its_cause() {
    for (line, cause) in [
        ("lod 5", "there is no instruction \"lod\"; use load, store,"),
        ("again", "or end a label with a colon"),
        ("load", "load needs something after it, as in: load 5"),
        ("load #5", "load needs something after it"),
        ("halt 5", "halt stands alone, but 5 follows it"),
        ("load 512", "\"512\" is too large"),
        ("load 99999999999999999999", "is too large"),
        ("load 500 + 12", "this comes to 512"),
        ("load 5x", "\"5x\" is not a number"),
        ("load 1.5", "numbers are whole"),
        ("load 1 2", "2 is out of place"),
        ("load 1,000", "\",\" is out of place"),
        ("load 1 +", "a number or a name is missing"),
        ("load [5", "one pair of brackets"),
        ("load [5] + [6]", "one pair of brackets"),
        ("load (5)", "square brackets"),
        ("load 5 - x", "x can only be added"),
        ("add Dial", "write [dial] to read it"),
        ("add a", "only index takes it"),
        ("index a 3", "a plus or a minus is missing"),
        ("index a [3]", "a plus or a minus is missing"),
        ("load 'AB'", "only one letter"),
        ("load 'A", "never closed"),
        ("load 'Ω'", "has the number 937"),
        ("load total", "\"total\" is not defined"),
        ("jump tp", "\"tp\" is not defined; use \"top\", or put it"),
        ("add 1 if less", "only a jump"),
        ("jump top if zero", "less, equal or greater"),
        ("jump if less top", "the label comes before the condition"),
        ("top: wait", "\"top\" is defined already, on line 1"),
        ("dial = 3", "\"dial\" has a meaning of its own"),
        ("y = x + 1", "x changes as the program runs"),
        ("y = y + 1", "a constant can use those above it"),
        ("5", "not with 5"),
        ("load \u{1b}", "the sign \"\\u{1b}\""),
    ] {
        let told = mistakes(&format!("top: wait\r\n\r\n{line}\r\nhalt"));
        assert!(told.len() == 1 && told[0].starts_with("line 3: ") && told[0].contains(cause), "{line}: {told:?}");
    }
}

#[test]
fn all_faulty_lines_are_told_and_none_is_blamed_for_another() {
    let told = mistakes("jump nowhere\nagain: lod 1\njump again\nsize = 600\nload size\nend: load $\njump end");
    assert_eq!(told.iter().map(|mistake| &mistake[..6]).collect::<Vec<_>>(), ["line 1", "line 2", "line 4", "line 6"]);
}

#[test]
fn a_program_past_a_limit_is_refused() {
    assert_eq!(words(&"wait\n".repeat(512)).len(), 512);
    assert_eq!(mistakes(&"wait\n".repeat(600)), ["line 513: the program passes the limit of 512 words here"]);
    let long = "; a note\n".repeat(8000);
    assert_eq!(mistakes(&long), ["line 7282: the text passes the limit of 65,536 bytes here"]);
    assert!(program_or_draft("p".into(), &long).is_err());
}

#[test]
fn a_draft_keeps_its_text_and_the_pins_of_a_program() {
    let [draft, program] = ["lod 5", "load 5"].map(|text| program_or_draft("p".into(), text).unwrap());
    assert_eq!((&draft.inputs, &draft.outputs), (&program.inputs, &program.outputs));
    assert_eq!((draft.words(), program.words()), (Some(0), Some(1)));
    assert!(draft.program.is_some_and(|program| program.is_draft && program.text == "lod 5"));
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(200))]

    #[test]
    fn any_text_assembles_or_blames_a_line_that_it_has(text in "(load|jump|index|data|if|not|[axy0-9 :=,;'\"\\[\\]+\n-]|\\PC){0,30}") {
        for mistake in assemble(&text).err().unwrap_or_default() {
            prop_assert!((1..=text.split('\n').count()).contains(&mistake.line));
        }
    }
}
