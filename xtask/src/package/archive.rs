//! Sealing the static library. Each Rust static library brings symbols of the standard library, and
//! two that define the same one do not link together, so ours all get names that begin with `burgh_`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use ar_archive_writer::{
    ArchiveKind, DEFAULT_OBJECT_READER, NewArchiveMember, write_archive_to_stream,
};
use object::read::archive::{ArchiveFile, ArchiveOffset};
use object::{Object, ObjectSymbol};
use xshell::{Cmd, Shell, cmd};

use super::Libraries;
use super::platforms::System;

/// The sections with a second copy of the code, for LLVM. It would keep the old names.
const BITCODE: [&str; 4] = [".llvmbc", ".llvmcmd", "__LLVM,__bitcode", "__LLVM,__cmdline"];

/// Writes the static library that is shipped, from the one that cargo has left.
pub(crate) fn seal(sh: &Shell, libraries: &Libraries) -> Result<()> {
    let bytes = sh.read_binary_file(libraries.raw_archive())?;
    let (archive, scratch) = (ArchiveFile::parse(&*bytes)?, sh.create_temp_dir()?);
    let (kind, prefix) = match libraries.system {
        System::Ios | System::MacOs => (ArchiveKind::Darwin, "_burgh_private"),
        System::Msvc => (ArchiveKind::Coff, "burgh_private_"),
        _ => (ArchiveKind::Gnu, "burgh_private_"),
    };
    let exports = exports(&bytes)?;
    let foreign = exports.keys().filter(|name| !may_stay(name));
    let (renames, object) = (scratch.path().join("renames"), scratch.path().join("object.o"));
    sh.write_file(&renames, foreign.map(|it| format!("{it} {prefix}{it}\n")).collect::<String>())?;

    let (mut members, objcopy) = (Vec::new(), Objcopy::find(sh)?);
    let mut keep = |name: &[u8], data: Vec<u8>| {
        let name = String::from_utf8_lossy(name).into();
        members.push(NewArchiveMember::new(data, &DEFAULT_OBJECT_READER, name));
    };
    for offset in needed(&bytes, &exports)? {
        let member = archive.member(ArchiveOffset(offset))?;
        sh.write_file(&object, member.data(&*bytes)?)?;
        objcopy
            .command(sh)
            .args(BITCODE.map(|it| format!("--remove-section={it}")))
            .arg("--redefine-syms")
            .arg(&renames)
            .arg(&object)
            .run()?;
        keep(member.name(), sh.read_binary_file(&object)?);
    }
    for member in archive.members() {
        let member = member?;
        if is_import(member.name()) {
            keep(member.name(), member.data(&*bytes)?.into());
        }
    }
    let mut sealed = Cursor::new(Vec::new());
    write_archive_to_stream(&mut sealed, &members, kind, false, Some(false))?;
    require_only_ours(sealed.get_ref())?;
    Ok(sh.write_file(libraries.archive(), sealed.into_inner())?)
}

fn require_only_ours(archive: &[u8]) -> Result<()> {
    let (ours, others): (Vec<_>, Vec<_>) =
        exports(archive)?.into_keys().partition(|it| may_stay(it));
    ensure!(!ours.is_empty(), "the static library exports nothing");
    ensure!(others.is_empty(), "the static library still exports {}", others.join(", "));
    Ok(())
}

/// Some platforms begin each C name with `_`.
fn is_ours(symbol: &str) -> bool {
    symbol.strip_prefix('_').unwrap_or(symbol).starts_with("burgh_")
}

/// MinGW's linker merges the `.refptr.` cells of all libraries by these names.
fn may_stay(symbol: &str) -> bool {
    is_ours(symbol) || symbol.starts_with(".refptr.")
}

/// Whether a member only names a function of a Windows DLL, which every library may do alike.
fn is_import(member: &[u8]) -> bool {
    member.windows(4).any(|part| part == b".dll")
}

/// Each symbol in the archive's index but those of imports, and where its first member lies.
fn exports(bytes: &[u8]) -> Result<BTreeMap<String, u64>> {
    let (archive, mut exports) = (ArchiveFile::parse(bytes)?, BTreeMap::new());
    for symbol in archive.symbols()?.into_iter().flatten() {
        let symbol = symbol?;
        if !is_import(archive.member(symbol.offset())?.name()) {
            exports.entry(str::from_utf8(symbol.name())?.into()).or_insert(symbol.offset().0);
        }
    }
    Ok(exports)
}

/// The members that a linker would take for all of Burgh's functions. Most of the others are the
/// compiler's arithmetic, a function each.
fn needed(bytes: &[u8], exports: &BTreeMap<String, u64>) -> Result<BTreeSet<u64>> {
    let (archive, mut needed) = (ArchiveFile::parse(bytes)?, BTreeSet::new());
    let mut wanted: Vec<_> = exports.iter().filter(|it| is_ours(it.0)).map(|it| *it.1).collect();
    while let Some(offset) = wanted.pop() {
        if needed.insert(offset) {
            let object = object::File::parse(archive.member(ArchiveOffset(offset))?.data(bytes)?)?;
            let used = object.symbols().filter(|it| it.is_global() && !it.is_definition());
            wanted.extend(used.filter_map(|it| exports.get(it.name().ok()?)));
        }
    }
    Ok(needed)
}

/// LLVM's `objcopy`, which comes with rustc and reads the objects of every target.
struct Objcopy {
    program: PathBuf,
    libraries: PathBuf,
}

impl Objcopy {
    fn find(sh: &Shell) -> Result<Self> {
        let print = |what: &str| cmd!(sh, "rustc --print {what}").quiet().read();
        Ok(Self {
            program: Path::new(&print("target-libdir")?).with_file_name("bin").join("rust-objcopy"),
            libraries: Path::new(&print("sysroot")?).join("lib"),
        })
    }

    fn command<'a>(&self, sh: &'a Shell) -> Cmd<'a> {
        let search = ["LD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH"];
        sh.cmd(&self.program).envs(search.map(|name| (name, &self.libraries))).quiet()
    }
}

#[test]
fn what_rustc_leaves_exports_more_than_ours_until_it_is_sealed() {
    let sh = Shell::new().unwrap();
    let (scratch, host) = (sh.create_temp_dir().unwrap(), super::rustc::host(&sh).unwrap());
    let libraries = Libraries::found_in(&host, scratch.path().into()).unwrap();
    let options = ["--crate-type=staticlib", "-Clto=fat"];
    super::rustc::probe(&sh, &libraries.raw_archive()).args(options).run().unwrap();
    let raw = sh.read_binary_file(libraries.raw_archive()).unwrap();
    assert!(require_only_ours(&raw).unwrap_err().to_string().contains("rust_eh_personality"));

    seal(&sh, &libraries).unwrap();
    let sealed = exports(&sh.read_binary_file(libraries.archive()).unwrap()).unwrap();
    assert!(sealed.keys().any(|name| name.trim_start_matches('_') == "burgh_probe"));
}
