//! The native libraries of `burgh-ffi`, and what each platform calls them.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use crate::hosts::{quietly, target_dir};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum System {
    Android,
    Ios,
    Linux,
    MacOs,
    MinGw,
    Msvc,
    WebGl,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Processor {
    Arm,
    Arm64,
    Wasm,
    X86,
    X64,
}

/// The libraries that were built for one target.
pub(crate) struct Libraries {
    pub(super) system: System,
    pub(super) processor: Processor,
    folder: PathBuf,
}

impl Libraries {
    /// Builds them for a target, or for this machine.
    pub(crate) fn build(sh: &Shell, target: Option<&str>) -> Result<Self> {
        let host = cmd!(sh, "rustc --print host-tuple").quiet().read()?;
        let folder = target_dir(sh).join(target.unwrap_or_default()).join("release");
        let libraries = Self::found_in(target.unwrap_or(&host), folder)?;
        let target = target.into_iter().flat_map(|triple| ["--target", triple]);
        let kinds = if libraries.shared().is_some() { "staticlib,cdylib" } else { "staticlib" };
        // Else a program would look for the library where it was built.
        let own_name = match libraries.system {
            System::MacOs => Some("-Clink-arg=-Wl,-install_name,@rpath/libburgh_ffi.dylib"),
            System::Android | System::Linux => Some("-Clink-arg=-Wl,-soname,libburgh_ffi.so"),
            _ => None,
        };
        quietly(cmd!(
            sh,
            "cargo rustc --release --package burgh-ffi --lib --crate-type {kinds} {target...} -- {own_name...}"
        ))?;
        Ok(libraries)
    }

    /// Those that cargo has left in `folder`.
    pub(crate) fn found_in(triple: &str, folder: PathBuf) -> Result<Self> {
        let systems = [
            ("android", System::Android),
            ("apple-ios", System::Ios),
            ("linux", System::Linux),
            ("apple-darwin", System::MacOs),
            ("windows-gnu", System::MinGw),
            ("windows-msvc", System::Msvc),
            ("emscripten", System::WebGl),
        ];
        let system = systems.into_iter().find(|(word, _)| triple.contains(word));
        let (_, system) = system.with_context(|| format!("no package is made for {triple}"))?;
        let processor = match triple.split('-').next() {
            Some("armv7") => Processor::Arm,
            Some("aarch64") => Processor::Arm64,
            Some("wasm32") => Processor::Wasm,
            Some("i686") => Processor::X86,
            Some("x86_64") => Processor::X64,
            _ => bail!("no package is made for the processor of {triple}"),
        };
        Ok(Self { system, processor, folder })
    }

    /// None where an app may load no library of its own.
    pub(super) fn shared(&self) -> Option<PathBuf> {
        Some(self.folder.join(match self.system {
            System::Android | System::Linux => "libburgh_ffi.so",
            System::MacOs => "libburgh_ffi.dylib",
            System::MinGw | System::Msvc => "burgh_ffi.dll",
            System::Ios | System::WebGl => return None,
        }))
    }

    pub(super) fn archive(&self) -> PathBuf {
        let is_msvc = self.system == System::Msvc;
        self.folder.join(if is_msvc { "burgh_ffi.lib" } else { "libburgh_ffi.a" })
    }

    /// What a Windows program links with, to use the shared library.
    pub(super) fn imports(&self) -> Option<PathBuf> {
        match self.system {
            System::MinGw => Some(self.folder.join("libburgh_ffi.dll.a")),
            System::Msvc => Some(self.folder.join("burgh_ffi.dll.lib")),
            _ => None,
        }
    }
}
