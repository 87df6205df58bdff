//! The Unity package. Unity writes nothing into one that comes from git or a tarball, and ignores
//! each of its files that has no `.meta`, so those are made here.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::platforms::{Processor, System};
use super::{Libraries, copy_licences, version};
use crate::hosts::copy_sources;

pub(crate) const SOURCES: &str = "crates/burgh-ffi/csharp";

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
    for library in libraries {
        let plugin = Plugin::of(library);
        let file = library.shared().unwrap_or_else(|| library.archive());
        let name = file.file_name().unwrap_or_default().display();
        let path = format!("Plugins/{}/{}/{name}", plugin.folder, plugin.processor);
        ensure!(!package.join(&path).exists(), "two targets both give {path}: choose one");
        sh.write_file(package.join(&path), sh.read_binary_file(&file)?)?;
        sh.write_file(package.join(format!("{path}.meta")), meta(&path, &plugin.importer()))?;
    }
    add_metas(sh, package, "")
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
    fn of(libraries: &Libraries) -> Self {
        use {Processor::*, System::*};
        let (folder, player, editor) = match (libraries.system, libraries.processor) {
            (Linux, _) => ("Linux", "Standalone: Linux64", Some("Linux")),
            (MacOs, _) => ("macOS", "Standalone: OSXUniversal", Some("OSX")),
            (MinGw | Msvc, X86) => ("Windows", "Standalone: Win", None),
            (MinGw | Msvc, _) => ("Windows", "Standalone: Win64", Some("Windows")),
            (Android, _) => ("Android", "Android: Android", None),
            (Ios, _) => ("iOS", "iPhone: iOS", None),
            (WebGl, _) => ("WebGL", "WebGL: WebGL", None),
        };
        let processor = match (libraries.system, libraries.processor) {
            (Android, X64) => "X86_64",
            (Android, X86) => "X86",
            (_, X64) => "x86_64",
            (_, X86) => "x86",
            (_, Arm) => "ARMv7",
            (_, Arm64) => "ARM64",
            (_, Wasm) => "AnyCPU",
        };
        Self { folder, player, processor, editor }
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
    let libraries =
        [("x86_64-pc-windows-msvc", "burgh_ffi.dll"), ("aarch64-apple-ios", "libburgh_ffi.a")];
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
