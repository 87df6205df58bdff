//! Telling files apart by their paths.

use std::path::{self, Path, PathBuf};

/// A file's path from the working folder, however that was spelt. One that lies elsewhere goes by its path as it
/// was typed, so a save holds no more of this machine's folders than the user gave.
pub(crate) fn name_of(path: &Path) -> String {
    let within = || Some(located(path)?.strip_prefix(located(Path::new("."))?).ok()?.to_owned());
    within().as_deref().unwrap_or(path).display().to_string().replace(path::MAIN_SEPARATOR, "/")
}

/// The file need not be there any more.
pub(crate) fn located(path: &Path) -> Option<PathBuf> {
    path.canonicalize().or_else(|_| path::absolute(path)).ok()
}
