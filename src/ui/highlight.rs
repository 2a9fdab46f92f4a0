//! Colours shader code. The languages that fxloom writes are near enough to C to share one lexer.

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{Color32, Context, TextFormat, TextStyle};

use super::theme::{self, Tokens};

const KEYWORDS: &str = "alias break case cbuffer const continue default diagnostic discard else \
    export false fn for from function group_uniforms highp if impl import in inout layout let loop \
    mediump mut new out precision pub render_mode return shader_type static struct switch true \
    uniform use var varying while";
/// A type is one of these followed by a size, as in `vec3f`, `float4x4` and `sampler2D`.
const TYPE_STEMS: &str = "array bool bvec f fixed float half i int ivec mat sampler texture_ u \
    uint uvec vec void Texture";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Comment,
    Directive,
    Number,
    Quoted,
    Word,
    Other,
}

/// `code` in the monospace font, coloured for the theme in use.
pub fn layout(ctx: &Context, code: &str) -> LayoutJob {
    let tokens = theme::tokens(ctx);
    let font = TextStyle::Monospace.resolve(&ctx.global_style());
    let mut job = LayoutJob::default();
    for (kind, span) in lex(code) {
        let color = color(tokens, kind, &code[span.clone()], &code[span.end..]);
        job.append(&code[span], 0.0, TextFormat::simple(font.clone(), color));
    }
    job
}

/// The names in `code`, leaving out comments and strings.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    lex(code).filter(|(kind, _)| *kind == Kind::Word).map(|(_, span)| &code[span])
}

fn color(tokens: &Tokens, kind: Kind, text: &str, after: &str) -> Color32 {
    let syntax = &tokens.syntax;
    match kind {
        Kind::Comment => syntax.comment,
        Kind::Directive => syntax.keyword,
        Kind::Number => syntax.number,
        Kind::Quoted => syntax.string,
        Kind::Word if KEYWORDS.split(' ').any(|keyword| keyword == text) => syntax.keyword,
        Kind::Word if is_type(text) => syntax.type_name,
        Kind::Word if after.starts_with('(') => syntax.call,
        Kind::Word | Kind::Other => tokens.text,
    }
}

fn is_type(word: &str) -> bool {
    let sized = TYPE_STEMS.split(' ').filter_map(|stem| Some((stem, word.strip_prefix(stem)?)));
    sized.into_iter().any(|(stem, size)| match size.chars().next() {
        None => stem.len() > 1,
        Some(first) => first.is_ascii_digit() && size.len() <= 4 && !size.contains('_'),
    })
}

fn lex(code: &str) -> impl Iterator<Item = (Kind, Range<usize>)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let (kind, length) = next_token(&code[start..])?;
        start += length;
        Some((kind, start - length..start))
    })
}

fn next_token(rest: &str) -> Option<(Kind, usize)> {
    let first = rest.chars().next()?;
    let head = first.len_utf8();
    let until = |ends: fn(char) -> bool| rest[head..].find(ends).map_or(rest.len(), |at| at + head);
    let word = || until(|next| !next.is_alphanumeric() && next != '_');
    Some(match first {
        '/' if rest.starts_with("//") => (Kind::Comment, until(|next| next == '\n')),
        '/' if rest.starts_with("/*") => {
            (Kind::Comment, rest.find("*/").map_or(rest.len(), |at| at + 2))
        }
        '"' => {
            let end = until(|next| next == '"' || next == '\n');
            (Kind::Quoted, (end + 1).min(rest.len()))
        }
        '#' | '@' => (Kind::Directive, word()),
        '0'..='9' => (Kind::Number, until(|next| !next.is_ascii_alphanumeric() && next != '.')),
        _ if first.is_alphabetic() || first == '_' => (Kind::Word, word()),
        _ => (Kind::Other, head),
    })
}
