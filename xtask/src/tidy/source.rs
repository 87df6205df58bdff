//! What a Rust file imports and defines. It reads tokens, so it sees into macros and past comments.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

pub(super) type Path = Vec<String>;

pub(super) struct Source {
    /// Relative to the crate's `src`.
    pub(super) file: String,
    pub(super) module: Path,
    /// The modules that it declares, in order.
    pub(super) children: Vec<String>,
    /// Each path that it names in its own crate, from the root.
    pub(super) paths: Vec<Path>,
    /// Each type that it defines, with every name in that definition.
    pub(super) types: Vec<(String, Vec<String>)>,
    /// Each name in it, and once more with its dot if it follows one.
    pub(super) words: BTreeSet<String>,
}

/// Those from a formula crate are left out: the core may have another type of the same name.
fn names(tokens: &[TokenTree]) -> Vec<String> {
    let is_foreign = |place: usize| {
        matches!(&tokens[..place], [.., from, a, b]
            if is_mark(a, ':') && is_mark(b, ':') && from.to_string().starts_with("burgh_"))
    };
    let names_in = |(place, token): (usize, &TokenTree)| match token {
        TokenTree::Ident(name) if !is_foreign(place) => vec![name.to_string()],
        TokenTree::Group(group) => names(&Vec::from_iter(group.stream())),
        _ => Vec::new(),
    };
    tokens.iter().enumerate().flat_map(names_in).collect()
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(it) if it.as_char() == mark)
}

fn is_block(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace)
}

/// The paths that begin with these tokens: several for `a::{b, c}`.
fn expand(mut path: Path, tokens: &[TokenTree]) -> Vec<Path> {
    match tokens.first() {
        Some(TokenTree::Group(list)) => {
            let list = Vec::from_iter(list.stream());
            let items = list.split(|it| is_mark(it, ',')).filter(|item| !item.is_empty());
            return items.flat_map(|item| expand(path.clone(), item)).collect();
        }
        Some(step) => match step.to_string().as_str() {
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "self" => {}
            name => path.push(name.into()),
        },
        None => {}
    }
    match tokens {
        [_, a, b, rest @ ..] if is_mark(a, ':') && is_mark(b, ':') => expand(path, rest),
        _ => vec![path],
    }
}

impl Source {
    pub(super) fn read(file: &str, text: &str) -> anyhow::Result<Self> {
        let tokens: TokenStream =
            text.parse().map_err(|_| anyhow::anyhow!("{file} is not Rust"))?;
        let steps = file
            .trim_end_matches(".rs")
            .split('/')
            .filter(|it| !["lib", "main", "mod"].contains(it));
        let (module, (children, paths, types, words)) =
            (steps.map(String::from).collect(), Default::default());
        let mut source = Self { file: file.into(), module, children, paths, types, words };
        source.scan(&source.module.clone(), tokens);
        Ok(source)
    }

    /// `module` is the file's own, or one that is written inside it.
    fn scan(&mut self, module: &Path, tokens: TokenStream) {
        let tokens = Vec::from_iter(tokens);
        for (place, token) in tokens.iter().enumerate() {
            let rest = &tokens[place + 1..];
            let word = match token {
                TokenTree::Ident(word) => word.to_string(),
                TokenTree::Group(group) => {
                    let mut inner = module.clone();
                    if let [.., TokenTree::Ident(word), name] = &tokens[..place]
                        && word == "mod"
                    {
                        inner.push(name.to_string());
                    }
                    self.scan(&inner, group.stream());
                    continue;
                }
                _ => continue,
            };
            let follows = |mark| tokens[..place].last().is_some_and(|it| is_mark(it, mark));
            if follows('\'') {
                // The lifetime `'static` defines nothing.
                continue;
            }
            if follows('.') {
                self.words.insert(format!(".{word}"));
            }
            self.words.insert(word.clone());
            let begins_path = rest.first().is_some_and(|next| is_mark(next, ':'))
                && !matches!(&tokens[..place], [.., a, b] if is_mark(a, ':') && is_mark(b, ':'));
            let is_own =
                ["crate", "super", "self"].contains(&&*word) || self.children.contains(&word);
            match (word.as_str(), rest) {
                _ if begins_path && is_own => {
                    self.paths.extend(expand(module.clone(), &tokens[place..]))
                }
                ("mod", [name, ..]) => self.children.push(name.to_string()),
                ("struct" | "enum" | "type" | "static", [name, ..]) => {
                    let end = rest.iter().position(|it| is_block(it) || is_mark(it, ';'));
                    self.types.push((
                        name.to_string(),
                        names(&rest[1..end.map_or(rest.len(), |end| end + 1).max(1)]),
                    ));
                }
                _ => {}
            }
        }
    }
}
