//! Reads what the tokens of one line say. Names are left as they are, since a later line may define them.

use super::instruction::{EQUAL, GREATER, Instruction, LESS, MNEMONICS, Mnemonic, Operand, Operation};
use super::tokens::Token;
use crate::rules::text::{listed, quoted};

/// Names and numbers that are added up.
#[derive(Clone, Default)]
pub struct Sum {
    /// What its numbers come to.
    pub number: i32,
    /// Each name with its sign, which is 1 or -1.
    pub names: Vec<(i32, String)>,
}

pub enum Statement {
    Constant(String, Sum),
    /// Instructions, each with the sum that will be its `n`.
    Words(Vec<(Instruction, Sum)>),
}

/// The labels at the start of a line, and the tokens after them.
pub fn split_labels(mut tokens: &[Token]) -> (Vec<&str>, &[Token]) {
    let mut labels = Vec::new();
    while let [Token::Name(label), Token::Sign(':'), rest @ ..] = tokens {
        labels.push(label.as_str());
        tokens = rest;
    }
    (labels, tokens)
}

pub fn statement(tokens: &[Token]) -> Result<Statement, String> {
    match tokens {
        [] => Ok(Statement::Words(Vec::new())),
        [Token::Name(name), Token::Sign('='), rest @ ..] => Ok(Statement::Constant(name.clone(), fixed_sum(rest)?)),
        [Token::Name(name), rest @ ..] => match MNEMONICS.iter().find(|mnemonic| mnemonic.name == name) {
            Some(mnemonic) => words(mnemonic, rest).map(Statement::Words),
            None => Err(unknown_instruction(name, rest.is_empty())),
        },
        [other, ..] => Err(format!("a line begins with an instruction or a name, not with {other}")),
    }
}

fn unknown_instruction(name: &str, stands_alone: bool) -> String {
    let names = listed(MNEMONICS.iter().map(|mnemonic| mnemonic.name), "or");
    let as_a_label = if stands_alone { ", or end a label with a colon" } else { "" };
    format!("there is no instruction {}; use {names}{as_a_label}", quoted(name))
}

fn words(mnemonic: &Mnemonic, tokens: &[Token]) -> Result<Vec<(Instruction, Sum)>, String> {
    let Mnemonic { name, example, operand, instruction, .. } = *mnemonic;
    let word = match (operand, tokens) {
        (Operand::None, []) => (instruction, Sum::default()),
        (Operand::None, [extra, ..]) => return Err(format!("{name} stands alone, but {extra} follows it")),
        (_, []) => return Err(format!("{name} needs something after it, as in: {example}")),
        (Operand::Value, _) => with_value(instruction, tokens)?,
        (Operand::Address, _) => {
            // A store writes to its address whether that is in brackets or not.
            let (instruction, sum) = with_value(instruction, tokens)?;
            (Instruction { reads: false, ..instruction }, sum)
        }
        (Operand::ValueOrA, _) => with_value_or_a(instruction, tokens)?,
        (Operand::Destination, _) => with_destination(instruction, tokens)?,
        (Operand::List, _) => return Ok(list(tokens)?.into_iter().map(|sum| (instruction, sum)).collect()),
    };
    Ok(vec![word])
}

/// Reads `5`, `x + 5`, `[5]` or `[x + 5]`.
fn with_value(instruction: Instruction, tokens: &[Token]) -> Result<(Instruction, Sum), String> {
    let (reads, tokens) = match tokens {
        [Token::Sign('['), inside @ .., Token::Sign(']')] => (true, inside),
        _ => (false, tokens),
    };
    let mut sum = sum(tokens)?;
    let signs_of_x: Vec<i32> = sum.names.extract_if(.., |(_, name)| name == "x").map(|(sign, _)| sign).collect();
    if !matches!(signs_of_x[..], [] | [1]) {
        return Err("x can only be added, and only once, as in x + 5".into());
    }
    Ok((Instruction { reads, adds_x: !signs_of_x.is_empty(), ..instruction }, sum))
}

