//! Parsed TOML, in which each value knows its place in the text.

use toml::Spanned;
use toml::de::DeValue;

pub(crate) type Tree<'a> = Spanned<DeValue<'a>>;

pub(crate) fn child<'a, 'text>(value: &'a Tree<'text>, step: &str) -> Option<&'a Tree<'text>> {
    match value.get_ref() {
        DeValue::Array(items) => items.get(step.parse::<usize>().ok()?),
        other => other.get(step),
    }
}

pub(crate) fn number(value: &DeValue<'_>) -> Option<f64> {
    match value {
        DeValue::Integer(whole) => {
            i128::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64)
        }
        DeValue::Float(real) => real.as_str().parse().ok(),
        _ => None,
    }
}
