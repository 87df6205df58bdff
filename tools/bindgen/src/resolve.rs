//! Turns the core's items into the [`Api`]: its methods, and every type that they reach.

use anyhow::{Context, Result, bail, ensure};
use burgh::{ColumnId, DistrictId, Id, ServiceId, StatId, TradeId};
use heck::{ToSnakeCase, ToUpperCamelCase};
use syn::{Expr, GenericArgument, Lit, PathArguments};

use crate::changes;
use crate::model::*;
use crate::source::{Function, Source, argument_name, doc, is_public, is_required};

/// Bound in each language by hand, since they make a city or fill the caller's buffer.
pub(crate) const HAND_BOUND: &[&str] = &["new", "load", "save", "save_with", "attachment"];

/// Not bound, and why.
const RUST_ONLY: &[(&str, &str)] = &[
    ("drain_events", "the bindings' `take_events` already reuses its memory"),
    ("all", "it is generic; `ids` gives the same"),
    ("find", "it is generic; `find_named` gives the same"),
    ("dice", "it gives a Rust type; `roll_dice` gives the same rolls"),
    ("save_in_pieces", "it takes a callback"),
    ("advance_with", "it takes a callback"),
    ("run_system", "it takes a callback; `read_column` and `write_column` do the same"),
];

pub(crate) fn resolve(source: &Source) -> Result<Api> {
    let mut resolver = Resolver { source, api: Api::default() };
    ensure!(!source.commands.is_empty(), "the `commands!` table was not found");
    resolver
        .api
        .ids
        .push(("Id".into(), "The id of anything in a city. Zero names nothing.".into()));
    for (_, id, words) in &source.ids {
        resolver.api.ids.push((id.clone(), format!("The id of one {words}.")));
    }
    let excused = || HAND_BOUND.iter().chain(RUST_ONLY.iter().map(|(name, _)| name));
    for name in excused() {
        let exists = source.methods.iter().any(|it| it.signature.ident == name);
        ensure!(exists, "`City::{name}` is listed in the generator, but is gone");
    }
    let is_replaced = |name| source.extras.iter().any(|it| &it.signature.ident == name);
    let methods = source.methods.iter().filter(|it| !is_replaced(&it.signature.ident));
    for function in source.commands.iter().chain(methods).chain(&source.extras) {
        let signature = &function.signature;
        if !excused().any(|name| signature.ident == name) {
            resolver.method(function).with_context(|| {
                let name = &signature.ident;
                format!("cannot bind `City::{name}`: teach the generator, or list it as Rust-only")
            })?;
        }
    }
    resolver.bulk_reads();
    changes::find(&mut resolver.api)?;
    resolver.constants()?;
    resolver.codes()?;
    Ok(resolver.api)
}

struct Resolver<'a> {
    source: &'a Source,
    api: Api,
}

