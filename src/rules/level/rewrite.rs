//! Writes a level over the text that a person wrote, changing only what the level changed.
//!
//! Three documents are compared: the person's, the level that it held as this program would write it, and the new
//! level written the same way. Where the last two agree the person's text stays, with its spelling and comments.

use std::collections::{HashMap, HashSet, VecDeque};

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, RawString, Table, TableLike, Value};
use toml_parser::lexer::TokenKind;

use super::Level;

impl Level {
    /// This level as a file, keeping the comments and order of `original`, the text of an earlier state of it.
    pub fn to_toml_like(&self, original: &str) -> String {
        let plain = self.to_toml();
        // Losing the layout is better than losing the level, should some odd one defeat the merge.
        let merged = merged(original, &plain).filter(|text| Self::parse(text, "").is_ok_and(|read| read == *self));
        let text = with_every_comment(merged.unwrap_or(plain), original).replace("\r\n", "\n");
        if original.contains("\r\n") { text.replace('\n', "\r\n") } else { text }
    }
}

/// `plain` is the new level as this program writes it.
pub fn merged(original: &str, plain: &str) -> Option<String> {
    let then: DocumentMut = Level::parse(original, "").ok()?.to_toml().parse().ok()?;
    let (mut written, now): (DocumentMut, DocumentMut) = (original.parse().ok()?, plain.parse().ok()?);
    merge_table(written.as_table_mut(), then.as_table(), now.as_table());
    Some(written.to_string())
}

