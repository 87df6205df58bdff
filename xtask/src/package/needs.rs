//! What a shared library needs of the system that loads it, held against what players have.

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSegment};

use super::Libraries;
use super::platforms::System;

/// The oldest that Rust supports. CentOS 7 has it, on which Unity 2022.3's player runs.
pub(super) const GLIBC: [u32; 2] = [2, 17];
pub(super) const ANDROID_PAGE: u64 = 16_384;
/// How the names begin of the DLLs that come with a compiler, and not with Windows.
const COMPILERS_DLLS: [&str; 5] = ["vcruntime", "msvcp", "libgcc", "libunwind", "libwinpthread"];

/// Fails, with the remedy, if the shared library would not load for some players of its platform.
pub(crate) fn check(libraries: &Libraries) -> Result<()> {
    let Some(path) = libraries.shared() else { return Ok(()) };
    let bytes = std::fs::read(&path)?;
    let file = object::File::parse(&*bytes)?;
    match libraries.system {
        System::Android => check_pages(&file),
        System::Linux => check_glibc(&imported_from(&file)?),
        System::MinGw | System::Msvc => check_dlls(&imported_from(&file)?),
        System::Ios | System::MacOs | System::Musl => Ok(()),
    }
    .with_context(|| format!("{} would not load for every player", path.display()))
}

/// The DLL, or the version of a library, that each import comes from.
fn imported_from(file: &object::File) -> Result<Vec<String>> {
    fn versions<Elf: object::read::elf::FileHeader>(
        file: &object::read::elf::ElfFile<Elf>,
    ) -> Result<Vec<String>> {
        let table = file.elf_section_table().versions(file.endian(), file.data())?;
        let table = table.context("the library names no versions")?;
        let name = |symbol| {
            let index = table.version_index(file.endian(), object::ObjectSymbol::index(&symbol));
            Some(String::from_utf8_lossy(table.version(index).ok()??.name()).into())
        };
        Ok(file.dynamic_symbols().filter_map(name).collect())
    }
    match file {
        object::File::Elf32(file) => versions(file),
        object::File::Elf64(file) => versions(file),
        _ => Ok(file
            .imports()?
            .iter()
            .map(|it| String::from_utf8_lossy(it.library()).into())
            .collect()),
    }
}

fn check_glibc(versions: &[String]) -> Result<()> {
    let numbers = |version: &String| {
        let mut numbers = version.strip_prefix("GLIBC_")?.split('.').map(|it| it.parse().ok());
        Some([numbers.next()??, numbers.next()??])
    };
    let [major, minor] = versions.iter().filter_map(numbers).max().context("it names no glibc")?;
    ensure!(
        [major, minor] <= GLIBC,
        "it needs glibc {major}.{minor}. To need only {}.{}, run `pip install cargo-zigbuild` and build again",
        GLIBC[0],
        GLIBC[1]
    );
    Ok(())
}

fn check_dlls(dlls: &[String]) -> Result<()> {
    for dll in dlls {
        let is_a_compilers = COMPILERS_DLLS.iter().any(|it| dll.to_lowercase().starts_with(it));
        ensure!(!is_a_compilers, "it needs {dll}, which is no part of Windows");
    }
    Ok(())
}

fn check_pages(file: &object::File) -> Result<()> {
    let page = file.segments().map(|it| it.align()).min().unwrap_or(0);
    ensure!(page >= ANDROID_PAGE, "it is aligned for pages of {page} bytes, not {ANDROID_PAGE}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_glibc_and_a_compilers_dll_are_refused() {
        let names = |names: &str| names.split(' ').map(String::from).collect::<Vec<_>>();
        assert!(check_glibc(&names("GLIBC_2.2.5 GLIBC_2.17 GCC_3.0")).is_ok());
        let error = check_glibc(&names("GLIBC_2.34 GLIBC_2.4")).unwrap_err();
        assert!(error.to_string().starts_with("it needs glibc 2.34."), "{error}");
        assert!(check_dlls(&names("KERNEL32.dll msvcrt.dll")).is_ok());
        assert!(check_dlls(&names("KERNEL32.dll VCRUNTIME140.dll")).is_err());
    }
}
