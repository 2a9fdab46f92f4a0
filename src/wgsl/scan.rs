//! Splits WGSL into its top-level items without parsing their bodies. A palette needs only
//! signatures and doc comments, and a node needs only the items that it uses.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::SourceError;

/// naga and the passes after it recurse over expressions and blocks.
const LONGEST_STATEMENT: usize = 400;
const DEEPEST_BRACKETS: usize = 40;
/// Each `else if` and `case` nests one deeper.
const MOST_ARMS: usize = 64;

#[derive(Debug, Default)]
pub struct Source {
    /// The `//!` lines.
    pub header: Vec<String>,
    pub items: Vec<Item>,
    by_name: FxHashMap<String, usize>,
}

#[derive(Debug)]
pub struct Item {
    pub name: String,
    pub kind: ItemKind,
    pub text: String,
    pub line: usize,
    /// The `///` lines before it, each with its line number.
    pub docs: Vec<(usize, String)>,
    /// A function's arguments or a struct's fields.
    pub arguments: Vec<Argument>,
    pub result: String,
    /// It mentions the generic type `T`, or takes a branch, whose values are of that type.
    pub is_generic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Function,
    Struct,
    /// A constant or an alias.
    Declaration,
}

#[derive(Debug)]
pub struct Argument {
    pub name: String,
    /// As written, without spaces.
    pub ty: String,
    /// Its place in the item's text, with the comma after it.
    pub(super) span: Range<usize>,
}

impl Source {
    pub fn scan(text: &str) -> Result<Self, SourceError> {
        let mut source = Self::default();
        let mut docs = Vec::new();
        let mut tokens = Tokens::new(text);
        while let Some(token) = tokens.next() {
            if let Some(line) = token.text.strip_prefix("//!") {
                source.header.push(line.trim().to_owned());
            } else if let Some(line) = token.text.strip_prefix("///")
                // A rule of slashes is no doc comment.
                && !line.starts_with('/')
            {
                docs.push((token.line, line.trim().to_owned()));
            } else if !token.is_comment() && token.text != ";" {
                source.add(read_item(token, &mut tokens, std::mem::take(&mut docs))?)?;
            }
        }
        Ok(source)
    }

    pub fn add(&mut self, item: Item) -> Result<(), SourceError> {
        if self.by_name.insert(item.name.clone(), self.items.len()).is_some() {
            return Err(SourceError::new(item.line, format!("`{}` is defined twice", item.name)));
        }
        self.items.push(item);
        Ok(())
    }

    pub fn item(&self, name: &str) -> Option<&Item> {
        self.by_name.get(name).map(|&index| &self.items[index])
    }

    pub fn functions(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| item.kind == ItemKind::Function)
    }
}

fn read_item<'a>(
    keyword: Token<'a>,
    tokens: &mut Tokens<'a>,
    docs: Vec<(usize, String)>,
) -> Result<Item, SourceError> {
    let kind = match keyword.text {
        "fn" => ItemKind::Function,
        "struct" => ItemKind::Struct,
        "const" | "alias" => ItemKind::Declaration,
        other => {
            let message = format!(
                "expected `fn`, `struct`, `const` or `alias`, found `{other}`; a node has no bindings or entry point"
            );
            return Err(SourceError::new(keyword.line, message));
        }
    };
    let body = read_to_end(keyword, tokens, if kind == ItemKind::Declaration { ";" } else { "}" })?;
    let name = body.first().filter(|name| name.is_word());
    let name = name.ok_or_else(|| {
        SourceError::new(keyword.line, format!("`{}` needs a name", keyword.text))
    })?;
    let (arguments, rest) = match kind {
        ItemKind::Declaration => (Vec::new(), &[][..]),
        _ => read_arguments(body.get(2..).unwrap_or_default(), keyword.start),
    };
    let result =
        rest.iter().skip(2).map(|token| token.text).take_while(|&text| text != "{").collect();
    let is_generic = body.iter().any(|token| token.text == "T")
        || arguments.iter().any(|argument| argument.ty == "Branch");
    Ok(Item {
        name: name.text.to_owned(),
        kind,
        text: tokens.text[keyword.start..tokens.at].to_owned(),
        line: keyword.line,
        docs,
        arguments,
        result,
        is_generic,
    })
}

fn read_to_end<'a>(
    keyword: Token<'a>,
    tokens: &mut Tokens<'a>,
    end: &str,
) -> Result<Vec<Token<'a>>, SourceError> {
    let (mut body, mut depth, mut statement_length, mut arms) = (Vec::new(), 0_usize, 0, 0);
    for token in tokens.filter(|token| !token.is_comment()) {
        match token.text {
            "{" | "(" | "[" => depth += 1,
            "}" | ")" | "]" => depth = depth.saturating_sub(1),
            "else" | "case" => arms += 1,
            _ => {}
        }
        statement_length =
            if matches!(token.text, ";" | "{" | "}" | ",") { 0 } else { statement_length + 1 };
        if depth > DEEPEST_BRACKETS || statement_length > LONGEST_STATEMENT || arms > MOST_ARMS {
            return Err(SourceError::new(
                token.line,
                "this is too long or too deeply nested; split it up",
            ));
        }
        body.push(token);
        if depth == 0 && token.text == end {
            return Ok(body);
        }
    }
    Err(SourceError::new(keyword.line, format!("this `{}` has no closing `{end}`", keyword.text)))
}

/// Reads `name: type` pairs up to their closing bracket, and returns the tokens after it.
fn read_arguments<'t, 'a>(
    tokens: &'t [Token<'a>],
    origin: usize,
) -> (Vec<Argument>, &'t [Token<'a>]) {
    let (mut arguments, mut start, mut depth) = (Vec::new(), 0, 0);
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "<" | "(" => depth += 1,
            ">" | ")" if depth > 0 => depth -= 1,
            "," | ")" | "}" if depth == 0 => {
                if let [name, _colon, ty @ ..] = &tokens[start..index] {
                    let end = token.start + usize::from(token.text == ",");
                    arguments.push(Argument {
                        name: name.text.to_owned(),
                        ty: ty.iter().map(|token| token.text).collect(),
                        span: name.start - origin..end - origin,
                    });
                }
                if token.text != "," {
                    return (arguments, &tokens[index + 1..]);
                }
                start = index + 1;
            }
            _ => {}
        }
    }
    (arguments, &[])
}

/// A word, a number, a comment or one mark.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    pub line: usize,
}

impl Token<'_> {
    pub fn is_comment(&self) -> bool {
        self.text.starts_with("//") || self.text.starts_with("/*")
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(|first: char| first.is_alphabetic() || first == '_')
    }
}

pub(super) struct Tokens<'a> {
    text: &'a str,
    at: usize,
    line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, line: 1 }
    }

    fn advance(&mut self, length: usize) {
        self.line +=
            self.text[self.at..self.at + length].bytes().filter(|&byte| byte == b'\n').count();
        self.at += length;
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let rest = self.text[self.at..].trim_start();
        self.advance(self.text.len() - self.at - rest.len());
        let first = rest.chars().next()?;
        let in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let length = if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if rest.starts_with("/*") {
            block_comment_length(rest.as_bytes())
        } else if in_word(first) {
            rest.find(|letter| !in_word(letter)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        let token = Token { text: &rest[..length], start: self.at, line: self.line };
        self.advance(length);
        Some(token)
    }
}

/// WGSL's block comments nest.
fn block_comment_length(text: &[u8]) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < text.len() {
        match text.get(at..at + 2) {
            Some(b"/*") => (at, depth) = (at + 2, depth + 1),
            Some(b"*/") => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    at
}
