//! Splits WGSL into tokens.

use std::ops::Range;

use crate::types::text::block_comment_length;

/// A word, a number, a comment or one mark.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_comment(&self) -> bool {
        self.text.starts_with("//") || self.text.starts_with("/*")
    }

    pub fn is_unclosed_comment(&self) -> bool {
        self.text.starts_with("/*") && block_comment_length(self.text).is_none()
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(|first: char| first.is_alphabetic() || first == '_')
    }
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    pub text: &'a str,
    /// Where the latest token ends.
    pub at: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let mut rest = self.text[self.at..].trim_ascii_start();
        if !rest.as_bytes().first()?.is_ascii_graphic() {
            rest = rest.trim_start();
        }
        let length = match rest.as_bytes() {
            [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => block_comment_length(rest).unwrap_or(rest.len()),
            _ => match word_length(rest) {
                0 => rest.chars().next()?.len_utf8(),
                length => length,
            },
        };
        let token = Token { text: &rest[..length], start: self.text.len() - rest.len() };
        self.at = token.start + length;
        Some(token)
    }
}

fn word_length(text: &str) -> usize {
    let ascii =
        text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    if text.as_bytes().get(ascii).is_none_or(u8::is_ascii) {
        return ascii;
    }
    text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len())
}

/// Where `T` stands for the generic type, and not for a field or a variable of that name.
pub(super) fn generic_types(tokens: &[Token<'_>], is_struct: bool) -> Vec<usize> {
    let text = |position: Option<usize>| tokens.get(position?).map(|token| token.text);
    // A variable is in scope from the end of its declaration to the end of its block.
    let (mut found, mut depth, mut is_declaring, mut scope) = (Vec::new(), 0, false, None);
    for (position, token) in tokens.iter().enumerate() {
        let (before, after) = (text(position.checked_sub(1)), text(Some(position + 1)));
        match token.text {
            "T" if before == Some(".") || scope.is_some() => {}
            "T" if after == Some(":") || matches!(before, Some("let" | "var" | "const")) => {
                is_declaring = !is_struct;
            }
            "T" => found.push(token.start),
            "{" => depth += 1,
            "}" => {
                depth -= 1;
                scope = scope.filter(|&scope| scope <= depth);
            }
            _ => {}
        }
        if matches!(token.text, ";" | "{") && std::mem::take(&mut is_declaring) {
            scope = Some(depth);
        }
    }
    found
}
