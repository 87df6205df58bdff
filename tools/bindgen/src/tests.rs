use super::*;

/// The API of the core as it is, with `extra` as one more of its files.
fn api_with(extra: &str) -> Result<model::Api> {
    let mut source = read_source(&in_checkout()?)?;
    source.add_file("extra.rs", extra)?;
    resolve::resolve(&source)
}

fn generate(extra: &str) -> Result<Vec<(&'static str, String)>> {
    outputs(&in_checkout()?, &api_with(extra)?)
}

fn all_for(extra: &str) -> Result<String> {
    Ok(generate(extra)?.into_iter().map(|(_, text)| text).collect())
}

#[test]
fn the_committed_bindings_are_current() {
    for (path, text) in generate("").unwrap() {
        assert!(in_checkout().unwrap().read_file(path).unwrap() == text, "{path} lags behind");
    }
}

#[test]
fn one_line_of_the_table_gives_a_command_in_every_language() {
    let table = "commands! { 900: Pave = pub fn pave_over[thing](depth: Option<f64>) -> () => |city| pave(city); }";
    let all = all_for(table).unwrap();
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
fn errors_of_one_name_share_a_code() {
    let all = all_for("pub enum LoadError { StaleId, Torn }").unwrap();
    assert!(
        all.contains("LoadError::StaleId { .. } => Some(100)") && all.contains("ERROR_TORN = 201")
    );
    assert_eq!(all.matches("BURGH_ERROR_STALE_ID =").count(), 1);
}

#[test]
fn a_command_with_no_public_method_is_not_bound() {
    let table = "commands! { 900: Pave = pub(crate) fn pave_over() -> () => |city| pave(city); }";
    assert_eq!(all_for(table).unwrap(), all_for("").unwrap());
}

#[test]
fn a_list_that_replaces_structs_must_be_of_an_enum_with_a_query_for_each() {
    let error = |row: &str| {
        let rest = "pub struct Rain { pub depth: f64 }
            commands! { 900: Pour = pub fn pour(; rows: &[Row] => Vec<Row>) -> () => |city| pour(city); }";
        format!("{:#}", api_with(&format!("{row} {rest}")).unwrap_err())
    };
    assert!(
        error("pub enum Row { Wet(NodeId, Rain) }").contains("replaces its `wet`: add a query")
    );
    assert!(
        error("pub enum Row { Wet(Rain) }").contains("`Row::Wet` must hold an id and a struct")
    );
    assert!(error("pub struct Row { pub rain: Rain }").contains("each `Row` replaces a struct"));
}

#[test]
fn a_public_method_that_cannot_be_bound_is_an_error() {
    let error = generate("impl City { pub fn rain(&self) -> Weather {} }").unwrap_err();
    assert!(error.to_string().starts_with("cannot bind `City::rain`"), "{error}");
    assert!(generate("impl City { pub(crate) fn rain(&self) -> Weather {} }").is_ok());
}

#[test]
fn the_abi_version_follows_every_change_but_one_to_a_doc() {
    let version = |extra: &str| c::abi_version(&api_with(extra).unwrap());
    let position = |fields: &str| version(&format!("pub struct Position {{ {fields} }}"));
    let today = version("");
    assert_eq!(position("/** East. */ pub x: f64, pub y: f64"), today);
    let versions = [
        today,
        position("pub x: f64, pub y: f64, pub z: f64"),
        position("pub y: f64, pub x: f64"),
        position("pub x: f64, pub y: u32"),
        position("pub x: f64, pub y: Option<f64>"),
        version("pub enum Sex { Male, Female, Other }"),
        version("impl City { pub fn rain(&self, days: u32) {} }"),
        version("impl City { pub fn rain(&self, days: u64) {} }"),
    ];
    assert_eq!(std::collections::BTreeSet::from(versions).len(), versions.len());
}

#[test]
fn a_command_that_replaces_a_struct_starts_from_a_query_for_it() {
    let command = "pub struct Rain { pub depth: f64 }
        commands! { 900: SetRain = pub fn set_rain(node: NodeId, rain: Rain) -> () => |city| set(city); }";
    let error = all_for(command).unwrap_err().to_string();
    assert_eq!(error, "`City::set_rain` replaces its `rain`: add a query for that");

    let query = "impl City { pub fn rain_at(&self, node: NodeId) -> Rain {} }";
    let all = all_for(&format!("{command} {query}")).unwrap();
    for expected in [
        "wire.pending(city).rain_at(",
        "@rain = Burgh.Rain.Patched(GetPendingRainAt(@node), @rain);",
        "setRain(node: t.NodeId, rain: t.RainPatch)",
        "patched(Rain, this.#pendingRainAt(node), rain ?? null",
    ] {
        assert!(all.contains(expected), "{expected}");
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
    let all = all_for(extra).unwrap();
    assert!(all.contains("readonly depth: number") && all.contains("readonly days?: number"));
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
