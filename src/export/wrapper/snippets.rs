//! Declarations from which a generated file takes only those that it mentions.

use rustc_hash::FxHashSet;

/// The words of some code, leaving out its comments, where the artist's text stands.
#[derive(Default)]
pub struct Words<'a>(FxHashSet<&'a str>);

impl<'a> Words<'a> {
    pub fn of(parts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut words = Self::default();
        parts.into_iter().for_each(|code| words.add(code));
        words
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.contains(word)
    }

    fn add(&mut self, code: &'a str) {
        let is_doc =
            |line: &&str| line.trim_start().starts_with("/*") || line.trim_start().starts_with('*');
        let lines =
            code.lines().filter(|line| !is_doc(line)).filter_map(|line| line.split("//").next());
        self.0.extend(lines.flat_map(split_words));
    }
}

fn split_words(line: &str) -> impl Iterator<Item = &str> {
    let is_gap = |letter: char| !letter.is_ascii_alphanumeric() && letter != '_';
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// Each declaration with the name that it declares, after all those that it uses.
#[derive(Clone, Default)]
pub struct Snippets(Vec<(String, String)>);

impl Snippets {
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<String>) {
        self.0.push((name.into(), text.into()));
    }

    /// Adds a file whose declarations start in the first column, after an empty line.
    pub fn add_file(&mut self, file: &str) {
        let mut items: Vec<String> = Vec::new();
        let mut follows_gap = true;
        for line in file.lines() {
            if follows_gap && line.starts_with(|first: char| !first.is_whitespace()) {
                items.push(String::new());
            }
            follows_gap = line.is_empty();
            items.last_mut().into_iter().for_each(|item| item.extend([line, "\n"]));
        }
        for item in items {
            let first = item.lines().find(|line| !line.starts_with(['#', '/', ' ']));
            let head = first.and_then(|line| line.split(['(', '=', '{', ';', ':']).next());
            if let Some(name) = head.and_then(|head| split_words(head).last()) {
                self.add(name, item.trim_end());
            }
        }
    }

    /// The declarations that `code` needs, directly or through one another.
    pub fn needed_by(&self, code: &[&str]) -> String {
        let mut words = Words::of(code.iter().copied());
        let mut needed = Vec::new();
        for (name, text) in self.0.iter().rev() {
            if words.has(name) {
                words.add(text);
                needed.push(text.as_str());
            }
        }
        // Declarations of one line stand together.
        let mut text = String::new();
        let mut follows_line = true;
        for item in needed.into_iter().rev() {
            let is_line = !item.contains('\n');
            let gap = if text.is_empty() || (is_line && follows_line) { "" } else { "\n" };
            text.extend([gap, item, "\n"]);
            follows_line = is_line;
        }
        text
    }
}
