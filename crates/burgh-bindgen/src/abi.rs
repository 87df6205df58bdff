//! `abi.txt`: what programs rely on, and the check that it only ever grows.

use anyhow::{Result, ensure};

use crate::c;
use crate::model::*;

/// One line an item. One that ends with `;` cannot grow.
pub(crate) fn describe(api: &Api) -> String {
    let fields = |fields: &[Field]| join(fields, "", |it| format!(" {}:{:?}", it.name, it.ty));
    let mut lines = vec![format!("# {NOTICE}")];
    lines.extend(api.ids.iter().map(|(id, _)| format!("id {id} ;")));
    lines.extend(api.constants.iter().map(|it| format!("const {} = {:?} ;", it.name, it.value)));
    for it in &api.enums {
        lines.push(format!("enum {} = {}", it.name, join(&it.variants, " ", |it| it.name.clone())));
    }
    lines.extend(api.codes.iter().map(|it| format!("code {} = {} ;", it.variant.name, it.number)));
    for Struct { name, fields: all, variants, .. } in &api.structs {
        lines.push(format!("struct {name} ={}", fields(all)));
        lines.extend(
            variants
                .iter()
                .map(|it| format!("variant {name}::{} ={}", it.name, fields(&it.fields))),
        );
    }
    for it in api.inputs() {
        let required = join(&it.required, "", |field| format!(" {field}"));
        lines.push(format!("required {} ={required} ;", it.name));
    }
    // C# callers may name their arguments.
    for it in &api.methods {
        lines.push(format!("fn {} ={} -> {:?} ;", it.name, fields(&it.args), it.output));
    }
    lines.extend(c::hand_written_prototypes().map(|it| format!("c {it} ;")));
    lines.join("\n").replace('"', "") + "\n"
}

/// Keeps each field of an enum with data where `old` has it. The struct holds the fields of all
/// variants, so one that an early variant gains would else land in its middle.
pub(crate) fn keep_places(old: &str, api: &mut Api) {
    for it in api.structs.iter_mut().filter(|it| !it.variants.is_empty()) {
        let start = format!("struct {} =", it.name);
        let line = old.lines().find_map(|line| line.strip_prefix(&start)).unwrap_or_default();
        let place = |name| line.find(&format!(" {name}:")).unwrap_or(usize::MAX);
        it.fields.sort_by_key(|field| place(field.name.clone()));
    }
}

/// The lines of `new` where `old` has them, and then the rest, so that a diff shows only growth.
pub(crate) fn in_order_of(old: &str, new: &str) -> String {
    let mut lines: Vec<_> = new.lines().collect();
    lines.sort_by_cached_key(|new| {
        old.lines().position(|old| extends(new, old)).unwrap_or(usize::MAX)
    });
    lines.join("\n") + "\n"
}

fn extends(new: &str, old: &str) -> bool {
    new.strip_prefix(old).is_some_and(|more| more.is_empty() || more.starts_with(' '))
}

/// Refuses any change but new lines, and additions at the end of a line.
pub(crate) fn require_growth(old: &str, new: &str) -> Result<()> {
    for line in old.lines().filter(|line| !line.starts_with('#')) {
        ensure!(
            new.lines().any(|new| extends(new, line)),
            "this would break programs, which rely on\n  {line}\n\
             Add fields and variants at the end. To break them on purpose, delete that line of abi.txt."
        );
    }
    Ok(())
}
