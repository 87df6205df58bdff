//! `burgh.h`.

use heck::{ToShoutySnakeCase, ToSnakeCase};

use crate::model::*;

const TEMPLATE: &str = include_str!("burgh.h.in");

/// A hash of the header's code, so that nothing in that can change while the version stays. It has
/// 31 bits, which every language holds as a plain number.
pub(crate) fn abi_version(api: &Api) -> u32 {
    let header = unversioned_header(api);
    let code = header.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, code)| code));
    let words: Vec<_> = code.flat_map(str::split_whitespace).collect();
    (wyhash::wyhash(words.join(" ").as_bytes(), 0) >> 33) as u32
}

pub(crate) fn header(api: &Api) -> String {
    unversioned_header(api).replace("@ABI_VERSION@", &abi_version(api).to_string())
}

fn unversioned_header(api: &Api) -> String {
    let mut types = join(&api.ids, "", |(id, doc)| {
        format!("{}typedef uint64_t Burgh{id};\n", block_comment("", doc))
    });
    for Constant { name, doc, value } in &api.constants {
        let value = match value {
            Value::Whole(number) => format!("UINT64_C({number})"),
            Value::Real(number) => format!("{number:?}"),
            Value::Id(_, bits) => format!("UINT64_C({bits:#x})"),
        };
        types += &format!("\n{}#define BURGH_{name} {value}", block_comment("", doc));
    }
    types += "\n";
    for it in &api.enums {
        let prefix = format!("{}_", it.name.to_shouty_snake_case());
        let variants = join(it.variants.iter().enumerate(), ",\n", |(number, it)| {
            enumerator(&prefix, it, number)
        });
        types += &format!(
            "\n{}typedef uint32_t Burgh{};\nenum {{\n{variants}\n}};\n",
            block_comment("", &it.doc),
            it.name
        );
    }
    for Struct { name, doc, fields, .. } in &api.structs {
        let (doc, fields) = (block_comment("", doc), join(fields, "", field));
        types += &format!(
            "\n{doc}typedef struct BURGH_ALIGNED Burgh{name} {{\n{fields}}} Burgh{name};\n"
        );
    }
    let defaults = join(api.inputs(), "\n", |Struct { name, .. }| {
        format!(
            "/** A Burgh{name} with the library's defaults. */\n\
             static inline Burgh{name} burgh_default_{}(void) {{\n    Burgh{name} value;\n    \
             memset(&value, 0, sizeof value);\n    \
             (void)burgh_default_for(BURGH_ABI_VERSION, \"{name}\", &value);\n    return value;\n}}\n",
            name.to_snake_case()
        )
    });
    TEMPLATE
        .replace("@NOTICE@", NOTICE)
        .replace(
            "@CODES@",
            &join(api.distinct_codes(), ",\n", |it| enumerator("ERROR_", &it.variant, it.number)),
        )
        .replace("@TYPES@", &types)
        .replace("@DEFAULTS@", &defaults)
        .replace("@FUNCTIONS@", &join(&api.methods, "\n", function))
}

fn enumerator(prefix: &str, variant: &Variant, number: usize) -> String {
    let name = variant.name.to_shouty_snake_case().replace("NOT_ANUMBER", "NOT_A_NUMBER");
    format!("{}    BURGH_{prefix}{name} = {number}", block_comment("    ", &variant.doc))
}

/// The C type of one value, or of one item of a list.
fn c_type(ty: &Type) -> String {
    match ty {
        Type::Bool => "bool".into(),
        Type::U32 => "uint32_t".into(),
        Type::I32 => "int32_t".into(),
        Type::U64 => "uint64_t".into(),
        Type::F64 => "double".into(),
        Type::Text => "char".into(),
        Type::Replay | Type::Commands => "uint8_t".into(),
        Type::Floats => "float".into(),
        Type::Id(name) | Type::Enum(name) | Type::Struct(name) | Type::Handle(name) => {
            format!("Burgh{name}")
        }
        Type::Optional(inner) | Type::List(inner) => c_type(inner),
    }
}

fn field(Field { name, doc, ty }: &Field) -> String {
    let (comment, item) = (block_comment("    ", doc), c_type(ty));
    match ty {
        Type::Text => format!("{comment}    const char *{name};\n"),
        Type::List(of) if **of == Type::Text => {
            format!("{comment}    const char *const *{name};\n    size_t {name}_count;\n")
        }
        Type::Commands => format!("{comment}    const {item} *{name};\n    size_t {name}_size;\n"),
        Type::List(_) => format!("{comment}    const {item} *{name};\n    size_t {name}_count;\n"),
        _ if ty.flagged().is_some() => {
            format!("{comment}    bool has_{name};\n    {item} {name};\n")
        }
        _ => format!("{comment}    {item} {name};\n"),
    }
}

fn function(method: &Method) -> String {
    let mut doc = method.doc.clone();
    let mut parameters = vec!["BurghCity *city".to_owned()];
    for Field { name, ty, .. } in &method.args {
        let item = c_type(ty);
        parameters.push(match ty {
            Type::List(_) => format!("const {item} *{name}, size_t {name}_count"),
            Type::Replay | Type::Commands => format!("const {item} *{name}, size_t {name}_size"),
            Type::Floats => format!("{item} *{name}, size_t {name}_count"),
            Type::Text | Type::Struct(_) | Type::Handle(_) => format!("const {item} *{name}"),
            _ if ty.flagged().is_some() => format!("const {item} *{name}"),
            _ => format!("{item} {name}"),
        });
        if let Type::Optional(_) = ty {
            let none = if ty.flagged().is_some() { "NULL" } else { "0" };
            doc += &format!("\n`{name}` may be {none}, for none.");
        }
    }
    if method.lists_a_kind() {
        doc += "\nThe array lasts until this function next succeeds for the same kind.";
    }
    if let Some(Type::Handle(name)) = &method.output {
        let free = if name == "City" { "burgh_free" } else { "burgh_free_snapshot" };
        doc += &format!("\nFree it with {free}.");
    }
    parameters.extend(method.output.iter().map(|ty| match ty {
        Type::List(_) | Type::Replay => format!("const {} **out, size_t *out_count", c_type(ty)),
        Type::Text => "const char **out".into(),
        _ if ty.flagged().is_some() => "BurghOptionalU64 *out".into(),
        Type::Handle(_) => format!("{} **out", c_type(ty)),
        _ => format!("{} *out", c_type(ty)),
    }));
    format!(
        "{}BurghResult burgh_{}({});\n",
        block_comment("", &doc),
        method.name,
        parameters.join(", ")
    )
}
