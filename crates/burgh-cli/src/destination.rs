//! Where a path leads, and writing there.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub(crate) enum Destination {
    Stdout,
    Stderr,
    /// A pipe, a device or a file that the shell has opened, which must be added to and not replaced.
    Stream(PathBuf),
    /// A file, which need not exist yet, by the one path that has no links in it.
    File(PathBuf),
}

impl Destination {
    /// Follows links one at a time, since the last may lead to no file yet, and since the file
    /// behind `/dev/stdout` is the shell's and not ours.
    pub(crate) fn of(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            let name = path.file_name().filter(|_| !path.is_dir());
            let name = name.ok_or_else(|| io::Error::other("it is a folder"))?;
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            let folder = folder.unwrap_or(Path::new(".")).canonicalize()?;
            let is_descriptor =
                Path::new("/dev/fd").canonicalize().is_ok_and(|ours| ours == folder);
            path = match (name.to_str(), path.read_link()) {
                (Some("1"), _) if is_descriptor => return Ok(Self::Stdout),
                (Some("2"), _) if is_descriptor => return Ok(Self::Stderr),
                (_, Ok(target)) if !is_descriptor => folder.join(target),
                _ if is_descriptor || (path.exists() && !path.is_file()) => {
                    return Ok(Self::Stream(path));
                }
                _ => return Ok(Self::File(folder.join(name))),
            };
        }
        Err(io::Error::other("its links go round in a circle"))
    }

    /// A file is written whole or not at all: a crash leaves the old one as it was.
    pub(crate) fn write(&self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Stdout => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Self::Stderr => io::stderr().write_all(bytes),
            Self::Stream(path) => OpenOptions::new().append(true).open(path)?.write_all(bytes),
            Self::File(path) => uninterrupted(|| {
                let mut file = beside(path)?;
                if let Ok(old) = path.metadata() {
                    file.as_file().set_permissions(old.permissions())?;
                }
                file.write_all(bytes)?;
                file.as_file().sync_all()?;
                file.persist(path).map(drop).map_err(|error| error.error)
            }),
        }
    }
}

/// A new file in the same folder, which is removed again when it is dropped.
pub(crate) fn beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    // Not `tempfile_in`, whose files only their owner can read.
    tempfile::Builder::new().make_in(path.parent().unwrap_or(path), |path| File::create_new(path))
}

/// Holds back Ctrl-C until `work` is done, so that no temporary file is left behind.
fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    static FLAGS: LazyLock<(Arc<AtomicBool>, Arc<AtomicUsize>)> = LazyLock::new(|| {
        let (may_stop, held) = (Arc::new(AtomicBool::new(true)), Arc::<AtomicUsize>::default());
        for signal in [SIGINT, SIGTERM] {
            _ = flag::register_conditional_default(signal, may_stop.clone());
            _ = flag::register_usize(signal, held.clone(), signal as usize);
        }
        (may_stop, held)
    });
    let (may_stop, held) = &*FLAGS;
    may_stop.store(false, Ordering::SeqCst);
    let done = work();
    may_stop.store(true, Ordering::SeqCst);
    if let signal @ 1.. = held.load(Ordering::SeqCst) {
        _ = low_level::emulate_default_handler(signal as i32);
    }
    done
}
