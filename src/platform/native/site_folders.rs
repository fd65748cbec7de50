//! Where the built site may lie, which pages are published from.

use std::path::PathBuf;

/// `SOLSTICE_SITE` names the one place. Otherwise it is beside the program in an archive, among the resources of a
/// Mac's bundle, or where `web/build` leaves it for a program in `target/release`.
pub fn site_folders() -> Vec<PathBuf> {
    if let Some(named) = std::env::var_os("SOLSTICE_SITE").filter(|named| !named.is_empty()) {
        return vec![named.into()];
    }
    let program = std::env::current_exe().unwrap_or_default();
    // A Mac gives the path of the link that the program was started by.
    let program = if program.is_symlink() { program.canonicalize().unwrap_or(program) } else { program };
    let beside = program.with_file_name("site");
    let above =
        program.ancestors().nth(2).into_iter().flat_map(|above| [above.join("Resources/site"), above.join("web")]);
    std::iter::once(beside).chain(above).collect()
}
