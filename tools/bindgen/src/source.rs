//! Collects the core's `pub` items from its source, the macros' tables included.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use syn::parse::ParseStream;
use syn::{Attribute, Ident, ImplItem, Item, Token, Visibility, parse_quote};

use crate::model::Origin;
use crate::settings;

/// Its first argument is the city.
pub(crate) struct Function {
    pub(crate) doc: String,
    pub(crate) signature: syn::Signature,
    pub(crate) origin: Origin,
}

#[derive(Default)]
pub(crate) struct Source {
    pub(crate) structs: BTreeMap<String, syn::ItemStruct>,
    pub(crate) enums: BTreeMap<String, syn::ItemEnum>,
    pub(crate) commands: Vec<Function>,
    pub(crate) methods: Vec<Function>,
    /// Those of `extras.rs` and `lives.rs`. One takes the place of the method that has its name.
    pub(crate) extras: Vec<Function>,
    /// Each kind, its id type, and its name in words.
    pub(crate) ids: Vec<(String, String, String)>,
    pub(crate) limits: Vec<syn::ItemConst>,
    /// Each associated constant, with its type's name.
    pub(crate) constants: Vec<(String, syn::ImplItemConst)>,
}

impl Source {
    pub(crate) fn add_file(&mut self, name: &str, text: &str) -> Result<()> {
        let file = syn::parse_file(text).with_context(|| format!("cannot parse {name}"))?;
        self.add_items(name, file.items)
    }

    fn add_items(&mut self, name: &str, items: Vec<Item>) -> Result<()> {
        for item in items {
            match item {
                Item::Struct(it) if is_public(&it.vis) => {
                    self.structs.insert(it.ident.to_string(), it);
                }
                Item::Enum(it) if is_public(&it.vis) => {
                    self.enums.insert(it.ident.to_string(), it);
                }
                Item::Const(it) if is_public(&it.vis) && name == "limits.rs" => {
                    self.limits.push(it);
                }
                Item::Fn(it) if is_public(&it.vis) && ["extras.rs", "lives.rs"].contains(&name) => {
                    let (doc, signature) = (doc(&it.attrs), it.sig);
                    self.extras.push(Function { doc, signature, origin: Origin::Extra });
                }
                Item::Mod(it) => self.add_items(name, it.content.unwrap_or_default().1)?,
                Item::Impl(it) if it.trait_.is_none() => self.add_impl(it),
                Item::Macro(it) if it.mac.path.is_ident("commands") => {
                    let commands = it.mac.parse_body_with(commands);
                    self.commands.extend(commands.context("in `commands!`")?);
                }
                Item::Macro(it) if it.mac.path.is_ident("ids") => {
                    self.ids = it.mac.parse_body_with(ids).context("in `ids!`")?;
                }
                Item::Macro(it) if it.mac.path.is_ident("settings") => {
                    let structs = it.mac.parse_body_with(settings::structs);
                    let structs = structs.context("in `settings!`")?.into_iter();
                    self.structs.extend(structs.map(|it| (it.ident.to_string(), it)));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_impl(&mut self, block: syn::ItemImpl) {
        let syn::Type::Path(path) = &*block.self_ty else { return };
        let owner = path.path.segments.last().map(|it| it.ident.to_string()).unwrap_or_default();
        for item in block.items {
            match item {
                ImplItem::Fn(it) if is_public(&it.vis) && owner == "City" => {
                    let (doc, signature) = (doc(&it.attrs), it.sig);
                    self.methods.push(Function { doc, signature, origin: Origin::Method });
                }
                ImplItem::Const(it) if is_public(&it.vis) && owner.ends_with("Id") => {
                    self.constants.push((owner.clone(), it));
                }
                _ => {}
            }
        }
    }
}

pub(crate) fn argument_name(argument: &syn::FnArg) -> Option<String> {
    let syn::FnArg::Typed(argument) = argument else { return None };
    let syn::Pat::Ident(name) = &*argument.pat else { return None };
    Some(name.ident.to_string())
}

pub(crate) fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

/// Whether a field is marked `#[cfg_attr(burgh_bindgen, required)]`: its default is only a zero that
/// nobody would mean.
pub(crate) fn is_required(field: &syn::Field) -> bool {
    let lists = field.attrs.iter().filter_map(|it| it.meta.require_list().ok());
    let mut conditions = lists.filter(|list| list.path.is_ident("cfg_attr"));
    conditions.any(|list| list.tokens.to_string().replace(' ', "") == "burgh_bindgen,required")
}

/// A doc comment, without its Rust examples and link targets.
pub(crate) fn doc(attributes: &[Attribute]) -> String {
    let lines =
        attributes.iter().filter(|it| it.path().is_ident("doc")).filter_map(|it| {
            match &it.meta.require_name_value().ok()?.value {
                syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(line), .. }) => Some(line.value()),
                _ => None,
            }
        });
    let lines = lines.map(|line| line.trim().to_owned()).take_while(|it| !it.starts_with("```"));
    let mut text = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
    while let Some(start) = text.find("`](") {
        let end = text[start..].find(')').map_or(text.len(), |end| start + end + 1);
        text.replace_range(start..end, "`");
    }
    text.replace("[`", "`").replace("`]", "`")
}

/// `Kind: KindId = "words",`
fn ids(input: ParseStream) -> syn::Result<Vec<(String, String, String)>> {
    let row = |input: ParseStream| {
        let (kind, _, id): (Ident, Token![:], Ident) =
            (input.parse()?, input.parse()?, input.parse()?);
        let (_, words): (Token![=], syn::LitStr) = (input.parse()?, input.parse()?);
        Ok((kind.to_string(), id.to_string(), words.value()))
    };
    Ok(input.parse_terminated(row, Token![,])?.into_iter().collect())
}

fn commands(input: ParseStream) -> syn::Result<Vec<Function>> {
    Ok(input.parse_terminated(command, Token![;])?.into_iter().flatten().collect())
}

/// `number: Variant = pub fn method[any_id](by value; by reference => as owned) -> Output => handler`.
/// One that is not `pub` is not bound.
fn command(input: ParseStream) -> syn::Result<Option<Function>> {
    let attributes = input.call(Attribute::parse_outer)?;
    let (_, _, variant, _): (syn::LitInt, Token![:], Ident, Token![=]) =
        (input.parse()?, input.parse()?, input.parse()?, input.parse()?);
    let (visibility, _, name): (Visibility, Token![fn], Ident) =
        (input.parse()?, input.parse()?, input.parse()?);
    let mut args: Vec<syn::FnArg> = Vec::new();
    if input.peek(syn::token::Bracket) {
        let inside;
        syn::bracketed!(inside in input);
        let thing: Ident = inside.parse()?;
        args.push(parse_quote!(#thing: Id));
    }
    let inside;
    syn::parenthesized!(inside in input);
    while !inside.is_empty() {
        inside.parse::<Option<Token![;]>>()?;
        args.push(inside.parse()?);
        inside.parse::<Option<Token![,]>>()?;
        if inside.parse::<Option<Token![=>]>>()?.is_some() {
            inside.parse::<syn::Type>()?;
        }
    }
    let (_, output, _, _): (Token![->], syn::Type, Token![=>], syn::Expr) =
        (input.parse()?, input.parse()?, input.parse()?, input.parse()?);
    let signature = parse_quote!(fn #name(&mut self, #(#args),*) -> Result<#output, Error>);
    let (doc, origin) = (doc(&attributes), Origin::Command(variant.to_string()));
    Ok(is_public(&visibility).then_some(Function { doc, signature, origin }))
}
