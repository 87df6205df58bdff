//! The JavaScript package's types, and a method for each function.

use heck::ToLowerCamelCase;

use crate::c::abi_version;
use crate::changes::single_struct;
use crate::model::*;

/// Other 64-bit numbers are ticks and counts, which a JavaScript number holds.
const FULL_WIDTH: &[&str] = &["hash", "part_hash", "seed", "sync_hash"];

/// `types.ts`: all that the package exports of the generated code.
pub(crate) fn types(api: &Api) -> String {
    let mut out = format!("// {NOTICE}\n\nimport type {{ Ids, Owned }} from \"./codec.js\";\n\n");
    for (id, doc) in &api.ids {
        let brand = if id == "Id" { "string".into() } else { format!("{id:?}") };
        out += &format!(
            "{}export type {id} = bigint & {{ readonly __brand: {brand} }};\n",
            block_comment("", doc)
        );
    }
    let typed = join(api.typed_ids(), "", |(id, kind)| format!("  {}: {id};\n", camel(kind)));
    out +=
        &format!("/** The type of id for each `Kind`. */\nexport interface IdOf {{\n{typed}}}\n");
    for Constant { name, doc, value } in &api.constants {
        let value = match value {
            Value::Whole(number) => number.to_string(),
            Value::Real(number) => number.to_string(),
            Value::Id(id, bits) => format!("{bits:#x}n as {id}"),
        };
        out += &format!("{}export const {name} = {value};\n", block_comment("", doc));
    }
    let codes = join(api.distinct_codes(), "", |it| {
        format!(
            "{}  {}: {},\n",
            block_comment("  ", &it.variant.doc),
            camel(&it.variant.name),
            it.number
        )
    });
    out += &format!(
        "\n/** Why a call can fail, with the C library's numbers. */\nexport const ErrorCode = {{\n{codes}}} as const;\n"
    );
    out += "export type ErrorCode = keyof typeof ErrorCode;\n";
    for Enum { name, doc, variants } in &api.enums {
        let variants = join(variants, "", |it| {
            format!("{}  {:?},\n", block_comment("  ", &it.doc), camel(&it.name))
        });
        let doc = block_comment("", doc);
        out += &format!(
            "\n{doc}export const {name} = [\n{variants}] as const;\nexport type {name} = (typeof {name})[number];\n"
        );
    }
    for Struct { name, doc, fields, variants, cases, .. } in &api.structs {
        out += &format!("\n{}", block_comment("", doc));
        if !cases.is_empty() {
            let cases = join(cases, "\n", |Case { id, value: Field { name, doc, ty }, .. }| {
                let (doc, name, patch) =
                    (block_comment("      ", doc), camel(name), patch_type(ty, ""));
                format!(
                    "  | {{\n      readonly id: {id};\n{doc}      readonly {name}: {patch};\n    }}"
                )
            });
            out += &format!("export type {name} =\n{cases};\n");
            continue;
        }
        if variants.is_empty() {
            out += &format!("export interface {name} {{\n{}}}\n", members("  ", fields));
            continue;
        }
        let variants = join(variants, "\n", |it| {
            let (doc, fields) = (block_comment("      ", &it.doc), members("      ", &it.fields));
            format!("  | {{\n{doc}      kind: {:?};\n{fields}    }}", camel(&it.name))
        });
        out += &format!("export type {name} =\n{variants};\n");
    }
    for Struct { name, fields, required, .. } in api.inputs().filter(|it| it.cases.is_empty()) {
        let members = join(fields, "", |it| {
            let mark = if required.contains(&it.name) { "" } else { "?" };
            let (doc, given) = (block_comment("  ", &it.doc), input_type(&it.ty, ""));
            format!("{doc}  readonly {}{mark}: {given};\n", camel(&it.name))
        });
        out += &format!(
            "\n/** A `{name}` to pass in. What is left out has its default. */\nexport interface {name}Input {{\n{members}}}\n"
        );
    }
    for Struct { name, fields, .. } in api.patches() {
        let members = join(fields, "", |it| {
            let (doc, given) = (block_comment("  ", &it.doc), patch_type(&it.ty, ""));
            format!("{doc}  readonly {}?: {given};\n", camel(&it.name))
        });
        out += &format!(
            "\n/** A change to a `{name}`. What is left out stays as it is. */\nexport interface {name}Patch {{\n{members}}}\n"
        );
    }
    for method in api.methods.iter().filter(|it| it.is_bulk_read()) {
        let Some(Type::Struct(name)) = method.output.as_ref().map(Type::core) else { continue };
        let columns = columns(api, "", api.fields_of(name));
        out += &format!(
            "\n/** `{name}` as columns. An enum is its place in its list; what is absent is 0. */\nexport interface {name}Columns {{\n{columns}}}\n"
        );
    }
    out
}

