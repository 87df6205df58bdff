//! The code in `docs/hosts` must come from the examples that are run.

use anyhow::{Result, ensure};
use xshell::Shell;

/// A guide, the language of its blocks, and the file that they quote.
const QUOTES: &[(&str, &str, &str)] = &[
    ("rust", "rust", "burgh-ffi/examples/town.rs"),
    ("bevy", "rust", "burgh-bevy/examples/town.rs"),
    ("c", "c", "burgh-ffi/examples/town.c"),
    ("c", "cmake", "burgh-ffi/examples/CMakeLists.txt"),
    ("csharp", "csharp", "burgh-ffi/csharp/Example~/Town.cs"),
    ("javascript", "ts", "burgh-wasm/js/example/town.ts"),
];

pub(super) fn check(sh: &Shell) -> Result<()> {
    let words = |code: &str| code.split_whitespace().collect::<Vec<_>>().join(" ");
    for (guide, language, example) in QUOTES {
        let (guide, example) = (format!("docs/hosts/{guide}.md"), format!("crates/{example}"));
        let (text, source) = (sh.read_file(&guide)?, words(&sh.read_file(&example)?));
        let blocks = code_blocks(&text, language);
        ensure!(!blocks.is_empty(), "{guide} shows no {language}");
        for block in blocks {
            ensure!(
                source.contains(&words(block)),
                "{guide} shows code that is not in {example}:\n{block}"
            );
        }
    }
    Ok(())
}

pub(super) fn code_blocks<'a>(markdown: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = markdown.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}
