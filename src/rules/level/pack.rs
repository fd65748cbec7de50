//! A pack of levels that someone has made, read from a folder or from one packed file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::chapter::{Chapter, ChapterLevel};
use super::format::{PACK_FORMAT, read_format};
use super::manifest::{MOST_LEVELS, Manifest, PACK_FILE, TOO_MANY};
use super::packed_file::{is_cut_short, packed_text};
use super::share::{is_share_code, text_in_a_code};
use super::spellings::Spellings;
use super::value::{Fault, Table, document};
use super::{Level, LevelError, MAX_FILE_BYTES, text_of};
use crate::rules::text::{has_ending, in_reading_order, quoted};

/// The ending of a packed file.
pub const PACKED: &str = "solpack";
/// A map has no room for more.
const MOST_ON_A_PAGE: usize = 15;
/// What a file counts for that gives no text, since it may first have filled a whole allowance.
const COST_OF_A_FAILURE: usize = MAX_FILE_BYTES as usize / 64;
const TOO_LARGE: &str = "its files hold more than the limit of 16 MiB in all";

#[derive(Debug)]
pub struct Pack {
    pub manifest: Manifest,
    pub manifest_text: String,
    /// The pack's levels in the order of play, including those that could not be read.
    pub members: Vec<Member>,
    /// The others, each with the name of its file.
    pub levels: Vec<ChapterLevel>,
    pub file_names: Vec<String>,
    /// The one that it was read from.
    pub folder: Option<PathBuf>,
}

#[derive(Debug)]
pub struct Member {
    pub name: String,
    /// The file's text. A name that leads out of the pack is never read.
    pub text: Option<String>,
    pub level: Result<Arc<Level>, LevelError>,
}

/// One of a pack's files, as it was read.
pub struct PackFile {
    /// Its path in the pack, as the file itself spells it. The manifest may use other capitals.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Whether a pack is sent with its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solutions {
    Kept,
    LeftOut,
}

/// Wherever they lie.
impl PartialEq for Pack {
    fn eq(&self, other: &Self) -> bool {
        self.manifest_text == other.manifest_text && self.files().eq(other.files())
    }
}

/// Whether a file in a pack's folder is one of its levels, where the manifest lists none.
pub fn is_a_levels_name(name: &str) -> bool {
    has_ending(name, "toml") && !name.starts_with('.') && !is_a_manifest(Path::new(name))
}

pub fn is_a_manifest(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(PACK_FILE))
}

/// A name from a stranger as a path in the pack's folder, with `/` between its parts.
fn within_the_folder(name: &str) -> Result<String, &'static str> {
    let slashed = name.replace('\\', "/");
    let parts: Vec<&str> = slashed.split('/').filter(|part| !["", "."].contains(part)).collect();
    let is_plain = |part: &&str| Path::new(part).components().all(|part| matches!(part, Component::Normal(_)));
    if slashed.starts_with('/') || !parts.iter().all(is_plain) {
        Err("this name leads out of the pack's folder")
    } else if parts.iter().any(|part| part.starts_with('.')) || !parts.last().is_some_and(|last| is_a_levels_name(last))
    {
        Err("a level's name must end in .toml, and be neither hidden nor pack.toml")
    } else {
        Ok(parts.join("/"))
    }
}

impl Pack {
    /// What to say of a pack without members.
    pub const EMPTY: &str = "it holds no level; one in a subfolder counts only if pack.toml lists it";

    /// The one reader of packs, wherever their files are. `place` names the pack in messages. `present` are the names
    /// of its files, and `read` gives the file that a name stands for.
    pub fn gather(
        manifest_text: String,
        place: &str,
        mut present: Vec<String>,
        mut read: impl FnMut(&str) -> Result<PackFile, LevelError>,
    ) -> Result<Self, LevelError> {
        let refusal = |cause: &str| LevelError { file: place.into(), line: None, cause: cause.into() };
        let manifest = Manifest::parse(&manifest_text, &Path::new(place).join(PACK_FILE).to_string_lossy())?;
        present.retain(|name| is_a_levels_name(name));
        present.sort_by(|one, other| in_reading_order(one, other));
        let names = manifest.levels.clone().unwrap_or(present);
        if names.len() > MOST_LEVELS {
            return Err(refusal(TOO_MANY));
        }
        // Every text is counted before any is parsed, so that a pack past its limit is refused at once.
        let (mut texts, mut bytes) = (Vec::new(), manifest_text.len());
        for listed in names {
            let mut name = within_the_folder(&listed);
            let text =
                name.clone().map_err(|cause| LevelError { file: quoted(&listed), line: None, cause: cause.into() });
            let text = text.and_then(|name| read(&name)).and_then(|file| {
                name = Ok(file.name);
                let length = file.bytes.len();
                let text = level_text(file.bytes, &listed);
                bytes += text.as_ref().map_or(COST_OF_A_FAILURE, |text| text.len().max(length));
                text
            });
            if bytes as u64 > MAX_FILE_BYTES {
                return Err(refusal(TOO_LARGE));
            }
            texts.push((name.unwrap_or(listed), text));
        }
        let member = |(name, text): (String, Result<String, LevelError>)| match text {
            Ok(text) => Member { level: Level::parse(&text, &name).map(Arc::new), text: Some(text), name },
            Err(error) => Member { name, text: None, level: Err(error) },
        };
        let members: Vec<Member> = texts.into_iter().map(member).collect();
        let readable = || members.iter().filter_map(|member| Some((&member.name, member.level.as_ref().ok()?)));
        let levels = paged(&manifest, readable().map(|(_, level)| level.clone()).collect());
        let file_names = readable().map(|(name, _)| name.clone()).collect();
        Ok(Self { manifest, manifest_text, members, levels, file_names, folder: None })
    }