impl Resolver<'_> {
    fn method(&mut self, Function { doc, signature, origin }: &Function) -> Result<()> {
        let city = match signature.inputs.first() {
            Some(syn::FnArg::Receiver(it)) => &it.ty,
            Some(syn::FnArg::Typed(it)) if *origin == Origin::Extra => &it.ty,
            _ => bail!("it takes no `self`"),
        };
        let is_query = matches!(&**city, syn::Type::Reference(it) if it.mutability.is_none());
        let mut args = Vec::new();
        for arg in signature.inputs.iter().skip(1) {
            let syn::FnArg::Typed(typed) = arg else { continue };
            let name = argument_name(arg).context("an argument has no name")?;
            let ty = self.ty(&typed.ty)?;
            self.mark_input(&ty);
            // In C, `out` is the result.
            let name = if ty == Type::Floats { "buffer".into() } else { name };
            args.push(Field { name, doc: String::new(), ty });
        }
        let (output, is_fallible) = match &signature.output {
            syn::ReturnType::Default => (None, false),
            syn::ReturnType::Type(_, ty) => match name_and_argument(ty) {
                Some((name, Some(inner))) if name == "Result" => (Some(inner), true),
                _ => (Some(&**ty), false),
            },
        };
        let output = output.filter(|ty| !matches!(ty, syn::Type::Tuple(it) if it.elems.is_empty()));
        let output = output.map(|ty| self.ty(ty)).transpose()?;
        let optional = output.as_ref().and_then(Type::flagged);
        ensure!(
            optional.is_none_or(|it| *it == Type::U64),
            "C has no type for the option it gives"
        );
        self.api.methods.push(Method {
            name: signature.ident.to_string(),
            doc: doc.into(),
            args,
            output,
            is_fallible,
            is_query,
            origin: origin.clone(),
            is_pending: false,
            changes: Vec::new(),
        });
        Ok(())
    }

    fn ty(&mut self, ty: &syn::Type) -> Result<Type> {
        match ty {
            syn::Type::Reference(it) => return self.ty(&it.elem),
            syn::Type::Slice(it) => {
                return Ok(match name_and_argument(&it.elem).unwrap_or_default().0.as_str() {
                    "Command" => Type::Commands,
                    "f32" => Type::Floats,
                    _ => Type::List(self.ty(&it.elem)?.into()),
                });
            }
            _ => {}
        }
        let (name, argument) = name_and_argument(ty).context("a type has no name")?;
        let argument = argument.map(|ty| self.ty(ty)).transpose()?;
        Ok(match (name.as_str(), argument) {
            ("bool", _) => Type::Bool,
            ("u32", _) => Type::U32,
            ("i32", _) => Type::I32,
            ("u64", _) => Type::U64,
            ("f64", _) => Type::F64,
            ("str" | "String", _) => Type::Text,
            ("Replay", _) | ("Option", Some(Type::Replay)) => Type::Replay,
            ("Order", _) => Type::Commands,
            ("City" | "Snapshot", _) => Type::Handle(name),
            ("Into", Some(inner)) => inner,
            ("Option", Some(inner)) => Type::Optional(inner.into()),
            ("Vec" | "Iterator" | "ExactSizeIterator", Some(inner)) => Type::List(inner.into()),
            _ => self.named(&name)?,
        })
    }

    fn named(&mut self, name: &str) -> Result<Type> {
        let (source, owned) = (self.source, name.to_owned());
        if self.api.ids.iter().any(|(id, _)| id == name) {
            return Ok(Type::Id(owned));
        } else if self.api.enums.iter().any(|it| it.name == name) {
            return Ok(Type::Enum(owned));
        } else if self.api.structs.iter().any(|it| it.name == name) {
            return Ok(Type::Struct(owned));
        }
        let (doc, fields, variants) = if name == "Kind" {
            let variant = |(kind, _, words): &(String, String, String)| Variant {
                name: kind.clone(),
                doc: format!("One {words}."),
                fields: Vec::new(),
            };
            let variants = source.ids.iter().map(variant).collect();
            ("The kinds of thing that have ids.".into(), Vec::new(), variants)
        } else if let Some(item) = source.structs.get(name) {
            ensure!(item.fields.iter().all(|it| is_public(&it.vis)), "`{name}` has private fields");
            (doc(&item.attrs), self.fields(&item.fields)?, Vec::new())
        } else {
            let item = source.enums.get(name).with_context(|| format!("unknown type `{name}`"))?;
            if item.variants.iter().any(|it| matches!(it.fields, syn::Fields::Unnamed(_))) {
                return self.one_of(item);
            }
            let mut variants = bare_variants(item);
            for (variant, written) in variants.iter_mut().zip(&item.variants) {
                variant.fields = self.fields(&written.fields)?;
            }
            (doc(&item.attrs), self.flatten(name, &variants)?, variants)
        };
        if fields.is_empty() {
            self.api.enums.push(Enum { name: name.into(), doc, variants });
            return Ok(Type::Enum(owned));
        }
        let written = source.structs.get(name).into_iter().flat_map(|it| &it.fields);
        let required = written.zip(&fields).filter(|(written, _)| is_required(written));
        let (required, name) = (required.map(|(_, it)| it.name.clone()).collect(), name.into());
        self.api.structs.push(Struct {
            name,
            doc,
            fields,
            is_input: false,
            is_patch: false,
            required,
            variants,
            cases: Vec::new(),
        });
        Ok(Type::Struct(owned))
    }

    /// An enum of `Variant(TypedId, Struct)`.
    fn one_of(&mut self, item: &syn::ItemEnum) -> Result<Type> {
        let (name, mut cases) = (item.ident.to_string(), Vec::new());
        for written in &item.variants {
            let types = written.fields.iter().map(|it| self.ty(&it.ty));
            let variant = written.ident.to_string();
            let [Type::Id(id), ty @ Type::Struct(_)] = &types.collect::<Result<Vec<_>>>()?[..]
            else {
                bail!("`{name}::{variant}` must hold an id and a struct");
            };
            let value =
                Field { name: variant.to_snake_case(), doc: doc(&written.attrs), ty: ty.clone() };
            cases.push(Case { variant, id: id.clone(), value });
        }
        let id = Field {
            name: "id".into(),
            doc: "What it is for. Of the other fields, give only the one for its kind.".into(),
            ty: Type::Id("Id".into()),
        };
        let options = cases.iter().map(|Case { value, .. }| Field {
            ty: Type::Optional(value.ty.clone().into()),
            ..value.clone()
        });
        self.api.structs.push(Struct {
            name: name.clone(),
            doc: doc(&item.attrs),
            required: vec![id.name.clone()],
            fields: [id].into_iter().chain(options).collect(),
            is_input: false,
            is_patch: false,
            variants: Vec::new(),
            cases,
        });
        Ok(Type::Struct(name))
    }

    fn fields(&mut self, fields: &syn::Fields) -> Result<Vec<Field>> {
        let field = |field: &syn::Field| {
            let name = field.ident.as_ref().context("a field has no name")?.to_string();
            Ok(Field { name, doc: doc(&field.attrs), ty: self.ty(&field.ty)? })
        };
        fields.iter().map(field).collect()
    }

    /// The fields of all variants, each once, after their kind.
    fn flatten(&mut self, name: &str, variants: &[Variant]) -> Result<Vec<Field>> {
        let mut all: Vec<Field> = Vec::new();
        for field in variants.iter().flat_map(|variant| &variant.fields) {
            if let Some(known) = all.iter().find(|known| known.name == field.name) {
                ensure!(known.ty == field.ty, "`{name}` has two types of `{}`", field.name);
                continue;
            }
            let uses = variants.iter().filter_map(|variant| {
                let field = variant.fields.iter().find(|it| it.name == field.name)?;
                Some(format!("{}: {}", variant.name, field.doc))
            });
            let uses: Vec<_> = uses.collect();
            let doc =
                if uses.len() == variants.len() { field.doc.clone() } else { uses.join("\n") };
            all.push(Field { doc, ..field.clone() });
        }
        if !all.is_empty() {
            let doc = "Which it is. The fields that this kind does not have are zero.".into();
            all.insert(
                0,
                Field { name: "kind".into(), doc, ty: self.named(&format!("{name}Kind"))? },
            );
        }
        Ok(all)
    }

    fn mark_input(&mut self, ty: &Type) {
        let Type::Struct(name) = ty.core() else { return };
        self.api.structs.iter_mut().filter(|it| it.name == *name).for_each(|it| it.is_input = true);
        for field in self.api.fields_of(name).to_owned() {
            self.mark_input(&field.ty);
        }
    }

    /// `read_roads` for `road`, and so on: one call across the boundary in place of thousands.
    fn bulk_reads(&mut self) {
        let bulk = self.api.methods.iter().filter_map(|method| {
            let (name, [id]) = (&method.name, &method.args[..]) else { return None };
            let view = Type::Struct(name.to_upper_camel_case());
            (method.output.as_ref() == Some(&view) && id.name == *name).then(|| Method {
                name: format!("read_{name}s"),
                doc: format!("The {name} of each id, in one call."),
                args: vec![Field {
                    name: "ids".into(),
                    ty: Type::List(id.ty.clone().into()),
                    ..id.clone()
                }],
                output: Some(Type::List(view.into())),
                origin: Origin::Each {
                    query: name.clone(),
                    id: format!("{}Id", name.to_upper_camel_case()),
                },
                ..method.clone()
            })
        });
        self.api.methods.extend(bulk.collect::<Vec<_>>());
    }

    fn constants(&mut self) -> Result<()> {
        let mut add = |name, doc, value| self.api.constants.push(Constant { name, doc, value });
        add(
            "TICKS_PER_DAY".into(),
            "The ticks in a day.".into(),
            Value::Whole(burgh::TICKS_PER_DAY),
        );
        for (owner, item) in &self.source.constants {
            let name = item.ident.to_string();
            let bits = match (owner.as_str(), name.as_str()) {
                ("StatId", "PARK_ENTERTAINMENT") => StatId::PARK_ENTERTAINMENT.to_bits(),
                ("StatId", "WEAR_RATE") => StatId::WEAR_RATE.to_bits(),
                ("StatId", "PARK_DECAY") => StatId::PARK_DECAY.to_bits(),
                ("StatId", "REPAIR_RATE") => StatId::REPAIR_RATE.to_bits(),
                ("DistrictId", "DEFAULT") => DistrictId::DEFAULT.to_bits(),
                ("ServiceId", "PARKS") => ServiceId::PARKS.to_bits(),
                ("TradeId", "ROADS") => TradeId::ROADS.to_bits(),
                ("TradeId", "PARKS") => TradeId::PARKS.to_bits(),
                ("Id", "CITY") => Id::CITY.to_bits(),
                ("ColumnId", "MONEY") => ColumnId::MONEY.to_bits(),
                ("ColumnId", "GOODS") => ColumnId::GOODS.to_bits(),
                ("ColumnId", "PEOPLE") => ColumnId::PEOPLE.to_bits(),
                ("ColumnId", "HOME") => ColumnId::HOME.to_bits(),
                ("ColumnId", "AGE") => ColumnId::AGE.to_bits(),
                ("ColumnId", "SEX") => ColumnId::SEX.to_bits(),
                ("ColumnId", "HOUSEHOLD") => ColumnId::HOUSEHOLD.to_bits(),
                ("ColumnId", "RESIDENTS") => ColumnId::RESIDENTS.to_bits(),
                ("ColumnId", "WEAR") => ColumnId::WEAR.to_bits(),
                ("ColumnId", "EFFICIENCY") => ColumnId::EFFICIENCY.to_bits(),
                _ => bail!("give the generator the value of `{owner}::{name}`"),
            };
            let name = format!("{}_{name}", owner.trim_end_matches("Id").to_uppercase());
            add(
                name.trim_start_matches('_').into(),
                doc(&item.attrs),
                Value::Id(owner.clone(), bits),
            );
        }
        for limit in &self.source.limits {
            let name = format!("LIMIT_{}", limit.ident);
            let value = evaluate(&limit.expr).with_context(|| format!("cannot work out {name}"))?;
            add(name, doc(&limit.attrs), value);
        }
        Ok(())
    }

    fn codes(&mut self) -> Result<()> {
        for (owner, first) in [("Fault", 1), ("Error", 100), ("LoadError", 200)] {
            let item = self.source.enums.get(owner).with_context(|| format!("no `{owner}`"))?;
            for (variant, number) in bare_variants(item).into_iter().zip(first..) {
                let namesake = self.api.codes.iter().find(|it| it.variant.name == variant.name);
                let number = namesake.map_or(number, |it| it.number);
                self.api.codes.push(Code { owner, variant, number });
            }
        }
        Ok(())
    }
}

