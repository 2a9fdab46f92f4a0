//! Syntax tree to text. Parsing what is printed and printing again gives the same bytes.

use super::{Comment, Group, Item, Shape, Side, Syntax};
use crate::types::text::CONFLICT_MARKERS;

const INDENT: &str = "    ";

pub fn print_file(root: &Item) -> String {
    let mut printer = Printer { text: String::new(), depth: 0, with_comments: true };
    printer.item_on_line(root, "");
    printer.comment_lines(on(&root.comments, |side| side == Side::Below));
    printer.text + "\n"
}

/// The value without its comments.
pub fn print_value(value: &Syntax) -> String {
    let mut printer = Printer { text: String::new(), depth: 0, with_comments: false };
    printer.value(value, &[]);
    printer.text
}

struct Printer {
    text: String,
    depth: usize,
    with_comments: bool,
}

impl Printer {
    fn new_line(&mut self) {
        if !self.text.is_empty() {
            self.text.push('\n');
            self.text.extend(std::iter::repeat_n(INDENT, self.depth));
        }
    }

    fn comments_of<'a>(&self, item: &'a Item) -> &'a [Comment] {
        if self.with_comments { &item.comments } else { &[] }
    }

    fn item_on_line(&mut self, item: &Item, end: &str) {
        let comments = self.comments_of(item);
        self.comment_lines(on(comments, |side| side == Side::Above));
        self.new_line();
        self.item(item);
        self.text.push_str(end);
        self.comments_beside(on(comments, |side| side == Side::Beside));
    }

    fn item(&mut self, item: &Item) {
        if let Some(key) = &item.key {
            if key.is_quoted {
                self.string(&key.name);
            } else {
                self.text.push_str(&key.name);
            }
            self.text.push_str(": ");
        }
        self.value(&item.value, self.comments_of(item));
    }

    fn value(&mut self, value: &Syntax, comments: &[Comment]) {
        match value {
            Syntax::Atom(text) => self.text.push_str(text),
            Syntax::Text(text) => self.string(text),
            Syntax::Group(group) => self.group(group, comments),
        }
    }

    fn group(&mut self, group: &Group, comments: &[Comment]) {
        let (opener, closer) = group.bracket.ends();
        let items = || group.items.iter().filter(|item| !item.is_default);
        let is_inside = |side| matches!(side, Side::Opening | Side::Closing);
        let has_comments = on(comments, is_inside).next().is_some()
            || items().any(|item| self.comments_of(item).iter().any(|it| !is_inside(it.side)));
        self.text.push_str(&group.name);
        self.text.push(opener);
        match group.shape {
            _ if has_comments => self.block(items(), comments),
            _ if items().next().is_none() => {}
            Shape::Block => self.block(items(), comments),
            Shape::Inline => self.inline(items()),
            Shape::Row => self.indented(|printer| {
                printer.new_line();
                printer.inline(items());
            }),
        }
        self.text.push(closer);
    }

    fn indented(&mut self, print: impl FnOnce(&mut Self)) {
        self.depth += 1;
        print(self);
        self.depth -= 1;
        self.new_line();
    }

    fn block<'a>(&mut self, items: impl Iterator<Item = &'a Item<'a>>, comments: &[Comment]) {
        self.indented(|printer| {
            printer.comments_beside(on(comments, |side| side == Side::Opening));
            items.for_each(|item| printer.item_on_line(item, ","));
            printer.comment_lines(on(comments, |side| side == Side::Closing));
        });
    }

    fn inline<'a>(&mut self, items: impl Iterator<Item = &'a Item<'a>>) {
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.text.push_str(", ");
            }
            self.item(item);
        }
    }

    fn comment_lines<'a>(&mut self, comments: impl Iterator<Item = &'a str>) {
        for comment in comments {
            self.new_line();
            self.text.push_str(comment);
        }
    }

    /// Nothing can follow a `//` comment on its line.
    fn comments_beside<'a>(&mut self, mut comments: impl Iterator<Item = &'a str>) {
        for comment in comments.by_ref() {
            self.text.push(' ');
            self.text.push_str(comment);
            if comment.starts_with("//") {
                break;
            }
        }
        self.comment_lines(comments);
    }

    /// Line breaks stay as they are, so that one line of code changed is one line of the file.
    fn string(&mut self, text: &str) {
        self.text.push('"');
        for (index, character) in text.char_indices() {
            let looks_like_conflict = || {
                text[..index].ends_with('\n')
                    && CONFLICT_MARKERS.iter().any(|marker| text[index..].starts_with(marker))
            };
            match character {
                '\n' | '\t' => self.text.push(character),
                '"' | '\\' | '\r' => self.text.extend(character.escape_default()),
                '<' | '>' if looks_like_conflict() => self.text.extend(character.escape_unicode()),
                _ if character.is_control() => self.text.extend(character.escape_unicode()),
                _ => self.text.push(character),
            }
        }
        self.text.push('"');
    }
}

fn on(comments: &[Comment], is_wanted: impl Fn(Side) -> bool) -> impl Iterator<Item = &str> {
    comments.iter().filter(move |comment| is_wanted(comment.side)).map(|it| it.text.as_str())
}
