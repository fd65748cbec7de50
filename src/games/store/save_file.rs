//! One saved file: its format number, how two versions of it are reconciled, and what happens to one that cannot be
//! used.

use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::kept::place_to_keep;
use crate::platform::{Lock, Storage};
use crate::rules::level::{MAX_FILE_BYTES, Unreadable, read_record};
use crate::rules::text::has_ending;

const FORMAT: i64 = 1;

/// What can be saved. The methods say what to do with two versions of one save, as two windows or an import make.
pub trait Saved: Serialize + DeserializeOwned + Clone + PartialEq + Send + 'static {
    /// Whether nothing is ever taken out of it, so that every write adds to what storage holds.
    const ONLY_GROWS: bool = false;

    /// Whether this version is further on, and so must be the one that stays in play.
    fn is_ahead_of(&self, _other: &Self) -> bool {
        false
    }

    /// Adds what it can of `other` to this version.
    fn absorb(&mut self, _other: &Self) {}

    /// Takes over from `other` what the player must not lose by going back to this version.
    fn keep_what_is_earned(&mut self, _other: &Self) {}

    /// Whether `other` holds all of the player's work that this version does.
    fn is_contained_in(&self, other: &Self) -> bool {
        self == other
    }
}

/// Returns the version that stays in play, which is `preferred` unless the other is ahead. The second value is the
/// version that gave way, if it holds work that would otherwise be lost.
pub fn reconcile<T: Saved>(preferred: T, other: T) -> (T, Option<T>) {
    let (mut winner, loser) = if other.is_ahead_of(&preferred) { (other, preferred) } else { (preferred, other) };
    winner.absorb(&loser);
    if loser.is_contained_in(&winner) { (winner, None) } else { (winner, Some(loser)) }
}

/// Why a save cannot be used. Printed, it completes a sentence that begins with the file's name.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("was saved by a newer Solstice, in format {0}")]
    Newer(i64),
    #[error("{0}")]
    Damaged(String),
}

/// The file that this release keeps a save in, with what that holds.
pub struct SaveFile<'a> {
    storage: &'a dyn Storage,
    pub path: PathBuf,
    /// What the file holds, if it exists.
    pub bytes: Option<Vec<u8>>,
}

impl<'a> SaveFile<'a> {
    /// Keeps other running copies from changing the saves in the folder of `path`, for as long as the lock lasts.
    /// Reading needs no lock, since a file is always replaced whole.
    pub fn lock(storage: &dyn Storage, path: &Path) -> io::Result<Lock> {
        let folder = path.parent().unwrap_or(Path::new("."));
        storage.make_folder(folder)?;
        storage.lock(&folder.join(".lock"))
    }

    /// A file of a newer format belongs to a newer release that shares this folder, as all copies of the site on one
    /// origin do. It is left in place for that release, and this one uses a file beside it. It goes on using that should
    /// the newer file be taken away.
    pub fn open(storage: &'a dyn Storage, path: &Path, tell: impl FnOnce(String)) -> io::Result<Self> {
        let (usual, beside) = (read_if_there(storage, path)?, path_beside(path));
        let newer = match usual.as_deref().map(check_format) {
            Some(Err(newer @ Unusable::Newer(_))) => Some(newer),
            Some(_) => return Ok(Self { storage, path: path.to_owned(), bytes: usual }),
            None => None,
        };
        let bytes = read_if_there(storage, &beside)?;
        if bytes.is_none() {
            let Some(newer) = newer else { return Ok(Self { storage, path: path.to_owned(), bytes }) };
            let name = path.file_name().unwrap_or_default().display();
            tell(format!("{name} {newer}. It is left as it is for that release, and this one saves beside it."));
        }
        Ok(Self { storage, path: beside, bytes })
    }

    /// The save in the file, if the file exists.
    pub fn parse<T: Saved>(&self) -> Result<Option<T>, Unusable> {
        self.bytes.as_deref().map(parse).transpose()
    }

    /// The same, but a useless file is set aside and told of. The folder must be locked.
    pub fn parse_or_set_aside<T: Saved>(&self, tell: impl FnOnce(String)) -> io::Result<Option<T>> {
        self.parse().or_else(|why| {
            tell(self.set_aside(&why.to_string())?);
            Ok(None)
        })
    }

    /// Renames the file, and returns what to tell the player.
    pub fn set_aside(&self, why: &str) -> io::Result<String> {
        let kept = place_to_keep(self.storage, &self.path);
        self.storage.rename(&self.path, &kept)?;
        let name = self.path.file_name().unwrap_or_default().display();
        Ok(format!("{name} {why}. It is kept as {}.", kept.display()))
    }
}

/// Where this release keeps a save whose usual file is a newer release's.
pub fn path_beside(usual: &Path) -> PathBuf {
    usual.with_added_extension(format!("format-{FORMAT}"))
}

/// The reverse of [`path_beside`]. None for any other path.
pub fn usual_path_of(beside: &Path) -> Option<PathBuf> {
    let usual = beside.with_extension("");
    if has_ending(&usual, "toml") && path_beside(&usual) == beside { Some(usual) } else { None }
}

/// Reads one byte more than a save may have, so that a larger file is known to be.
fn read_if_there(storage: &dyn Storage, path: &Path) -> io::Result<Option<Vec<u8>>> {
    match storage.read(path, MAX_FILE_BYTES + 1) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

pub fn text_of<T: Saved>(value: &T) -> io::Result<String> {
    toml::to_string(value).map(|body| format!("format = {FORMAT}\n{body}")).map_err(io::Error::other)
}

pub fn parse<T: Saved>(bytes: &[u8]) -> Result<T, Unusable> {
    check_format(bytes)?;
    read_record(bytes).map_err(in_words)
}

pub fn check_format(bytes: &[u8]) -> Result<(), Unusable> {
    #[derive(serde::Deserialize)]
    struct Heading {
        format: Option<i64>,
    }
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Unusable::Damaged("is larger than the limit of 16 MiB".into()));
    }
    match read_record::<Heading>(bytes).map_err(in_words)?.format {
        Some(FORMAT) => Ok(()),
        Some(format) if format > FORMAT => Err(Unusable::Newer(format)),
        _ => Err(Unusable::Damaged("is damaged: it has no format number".into())),
    }
}

fn in_words(fault: Unreadable) -> Unusable {
    Unusable::Damaged(match fault {
        Unreadable::TooLarge => "holds far more than any save can".into(),
        Unreadable::Damaged(Some(line)) => format!("is damaged at line {line}"),
        Unreadable::Damaged(None) => "is damaged: it is not as the game wrote it".into(),
    })
}