fn bare_variants(item: &syn::ItemEnum) -> Vec<Variant> {
    let variant = |it: &syn::Variant| Variant {
        name: it.ident.to_string(),
        doc: doc(&it.attrs),
        fields: Vec::new(),
    };
    item.variants.iter().map(variant).collect()
}

/// `("Vec", T)` for `Vec<T>`, and `("Iterator", T)` for `impl Iterator<Item = T>`.
fn name_and_argument(ty: &syn::Type) -> Option<(String, Option<&syn::Type>)> {
    let path = match ty {
        syn::Type::Path(it) => &it.path,
        syn::Type::ImplTrait(it) => match it.bounds.first()? {
            syn::TypeParamBound::Trait(bound) => &bound.path,
            _ => return None,
        },
        _ => return None,
    };
    let last = path.segments.last()?;
    let argument = match &last.arguments {
        PathArguments::AngleBracketed(it) => match it.args.first()? {
            GenericArgument::Type(ty) => Some(ty),
            GenericArgument::AssocType(it) => Some(&it.ty),
            _ => None,
        },
        _ => None,
    };
    Some((last.ident.to_string(), argument))
}

fn evaluate(expression: &Expr) -> Option<Value> {
    match expression {
        Expr::Lit(it) => match &it.lit {
            Lit::Int(number) => number.base10_parse().ok().map(Value::Whole),
            Lit::Float(number) => number.base10_parse().ok().map(Value::Real),
            _ => None,
        },
        Expr::Binary(it) => match (evaluate(&it.left)?, it.op, evaluate(&it.right)?) {
            (Value::Whole(a), syn::BinOp::Shl(_), Value::Whole(b)) => Some(Value::Whole(a << b)),
            _ => None,
        },
        _ => None,
    }
}
