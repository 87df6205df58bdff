//! The `extern "C"` functions of `burgh-ffi`, and how it reads and writes each type.

use heck::ToSnakeCase;

use crate::c::abi_version;
use crate::model::*;

pub(crate) fn glue(api: &Api) -> String {
    let mut out = format!(
        "// {NOTICE}\n\nuse std::ffi::c_char;\n\nuse burgh::*;\nuse burgh_lives::*;\n\n\
         use crate::extras::{{self, *}};\nuse crate::failure::Failure;\nuse crate::handle::{{self, Frozen, Handle}};\n\
         use crate::reader::{{Decode, Reader, bytes, floats, one_of, text, variant}};\nuse crate::writer::{{Encode, Writer}};\n\n"
    );
    out += &format!("ids!({});\n\n", join(&api.ids, ", ", |(id, _)| id.clone()));
    for it in &api.enums {
        out += &format!(
            "choices!({}: {});\n",
            it.name,
            join(&it.variants, ", ", |it| it.name.clone())
        );
    }
    for it in &api.structs {
        if !it.cases.is_empty() {
            out += &decode_one_of(it);
            continue;
        }
        out += &encode(it);
        if it.is_input {
            out += &decode(it);
        }
    }
    let defaults = join(api.inputs(), "", |Struct { name, cases, .. }| {
        if cases.is_empty() {
            return format!("{name:?} => writer.put(Some(&{name}::default())),\n");
        }
        let options = join(cases, "", |it| format!("writer.put(None::<&Option<{}>>);\n", it.of()));
        format!("{name:?} => {{ writer.put(None::<&Id>);\n{options}}}\n")
    });
    out += &format!(
        "\npub(crate) fn put_default(name: &str, writer: &mut Writer) -> bool {{\n\
         match name {{ {defaults} _ => return false, }}\ntrue }}\n"
    );
    // Place 0 is for the functions that are written by hand.
    let (mut first, last_kind) = (1, api.typed_ids().count() - 1);
    out + &join(&api.methods, "", |method| {
        let (place, places) = match method.lists_a_kind() {
            true => (
                format!("{first} + {}.min({last_kind}) as usize", method.args[0].name),
                last_kind + 1,
            ),
            false => (first.to_string(), 1),
        };
        first += places;
        function(method, &place)
    })
}

/// The ABI version and each error's status code, which the code below the glue needs too.
pub(crate) fn codes(api: &Api) -> String {
    let mut out = format!(
        "// {NOTICE}\n\n#![allow(clippy::unneeded_struct_pattern)]\n\nuse burgh::{{Error, LoadError}};\n\n\
         pub(crate) const ABI_VERSION: u32 = {};\n",
        abi_version(api)
    );
    for owner in ["Error", "LoadError"] {
        let codes = api.codes.iter().filter(|code| code.owner == owner);
        let arms = join(codes, "", |it| {
            format!("{owner}::{} {{ .. }} => Some({}),\n", it.variant.name, it.number)
        });
        out += &format!(
            "\npub(crate) fn {}_code(error: &{owner}) -> Option<u32> {{\n\
             match error {{ {arms} _ => None, }} }}\n",
            owner.to_snake_case()
        );
    }
    out
}

fn encode(it: &Struct) -> String {
    let name = &it.name;
    let value = |field: &str| match field {
        _ if it.variants.is_empty() => format!("value.map(|it| &it.{field})"),
        "kind" => format!("value.map({name}::kind).as_ref()"),
        _ => {
            let having =
                it.variants.iter().filter(|it| it.fields.iter().any(|it| it.name == field));
            let patterns =
                join(having, " | ", |it| format!("{name}::{} {{ {field}, .. }}", it.name));
            format!("match value {{ Some({patterns}) => Some({field}), _ => None }}")
        }
    };
    let fields = join(&it.fields, "\n", |field| format!("writer.put({});", value(&field.name)));
    format!(
        "\nimpl Encode for {name} {{ fn encode(value: Option<&Self>, writer: &mut Writer) {{\n\
         writer.align_struct();\n{fields}\nwriter.align_struct(); }} }}\n"
    )
}

fn decode(Struct { name, fields, .. }: &Struct) -> String {
    let fields = join(fields, "\n", |field| format!("self.{}.decode(reader)?;", field.name));
    format!(
        "\nimpl Decode for {name} {{ fn blank() -> Self {{ Self::default() }}\n\n\
         fn decode(&mut self, reader: &mut Reader) -> Result<(), Failure> {{\n\
         reader.align_struct();\n{fields}\nreader.align_struct();\nOk(()) }} }}\n"
    )
}

fn decode_one_of(Struct { name, cases, .. }: &Struct) -> String {
    let given = join(cases, "", |Case { variant, id, .. }| {
        format!("reader.take::<Option<_>>()?.map(|it| Self::{variant}({id}::from_bits(id), it)),\n")
    });
    format!(
        "\nimpl Decode for {name} {{ fn blank() -> Self {{ Self::{}(Decode::blank(), Decode::blank()) }}\n\n\
         fn decode(&mut self, reader: &mut Reader) -> Result<(), Failure> {{\n\
         reader.align_struct();\nlet id = reader.take()?;\nlet given = [{given}];\n\
         reader.align_struct();\n*self = one_of({name:?}, given)?;\nOk(()) }} }}\n",
        cases[0].variant
    )
}

