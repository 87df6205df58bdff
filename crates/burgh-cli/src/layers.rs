//! Files as layers of content.

use std::path::Path;

use anyhow::{Result, ensure};
use burgh_scenario::ContentReport;

use crate::input::{Input, Town};
use crate::output::{self, Rendered};
use crate::paths::{located, name_of};
use crate::text;

/// The name under which a town has a file, or would have it. An earlier run may have been in another folder, so
/// a name that is no file from here is looked for from each folder that the town lies in.
fn name_in(town: &Town, path: &Path) -> String {
    let (name, known) = (name_of(path), town.script.layers(&town.city));
    let home = located(Path::new(&town.label)).unwrap_or_default();
    let is_it = |layer: &&String| {
        let mut folders = [Path::new(".")].into_iter().chain(home.ancestors());
        folders
            .find_map(|it| it.join(layer).canonicalize().ok())
            .is_some_and(|it| Some(it) == located(path))
    };
    known
        .iter()
        .find(|&it| *it == name)
        .or_else(|| known.iter().find(is_it))
        .cloned()
        .unwrap_or(name)
}

/// Takes a file's definitions and settings into a town, and says what came of it.
pub(crate) fn apply(path: &Path, town: &mut Town) -> Result<()> {
    let (input, label) = (Input::open(path)?, path.display().to_string());
    ensure!(!input.is_save(), "{label} is a save, and content comes from a scenario");
    let content = input.scenario(&[])?.named(&name_in(town, path));
    output::tell(&content.warnings().render(&label, true));
    let report = town
        .script
        .apply_content(&mut town.city, &content)
        .map_err(|errors| input.rendered(&errors))?;
    tell(&format!("Content from {label}"), &report);
    Ok(())
}

/// Takes away the layer that a file gave a town, or the one of that name.
pub(crate) fn remove(path: &Path, town: &mut Town) -> Result<()> {
    let name = name_in(town, path);
    let report = town
        .script
        .remove_layer(&mut town.city, &name)
        .map_err(|it| Rendered(it.render(&town.label, true)))?;
    tell(&format!("Without the content from {name}"), &report);
    Ok(())
}

fn tell(heading: &str, report: &ContentReport) {
    let lines: String =
        report.to_string().lines().map(|it| format!("  {}\n", text::printable(it))).collect();
    output::tell(&format!("{}:\n{lines}", text::printable(heading)));
}
