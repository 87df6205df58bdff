//! The Unity package. Unity writes nothing into one that comes from git or a tarball, and ignores
//! each of its files that has no `.meta`, so those are made here.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use fat_macho::FatWriter;
use xshell::{Shell, cmd};

use super::platforms::{Libraries, Processor, System};
use crate::checkout::{copy_licences, copy_sources, version};

pub(crate) const SOURCES: &str = "bindings/csharp";

/// Unity's player for macOS is universal, and so must its plug-ins be.
const MAC_HALVES: [&str; 2] = ["aarch64-apple-darwin", "x86_64-apple-darwin"];

/// The target that must be built as well, if one for macOS is among these.
pub(super) fn missing_halves(triples: &[String]) -> Vec<&'static str> {
    let (given, missing): (Vec<_>, _) =
        MAC_HALVES.into_iter().partition(|half| triples.iter().any(|it| it == half));
    if given.is_empty() { Vec::new() } else { missing }
}

pub(super) fn takes(libraries: &Libraries) -> bool {
    Plugin::of(libraries).is_some()
}

/// Leaves the package in `folder`, as `unity` and as a tarball.
pub(crate) fn assemble(sh: &Shell, libraries: &[Libraries], folder: &Path) -> Result<()> {
    let package = folder.join("unity");
    lay_out(sh, libraries, &package)?;
    // Unity wants a tarball's files in a folder of this name, as npm does.
    let scratch = sh.create_temp_dir()?;
    lay_out(sh, libraries, &scratch.path().join("package"))?;
    let (from, tarball) = (scratch.path(), format!("org.burgh.burgh-{}.tgz", version(sh)?));
    // GNU tar takes the `C:` of a full path for a remote host.
    let _inside = sh.push_dir(from);
    cmd!(sh, "tar -czf {tarball} package").quiet().run()?;
    Ok(sh.copy_file(&tarball, folder)?)
}

fn lay_out(sh: &Shell, libraries: &[Libraries], package: &Path) -> Result<()> {
    copy_sources(sh, SOURCES, package)?;
    sh.remove_path(package.join("Burgh.csproj"))?;
    copy_licences(sh, package)?;
    let mut plugins = BTreeMap::<_, (Plugin, Vec<_>)>::new();
    for (library, plugin) in libraries.iter().filter_map(|it| Some((it, Plugin::of(it)?))) {
        let file = library.shared().unwrap_or_else(|| library.archive());
        let name = file.file_name().unwrap_or_default().display();
        let path = format!("Plugins/{}/{}/{name}", plugin.folder, plugin.processor);
        let may_join = library.system == System::MacOs;
        ensure!(
            may_join || !plugins.contains_key(&path),
            "two targets both give {path}: choose one"
        );
        plugins.entry(path).or_insert((plugin, Vec::new())).1.push(sh.read_binary_file(&file)?);
    }
    for (path, (plugin, files)) in plugins {
        sh.write_file(package.join(&path), joined(files)?)?;
        sh.write_file(package.join(format!("{path}.meta")), meta(&path, &plugin.importer()))?;
    }
    add_metas(sh, package, "")
}

/// One file as it is, or several of macOS as a universal one.
fn joined(mut files: Vec<Vec<u8>>) -> Result<Vec<u8>> {
    if files.len() == 1 {
        return Ok(files.remove(0));
    }
    let (mut writer, mut universal) = (FatWriter::new(), Vec::new());
    files.into_iter().try_for_each(|file| writer.add(file))?;
    writer.write_to(&mut universal)?;
    Ok(universal)
}

/// Gives a `.meta` to all that Unity sees under `inner` and that has none yet.
fn add_metas(sh: &Shell, package: &Path, inner: &str) -> Result<()> {
    for entry in sh.read_dir(package.join(inner))? {
        let name = entry.file_name().unwrap_or_default().to_string_lossy();
        let path = format!("{inner}{name}");
        let own = package.join(format!("{path}.meta"));
        if name.starts_with('.') || name.ends_with('~') || name.ends_with(".meta") || own.exists() {
            continue;
        }
        let importer = match name.rsplit('.').next() {
            _ if entry.is_dir() => "folderAsset: yes\nDefaultImporter:",
            Some("cs") => "MonoImporter:\n  serializedVersion: 2",
            Some("asmdef") => "AssemblyDefinitionImporter:",
            Some("json") => "PackageManifestImporter:",
            _ => "DefaultImporter:",
        };
        sh.write_file(own, meta(&path, &format!("{importer}\n  externalObjects: {{}}\n")))?;
        if entry.is_dir() {
            add_metas(sh, package, &format!("{path}/"))?;
        }
    }
    Ok(())
}

/// Projects refer to an asset by its GUID, so that follows from the path alone.
fn meta(path: &str, importer: &str) -> String {
    let key = format!("org.burgh.burgh/{path}");
    let [high, low] = [1, 2].map(|seed| wyhash::wyhash(key.as_bytes(), seed));
    format!("fileFormatVersion: 2\nguid: {high:016x}{low:016x}\n{importer}")
}

/// A native library's settings, in Unity's words.
struct Plugin {
    folder: &'static str,
    player: &'static str,
    processor: &'static str,
    /// The system of the editor that can load it.
    editor: Option<&'static str>,
}

