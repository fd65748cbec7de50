//! What the Engine's levels ask for, in plain arithmetic. Each model is written from its level's task.

use std::cmp::Ordering;

use crate::rules::board::Numbers;

const WORD: u64 = 511;

pub type Outputs = Vec<(&'static str, u64)>;

/// Takes the inputs of one step, and gives its outputs.
pub type Model = Box<dyn FnMut(&Numbers) -> Outputs>;

/// The model of the level that gives `chip`.
pub fn model_of(chip: &str) -> Model {
    match chip {
        "nand" => out(|n| 1 - (n["a"] & n["b"])),
        "not" => out(|n| 1 - n["in"]),
        "and" => out(|n| n["a"] & n["b"]),
        "or" => out(|n| n["a"] | n["b"]),
        "xor" => out(|n| n["a"] ^ n["b"]),
        "select" => out(|n| if n["pick"] == 1 { n["b"] } else { n["a"] }),
        "half adder" | "full adder" => adder(1),
        "split" => {
            Box::new(|n| vec![("red", n["colour"] % 2), ("green", n["colour"] / 2 % 2), ("blue", n["colour"] / 4)])
        }
        "join" => Box::new(|n| vec![("colour", n["red"] + 2 * n["green"] + 4 * n["blue"])]),
        "shutter" => out(|n| n["in"] * n["open"]),
        "colour adder" => adder(3),
        "adder" => adder(9),
        "halve" => out(|n| n["in"] / 2),
        "add or subtract" => Box::new(add_or_subtract),
        "compare" => Box::new(|n| vec![("verdict", verdict(n["a"], n["b"]))]),
        "arithmetic unit" => out(|n| calculate(n["op"], n["a"], n["b"])),
        "latch" => latch(),
        "toggle" => kept("out", |old, n| old ^ n["flip"]),
        "register" => kept("out", |old, n| if n["load"] == 1 { n["in"] } else { old }),
        "counter" => kept("out", |old, n| (old + n["count"]) & WORD),
        "pigeonhole" => pigeonhole(),
        "memory" => memory(),
        "program counter" => kept("pc", |old, n| if n["jump"] == 1 { n["to"] } else { (old + 1 - n["halt"]) & WORD }),
        "decoder" => Box::new(decoder),
        "operand" => Box::new(operand),
        "processor" => processor(),
        "computer" => computer(),
        _ => panic!("the chip {chip:?} has no model"),
    }
}

fn out(rule: fn(&Numbers) -> u64) -> Model {
    Box::new(move |n| vec![("out", rule(n))])
}

/// A number that starts at 0, and shows in each step what the step before made of it.
fn kept(name: &'static str, next: fn(u64, &Numbers) -> u64) -> Model {
    let mut number = 0;
    Box::new(move |n| {
        let shown = number;
        number = next(number, n);
        vec![(name, shown)]
    })
}

fn adder(bits: u32) -> Model {
    Box::new(move |n| {
        let total: u64 = n.values().sum();
        vec![("sum", total % (1 << bits)), ("carry", total >> bits)]
    })
}

fn add_or_subtract(n: &Numbers) -> Outputs {
    let (a, b) = (n["a"], n["b"]);
    let (out, carry) = if n["minus"] == 1 { (a.wrapping_sub(b), a >= b) } else { (a + b, a + b > WORD) };
    vec![("out", out & WORD), ("carry", carry.into())]
}

fn verdict(a: u64, b: u64) -> u64 {
    match a.cmp(&b) {
        Ordering::Less => 1,
        Ordering::Equal => 2,
        Ordering::Greater => 4,
    }
}

fn calculate(op: u64, a: u64, b: u64) -> u64 {
    [b, b.wrapping_neg(), a + b, a.wrapping_sub(b), a / 2, a & b, a ^ b, a | b][op as usize] & WORD
}

fn latch() -> Model {
    let mut is_lit = false;
    Box::new(move |n| {
        is_lit = (is_lit || n["set"] == 1) && n["reset"] == 0;
        vec![("out", is_lit.into())]
    })
}

fn pigeonhole() -> Model {
    let mut word = 0;
    Box::new(move |n| {
        let shown = word * n["call"];
        if n["call"] == 1 && n["write"] == 1 {
            word = n["in"];
        }
        vec![("out", shown)]
    })
}

fn memory() -> Model {
    let mut words = [0; 64];
    Box::new(move |n| {
        let Some(word) = words.get_mut(n["address"] as usize) else { return vec![("out", 0)] };
        let shown = *word;
        if n["write"] == 1 {
            *word = n["in"];
        }
        vec![("out", shown)]
    })
}

fn decoder(n: &Numbers) -> Outputs {
    let is_barred = n["verb"] == 5 && n["op"] & n["verdict"] != 0;
    let names = ["compute", "store", "index", "compare", "jump", "halt"];
    names.into_iter().zip(1..).map(|(name, verb)| (name, u64::from(n["verb"] == verb && !is_barred))).collect()
}

fn address_of(n: &Numbers, x: u64) -> u64 {
    if n["mode"] & 2 == 0 { n["n"] } else { (n["n"] + x) & WORD }
}

fn operand(n: &Numbers) -> Outputs {
    let address = address_of(n, n["x"]);
    vec![("address", address), ("value", if n["mode"] & 1 == 0 { address } else { n["data"] })]
}

#[derive(Default)]
struct Registers {
    pc: u64,
    a: u64,
    x: u64,
    verdict: u64,
}

impl Registers {
    /// Obeys the instruction in `n`, for which the memory has given `data`. The outputs show the registers before it.
    fn obey(&mut self, n: &Numbers, data: u64) -> Outputs {
        let halt = u64::from(n["verb"] == 6);
        let shown = vec![("pc", self.pc), ("a", self.a), ("x", self.x), ("verdict", self.verdict), ("halt", halt)];
        let value = if n["mode"] & 1 == 0 { address_of(n, self.x) } else { data };
        self.pc = (self.pc + 1 - halt) & WORD;
        match n["verb"] {
            1 => self.a = calculate(n["op"], self.a, value),
            3 => self.x = calculate(n["op"], self.a, value),
            4 => self.verdict = verdict(self.a, value),
            5 if n["op"] & self.verdict == 0 => self.pc = value,
            _ => {}
        }
        shown
    }
}

fn processor() -> Model {
    let mut registers = Registers::default();
    Box::new(move |n| {
        let bus = vec![("address", address_of(n, registers.x)), ("write", u64::from(n["verb"] == 2))];
        [bus, registers.obey(n, n["data"])].concat()
    })
}

fn computer() -> Model {
    let mut registers = Registers::default();
    let (mut words, mut rows, mut number, mut letter) = ([0; 64], [0; 7], 0, 0);
    let mut last_written = None;
    Box::new(move |n| {
        let devices = vec![
            ("number", number),
            ("shown", u64::from(last_written == Some(2))),
            ("letter", letter),
            ("typed", u64::from(last_written == Some(3))),
            ("screen", rows.iter().rev().fold(0, |screen, row| screen << 9 | row)),
        ];
        let address = address_of(n, registers.x) as usize;
        let (device, row) = (address / 64, address % 8);
        let data = match device {
            0 => words[address],
            1 if row < 7 => rows[row],
            4 => n["keys"],
            5 => n["dial"],
            _ => 0,
        };
        last_written = (n["verb"] == 2).then_some(device);
        match last_written {
            Some(0) => words[address] = registers.a,
            Some(1) if row < 7 => rows[row] = registers.a,
            Some(2) => number = registers.a,
            Some(3) => letter = registers.a,
            _ => {}
        }
        [devices, registers.obey(n, data)].concat()
    })
}
