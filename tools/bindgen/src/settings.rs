//! Reads the core's `settings!` table as the structs that it declares.

use std::collections::BTreeMap;

use syn::parse::ParseStream;
use syn::{Attribute, Expr, Ident, ItemStruct, Lit, parse_quote};

/// Each group, with its defaults and ranges in its docs, and then `Settings`, which holds them all.
pub(crate) fn structs(input: ParseStream) -> syn::Result<Vec<ItemStruct>> {
    let (mut structs, mut groups) = (Vec::new(), Vec::<syn::Field>::new());
    while !input.is_empty() {
        let mut group: ItemStruct = input.parse()?;
        for field in &mut group.fields {
            let keys = keys(&field.attrs)?;
            let default = keys.get("default").map(|it| format!("Default {it}."));
            let range = keys.get("min").zip(keys.get("max"));
            let range = range.map(|(min, max)| format!("From {min} to {max}."));
            let doc = default.into_iter().chain(range).collect::<Vec<_>>().join(" ");
            field.attrs.push(parse_quote!(#[doc = #doc]));
        }
        let (keys, name) = (keys(&group.attrs)?, &group.ident);
        let (Some(field), Some(doc)) = (keys.get("group"), keys.get("doc")) else {
            return Err(syn::Error::new(
                name.span(),
                format!("`{name}` needs a `group` and a `doc`"),
            ));
        };
        let field = Ident::new(field, name.span());
        groups.push(parse_quote!(#[doc = #doc] pub #field: #name));
        structs.push(group);
    }
    structs.push(parse_quote! {
        /// Every number that the rules use, by system.
        pub struct Settings { #(#groups),* }
    });
    Ok(structs)
}

/// The `key = value` pairs of `#[setting(…)]`.
fn keys(attributes: &[Attribute]) -> syn::Result<BTreeMap<String, String>> {
    let mut keys = BTreeMap::new();
    for attribute in attributes.iter().filter(|it| it.path().is_ident("setting")) {
        attribute.parse_nested_meta(|pair| {
            let (key, value) = (pair.path.require_ident()?, pair.value()?.parse()?);
            let value = words(&value).ok_or_else(|| pair.error("expected a plain value"))?;
            keys.insert(key.to_string(), value);
            Ok(())
        })?;
    }
    Ok(keys)
}

fn words(value: &Expr) -> Option<String> {
    Some(match value {
        Expr::Lit(it) => match &it.lit {
            Lit::Str(text) => text.value(),
            Lit::Bool(switch) => switch.value.to_string(),
            Lit::Int(number) => number.base10_digits().into(),
            Lit::Float(number) => number.base10_digits().into(),
            _ => return None,
        },
        Expr::Path(it) => it.path.get_ident()?.to_string().replace("None", "none"),
        Expr::Unary(it) if matches!(it.op, syn::UnOp::Neg(_)) => format!("-{}", words(&it.expr)?),
        _ => return None,
    })
}