impl Plugin {
    /// None where Unity has no player.
    fn of(libraries: &Libraries) -> Option<Self> {
        use {Processor::*, System::*};
        let (folder, player, editor) = match (libraries.system, libraries.processor) {
            (Linux, _) => ("Linux", "Standalone: Linux64", Some("Linux")),
            (MacOs, _) => ("macOS", "Standalone: OSXUniversal", Some("OSX")),
            (MinGw | Msvc, X86) => ("Windows", "Standalone: Win", None),
            (MinGw | Msvc, _) => ("Windows", "Standalone: Win64", Some("Windows")),
            (Android, _) => ("Android", "Android: Android", None),
            (Ios, _) => ("iOS", "iPhone: iOS", None),
            (Musl, _) => return None,
        };
        let processor = match (libraries.system, libraries.processor) {
            (MacOs, _) => "AnyCPU",
            (Android, X64) => "X86_64",
            (Android, X86) => "X86",
            (_, X64) => "x86_64",
            (_, X86) => "x86",
            (_, Arm) => "ARMv7",
            (_, Arm64) => "ARM64",
        };
        Some(Self { folder, player, processor, editor })
    }

    fn importer(&self) -> String {
        let Self { player, processor, editor, .. } = self;
        let (in_editor, system) = (u8::from(editor.is_some()), editor.unwrap_or("AnyOS"));
        format!(
            "\
PluginImporter:
  externalObjects: {{}}
  serializedVersion: 2
  isPreloaded: 0
  isOverridable: 1
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: {in_editor}
      settings:
        CPU: {processor}
        DefaultValueInitialized: true
        OS: {system}
  - first:
      {player}
    second:
      enabled: 1
      settings:
        CPU: {processor}
"
        )
    }
}

#[test]
fn every_asset_has_a_meta_whose_guid_is_its_own_and_the_same_each_time() {
    let sh = Shell::new().unwrap();
    let scratch = sh.create_temp_dir().unwrap();
    sh.change_dir(scratch.path());
    let libraries = [
        ("x86_64-pc-windows-msvc", "burgh_ffi.dll"),
        ("aarch64-apple-ios", "sealed/libburgh_ffi.a"),
    ];
    let libraries = libraries.map(|(triple, file)| {
        sh.write_file(file, "").unwrap();
        Libraries::found_in(triple, scratch.path().into()).unwrap()
    });
    let assets = [
        "LICENSE-MIT",
        "package.json",
        "Plugins",
        "Plugins/iOS/ARM64",
        "Plugins/iOS/ARM64/libburgh_ffi.a",
        "Plugins/Windows/x86_64/burgh_ffi.dll",
        "Runtime/Burgh.asmdef",
        "Runtime/City.cs",
    ];
    let [first, second] = ["a", "b"].map(|name| {
        lay_out(&sh, &libraries, &scratch.path().join(name)).unwrap();
        assets.map(|asset| sh.read_file(format!("{name}/{asset}.meta")).unwrap())
    });
    assert_eq!(first, second);
    let guids = first.iter().filter_map(|meta| meta.lines().nth(1)?.strip_prefix("guid: "));
    let guids: std::collections::BTreeSet<_> = guids.filter(|guid| guid.len() == 32).collect();
    assert_eq!(guids.len(), assets.len());
    assert!(first[4].contains("iPhone: iOS\n    second:\n      enabled: 1"));
    assert!(first[4].contains("Editor: Editor\n    second:\n      enabled: 0"));
    assert!(first[5].contains("OS: Windows") && !sh.path_exists("a/Example~.meta"));
}

#[test]
fn macos_gets_one_library_for_both_processors() {
    use object::macho::{CPU_TYPE_ARM64, CPU_TYPE_X86_64, MH_DYLIB, MH_MAGIC_64};
    use object::read::macho::{FatArch, MachOFatFile32};

    assert_eq!(missing_halves(&[MAC_HALVES[0].into()]), [MAC_HALVES[1]]);
    assert!(missing_halves(&["aarch64-apple-ios".into()]).is_empty());

    let sh = Shell::new().unwrap();
    let scratch = sh.create_temp_dir().unwrap();
    sh.change_dir(scratch.path());
    let halves = [0, 1].map(|half| {
        let header =
            [MH_MAGIC_64, [CPU_TYPE_ARM64, CPU_TYPE_X86_64][half], 0, MH_DYLIB, 0, 0, 0, 0];
        let libraries =
            Libraries::found_in(MAC_HALVES[half], scratch.path().join(MAC_HALVES[half]));
        let libraries = libraries.unwrap();
        sh.write_file(libraries.shared().unwrap(), header.map(u32::to_le_bytes).concat()).unwrap();
        libraries
    });
    lay_out(&sh, &halves, &scratch.path().join("unity")).unwrap();
    let path = "unity/Plugins/macOS/AnyCPU/libburgh_ffi.dylib";
    let bytes = sh.read_binary_file(path).unwrap();
    let universal = MachOFatFile32::parse(&*bytes).unwrap();
    let mut processors: Vec<_> = universal.arches().iter().map(FatArch::cputype).collect();
    processors.sort_unstable();
    assert_eq!(processors, [CPU_TYPE_X86_64, CPU_TYPE_ARM64]);
    assert_eq!(sh.read_file(format!("{path}.meta")).unwrap().matches("CPU: AnyCPU").count(), 2);
}
