//! Declarations from which a generated file takes only those that it mentions.

/// The words of some code, leaving out its comments, where the artist's text stands.
#[derive(Default)]
pub struct Words<'a>(Vec<&'a str>);

impl<'a> Words<'a> {
    pub fn of(parts: impl IntoIterator<Item = &'a str>) -> Self {
        Self(parts.into_iter().collect())
    }

    pub fn has(&self, word: &str) -> bool {
        // `contains` is far quicker than a search for places, and most words are absent.
        let mut parts = self.0.iter().filter(|code| code.contains(word));
        parts.any(|code| code.match_indices(word).any(|(at, _)| is_word(code, at, word.len())))
    }

    fn add(&mut self, code: &'a str) {
        self.0.push(code);
    }
}

/// Whether this part of the code is a whole word outside a comment.
fn is_word(code: &str, at: usize, length: usize) -> bool {
    let (before, after) = (&code[..at], &code[at + length..]);
    if before.ends_with(is_in_word) || after.starts_with(is_in_word) {
        return false;
    }
    let line = before.rsplit('\n').next().unwrap_or_default().trim_start();
    !(line.starts_with("/*") || line.starts_with('*') || line.contains("//"))
}

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

fn split_words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty())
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