/// Puts at the end of `text` each comment of `original` that went with a key or a piece.
pub(super) fn with_every_comment(mut text: String, original: &str) -> String {
    fn comments(text: &str) -> impl Iterator<Item = &str> {
        let tokens = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
        tokens.map(|token| &text[token.span().start()..token.span().end()])
    }
    let kept: HashSet<&str> = comments(&text).collect();
    let lost: String =
        comments(original).filter(|comment| !kept.contains(comment)).map(|comment| format!("{comment}\n")).collect();
    if !lost.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text + &lost
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// Changes the table that a person has `written` in the ways in which `now` differs from `then`.
fn merge_table(written: &mut dyn TableLike, then: &dyn TableLike, now: &dyn TableLike) {
    for (key, _) in then.iter().filter(|(key, _)| !now.contains_key(key)) {
        written.remove(&spelling(written, then, key));
    }
    for (key, new) in now.iter() {
        if then.get(key).is_some_and(|old| is_unchanged(old, new)) {
            continue;
        }
        match written.get_mut(&spelling(written, then, key)) {
            Some(item) => merge_item(item, then.get(key), new),
            None => drop(written.insert(key, new.clone())),
        }
    }
}

/// The key as the person wrote it, who may have used capitals or `colour`. Two chips' names may differ only in their
/// capitals, so a key that the program itself has in `then` is no spelling of another.
fn spelling(written: &dyn TableLike, then: &dyn TableLike, key: &str) -> String {
    let mut others = written.iter().map(|(own, _)| own).filter(|own| !then.contains_key(own));
    others.find(|own| own.replace("colour", "color").eq_ignore_ascii_case(key)).unwrap_or(key).to_owned()
}

/// A section's text leaves out the sections within it, so a section always has to be looked into.
fn is_unchanged(old: &Item, new: &Item) -> bool {
    !new.is_table() && old.to_string().trim() == new.to_string().trim()
}

fn merge_item(written: &mut Item, then: Option<&Item>, now: &Item) {
    let lists = then.and_then(Item::as_array).zip(now.as_array());
    let tables = then.and_then(Item::as_table_like).zip(now.as_table_like());
    match (written, lists, tables) {
        (Item::Value(Value::Array(list)), Some((then, now)), _)
            if list.len() == then.len() && list.to_string().contains('\n') =>
        {
            merge_lines(list, then, now);
        }
        (Item::ArrayOfTables(list), Some((then, now)), _) if list.len() == then.len() && !now.is_empty() => {
            merge_sections(list, then, now)
        }
        (Item::Table(table), _, Some((then, now))) => merge_table(table, then, now),
        (Item::Value(Value::InlineTable(table)), _, Some((then, now))) => merge_inline(table, then, now),
        (written, ..) => {
            let decor = written.as_value().map(|value| value.decor().clone());
            *written = now.clone();
            decor.zip(written.as_value_mut()).into_iter().for_each(|(decor, value)| *value.decor_mut() = decor);
        }
    }
}

fn merge_inline(written: &mut toml_edit::InlineTable, then: &dyn TableLike, now: &dyn TableLike) {
    let keys = |table: &toml_edit::InlineTable| table.iter().map(|(key, _)| key.to_owned()).collect::<Vec<_>>();
    let before = keys(written);
    merge_table(written, then, now);
    if keys(written) != before && !written.to_string().contains('#') {
        written.fmt();
    }
}

/// For each new item, the old one that it is: the same, or else one of its kind in its cell, or else of its kind.
fn pair_up(then: &Array, now: &Array) -> Vec<Option<usize>> {
    /// An item as text, with only the keys that `keep` picks if it is a table.
    fn only(value: &Value, keep: fn(&str) -> bool) -> String {
        let mut value = value.clone();
        value.as_inline_table_mut().into_iter().for_each(|table| table.retain(|key, _| keep(key)));
        value.decorated("", "").to_string().replace(' ', "")
    }
    // Pieces that only moved or turned kept their order, though one may now stand where its neighbour did.
    let is_same_piece = |(old, new)| [old, new].map(|value| only(value, |key| key != "at" && key != "angle"));
    if then.len() == now.len() && then.iter().zip(now).map(is_same_piece).all(|[old, new]| old == new) {
        return (0..now.len()).map(Some).collect();
    }
    let likenesses: [fn(&str) -> bool; 3] = [|_| true, |key| key == "kind" || key == "at", |key| key == "kind"];
    let (mut pairs, mut is_taken) = (vec![None; now.len()], vec![false; then.len()]);
    for likeness in likenesses {
        let mut waiting: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (index, old) in then.iter().enumerate().filter(|&(index, _)| !is_taken[index]) {
            waiting.entry(only(old, likeness)).or_default().push_back(index);
        }
        for (pair, new) in pairs.iter_mut().zip(now).filter(|(pair, _)| pair.is_none()) {
            *pair = waiting.get_mut(&only(new, likeness)).and_then(VecDeque::pop_front);
            pair.iter().for_each(|&index| is_taken[index] = true);
        }
    }
    pairs
}

/// In the document, the comment at the end of an item's line belongs to whatever comes next. Here it goes with
/// its item, and the comments above an item that is gone pass to the next that stays.
fn merge_lines(written: &mut Array, then: &Array, now: &Array) {
    let mut gaps: Vec<String> = written.iter().map(|value| text(value.decor().prefix()).to_owned()).collect();
    let after_last = match written.iter().last() {
        Some(last) if !written.trailing_comma() => text(last.decor().suffix()),
        _ => "",
    };
    gaps.push(format!("{after_last}{}", text(Some(written.trailing()))));
    let (ends, mut aboves): (Vec<&str>, Vec<String>) = gaps
        .iter()
        .map(|gap| gap.split_once('\n').map_or(("", "  ".into()), |(end, above)| (end, above.to_owned())))
        .unzip();
    let pairs = pair_up(then, now);
    let mut stays = vec![false; then.len()];
    pairs.iter().flatten().for_each(|&old| stays[old] = true);
    for old in (0..then.len()).filter(|&old| !stays[old]) {
        let whole_lines = aboves[old].rfind('\n').map_or(String::new(), |last| aboves[old][..=last].to_owned());
        aboves[old + 1].insert_str(0, &whole_lines);
    }
    let (mut merged, mut line_end) = (Array::new(), ends[0]);
    for (new, old) in now.iter().zip(pairs) {
        let mut item = Item::Value(old.and_then(|old| written.get(old)).unwrap_or(new).clone());
        if let Some(was) =
            old.and_then(|old| then.get(old)).filter(|was| was.to_string().trim() != new.to_string().trim())
        {
            merge_item(&mut item, Some(&Item::Value(was.clone())), &Item::Value(new.clone()));
        }
        let prefix = format!("{line_end}\n{}", old.map_or("  ", |old| &aboves[old]));
        item.into_value().into_iter().for_each(|value| merged.push_formatted(value.decorated(prefix.as_str(), "")));
        line_end = old.map_or("", |old| ends[old + 1]);
    }
    merged.set_trailing_comma(!merged.is_empty());
    merged.set_trailing(format!("{line_end}\n{}", aboves[then.len()]));
    *merged.decor_mut() = written.decor().clone();
    *written = merged;
}

/// Merges as [`merge_lines`] does, for a list written as `[[pieces]]` sections.
fn merge_sections(written: &mut ArrayOfTables, then: &Array, now: &Array) {
    let position = written.get(0).and_then(Table::position);
    let section = |(new, old): (&Value, Option<usize>)| {
        let new = new.as_inline_table()?;
        let mut table = match old.and_then(|old| written.get(old).cloned().zip(then.get(old)?.as_inline_table())) {
            Some((mut table, was)) => {
                merge_table(&mut table, was, new);
                table
            }
            None => new.clone().into_table(),
        };
        table.set_position(position);
        Some(table)
    };
    *written = now.iter().zip(pair_up(then, now)).filter_map(section).collect();
}
