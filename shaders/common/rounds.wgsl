// What a gate remembers from round to round, and when the rounds end: the twin of `src/rules/trace/settle.rs`.
//
// Outputs that come back to those remembered, without resting, never will rest.

const UNSETTLED = 3u;

// Whether the gates remember their outputs in this round.
fn remembers(round_number: u32) -> bool {
    return countOneBits(round_number - 1u) == 1u;
}

fn memory_in(round_number: u32, output: u32, remembered: u32) -> u32 {
    return select(remembered, output, remembers(round_number));
}

fn end_round(round_number: u32, has_changed: bool, has_left_memory: bool) -> u32 {
    return select(STABLE, select(UNSTABLE, UNSETTLED, round_number < 2u || has_left_memory), has_changed);
}
