//! One file of a game's code, with what is known of each of its tokens.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::spot::Spot;
use super::words::Senses;
use crate::board::{TokenKind, Tokens, tokens};
use crate::format::host::Language;

/// A longer string is a level or a page of text, and no name.
const LONGEST_NAME: usize = 120;

#[derive(Clone, Copy)]
pub(super) struct Facts {
    /// From 1.
    pub line: u32,
    /// Of its line.
    pub indent: u32,
    /// The nearest opening bracket around it.
    pub bracket: Option<u32>,
    pub senses: Senses,
}

pub struct Source<'a> {
    pub path: &'a Path,
    pub tokens: Tokens<'a>,
    pub(super) facts: Vec<Facts>,
    /// Each comment, by its first line.
    pub comments: Vec<(u32, &'a str)>,
    /// Of the file's own name.
    pub senses: Senses,
}

impl<'a> Source<'a> {
    pub fn new(path: &'a Path, text: &'a str, language: &'static Language) -> Option<Self> {
        let tokens = tokens(text, language)?;
        let breaks = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        let line_starts = Vec::from_iter([0].into_iter().chain(breaks.map(|(at, _)| at + 1)));
        let line_of = |offset: usize| line_starts.partition_point(|&start| start <= offset);
        let indent_of = |start: &usize| text[*start..].bytes().take_while(|byte| b" \t".contains(byte)).count() as u32;
        let indents = Vec::from_iter(line_starts.iter().map(indent_of));
        let has_end_keyword = ["lua", "rb"].contains(&language.extensions[0]);
        let (mut facts, mut open, mut known) = (Vec::new(), Vec::<u32>::new(), FxHashMap::default());
        for (at, token) in tokens.tokens.iter().enumerate() {
            open.pop_if(|open| tokens.partner(*open as usize) == Some(at));
            let (line, written) = (line_of(token.start as usize), tokens.text(at));
            let is_keyword = has_end_keyword && written == "end";
            let has_words = matches!(token.kind, TokenKind::Word | TokenKind::String | TokenKind::StringWithCode);
            let senses = if has_words && !is_keyword && written.len() <= LONGEST_NAME {
                *known.entry(written).or_insert_with(|| Senses::of(written))
            } else {
                Senses::default()
            };
            facts.push(Facts { line: line as u32, indent: indents[line - 1], bracket: open.last().copied(), senses });
            if tokens.partner(at).is_some_and(|close| close > at) {
                open.push(at as u32);
            }
        }
        let comments = tokens.comments.iter().map(|span| (line_of(span.start) as u32, &text[span.clone()])).collect();
        let senses = Senses::of(&path.file_stem().unwrap_or_default().to_string_lossy());
        Some(Self { path, tokens, facts, comments, senses })
    }

    pub fn spots(&'a self) -> impl Iterator<Item = Spot<'a>> + Clone {
        (0..self.facts.len()).map(move |at| Spot { source: self, at })
    }

    /// Whether it is in the language of files with this extension.
    pub fn is_in(&self, extension: &str) -> bool {
        self.tokens.language.extensions.contains(&extension)
    }
}
