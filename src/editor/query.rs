//! How well the text of a search fits a name.

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};

/// Each with what replaces it. The first that a word ends in applies.
const ENDINGS: [(&str, &str); 22] = [
    ("isation", ""),
    ("ization", ""),
    ("ising", ""),
    ("izing", ""),
    ("ised", ""),
    ("ized", ""),
    ("ise", ""),
    ("ize", ""),
    ("ication", ""),
    ("rosion", "rod"),
    ("rusion", "rud"),
    ("ision", "id"),
    ("rsion", "rt"),
    ("ition", ""),
    ("ion", ""),
    ("ing", ""),
    ("ness", ""),
    ("ies", ""),
    ("ed", ""),
    ("es", ""),
    ("s", ""),
    ("y", ""),
];
const SPELLINGS: [(&str, &str); 4] =
    [("_", " "), ("colour", "color"), ("grey", "gray"), ("centre", "center")];
/// "Ring" is no form of "r".
const MIN_STEM: usize = 3;

/// From the loosest to the closest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MatchQuality {
    Abbreviation,
    /// Its words are in the help.
    Help,
    /// It lies inside a word of the name.
    Inside,
    /// Each of its words starts one of the name's, or is another form of it.
    Words,
    Start,
    /// It is another form of the whole name: "erosion" of Erode.
    Inflection,
    Exact,
}

pub(super) struct Query {
    text: String,
    /// The stem of all its words as one.
    joined: String,
    /// Each with its stem.
    words: Vec<(String, String)>,
    pattern: Pattern,
}

impl Query {
    pub fn new(typed: &str) -> Self {
        let text = normalized(typed);
        let words = words(&text).map(|word| (word.to_owned(), stem(word))).collect();
        let pattern =
            Pattern::new(&text, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        Self { joined: joined(&text), text, words, pattern }
    }

    pub fn fit(&self, name: &str) -> Option<MatchQuality> {
        let name = normalized(name);
        if name == self.text {
            Some(MatchQuality::Exact)
        } else if !self.words.is_empty()
            && may_share_stem(&name, &self.joined)
            && joined(&name) == self.joined
        {
            Some(MatchQuality::Inflection)
        } else if name.starts_with(&self.text) {
            Some(MatchQuality::Start)
        } else if self.has_words_in(&name) {
            Some(MatchQuality::Words)
        } else {
            name.contains(&self.text).then_some(MatchQuality::Inside)
        }
    }

    /// Whether prose has all its words. One or two letters would be in any.
    pub fn is_in(&self, prose: &str) -> bool {
        self.text.len() > 2 && self.has_words_in(&normalized(prose))
    }

    /// A score, if the name has its letters in order from the start of a word: "smtex".
    pub fn abbreviates(&self, name: &str, matcher: &mut Matcher) -> Option<u32> {
        let name = normalized(name);
        let first = self.text.chars().next()?;
        let is_start = |&(at, _): &(usize, &str)| at == 0 || name[..at].ends_with(' ');
        let (start, _) = name.match_indices(first).find(is_start)?;
        self.pattern.score(Utf32Str::new(&name[start..], &mut Vec::new()), matcher)
    }

    fn has_words_in(&self, text: &str) -> bool {
        let is_there = |(typed, typed_stem): &(String, String)| {
            words(text).any(|word| {
                word.starts_with(typed)
                    || may_share_stem(word, typed_stem) && stem(word) == *typed_stem
            })
        };
        !self.words.is_empty() && self.words.iter().all(is_there)
    }
}

fn normalized(text: &str) -> String {
    let mut text = text.trim().to_lowercase();
    for (written, plain) in SPELLINGS {
        if text.contains(written) {
            text = text.replace(written, plain);
        }
    }
    text
}

fn joined(text: &str) -> String {
    stem(&words(text).collect::<String>())
}

/// A test that is quicker than stemming. It passes all that have the stem.
fn may_share_stem(text: &str, stem: &str) -> bool {
    stem.chars().next().is_none_or(|first| text.contains(first))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// What the forms of an English word share: "blurred" and "blur", "rotation" and "rotate".
fn stem(word: &str) -> String {
    let stems = ENDINGS.iter().filter_map(|(ending, replacement)| {
        Some(format!("{}{replacement}", word.strip_suffix(ending)?))
    });
    let stem = { stems }.find(|stem| stem.len() >= MIN_STEM).unwrap_or_else(|| word.to_owned());
    let mut letters: Vec<char> = stem.strip_suffix('e').unwrap_or(&stem).chars().collect();
    letters.dedup();
    letters.into_iter().collect()
}
