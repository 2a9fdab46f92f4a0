//! Reads and edits Unity's YAML by lines, so that whatever is not changed keeps its bytes.
//!
//! Unity writes a dialect that YAML libraries reject, with one key or list item to a line.

use std::ops::Range;

pub struct Yaml {
    lines: Vec<String>,
    newline: &'static str,
}

/// The lines of a key or a list item, with all that it holds.
pub type Node = Range<usize>;

impl Yaml {
    pub fn new(text: &str) -> Self {
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        Self { lines: text.lines().map(str::to_owned).collect(), newline }
    }

    pub fn text(&self) -> String {
        self.lines.iter().flat_map(|line| [line, self.newline]).collect()
    }

    pub fn first(&self) -> Option<Node> {
        self.nodes(0..self.lines.len()).next()
    }

    /// The first node with these keys, each inside the last.
    pub fn find(&self, path: &[&str]) -> Option<Node> {
        let (first, rest) = path.split_first()?;
        let top = self.nodes(0..self.lines.len()).find(|node| self.key(node) == *first)?;
        rest.iter().try_fold(top, |parent, key| self.child(&parent, key))
    }

    pub fn children(&self, parent: &Node) -> impl Iterator<Item = Node> {
        self.nodes(parent.start + 1..parent.end)
    }

    pub fn child(&self, parent: &Node, key: &str) -> Option<Node> {
        self.children(parent).find(|node| self.key(node) == key)
    }

    pub fn key(&self, node: &Node) -> &str {
        self.split(node).0
    }

    /// What follows its key, on one line. Unity wraps long ones.
    pub fn value(&self, node: &Node) -> String {
        let rest = self.lines[node.start + 1..node.end].iter().map(|line| line.trim());
        Vec::from_iter([self.split(node).1].into_iter().chain(rest)).join(" ").trim().to_owned()
    }

    pub fn value_at(&self, path: &[&str]) -> Option<String> {
        Some(self.value(&self.find(path)?))
    }

    pub fn set_value(&mut self, node: &Node, value: &str) {
        let line = &self.lines[node.start];
        let line = format!("{}: {value}", line.split_once(':').map_or(&**line, |it| it.0));
        self.lines.splice(node.clone(), [line.trim_end().to_owned()]);
    }

    pub fn replace(&mut self, node: &Node, text: &str) {
        self.lines.splice(node.clone(), text.lines().map(str::to_owned));
    }

    /// Copies a node of another file, to before the line `at`.
    pub fn insert(&mut self, at: usize, other: &Self, node: &Node) {
        self.lines.splice(at..at, other.lines[node.clone()].iter().cloned());
    }

    pub fn remove(&mut self, node: &Node) {
        self.lines.drain(node.clone());
    }

    fn split(&self, node: &Node) -> (&str, &str) {
        let line = self.lines[node.start].trim();
        let line = line.strip_prefix("- ").unwrap_or(line);
        line.split_once(':').map_or((line, ""), |(key, value)| (key, value.trim()))
    }

    fn nodes(&self, mut lines: Range<usize>) -> impl Iterator<Item = Node> {
        std::iter::from_fn(move || {
            let start = lines.find(|&line| self.depth(line).is_some())?;
            let is_outside =
                |line: &usize| self.depth(*line).is_some_and(|it| Some(it) <= self.depth(start));
            lines.start = lines.clone().find(is_outside).unwrap_or(lines.end);
            Some(start..lines.start)
        })
    }

    /// A list's items are indented no further than its key. An empty line has no depth.
    fn depth(&self, line: usize) -> Option<usize> {
        let (line, text) = (&self.lines[line], self.lines[line].trim_start());
        (!text.is_empty()).then(|| line.len() - text.len() + usize::from(text.starts_with("- ")))
    }
}

pub fn has_merge_conflict(text: &str) -> bool {
    text.lines().any(|line| line.starts_with("<<<<<<<"))
}

/// Any text as a value, in ASCII as Unity writes it.
pub fn quoted(text: &str) -> String {
    let letters = text.chars().map(|letter| match letter {
        '"' | '\\' => format!("\\{letter}"),
        ' '..='~' => letter.to_string(),
        '\0'..='\u{ffff}' => format!("\\u{:04X}", u32::from(letter)),
        _ => format!("\\U{:08X}", u32::from(letter)),
    });
    format!("\"{}\"", String::from_iter(letters))
}

/// The value of `key` in a mapping on one line, such as `{fileID: 0, guid: 1f}`.
pub fn field<'a>(mapping: &'a str, key: &str) -> Option<&'a str> {
    let mut pairs = mapping.split(['{', ',', '}']).filter_map(|pair| pair.split_once(':'));
    pairs.find(|(name, _)| name.trim() == key).map(|(_, value)| value.trim())
}
