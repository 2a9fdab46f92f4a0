//! The RON lexer: whitespace, comments, atoms and strings.

use std::borrow::Cow;

use super::super::Problem;
use super::{Comment, Side, Syntax};
use crate::types::DiagnosticKind;
use crate::types::text::{block_comment_length, line_at};

/// The lines between a conflict's sides. A note may underline a heading in the same way.
const CONFLICT_DIVIDERS: [&str; 2] = ["=======", "|||||||"];

/// Thirty for each of 100,000 nodes. This bounds the memory that a tree takes.
const MAX_PIECES: usize = 3_000_000;

pub(super) struct Scanner<'a> {
    pub text: &'a str,
    pub at: usize,
    /// Where the latest token ends.
    pub token_end: usize,
    /// Comments that no item has taken yet.
    comments: Vec<&'a str>,
    /// How many of those came before the line ended, if it has since the last token.
    before_line_end: Option<usize>,
    piece_count: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            at: 0,
            token_end: 0,
            comments: Vec::new(),
            before_line_end: None,
            piece_count: 0,
        }
    }

    /// Counts an item or a comment.
    pub fn count_piece(&mut self) -> Result<(), Problem> {
        self.piece_count += 1;
        if self.piece_count > MAX_PIECES {
            let message = format!("the file holds over {MAX_PIECES} values and comments");
            return Err(Problem::new(self.at, message));
        }
        Ok(())
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    /// Steps over a token and the spaces and comments after it.
    pub fn advance(&mut self, length: usize) -> Result<(), Problem> {
        self.before_line_end = None;
        self.advance_on_line(length)
    }

    /// [`Self::advance`] for a comma, which does not part an item from the comment beside it.
    pub fn advance_on_line(&mut self, length: usize) -> Result<(), Problem> {
        self.at += length;
        self.token_end = self.at;
        loop {
            self.at += match &self.text.as_bytes()[self.at..] {
                [b' ', ..] => 1,
                [b'\n', ..] => {
                    self.before_line_end.get_or_insert(self.comments.len());
                    1
                }
                [b'/', b'/', ..] => self.comment(self.rest().lines().next().map_or(0, str::len))?,
                [b'/', b'*', ..] => {
                    let length = block_comment_length(self.rest());
                    self.comment(length.ok_or_else(|| self.cut_off("comment", self.at))?)?
                }
                [b'!'..=b'~', ..] => return Ok(()),
                _ => match self.peek().filter(|&next| is_space(next)) {
                    Some(space) => space.len_utf8(),
                    None => return Ok(()),
                },
            };
        }
    }

    fn comment(&mut self, length: usize) -> Result<usize, Problem> {
        self.count_piece()?;
        self.comments.push(self.rest()[..length].trim_end());
        Ok(length)
    }

    /// Hands over all waiting comments.
    pub fn take_comments(&mut self, side: Side, into: &mut Vec<Comment>) {
        self.take_first_comments(self.comments.len(), side, into);
    }

    /// Hands over the comments that end the last token's line. Those before another item on the
    /// same line belong to that item.
    pub fn take_line_comments(&mut self, side: Side, into: &mut Vec<Comment>) {
        if self.comments.is_empty() {
            return;
        }
        let closes = matches!(self.peek(), None | Some(')' | ']' | '}'));
        let count = self.before_line_end.unwrap_or(if closes { self.comments.len() } else { 0 });
        self.take_first_comments(count, side, into);
    }

    fn take_first_comments(&mut self, count: usize, side: Side, into: &mut Vec<Comment>) {
        if count > 0 {
            into.extend(self.comments.drain(..count).map(|it| Comment { side, text: it.into() }));
            self.before_line_end = self.before_line_end.map(|_| 0);
        }
    }

    /// An atom or a string.
    pub fn literal(&mut self) -> Result<Syntax<'a>, Problem> {
        let rest = self.rest();
        let word = &rest[..rest.find(|next| !is_in_atom(next)).unwrap_or(rest.len())];
        let (length, literal) = match (word.trim_end_matches('#'), rest.as_bytes().get(word.len()))
        {
            (prefix @ ("r" | "br"), Some(b'"')) => {
                self.raw_string(prefix, &word[prefix.len()..])?
            }
            ("", Some(b'"')) if word.is_empty() => {
                let length = self.quoted_length(0, b'"')?;
                (length, Syntax::Text(unescape(&rest[1..length - 1])))
            }
            ("" | "b", Some(&quote @ (b'"' | b'\''))) => {
                let length = self.quoted_length(word.len(), quote)?;
                (length, Syntax::atom(&rest[..length]))
            }
            ("", _) => return Err(self.unexpected("a value")),
            _ if word.starts_with('=') => return Err(self.unexpected("a value")),
            _ => (word.len(), Syntax::atom(word)),
        };
        self.advance(length)?;
        Ok(literal)
    }

    fn raw_string(&self, prefix: &str, hashes: &str) -> Result<(usize, Syntax<'a>), Problem> {
        let (rest, start, end) =
            (self.rest(), prefix.len() + hashes.len() + 1, format!("\"{hashes}"));
        let inner = rest[start..].find(&end).ok_or_else(|| self.cut_off("string", self.at))?;
        let length = start + inner + end.len();
        Ok(match prefix {
            "r" => (length, Syntax::text(&rest[start..start + inner])),
            _ => (length, Syntax::atom(&rest[..length])),
        })
    }

    /// The length up to and including the quote that closes the one at `start`.
    fn quoted_length(&self, start: usize, quote: u8) -> Result<usize, Problem> {
        let (bytes, mut index) = (self.rest().as_bytes(), start + 1);
        loop {
            match bytes.get(index) {
                None => return Err(self.cut_off("string", self.at)),
                Some(b'\\') => index += 2,
                Some(&byte) if byte == quote => return Ok(index + 1),
                Some(_) => index += 1,
            }
        }
    }

    pub fn cut_off(&self, what: &str, opened_at: usize) -> Problem {
        let line = line_at(self.text.as_bytes(), opened_at);
        let message = format!("the file is cut off, or the {what} on line {line} is never closed");
        Problem::new(self.text.trim_end().len(), message)
    }

    pub fn unexpected(&self, wanted: &str) -> Problem {
        let message = match self.peek() {
            _ if CONFLICT_DIVIDERS.iter().any(|it| self.rest().starts_with(it)) => {
                return Problem { at: self.at, kind: DiagnosticKind::MergeConflict };
            }
            None | Some('\0') => format!("the file is cut off where {wanted} should follow"),
            Some(found @ ('“' | '”' | '‘' | '’')) => {
                format!("syntax error: found the curly quote {found}; text goes in straight ones")
            }
            Some(found) if found.is_control() => {
                format!("syntax error: expected {wanted}, found {}", found.escape_unicode())
            }
            Some(found) => format!("syntax error: expected {wanted}, found `{found}`"),
        };
        Problem::new(self.at.min(self.text.trim_end().len()), message)
    }
}

fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{200e}' | '\u{200f}')
}

fn is_in_atom(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '+' | '-' | '.' | '#' | '=')
}

/// A backslash that starts no escape stays, as in a Windows path typed by hand.
fn unescape(mut rest: &str) -> Cow<'_, str> {
    if !rest.bytes().any(|byte| byte == b'\\') {
        return rest.into();
    }
    let mut text = String::with_capacity(rest.len());
    while let Some((plain, escaped)) = rest.split_once('\\') {
        text.push_str(plain);
        rest = if escaped.starts_with('\n') {
            escaped.trim_start_matches([' ', '\t', '\n'])
        } else {
            let (character, length) = escape(escaped).unwrap_or(('\\', 0));
            text.push(character);
            &escaped[length..]
        };
    }
    text.push_str(rest);
    text.into()
}

/// The character that the text after a backslash stands for, and how much of the text that takes.
fn escape(text: &str) -> Option<(char, usize)> {
    const MAX_LENGTH: usize = "u{10ffff}".len();
    let code = |digits: &str| char::from_u32(u32::from_str_radix(digits, 16).ok()?);
    Some(match text.chars().next()? {
        same @ ('\\' | '"' | '\'') => (same, 1),
        'n' => ('\n', 1),
        'r' => ('\r', 1),
        't' => ('\t', 1),
        '0' => ('\0', 1),
        'x' => (code(text.get(1..3)?).filter(char::is_ascii)?, 3),
        'u' => {
            let end = text.bytes().take(MAX_LENGTH).position(|byte| byte == b'}')?;
            (code(text[..end].strip_prefix("u{")?)?, end + 1)
        }
        _ => return None,
    })
}
