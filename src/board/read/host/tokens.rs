//! A host cut into tokens, with its brackets paired.

use std::ops::Range;

use crate::format::host::Language;
use crate::format::quote::Quote;
use crate::text::Span;

/// A file of more tokens than this is not looked into: they would take too much memory.
pub const MOST_TOKENS: usize = 6_000_000;
/// How many open brackets a closing one may pass over, where half-typed code has left them.
const MOST_UNCLOSED: usize = 4;
const NO_LINK: u32 = u32::MAX;

/// A run of tokens.
pub type Part = Range<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A name or a number.
    Word,
    /// For these three, `link` is an index into the strings.
    String,
    StringWithCode,
    UnclosedString,
    /// A value that can hold no board, such as a regular expression.
    Other,
    Mark(u8),
    /// For both, `link` is the index of the other bracket, if there is one.
    Open(u8),
    Close,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub starts_line: bool,
    pub start: u32,
    pub end: u32,
    link: u32,
}

pub struct Text {
    pub content: Span,
    pub quote: Quote,
}

pub struct Tokens<'a> {
    pub source: &'a str,
    pub language: &'static Language,
    pub tokens: Vec<Token>,
    strings: Vec<Text>,
    pub comments: Vec<Span>,
    /// Preprocessor lines, such as `#ifdef`.
    pub directives: Vec<Span>,
    /// The brackets that are still open.
    pub open: Vec<u32>,
    pub is_at_line_start: bool,
}

/// How much had been cut, for taking back what turns out to be no code.
#[derive(Clone, Copy)]
pub struct Checkpoint([usize; 4], bool);

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str, language: &'static Language) -> Self {
        Self {
            source,
            language,
            tokens: Vec::with_capacity(source.len().min(1 << 20) / 6),
            strings: Vec::new(),
            comments: Vec::new(),
            directives: Vec::new(),
            open: Vec::new(),
            is_at_line_start: true,
        }
    }

    pub fn text(&self, index: usize) -> &'a str {
        &self.source[self.span(index)]
    }

    pub fn span(&self, index: usize) -> Span {
        self.tokens[index].start as usize..self.tokens[index].end as usize
    }

    pub fn text_span(&self, part: &Part) -> Span {
        self.span(part.start).start..self.span(part.end - 1).end
    }

    pub fn kind(&self, index: usize) -> Option<Kind> {
        self.tokens.get(index).map(|token| token.kind)
    }

    /// The other bracket of a pair.
    pub fn partner(&self, index: usize) -> Option<usize> {
        let token = self.tokens.get(index)?;
        (matches!(token.kind, Kind::Open(_) | Kind::Close) && token.link != NO_LINK).then_some(token.link as usize)
    }

    /// The token after this one and, if it is a bracket, all that it encloses.
    pub fn after(&self, at: usize) -> usize {
        self.partner(at).filter(|&partner| partner > at).unwrap_or(at) + 1
    }

    /// The first token that starts at this offset, or after it.
    pub fn index_at(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| (token.start as usize) < offset)
    }

    /// The opening brackets around a token, from the nearest.
    pub fn enclosing(&self, at: usize) -> impl Iterator<Item = usize> {
        (0..at).rev().filter(move |&open| self.partner(open).is_some_and(|close| close > open && close >= at))
    }

    /// The parts between the commas inside a pair of brackets.
    pub fn elements(&self, open: usize) -> impl Iterator<Item = Part> {
        let (mut at, close) = (open + 1, self.partner(open).unwrap_or(open));
        std::iter::from_fn(move || {
            let start = Some(at).filter(|&at| at < close)?;
            while at < close && self.tokens[at].kind != Kind::Mark(b',') {
                at = self.after(at);
            }
            at += 1;
            Some(start..at - 1)
        })
    }

    /// A string that is closed, and is only text.
    pub fn string(&self, index: usize) -> Option<&Text> {
        self.any_string(index).filter(|_| self.tokens[index].kind == Kind::String)
    }

    pub fn any_string(&self, index: usize) -> Option<&Text> {
        let token = self.tokens.get(index)?;
        let is_string = matches!(token.kind, Kind::String | Kind::StringWithCode | Kind::UnclosedString);
        is_string.then(|| &self.strings[token.link as usize])
    }

    pub fn comments_in(&self, span: &Span) -> &[Span] {
        starting_in(&self.comments, span)
    }

    pub fn directives_in(&self, span: &Span) -> &[Span] {
        starting_in(&self.directives, span)
    }

    pub fn push(&mut self, kind: Kind, span: Span) {
        let starts_line = std::mem::take(&mut self.is_at_line_start);
        self.tokens.push(Token { kind, starts_line, start: span.start as u32, end: span.end as u32, link: NO_LINK });
    }

    pub fn push_string(&mut self, kind: Kind, span: Span, content: Span, quote: Quote) {
        self.push(kind, span);
        self.tokens.last_mut().expect("one has just been added").link = self.strings.len() as u32;
        self.strings.push(Text { content, quote });
    }

    pub fn push_open(&mut self, bracket: u8, span: Span) {
        self.open.push(self.tokens.len() as u32);
        self.push(Kind::Open(bracket), span);
    }

    /// `bracket` is the opening one that it answers.
    pub fn push_close(&mut self, bracket: u8, span: Span) {
        let (index, is_it) = (self.tokens.len(), |&open: &u32| self.tokens[open as usize].kind == Kind::Open(bracket));
        let depth = self.open.iter().rev().take(MOST_UNCLOSED).position(is_it);
        self.push(Kind::Close, span);
        if let Some(at) = depth.map(|depth| self.open.len() - 1 - depth) {
            let open = self.open[at];
            self.open.truncate(at);
            (self.tokens[open as usize].link, self.tokens[index].link) = (index as u32, open);
        }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        let lengths = [self.tokens.len(), self.strings.len(), self.comments.len(), self.directives.len()];
        Checkpoint(lengths, self.is_at_line_start)
    }

    /// No bracket that was open at the checkpoint may have been closed since.
    pub fn go_back(&mut self, Checkpoint([tokens, strings, comments, directives], is_at_line_start): Checkpoint) {
        self.tokens.truncate(tokens);
        self.strings.truncate(strings);
        self.comments.truncate(comments);
        self.directives.truncate(directives);
        self.is_at_line_start = is_at_line_start;
        while self.open.pop_if(|open| *open as usize >= tokens).is_some() {}
    }
}

fn starting_in<'a>(spans: &'a [Span], within: &Span) -> &'a [Span] {
    let first = spans.partition_point(|span| span.start < within.start);
    &spans[first..spans.partition_point(|span| span.start < within.end).max(first)]
}

pub fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte >= 0x80
}

pub fn line_end(code: &str, from: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &code.as_bytes()[from..]).map_or(code.len(), |found| from + found)
}