/// An argument's C parameters, and the expression that gives its Rust value.
/// A command owns what a method borrows.
fn argument(Field { name, ty, .. }: &Field, is_owned: bool) -> (String, String) {
    let pointer = "*const u8";
    let (lend, own) = if is_owned { ("", ".into()") } else { ("&", "") };
    let counted = |pointer, value| (format!("{name}: {pointer}, {name}_count: usize"), value);
    let whole = format!("{name:?}, {name}, {name}_count");
    let (c_type, value) = match (ty, ty.core()) {
        (Type::Bool, _) => ("u8", format!("{name} != 0")),
        (Type::U32, _) => ("u32", name.clone()),
        (Type::I32, _) => ("i32", name.clone()),
        (Type::U64, _) => ("u64", name.clone()),
        (Type::F64, _) => ("f64", name.clone()),
        (Type::Text, _) => ("*const c_char", format!("text({name:?}, {name})?{own}")),
        (Type::Id(id), _) => ("u64", format!("{id}::from_bits({name})")),
        (Type::Enum(_), _) => ("u32", format!("variant({name})?")),
        (Type::Optional(_), Type::Id(id)) => {
            ("u64", format!("({name} != 0).then_some({id}::from_bits({name}))"))
        }
        (Type::Optional(_), _) => (pointer, format!("wire.optional({name})?")),
        (Type::List(_), _) => return counted(pointer, format!("{lend}wire.list({whole})?")),
        (Type::Replay, _) => {
            return counted(pointer, format!("&Replay::from_bytes(bytes({whole})?)?"));
        }
        (Type::Commands, _) => {
            return counted(pointer, format!("&Command::decode(bytes({whole})?)?"));
        }
        (Type::Floats, _) => return counted("*mut f32", format!("floats({whole})?")),
        (Type::Handle(of), _) if of == "City" => {
            ("*const Handle", format!("Handle::city({name:?}, {name})?"))
        }
        (Type::Handle(_), _) => ("*const Frozen", format!("Frozen::snapshot({name:?}, {name})?")),
        _ => (pointer, format!("wire.input({name:?}, {name})?")),
    };
    (format!("{name}: {c_type}"), value)
}

/// The expression that does a function's work.
fn work(method: &Method) -> String {
    let name = &method.name;
    if let Origin::Command(variant) = &method.origin {
        let fields = join(&method.args, ", ", |it| match argument(it, true).1 {
            value if value == it.name => value,
            value => format!("{}: {value}", it.name),
        });
        return format!("wire.command(city, Command::{variant} {{ {fields} }})?");
    }
    let values = join(&method.args, ", ", |it| argument(it, false).1);
    let check = if method.is_fallible { "?" } else { "" };
    let (name, city) = match name.strip_prefix("pending_").filter(|_| method.is_pending) {
        Some(query) => (query, "wire.pending(city)"),
        None => (name.as_str(), "city"),
    };
    match method.origin {
        Origin::Extra => format!("extras::{name}({city}, {values}){check}"),
        _ => format!("{city}.{name}({values}){check}"),
    }
}

fn function(method: &Method, place: &str) -> String {
    let (value, list) = (work(method), &["out", "out_count"][..]);
    let (outs, give) = match (&method.output, &method.origin) {
        (_, Origin::Each { query, id }) => (
            list,
            format!(
                "give_each((ids, ids_count), |id| city.{query}({id}::from_bits(id)), out, out_count)?"
            ),
        ),
        (None, _) => (&list[..0], String::new()),
        (Some(Type::List(_)), Origin::Command(_)) => {
            (list, "give_seekers(value, out, out_count)".into())
        }
        (Some(Type::Struct(of)), Origin::Command(_)) => {
            (&list[..1], format!("give_{}(value, out)", of.to_snake_case()))
        }
        (Some(Type::Id(id)), Origin::Command(_)) => {
            (&list[..1], format!("give_id::<{id}>(value, out)"))
        }
        (Some(Type::Text), _) => (&list[..1], "give_text(value, out)".into()),
        (Some(Type::Replay), _) => {
            (list, "give_list(value.iter().flat_map(Replay::to_bytes), out, out_count)".into())
        }
        (Some(Type::List(_)), _) => (list, "give_list(value, out, out_count)".into()),
        (Some(Type::Handle(of)), _) => {
            (&list[..1], format!("give_{}(value, out)", of.to_snake_case()))
        }
        (Some(_), _) => (&list[..1], "give(&value, out)".into()),
    };
    let body = match method.output {
        None => format!("{value};"),
        _ if method.is_bulk_read() => format!("wire.{give};"),
        _ => format!("let value = {value};\nwire.{give};"),
    };
    // A draft knows the things that earlier commands make by ids of its own.
    let keys = method.args.iter().filter(|it| method.is_pending && matches!(it.ty, Type::Id(_)));
    let body =
        join(keys, "", |it| format!("let {0} = wire.drafted(city, {0});\n", it.name)) + &body;
    let parameters = join(&method.args, "", |it| argument(it, false).0 + ", ")
        + &join(outs, "", |it| format!("{it}: *mut u8, "));
    let wire = if body.contains("wire.") { "wire" } else { "_" };
    let enter = if method.is_query && !method.is_pending { "query" } else { "call" };
    format!(
        "\n#[unsafe(no_mangle)]\nunsafe extern \"C\" fn burgh_{}(city: *mut Handle, {parameters}) -> u32 {{\n\
         // SAFETY: the caller keeps the header's rules for pointers.\n\
         unsafe {{ handle::{enter}(city, {place}, &[{}], &|city, {wire}| {{ {body}\nOk(()) }}) }} }}\n",
        method.name,
        outs.join(", ")
    )
}
