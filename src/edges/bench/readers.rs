//! Times the readers on the costliest texts of each shape, and watches the memory that they take.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::rules::board::MAX_PIECES;
use crate::rules::level::{Level, MAX_FILE_BYTES, is_within_the_limits, share_code_of};

/// What the whole process may take while it reads anything.
pub const MOST_READING_MB: f64 = 400.0;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct ReadingCost {
    pub name: String,
    pub code_bytes: usize,
    pub ms: f64,
    /// The most memory that the whole process was seen to use. It is zero where the system does not say.
    pub peak_mb: f64,
}

/// A name, a start, and an item to repeat, in which `#` is its number.
const SHAPES: [(&str, &str, &str); 11] = [
    ("empty-lines", "", "\n"),
    ("dotted-keys", "", "k#.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a=1\n"),
    ("keys", "", "k#=1\n"),
    ("headings", "", "[k#.a]\nb=1\n"),
    ("small-lists", "x=[", "[1],"),
    ("deep-lists", "x=[", "[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]],"),
    ("small-tables", "x=[", "{a=1},"),
    ("numbers", "x=[", "1,"),
    ("escaped-hints", "format=1\ntitle=''\nsize=[1,1]\npieces=[]\nhints=[", "\"\\t\","),
    ("faults", "x=[", ","),
    ("unclosed", "", "x=[\n"),
];

fn repeated(start: &str, item: &str, count: usize) -> String {
    let items = if item.contains('#') {
        (0..count).map(|number| item.replace('#', &number.to_string())).collect()
    } else {
        item.repeat(count)
    };
    format!("{start}{items}{}", if start.is_empty() { "" } else { "]" })
}

/// The longest that the parser is still given, to within a hundredth.
fn longest_allowed(start: &str, item: &str) -> String {
    let (mut allowed, mut refused) = (0, MAX_FILE_BYTES as usize / item.len());
    while refused - allowed > refused / 100 {
        let count = allowed.midpoint(refused);
        *if is_within_the_limits(&repeated(start, item, count)) { &mut allowed } else { &mut refused } = count;
    }
    repeated(start, item, allowed)
}

fn largest_level() -> String {
    let glyph = |at: usize| {
        let cell = format!("[{}, {}]", at % 1024, at / 1024);
        format!("  {{ kind = 'glyph', at = {cell}, angle = 0, letter = 'A', color = 'red', name = 'a' }},\n")
    };
    format!(
        "format = 1\ntitle = ''\nsize = [1024, 64]\npieces = [\n{}]",
        (0..MAX_PIECES).map(glyph).collect::<String>()
    )
}

/// It needs a process of its own, since the allocator keeps much of what earlier work has freed.
pub fn reading_cost(name: String, code: &str) -> ReadingCost {
    let is_done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        let watch = scope.spawn(|| {
            let mut peak = 0;
            while !is_done.load(Relaxed) {
                peak = peak.max(memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem));
                std::thread::sleep(Duration::from_millis(1));
            }
            peak
        });
        let start = Instant::now();
        drop(Level::from_share_code(code));
        let ms = start.elapsed().as_secs_f64() * 1000.0;
        is_done.store(true, Relaxed);
        ReadingCost { name, code_bytes: code.len(), ms, peak_mb: watch.join().unwrap_or_default() as f64 / 1e6 }
    })
}

/// Each by its name, and as a share code, which is the dearest way to be read.
pub fn costly_codes() -> impl Iterator<Item = (&'static str, String)> {
    let shapes = SHAPES.into_iter().map(|(name, start, item)| (name, longest_allowed(start, item)));
    let others = [("largest-level", largest_level()), ("past-the-limit", "\n".repeat(MAX_FILE_BYTES as usize))];
    others.into_iter().chain(shapes).map(|(name, text)| (name, share_code_of(text.as_bytes())))
}
