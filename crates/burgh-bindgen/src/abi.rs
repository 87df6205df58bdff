//! `abi.txt`: what compiled programs rely on, and the check that it only ever grows.

use anyhow::{Result, ensure};

use crate::model::*;

/// One line a struct, enum or function.
pub(crate) fn describe(api: &Api) -> String {
    let fields = |fields: &[Field]| join(fields, "", |it| format!(" {}:{:?}", it.name, it.ty));
    let mut lines = vec![format!("# {NOTICE}")];
    for it in &api.enums {
        lines.push(format!("enum {} = {}", it.name, join(&it.variants, " ", |it| it.name.clone())));
    }
    lines.extend(api.codes.iter().map(|it| format!("code {} = {} ;", it.variant.name, it.number)));
    lines
        .extend(api.structs.iter().map(|it| format!("struct {} ={}", it.name, fields(&it.fields))));
    for it in &api.methods {
        lines.push(format!(
            "fn {} ={} -> {:?} ;",
            it.name,
            join(&it.args, "", |it| format!(" {:?}", it.ty)),
            it.output
        ));
    }
    lines.join("\n").replace('"', "") + "\n"
}

/// Refuses any change but new lines, and additions at the end of a line.
pub(crate) fn require_growth(old: &str, new: &str) -> Result<()> {
    for line in old.lines().filter(|line| !line.starts_with('#')) {
        ensure!(
            new.lines().any(|new| format!("{new} ").starts_with(&format!("{line} "))),
            "this would break compiled programs, which rely on\n  {line}\n\
             Add fields and variants at the end. To break them on purpose, delete that line of abi.txt."
        );
    }
    Ok(())
}