/// `methods.ts`: how each type lies in memory, and the class that `City` extends.
pub(crate) fn methods(api: &Api) -> String {
    let mut out = format!(
        "// {NOTICE}\n\nimport * as c from \"./codec.js\";\nimport {{ CityHandle, Snapshot }} from \"./handle.js\";\n\
         import {{ patched, patchedCases }} from \"./patch.js\";\n\
         import type * as t from \"./types.js\";\nimport * as words from \"./types.js\";\n\n\
         export const ABI_VERSION = {};\n\n",
        abi_version(api)
    );
    for Enum { name, .. } in &api.enums {
        out += &format!("const {name} = c.choice(words.{name});\n");
    }
    for Struct { name, fields, variants, required, .. } in &api.structs {
        let fields = join(fields, ", ", |it| format!("{}: {}", camel(&it.name), codec(&it.ty)));
        let required = join(required, ", ", |it| format!("{:?}", camel(it)));
        let layout = format!("c.struct({name:?}, {{ {fields} }}, [{required}])");
        let kinds = join(variants, ", ", |it| {
            format!(
                "{}: [{}]",
                camel(&it.name),
                join(&it.fields, ", ", |it| format!("{:?}", camel(&it.name)))
            )
        });
        let layout =
            if variants.is_empty() { layout } else { format!("c.tagged({layout}, {{ {kinds} }})") };
        out += &format!("const {name} = {layout};\n");
    }
    out + &format!(
        "\n/** The commands and queries of a city. */\nexport abstract class Methods extends CityHandle {{\n{}}}\n",
        join(&api.methods, "\n", method)
    )
}

fn method(method: &Method) -> String {
    let (doc, name) = match method.is_pending {
        true => (String::new(), format!("#{}", camel(&method.name))),
        false => (block_comment("  ", &method.doc_with_changes()), camel(&method.name)),
    };
    let gives_its_kind = method.args.iter().any(|it| it.ty.is_kind())
        && matches!(method.output.as_ref().map(Type::core), Some(Type::Id(id)) if id == "Id");
    let parameters = join(&method.args, ", ", |Field { name, ty, .. }| {
        let is_change = !method.changes_of(name).is_empty();
        let given = match (ty, ty.core()) {
            (Type::List(_), Type::Struct(row)) if is_change => format!("ArrayLike<t.{row}>"),
            (Type::List(_), row @ Type::Struct(_)) => {
                format!("ArrayLike<{0}> | c.InputColumns<{0}>", input_type(row, "t."))
            }
            _ if is_change => patch_type(ty, "t."),
            _ if gives_its_kind && ty.is_kind() => "K".into(),
            _ => input_type(ty, "t."),
        };
        let mut later = method.args.iter().skip_while(|it| it.name != *name);
        let mark = if later.all(|it| matches!(it.ty, Type::Optional(_))) { "?" } else { "" };
        format!("{}{mark}: {given}", camel(name))
    });
    let args = join(&method.args, ", ", |it| {
        let value = whole(it, &method.changes_of(&it.name));
        format!("[{:?}, {}, {value}]", camel(&it.name), codec(&it.ty))
    });
    let call = format!("this.call(\"burgh_{}\", [{args}]", method.name);
    let (returns, result) = match &method.output {
        None => return format!("{doc}  {name}({parameters}): void {{\n    {call});\n  }}\n"),
        Some(ty) if method.is_bulk_read() => {
            let (all, row) = (format!("{}Columns", ts_type(ty.core(), "t.")), codec(ty.core()));
            return format!(
                "{doc}  {name}<K extends keyof {all}>({parameters}, columns?: readonly K[]): Pick<{all}, K> {{\n    \
                 return {call}, c.columns({row}, columns));\n  }}\n"
            );
        }
        Some(Type::Handle(of)) => {
            let (returns, wrap) = match of.as_str() {
                "City" => ("this", "this.adopt("),
                _ => ("Snapshot", "new Snapshot(this.runtime, "),
            };
            return format!(
                "{doc}  {name}({parameters}): {returns} {{\n    return {wrap}{call}, c.u32));\n  }}\n"
            );
        }
        Some(Type::List(_)) if gives_its_kind => ("c.Ids<t.IdOf[K]>".into(), "c.ids".into()),
        Some(ty @ Type::Optional(_)) if gives_its_kind => ("t.IdOf[K] | null".into(), codec(ty)),
        Some(Type::List(item)) if matches!(**item, Type::Id(_)) => {
            (format!("c.Ids<{}>", ts_type(item, "t.")), "c.ids".into())
        }
        Some(Type::List(item)) if matches!(**item, Type::F64 | Type::U32) => {
            let array = if **item == Type::F64 { "Float64Array" } else { "Uint32Array" };
            (format!("c.Owned<{array}>"), format!("c.numbers({array})"))
        }
        Some(_) if FULL_WIDTH.contains(&method.name.as_str()) => ("bigint".into(), "c.bits".into()),
        Some(Type::Replay) => ("c.Owned<Uint8Array>".into(), "c.bytes".into()),
        Some(ty) => (ts_type(ty, "t."), codec(ty)),
    };
    let generics = if gives_its_kind { "<K extends t.Kind>" } else { "" };
    format!(
        "{doc}  {name}{generics}({parameters}): {returns} {{\n    return {call}, {result});\n  }}\n"
    )
}

