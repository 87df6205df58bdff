use super::*;

/// The outputs for the core as it is, with `extra` as one more of its files.
fn generate(extra: &str) -> Result<Vec<(&'static str, String)>> {
    let sh = in_crates()?;
    let mut source = read_source(&sh)?;
    source.add_file("extra.rs", extra)?;
    outputs(&sh, &grown_api(&sh, &source)?)
}

#[test]
fn the_committed_bindings_are_current() {
    for (path, text) in generate("").unwrap() {
        assert!(in_crates().unwrap().read_file(path).unwrap() == text, "{path} lags behind");
    }
}

#[test]
fn one_line_of_the_table_gives_a_command_in_every_language() {
    let table =
        "commands! { Pave = fn pave_over[thing](depth: Option<f64>) -> () => roads::pave; }";
    let (sh, mut added) = (in_crates().unwrap(), Source::default());
    let mut source = read_source(&sh).unwrap();
    added.add_file("extra.rs", table).unwrap();
    source.commands.extend(added.commands);
    let outputs = outputs(&sh, &grown_api(&sh, &source).unwrap());
    let all: String = outputs.unwrap().into_iter().map(|(_, text)| text).collect();
    for expected in [
        "Command::Pave { thing: Id::from_bits(thing), depth: wire.optional(depth)? }",
        "BurghResult burgh_pave_over(BurghCity *city, BurghId thing, const double *depth);",
        "public void PaveOver(Id @thing, double? @depth = null)",
        "paveOver(thing: t.Id, depth?: number | null): void",
    ] {
        assert!(all.contains(expected), "{expected}");
    }
}

#[test]
fn a_public_method_that_cannot_be_bound_is_an_error() {
    let error = generate("impl City { pub fn rain(&self) -> Weather {} }").unwrap_err();
    assert!(error.to_string().starts_with("cannot bind `City::rain`"), "{error}");
    assert!(generate("impl City { pub(crate) fn rain(&self) -> Weather {} }").is_ok());
}

#[test]
fn a_struct_may_grow_only_at_its_end() {
    let with = |fields: &str| generate(&format!("pub struct Position {{ {fields} }}"));
    assert!(with("pub x: f64, pub y: f64, pub z: f64").is_ok());
    assert!(with("pub x: f64, pub z: f64, pub y: f64").is_err());
    assert!(with("pub x: f64, pub y: u32").is_err());
}

#[test]
fn a_field_that_the_first_event_gains_goes_to_the_end_of_the_struct() {
    let sh = in_crates().unwrap();
    let mut source = read_source(&sh).unwrap();
    let first = &mut source.enums.get_mut("Event").unwrap().variants[0];
    let syn::Fields::Named(fields) = &mut first.fields else { panic!("events have named fields") };
    fields.named.push(syn::parse_quote!(urgency: u32));
    let api = grown_api(&sh, &source).unwrap();
    assert!(c::header(&api).contains("uint32_t urgency;\n} BurghEvent;"));
}

#[test]
fn constants_argument_names_and_hand_written_functions_may_not_change() {
    let abi = in_crates().unwrap().read_file(ABI).unwrap();
    for (from, to) in [
        ("TICKS_PER_DAY = Whole(262144)", "TICKS_PER_DAY = Whole(1)"),
        ("fn add_node = x:F64 y:F64", "fn add_node = y:F64 x:F64"),
        ("required Money = household amount", "required Money = household amount tax"),
        ("void burgh_free(BurghCity *city)", "void burgh_free(BurghCity **city)"),
    ] {
        assert!(abi::require_growth(&abi, &abi.replace(from, to)).is_err(), "{from}");
    }
}

#[test]
fn an_attribute_makes_a_field_required_whatever_its_doc_says() {
    let extra = "
        pub struct Rain {
            /// Default 3.
            #[cfg_attr(burgh_bindgen, required)]
            pub depth: f64,
            /// Required.
            pub days: u32,
        }
        impl Rain { pub fn new(depth: f64, days: u32) -> Self {} }
        impl City { pub fn soak(&mut self, rain: Rain) {} }";
    let all: String = generate(extra).unwrap().into_iter().map(|(_, text)| text).collect();
    assert!(all.contains("required Rain = depth ;") && all.contains("readonly days?: number"));
}

#[test]
fn a_setting_brings_its_default_and_its_range() {
    let table = r#"settings! {
        #[setting(group = rain, rules = RainRules, doc = "Wet days.")]
        pub struct RainSettings {
            /// How deep.
            #[setting(default = 0.5, min = -1, max = 1_000, tag = 9)]
            pub depth: f64,
        }
    }"#;
    let mut source = Source::default();
    source.add_file("extra.rs", table).unwrap();
    let doc = |name: &str| source::doc(&source.structs[name].fields.iter().next().unwrap().attrs);
    assert_eq!(doc("RainSettings"), "How deep.\nDefault 0.5. From -1 to 1000.");
    assert_eq!(doc("Settings"), "Wet days.");
}