/// Reads a value, or `a`, `a + value` or `a - value`.
fn with_value_or_a(instruction: Instruction, tokens: &[Token]) -> Result<(Instruction, Sum), String> {
    let doing = |operation: Operation| Instruction { op: operation as u8, ..instruction };
    match tokens {
        [a] if a.is_name("a") => Ok((doing(Operation::Add), Sum::default())),
        [a, Token::Sign('+'), value @ ..] if a.is_name("a") => with_value(doing(Operation::Add), value),
        // The computer takes the whole value away, so a sum with no brackets would not mean what it says.
        [a, Token::Sign('-'), value @ ..] if a.is_name("a") && matches!(value, [_] | [Token::Sign('['), ..]) => {
            with_value(doing(Operation::Subtract), value)
        }
        [a, Token::Sign('-'), ..] if a.is_name("a") => with_value(doing(Operation::Add), &tokens[1..]),
        [a, ..] if a.is_name("a") => Err("a plus or a minus is missing, as in: index a + 3".into()),
        _ => with_value(instruction, tokens),
    }
}

fn with_destination(instruction: Instruction, tokens: &[Token]) -> Result<(Instruction, Sum), String> {
    let Some(position) = tokens.iter().position(|token| token.is_name("if")) else {
        return with_value(instruction, tokens);
    };
    let (destination, condition) = (&tokens[..position], &tokens[position + 1..]);
    if destination.is_empty() {
        return Err("the label comes before the condition, as in: jump again if less".into());
    }
    let (is_denied, condition) = match condition {
        [not, rest @ ..] if not.is_name("not") => (true, rest),
        _ => (false, condition),
    };
    let verdict = match condition {
        [word] if word.is_name("less") => LESS,
        [word] if word.is_name("equal") => EQUAL,
        [word] if word.is_name("greater") => GREATER,
        _ => return Err("after \"if\" or \"if not\" comes one word: less, equal or greater".into()),
    };
    let held_back_by = if is_denied { verdict } else { (LESS | EQUAL | GREATER) & !verdict };
    let destination = destination.strip_suffix(&[Token::Sign(',')]).unwrap_or(destination);
    with_value(Instruction { op: held_back_by, ..instruction }, destination)
}

fn list(tokens: &[Token]) -> Result<Vec<Sum>, String> {
    let tokens = tokens.strip_suffix(&[Token::Sign(',')]).unwrap_or(tokens);
    let mut sums = Vec::new();
    for item in tokens.split(|token| *token == Token::Sign(',')) {
        match item {
            [Token::Text(letters)] => sums.extend(letters.iter().map(|&number| Sum { number, names: Vec::new() })),
            _ => sums.push(fixed_sum(item)?),
        }
    }
    Ok(sums)
}

/// A sum that is known before the program runs.
fn fixed_sum(tokens: &[Token]) -> Result<Sum, String> {
    let sum = sum(tokens)?;
    if sum.names.iter().any(|(_, name)| name == "x") {
        return Err("x changes as the program runs, so only an instruction can use it".into());
    }
    Ok(sum)
}

fn sum(mut tokens: &[Token]) -> Result<Sum, String> {
    let mut sum = Sum::default();
    let mut is_first = true;
    loop {
        let (sign, rest) = match tokens {
            [Token::Sign('+'), rest @ ..] => (1, rest),
            [Token::Sign('-'), rest @ ..] => (-1, rest),
            _ if is_first => (1, tokens),
            [] => return Ok(sum),
            [other, ..] => return Err(out_of_place(other)),
        };
        let (term, rest) = rest.split_first().ok_or("a number or a name is missing")?;
        match term {
            Token::Number(number) => sum.number += sign * number,
            Token::Text(letters) if letters.len() == 1 => sum.number += sign * letters[0],
            Token::Text(_) => return Err("only one letter in quotes stands for a number, as in 'A'".into()),
            Token::Name(name) if name == "a" => {
                return Err("the instructions work on A without naming it; only index takes it, as in: index a".into());
            }
            Token::Name(name) => sum.names.push((sign, name.clone())),
            Token::Sign(_) => return Err(out_of_place(term)),
        }
        (tokens, is_first) = (rest, false);
    }
}

fn out_of_place(token: &Token) -> String {
    match token {
        Token::Sign('[' | ']') => "one pair of brackets goes round the whole address, as in [x + 5]".into(),
        _ if token.is_name("if") => "only a jump can have a condition".into(),
        _ => format!("{token} is out of place; a value is one number or name, or several joined by + and -"),
    }
}
