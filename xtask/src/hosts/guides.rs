//! The code in `docs/hosts` must come from the examples that are run.

use anyhow::{Result, ensure};
use xshell::Shell;

/// A guide, the language of its blocks, and the files that they quote.
const QUOTES: &[(&str, &str, &str)] = &[
    ("rust", "rust", "crates/burgh/examples/town.rs"),
    (
        "hecs",
        "rust",
        "crates/burgh-hecs/examples/town.rs crates/burgh-hecs/examples/rollback.rs crates/burgh-hecs/examples/formulas.rs",
    ),
    ("bevy", "rust", "crates/burgh-bevy/examples/town.rs crates/burgh-bevy-0-19/tests/ggrs.rs"),
    (
        "c",
        "c",
        "crates/burgh-ffi/examples/town.c crates/burgh-ffi/tests/whole_city.c crates/burgh-ffi/tests/game_state.c",
    ),
    ("c", "cmake", "crates/burgh-ffi/examples/CMakeLists.txt"),
    (
        "csharp",
        "csharp",
        "bindings/csharp/Example~/Town.cs bindings/csharp/Tests~/WholeCity.cs bindings/csharp/Tests~/Changes.cs bindings/csharp/Tests~/GameState.cs",
    ),
    (
        "javascript",
        "ts",
        "bindings/typescript/example/town.ts bindings/typescript/test/whole-city.test.mjs bindings/typescript/test/content.test.mjs bindings/typescript/test/changes.test.mjs bindings/typescript/test/game-state.test.mjs",
    ),
];

pub(super) fn check(sh: &Shell) -> Result<()> {
    let words = |code: &str| code.split_whitespace().collect::<Vec<_>>().join(" ");
    for (guide, language, example) in QUOTES {
        let guide = format!("docs/hosts/{guide}.md");
        let files = example.split(' ').map(|file| sh.read_file(file));
        let (text, source) = (sh.read_file(&guide)?, words(&files.collect::<Result<String, _>>()?));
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

#[test]
fn the_guides_quote_code_that_is_run() {
    let sh = Shell::new().unwrap();
    sh.change_dir(crate::checkout::root());
    check(&sh).unwrap();
}
