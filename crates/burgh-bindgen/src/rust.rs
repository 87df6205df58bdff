//! The `extern "C"` functions of `burgh-ffi`, and how it reads and writes each type.

use crate::model::*;

pub(crate) fn glue(api: &Api) -> String {
    let mut out = format!(
        "// {NOTICE}\n\n#![allow(clippy::unneeded_struct_pattern)]\n\nuse std::ffi::c_char;\n\nuse burgh::*;\n\n\
         use crate::failure::{{Failure, Fault}};\nuse crate::handle::{{Handle, call}};\n\
         use crate::reader::{{Decode, Reader, text, variant}};\nuse crate::writer::{{Encode, Writer}};\n\n"
    );
    let structs = join(&api.structs, ", ", |it| format!("({:?}, {})", it.name, it.fields.len()));
    out += &format!(
        "pub(crate) const STRUCTS: [(&str, usize); {}] = [{structs}];\n\n",
        api.structs.len()
    );
    out += &format!("ids!({});\n\n", join(&api.ids, ", ", |(id, _)| id.clone()));
    for it in &api.enums {
        out += &format!(
            "choices!({}: {});\n",
            it.name,
            join(&it.variants, ", ", |it| it.name.clone())
        );
    }
    for (place, it) in api.structs.iter().enumerate() {
        out += &encode(place, it);
        if it.is_input {
            out += &decode(place, it);
        }
    }
    let defaults = join(api.inputs(), "", |it| {
        format!("{0:?} => writer.put(Some(&{0}::default())),\n", it.name)
    });
    out += &format!(
        "\npub(crate) fn put_default(name: &str, writer: &mut Writer) -> bool {{\n\
         match name {{ {defaults} _ => return false, }}\ntrue }}\n"
    );
    for owner in ["Error", "LoadError"] {
        let codes = api.codes.iter().filter(|code| code.owner == owner);
        let arms = join(codes, "", |it| {
            format!("{owner}::{} {{ .. }} => {},\n", it.variant.name, it.number)
        });
        out += &format!(
            "\nimpl From<{owner}> for Failure {{ fn from(error: {owner}) -> Self {{\n\
             let code = match error {{ {arms} _ => Fault::Internal as u32, }};\n\
             Self::with_code(code, &error) }} }}\n"
        );
    }
    // Place 0 is for the functions that are written by hand.
    out + &join(api.methods.iter().zip(1..), "", |(method, place)| function(method, place))
}

fn encode(place: usize, it: &Struct) -> String {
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
    let fields =
        join(&it.fields, "\n", |field| format!("writer.field(left, {});", value(&field.name)));
    format!(
        "\nimpl Encode for {name} {{ fn encode(value: Option<&Self>, writer: &mut Writer) {{\n\
         let left = &mut writer.begin({place});\n{fields}\nwriter.end(); }} }}\n"
    )
}

fn decode(place: usize, Struct { name, fields, .. }: &Struct) -> String {
    let fields =
        join(fields, "\n", |field| format!("reader.field(left, &mut self.{})?;", field.name));
    format!(
        "\nimpl Decode for {name} {{ fn blank() -> Self {{ Self::default() }}\n\n\
         fn decode(&mut self, reader: &mut Reader) -> Result<(), Failure> {{\n\
         let left = &mut reader.begin({place});\n{fields}\nreader.end();\nOk(()) }} }}\n"
    )
}

/// An argument's C parameters, and the expression that gives its Rust value.
fn argument(Field { name, ty, .. }: &Field) -> (String, String) {
    let pointer = "*const u8";
    let (c_type, value) = match (ty, ty.core()) {
        (Type::Bool, _) => ("u8", format!("{name} != 0")),
        (Type::U32, _) => ("u32", name.clone()),
        (Type::I32, _) => ("i32", name.clone()),
        (Type::U64, _) => ("u64", name.clone()),
        (Type::F64, _) => ("f64", name.clone()),
        (Type::Text, _) => ("*const c_char", format!("text({name:?}, {name})?")),
        (Type::Id(id), _) => ("u64", format!("{id}::from_bits({name})")),
        (Type::Enum(_), _) => ("u32", format!("variant({name})?")),
        (Type::Optional(_), Type::Id(id)) => {
            ("u64", format!("({name} != 0).then_some({id}::from_bits({name}))"))
        }
        (Type::Optional(_), _) => (pointer, format!("wire.optional({name})?")),
        (Type::List(_), _) => {
            let parameters = format!("{name}: {pointer}, {name}_count: usize");
            return (parameters, format!("&wire.list({name:?}, {name}, {name}_count)?"));
        }
        _ => (pointer, format!("wire.input({name:?}, {name})?")),
    };
    (format!("{name}: {c_type}"), value)
}

fn function(method: &Method, place: usize) -> String {
    let (name, args) = (&method.name, || method.args.iter().map(argument));
    let (values, check) =
        (join(args(), ", ", |it| it.1), if method.is_fallible { "?" } else { "" });
    let value = format!("city.{name}({values}){check}");
    let list = &["out", "out_count"][..];
    let (outs, body) = match method.output {
        _ if let Some((query, id)) = &method.each => (
            list,
            format!(
                "wire.give_each((ids, ids_count), |id| city.{query}({id}::from_bits(id)), out, out_count)?;"
            ),
        ),
        None => (&list[..0], format!("{value};")),
        Some(Type::Text) => (&list[..1], format!("wire.give_text({value}, out);")),
        Some(Type::Replay) => (
            list,
            format!("wire.give_list({value}.iter().flat_map(Replay::to_bytes), out, out_count);"),
        ),
        Some(Type::List(_)) => {
            (list, format!("let items = {value};\nwire.give_list(items, out, out_count);"))
        }
        Some(_) => (&list[..1], format!("let value = {value};\nwire.give(&value, out);")),
    };
    let parameters =
        join(args(), "", |it| it.0 + ", ") + &join(outs, "", |it| format!("{it}: *mut u8, "));
    let only = if method.is_in_wasm() {
        ""
    } else {
        "#[cfg(not(all(target_family = \"wasm\", target_os = \"unknown\")))]\n"
    };
    let wire = if body.contains("wire.") { "wire" } else { "_" };
    format!(
        "\n{only}#[unsafe(no_mangle)]\nunsafe extern \"C\" fn burgh_{name}(city: *mut Handle, {parameters}) -> u32 {{\n\
         // SAFETY: the caller keeps the header's rules for pointers.\n\
         unsafe {{ call(city, {place}, &[{}], &|city, {wire}| {{ {body}\nOk(()) }}) }} }}\n",
        outs.join(", ")
    )
}
