use super::*;

/// The outputs for the core as it is, with `extra` as one more of its files.
fn generate(extra: &str) -> Result<Vec<(&'static str, String)>> {
    let sh = in_crates()?;
    let mut source = read_source(&sh)?;
    source.add_file("extra.rs", extra)?;
    outputs(&sh, &resolve::resolve(&source)?)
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
    let all: String = generate(table).unwrap().into_iter().map(|(_, text)| text).collect();
    for expected in [
        "city.pave_over(Id::from_bits(thing), wire.optional(depth)?)?;",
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
    let old = in_crates().unwrap().read_file(ABI).unwrap();
    let with = |fields: &str| {
        let outputs = generate(&format!("pub struct Position {{ {fields} }}")).unwrap();
        abi::require_growth(&old, &outputs[0].1)
    };
    assert!(with("pub x: f64, pub y: f64, pub z: f64").is_ok());
    assert!(with("pub x: f64, pub z: f64, pub y: f64").is_err());
    assert!(with("pub x: f64, pub y: u32").is_err());
}