/// An expression for an argument with what the caller left out filled in from the city.
fn whole(argument: &Field, changes: &[&Change]) -> String {
    let name = camel(&argument.name);
    let present = |Change { query, keys, in_view, .. }: &Change| {
        let field = join(in_view, "", |field| format!(".{}", camel(field)));
        format!("this.#{}({}){field}", camel(query), join(keys, ", ", |key| camel(key)))
    };
    match changes {
        [] => name,
        [change @ Change { case: None, .. }] => {
            format!(
                "patched({}, {}, {name} ?? null, {name:?})",
                codec(&argument.ty),
                present(change)
            )
        }
        _ => {
            let cases = changes.iter().filter_map(|it| Some((it, it.case.as_ref()?)));
            let queries = join(cases, "", |(change, Case { id, value, .. })| {
                format!("      {}: (id: t.{id}) => {},\n", camel(&value.name), present(change))
            });
            format!(
                "patchedCases({}, {{\n{queries}    }}, {name}, {name:?})",
                codec(argument.ty.core())
            )
        }
    }
}

fn camel(name: &str) -> String {
    name.to_lower_camel_case()
}

fn members(indent: &str, fields: &[Field]) -> String {
    join(fields, "", |it| {
        format!(
            "{}{indent}{}: {};\n",
            block_comment(indent, &it.doc),
            camel(&it.name),
            ts_type(&it.ty, "")
        )
    })
}

fn columns(api: &Api, prefix: &str, fields: &[Field]) -> String {
    join(fields, "", |Field { name, doc, ty }| {
        let name = format!("{prefix}_{name}");
        let flag = ty
            .flagged()
            .map(|_| format!("  {}: Owned<Uint8Array>;\n", camel(&format!("has_{name}"))));
        let array = match (ty, ty.core()) {
            (Type::List(_) | Type::Text, _) => return String::new(),
            (_, Type::Struct(inner)) => {
                return flag.unwrap_or_default() + &columns(api, &name, api.fields_of(inner));
            }
            (_, Type::Bool) => "Owned<Uint8Array>".into(),
            (_, Type::I32) => "Owned<Int32Array>".into(),
            (_, Type::U64) => "Owned<BigUint64Array>".into(),
            (_, Type::F64) => "Owned<Float64Array>".into(),
            (_, Type::Id(id)) => format!("Ids<{id}>"),
            _ => "Owned<Uint32Array>".into(),
        };
        format!(
            "{}{}  {}: {array};\n",
            flag.unwrap_or_default(),
            block_comment("  ", doc),
            camel(&name)
        )
    })
}

fn ts_type(ty: &Type, scope: &str) -> String {
    match ty {
        Type::Bool => "boolean".into(),
        Type::U32 | Type::I32 | Type::U64 | Type::F64 => "number".into(),
        Type::Text => "string".into(),
        Type::Replay | Type::Commands => "Uint8Array".into(),
        Type::Floats => "Float32Array".into(),
        Type::Handle(name) => name.replace("City", "Methods"),
        Type::Id(name) | Type::Enum(name) | Type::Struct(name) => format!("{scope}{name}"),
        Type::Optional(inner) => format!("{} | null", ts_type(inner, scope)),
        Type::List(inner) => format!("{}[]", ts_type(inner, scope)),
    }
}

fn input_type(ty: &Type, scope: &str) -> String {
    match ty {
        Type::Struct(name) => format!("{scope}{name}Input"),
        Type::Optional(inner) => format!("{} | null", input_type(inner, scope)),
        Type::List(inner) => format!("ArrayLike<{}>", input_type(inner, scope)),
        _ => ts_type(ty, scope),
    }
}

fn patch_type(ty: &Type, scope: &str) -> String {
    let or_none = if ty.flagged().is_some() { " | null" } else { "" };
    single_struct(ty).map_or(input_type(ty, scope), |name| format!("{scope}{name}Patch{or_none}"))
}

fn codec(ty: &Type) -> String {
    match ty {
        Type::Id(_) => "c.bits".into(),
        Type::Replay | Type::Commands => "c.bytes".into(),
        Type::Handle(name) => format!("c.handle({}, {name:?})", name.replace("City", "Methods")),
        Type::Enum(name) | Type::Struct(name) => name.clone(),
        Type::Optional(inner) if ty.flagged().is_some() => format!("c.optional({})", codec(inner)),
        Type::Optional(_) => "c.optionalId".into(),
        Type::List(inner) => format!("c.list({})", codec(inner)),
        _ => format!("c.{ty:?}").to_lowercase(),
    }
}
