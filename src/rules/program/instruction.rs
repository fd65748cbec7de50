//! The instructions of the Engine's computer, and their names in a program.

/// The computer's numbers have nine bits, so there are this many of them, and as many places in a program.
pub const NUMBERS: i32 = 512;

/// The names that every program knows: the addresses of the computer's devices, with what each is for.
pub const DEVICES: [(&str, i32, &str); 5] = [
    ("screen", 64, "the first of 7 rows of 9 lamps; bit 0 is at the left"),
    ("number", 128, "shows the number that is stored there"),
    ("letter", 192, "types the letter that is stored there"),
    ("keys", 256, "reads the keys"),
    ("dial", 320, "reads the dial"),
];

/// What an instruction does with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Nothing = 0,
    Compute = 1,
    Store = 2,
    Index = 3,
    Compare = 4,
    Jump = 5,
    Halt = 6,
}

/// What the arithmetic unit makes of A and the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Load = 0,
    Negate = 1,
    Add = 2,
    Subtract = 3,
    Halve = 4,
    And = 5,
    Xor = 6,
    Or = 7,
}

/// The colours that a comparison leaves as its verdict.
pub const LESS: u8 = 1;
pub const EQUAL: u8 = 2;
pub const GREATER: u8 = 4;

/// One word of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub verb: Verb,
    /// This is an [`Operation`], or for a jump the verdicts that hold it back.
    pub op: u8,
    /// Whether X is added to `n`.
    pub adds_x: bool,
    /// Whether that sum is an address to read the value from, and not the value itself.
    pub reads: bool,
    pub n: u16,
}

impl Instruction {
    pub const fn new(verb: Verb, op: u8) -> Self {
        Self { verb, op, adds_x: false, reads: false, n: 0 }
    }

    /// Its 18 bits. Three by three, from the lowest, they are the colours of `verb`, `op`, `mode` and `n`.
    pub fn bits(self) -> u32 {
        let mode = u32::from(self.reads) | u32::from(self.adds_x) << 1;
        self.verb as u32 | u32::from(self.op) << 3 | mode << 6 | u32::from(self.n) << 9
    }
}

/// What follows a mnemonic on its line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    None,
    Value,
    Address,
    /// A value, which may be added to A or taken from it.
    ValueOrA,
    /// A value, and perhaps a condition.
    Destination,
    /// Any number of numbers and texts, of which each number and each letter becomes a word.
    List,
}

/// The name of an instruction.
pub struct Mnemonic {
    pub name: &'static str,
    /// A whole line that uses it, and what that line does.
    pub example: &'static str,
    pub meaning: &'static str,
    pub(super) operand: Operand,
    pub(super) instruction: Instruction,
}

const fn mnemonic(
    [name, example, meaning]: [&'static str; 3],
    operand: Operand,
    verb: Verb,
    operation: Operation,
) -> Mnemonic {
    Mnemonic { name, example, meaning, operand, instruction: Instruction::new(verb, operation as u8) }
}

const fn computing(words: [&'static str; 3], operation: Operation) -> Mnemonic {
    mnemonic(words, Operand::Value, Verb::Compute, operation)
}

const fn other(words: [&'static str; 3], operand: Operand, verb: Verb) -> Mnemonic {
    mnemonic(words, operand, verb, Operation::Load)
}

pub const MNEMONICS: [Mnemonic; 15] = [
    computing(["load", "load 5", "A becomes 5"], Operation::Load),
    other(["store", "store [5]", "copies A to address 5"], Operand::Address, Verb::Store),
    computing(["add", "add 5", "A becomes A + 5"], Operation::Add),
    computing(["sub", "sub 5", "A becomes A − 5"], Operation::Subtract),
    computing(["negate", "negate 5", "A becomes −5"], Operation::Negate),
    mnemonic(["halve", "halve", "halves A, rounding down"], Operand::None, Verb::Compute, Operation::Halve),
    computing(["and", "and 5", "keeps the bits of A that 5 has"], Operation::And),
    computing(["or", "or 5", "sets the bits of A that 5 has"], Operation::Or),
    computing(["xor", "xor 5", "flips the bits of A that 5 has"], Operation::Xor),
    other(["index", "index 5", "X becomes 5; index a copies A to X"], Operand::ValueOrA, Verb::Index),
    other(["compare", "compare 5", "notes if A is less than 5, equal or greater"], Operand::Value, Verb::Compare),
    other(["jump", "jump again", "goes on at the label again"], Operand::Destination, Verb::Jump),
    other(["wait", "wait", "does nothing for one step"], Operand::None, Verb::Nothing),
    other(["halt", "halt", "ends the program"], Operand::None, Verb::Halt),
    other(["data", "data 5, \"AB\"", "makes a table, for other parts to read"], Operand::List, Verb::Nothing),
];
