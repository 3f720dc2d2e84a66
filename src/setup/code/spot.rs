//! A token of the code, and the way to those around it.

use super::source::{Facts, Source};
use super::words::Senses;
use crate::board::TokenKind;
use crate::setup::toml::slashed;

/// It may lie outside its file, and then has no text.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub source: &'a Source<'a>,
    pub at: usize,
}

impl PartialEq for Spot<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl<'a> Spot<'a> {
    fn facts(self) -> Option<&'a Facts> {
        self.source.facts.get(self.at)
    }

    /// The same for no other token of any file.
    pub fn id(self) -> (usize, usize) {
        (std::ptr::from_ref(self.source).addr(), self.at)
    }

    pub fn exists(self) -> bool {
        self.facts().is_some()
    }

    pub fn text(self) -> &'a str {
        if self.exists() { self.source.tokens.text(self.at) } else { "" }
    }

    pub fn shifted(self, distance: isize) -> Self {
        Self { at: self.at.wrapping_add_signed(distance), ..self }
    }

    pub fn next(self) -> Self {
        self.shifted(1)
    }

    pub fn previous(self) -> Self {
        self.shifted(-1)
    }

    pub fn is(self, text: &str) -> bool {
        self.text() == text
    }

    pub fn is_any(self, texts: &[&str]) -> bool {
        texts.contains(&self.text())
    }

    /// Whether these marks, a token each, begin here.
    pub fn reads(self, marks: &str) -> bool {
        (0..marks.len()).all(|nth| self.shifted(nth as isize).is(&marks[nth..=nth]))
    }

    /// Whether these marks end just before it.
    pub fn follows(self, marks: &str) -> bool {
        self.shifted(-(marks.len() as isize)).reads(marks)
    }

    fn kind(self) -> Option<TokenKind> {
        self.source.tokens.kind(self.at)
    }

    pub fn is_number(self) -> bool {
        self.kind() == Some(TokenKind::Word) && self.text().starts_with(|c: char| c.is_ascii_digit())
    }

    pub fn is_name(self) -> bool {
        self.kind() == Some(TokenKind::Word) && !self.is_number()
    }

    pub fn is_open(self) -> bool {
        matches!(self.kind(), Some(TokenKind::Open(_)))
    }

    pub fn is_close(self) -> bool {
        self.kind() == Some(TokenKind::Close)
    }

    /// What is between a string's quotes, as written.
    pub fn string(self) -> Option<&'a str> {
        Some(&self.source.tokens.source[self.source.tokens.any_string(self.at)?.content.clone()])
    }

    /// A name, or the text of a string.
    pub fn label(self) -> Option<&'a str> {
        self.string().or(self.is_name().then(|| self.text()))
    }

    pub fn senses(self) -> Senses {
        self.facts().map(|facts| facts.senses).unwrap_or_default()
    }

    pub fn starts_line(self) -> bool {
        self.source.tokens.tokens.get(self.at).is_none_or(|token| token.starts_line)
    }

    pub fn line(self) -> u32 {
        self.facts().map_or(0, |facts| facts.line)
    }

    pub fn indent(self) -> u32 {
        self.facts().map_or(0, |facts| facts.indent)
    }

    /// The nearest opening bracket around it.
    pub fn bracket(self) -> Option<Self> {
        Some(Self { at: self.facts()?.bracket? as usize, ..self })
    }

    pub fn partner(self) -> Option<Self> {
        Some(Self { at: self.source.tokens.partner(self.at)?, ..self })
    }

    /// The token after this one and, if it opens a bracket, all that it encloses.
    pub fn after(self) -> Self {
        self.partner().filter(|close| close.at > self.at).unwrap_or(self).next()
    }

    /// The comment at the end of its line.
    pub fn comment(self) -> Option<&'a str> {
        let comments = &self.source.comments;
        comments.binary_search_by_key(&self.line(), |&(line, _)| line).ok().map(|index| comments[index].1)
    }

    /// `file:line`.
    pub fn cite(self) -> String {
        format!("{}:{}", slashed(self.source.path), self.line())
    }
}