    /// Reads a packed file, which `file` names in messages.
    pub fn unpacked(text: &str, file: &str) -> Result<Self, LevelError> {
        if is_cut_short(text) {
            let cause = "this packed file has been cut short; get the whole of it again".into();
            return Err(LevelError { file: file.into(), line: None, cause });
        }
        let (manifest, files) = packed_texts(text).map_err(|fault| fault.in_file(text, file))?;
        Self::of_texts(manifest, file, &files)
    }

    /// Reads a pack from the texts of its `files`, by their names.
    pub(super) fn of_texts(
        manifest: String,
        place: &str,
        files: &BTreeMap<String, impl AsRef<str>>,
    ) -> Result<Self, LevelError> {
        let spellings = Spellings::of(files.keys().cloned());
        let read = |listed: &str| {
            let error = |cause| LevelError { file: listed.into(), line: None, cause };
            let name = spellings.find(listed).map_err(error)?;
            let text = files.get(name).ok_or_else(|| error("is not in the pack".into()))?;
            Ok(PackFile { name: name.into(), bytes: text.as_ref().into() })
        };
        Self::gather(manifest, place, files.keys().cloned().collect(), read)
    }

    /// What progress is kept under.
    pub fn id(&self) -> &str {
        self.manifest.id.as_ref().unwrap_or(&self.manifest.title)
    }

    pub fn faults(&self) -> impl Iterator<Item = &LevelError> {
        self.members.iter().filter_map(|member| member.level.as_ref().err())
    }

    /// The name and text of each level's file, once.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut seen = BTreeSet::new();
        let files = self.members.iter().filter_map(|member| Some((member.name.as_str(), member.text.as_deref()?)));
        files.filter(move |&(name, _)| seen.insert(name))
    }

    /// The pack as one file, for someone else. The error says why it is not fit to send.
    pub fn to_send(&self, solutions: Solutions) -> Result<String, String> {
        if let Some(fault) = self.faults().next() {
            return Err(fault.to_string());
        } else if self.members.is_empty() {
            return Err(Self::EMPTY.into());
        }
        let bare = |entry: &ChapterLevel| entry.level.without_solution().to_toml();
        let text = match solutions {
            Solutions::Kept => self.packed(),
            // Comments go too, since they may tell as much.
            Solutions::LeftOut => packed_text(
                &self.manifest_text,
                self.file_names.iter().zip(self.levels.iter().map(bare)).collect::<BTreeMap<_, _>>(),
            ),
        };
        if text.len() as u64 > MAX_FILE_BYTES { Err(TOO_LARGE.into()) } else { Ok(text) }
    }

    /// The pack as one file, whatever faults its levels have.
    pub fn packed(&self) -> String {
        packed_text(&self.manifest_text, self.files())
    }
}

/// A file that holds a share code gives the text in that.
fn level_text(file: Vec<u8>, name: &str) -> Result<String, LevelError> {
    let text = text_of(file, name)?;
    if is_share_code(&text) {
        text_in_a_code(&text).map_err(|error| LevelError { file: format!("{name}: {}", error.file), ..error })
    } else {
        Ok(text)
    }
}

/// The manifest, and the levels by name.
fn packed_texts(text: &str) -> Result<(String, BTreeMap<String, String>), Fault> {
    let document = document(text)?;
    let root = Table::root(document.get_ref(), "a packed file");
    read_format(root.require("format")?, PACK_FORMAT)?;
    root.allow_only(&["format", "pack", "files"])?;
    let mut files = BTreeMap::new();
    for file in root.require("files")?.table("the files")?.values() {
        let name = within_the_folder(file.key).map_err(|cause| file.fault(format!("{}: {cause}", quoted(file.key))))?;
        files.insert(name, file.text()?.to_owned());
        if files.len() > MOST_LEVELS {
            return Err(file.fault(TOO_MANY));
        }
    }
    Ok((root.require("pack")?.text()?.to_owned(), files))
}

/// A long pack is cut into pages of like length.
fn paged(manifest: &Manifest, levels: Vec<Arc<Level>>) -> Vec<ChapterLevel> {
    let length = levels.len().div_ceil(levels.len().div_ceil(MOST_ON_A_PAGE).max(1)).max(1);
    // Each page has a copy of the pack's words, which may be of any length.
    let cut = |text: &String| text.chars().take(2000).collect();
    let first =
        Chapter { title: cut(&manifest.title), story: manifest.story.as_ref().map(cut), ..Chapter::of(manifest, 0) };
    let page = |(index, levels): (usize, &[Arc<Level>])| {
        let chapter = Arc::new(Chapter { index, ..first.clone() });
        let entry = |(number, level): (usize, &Arc<Level>)| ChapterLevel {
            id: level.puzzle_id(),
            chapter: chapter.clone(),
            number,
            level: level.clone(),
        };
        (index * length + 1..).zip(levels).map(entry).collect::<Vec<_>>()
    };
    levels.chunks(length).enumerate().flat_map(page).collect()
}
