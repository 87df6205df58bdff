//! The part of the Rust API that crosses to other languages.

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Type {
    Bool,
    U32,
    I32,
    U64,
    F64,
    Text,
    /// A recording, which crosses as its bytes.
    Replay,
    /// A list of commands, which crosses in its wire form.
    Commands,
    /// The caller's own array of `f32`, to be filled.
    Floats,
    /// A `City` or a `Snapshot`, which stays in the library.
    Handle(String),
    Id(String),
    Enum(String),
    Struct(String),
    Optional(Box<Type>),
    List(Box<Type>),
}

impl Type {
    /// What it holds, once options and lists are taken off.
    pub(crate) fn core(&self) -> &Self {
        match self {
            Self::Optional(inner) | Self::List(inner) => inner.core(),
            _ => self,
        }
    }

    pub(crate) fn is_kind(&self) -> bool {
        matches!(self, Self::Enum(name) if name == "Kind")
    }

    /// The value of an option that needs a flag or a pointer. One of an id is just the null id.
    pub(crate) fn flagged(&self) -> Option<&Self> {
        match self {
            Self::Optional(inner) if !matches!(**inner, Self::Id(_)) => Some(inner),
            _ => None,
        }
    }
}

/// A struct's field, or a method's argument.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) ty: Type,
}

#[derive(Clone, Debug)]
pub(crate) struct Variant {
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) fields: Vec<Field>,
}

#[derive(Debug)]
pub(crate) struct Enum {
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) variants: Vec<Variant>,
}

#[derive(Debug)]
pub(crate) struct Struct {
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) fields: Vec<Field>,
    /// Whether a host ever passes one in; then it has defaults.
    pub(crate) is_input: bool,
    /// Whether a change may give only some of its fields.
    pub(crate) is_patch: bool,
    /// The fields whose default is only a zero that nobody would mean.
    pub(crate) required: Vec<String>,
    /// For an enum with data, which crosses as `kind` and the fields of all these.
    pub(crate) variants: Vec<Variant>,
    /// For an enum of `Variant(TypedId, Struct)`, which crosses as `id` and an option for each struct.
    pub(crate) cases: Vec<Case>,
}

/// A variant that holds an id and a struct.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) variant: String,
    pub(crate) id: String,
    /// The struct, under the name of its option.
    pub(crate) value: Field,
}

impl Case {
    /// The name of the struct.
    pub(crate) fn of(&self) -> &str {
        if let Type::Struct(name) = &self.value.ty { name } else { "" }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Method {
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) args: Vec<Field>,
    pub(crate) output: Option<Type>,
    pub(crate) is_fallible: bool,
    pub(crate) is_query: bool,
    pub(crate) origin: Origin,
    /// Whether it asks the city as the commands that have been written down would leave it.
    pub(crate) is_pending: bool,
    /// Its arguments that change what is there.
    pub(crate) changes: Vec<Change>,
}

/// A struct that a command puts in the place of another, and the query that gives the other.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub(crate) argument: String,
    /// Where the argument is a list of an enum: the variant that holds the struct.
    pub(crate) case: Option<Case>,
    pub(crate) query: String,
    /// What the query takes: other arguments, or the id of the case.
    pub(crate) keys: Vec<String>,
    /// Where the query gives a larger view: the field of that which holds the struct.
    pub(crate) in_view: Option<String>,
}

/// What a function of the C library calls.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Origin {
    /// The method of `City`.
    Method,
    /// This variant of `Command`.
    Command(String),
    /// The function in `burgh-ffi`'s `extras.rs`.
    Extra,
    /// A query for each of many ids of a type, which Rust has no need of.
    Each { query: String, id: String },
}

impl Method {
    pub(crate) fn changes_of(&self, argument: &str) -> Vec<&Change> {
        self.changes.iter().filter(|it| it.argument == argument).collect()
    }

    /// Whether it is the list of one kind. Each kind then has a result of its own, so that loops over
    /// two kinds can nest.
    pub(crate) fn lists_a_kind(&self) -> bool {
        matches!((&self.args[..], &self.output), ([only], Some(Type::List(_))) if only.ty.is_kind())
    }

    /// Its doc in a language where fields can be left out.
    pub(crate) fn doc_with_changes(&self) -> String {
        let more = "\nA field that is left out stays as it is.";
        self.doc.clone() + if self.changes.is_empty() { "" } else { more }
    }

    pub(crate) fn is_bulk_read(&self) -> bool {
        matches!(self.origin, Origin::Each { .. })
    }
}

#[derive(Debug)]
pub(crate) enum Value {
    Whole(u64),
    Real(f64),
    Id(String, u64),
}

#[derive(Debug)]
pub(crate) struct Constant {
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) value: Value,
}

/// A status code. Variants of one name share one, since other languages have one list for all.
#[derive(Debug)]
pub(crate) struct Code {
    /// The Rust enum that it is a variant of.
    pub(crate) owner: &'static str,
    pub(crate) variant: Variant,
    pub(crate) number: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Api {
    /// Each id type, with its doc.
    pub(crate) ids: Vec<(String, String)>,
    pub(crate) enums: Vec<Enum>,
    /// Each comes after those that it holds.
    pub(crate) structs: Vec<Struct>,
    pub(crate) methods: Vec<Method>,
    pub(crate) constants: Vec<Constant>,
    pub(crate) codes: Vec<Code>,
}

impl Api {
    /// The structs that a change may give in part.
    pub(crate) fn patches(&self) -> impl Iterator<Item = &Struct> {
        self.structs.iter().filter(|it| it.is_patch)
    }

    pub(crate) fn distinct_codes(&self) -> impl Iterator<Item = &Code> {
        let mut seen = std::collections::BTreeSet::new();
        self.codes.iter().filter(move |it| seen.insert(it.number))
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Struct> {
        self.structs.iter().filter(|it| it.is_input)
    }

    /// Each type of id but `Id`, in the order of `Kind`, with the name of its kind.
    pub(crate) fn typed_ids(&self) -> impl Iterator<Item = (&str, &str)> {
        self.ids.iter().skip(1).map(|(id, _)| (id.as_str(), id.trim_end_matches("Id")))
    }

    pub(crate) fn cases_of(&self, name: &str) -> &[Case] {
        self.structs.iter().find(|it| it.name == name).map_or(&[], |it| &it.cases)
    }

    pub(crate) fn fields_of(&self, name: &str) -> &[Field] {
        self.structs.iter().find(|it| it.name == name).map_or(&[], |it| &it.fields)
    }
}

/// Joins what `show` makes of each item.
pub(crate) fn join<T>(
    items: impl IntoIterator<Item = T>,
    between: &str,
    show: impl FnMut(T) -> String,
) -> String {
    items.into_iter().map(show).collect::<Vec<_>>().join(between)
}

/// A `/** */` comment, as C and TypeScript have them.
pub(crate) fn block_comment(indent: &str, doc: &str) -> String {
    format!("{indent}/** {} */\n", doc.replace('\n', &format!("\n{indent} * ")))
}

pub(crate) const NOTICE: &str = "Generated by `cargo xtask bindings`. Do not edit.";
