//! The ways in which a string can open, and what kind of string each one makes.

use std::borrow::Cow;

use crate::format::host::{Language, Quirk};
use crate::format::quote::{Escapes, Holds, Interpolation, Quote, backslash};

/// What a Ruby `%` literal may stand between.
const PERCENT_MARKS: [&str; 11] = ["{}", "[]", "()", "<>", "|", "!", "/", "\"", "'", "~", "^"];
const BRACES: Interpolation = Interpolation::Marks(&["{", "}"]);

pub struct Opening {
    /// Its length, up to the content.
    pub length: usize,
    pub close: Cow<'static, str>,
    pub quote: Quote,
}

impl Opening {
    /// After a prefix of this length.
    fn plain(prefix: usize, quote: Quote) -> Self {
        Self { length: prefix + quote.mark.len(), close: quote.mark.into(), quote }
    }

    fn fenced(length: usize, close: String, language: &Language) -> Self {
        Self { length, close: close.into(), quote: Quote::FENCED.of(language.quotes[0].holds) }
    }

    /// The bracket that nests inside it, as in `%q{ {} }`.
    pub fn nesting(&self) -> Option<u8> {
        self.quote.mark.bytes().next().filter(|_| self.quote.mark.len() == 2)
    }
}

/// The string that opens at the start of `code`, which is a quote or another mark.
pub fn at_mark(code: &str, language: &Language) -> Option<Opening> {
    match code.as_bytes()[0] {
        b'"' if language.has(Quirk::VerbatimStrings) && code.starts_with("\"\"\"\"") => {
            let length = code.bytes().take(64).take_while(|&byte| byte == b'"').count();
            Some(Opening::fenced(length, "\"".repeat(length), language))
        }
        b'"' | b'\'' | b'`' => Some(Opening::plain(0, quote_at(code, language)?)),
        b'[' if language.has(Quirk::LongBrackets) => {
            let level = long_bracket(code)?;
            Some(Opening::fenced(level + 2, format!("]{}]", "=".repeat(level)), language))
        }
        b'#' if language.has(Quirk::HashFences) => {
            let mut opening = hash_fenced(code, 0, language)?;
            // In Swift, this starts an escape even here.
            opening.quote.interpolation = Interpolation::Marks(&["\\#"]);
            Some(opening)
        }
        b'@' | b'$' if language.has(Quirk::VerbatimStrings) => verbatim(code, language),
        _ => None,
    }
}

/// The string that opens after the letters at the start of `code`, if they change what kind of string it is.
pub fn after_letters(code: &str, length: usize, language: &Language) -> Option<Opening> {
    let (letters, rest) = code.split_at(length);
    if language.has(Quirk::HashFences) && matches!(letters, "r" | "br" | "cr") {
        let mut opening = hash_fenced(code, length, language)?;
        if letters == "br" {
            opening.quote.holds = Holds::Ascii;
        }
        return Some(opening);
    }
    if language.has(Quirk::NamedFences) && letters.ends_with('R') && rest.starts_with('"') {
        let name = &rest[1..rest.bytes().take(18).position(|byte| byte == b'(')?];
        return Some(Opening::fenced(length + name.len() + 2, format!("){name}\""), language));
    }
    let (mut quote, letters) = (quote_at(rest, language)?, letters.to_ascii_lowercase());
    if language.has(Quirk::PythonPrefixes) && letters.chars().all(|letter| "rfbut".contains(letter)) {
        if letters.contains('b') {
            (quote.escapes, quote.holds) = (Escapes::Backslash(&backslash::PYTHON_BYTES), Holds::Ascii);
        }
        if letters.contains('r') {
            quote.escapes = Escapes::Kept;
        }
        if letters.contains(['f', 't']) {
            quote.interpolation = BRACES;
        }
    } else if language.has(Quirk::LetterPrefixes) && matches!(&*letters, "r" | "raw" | "s" | "f") {
        if letters.starts_with('r') {
            quote.escapes = Escapes::None;
        }
        quote.interpolation = if letters == "r" { Interpolation::None } else { Interpolation::Marks(&["$"]) };
    } else if language.has(Quirk::SizedArrays) && matches!(&*letters, "l" | "u" | "u8" | "b") {
        quote.holds = match &*letters {
            "b" => Holds::Ascii,
            "u8" => quote.holds,
            _ => Holds::Text,
        };
    } else {
        return None;
    }
    Some(Opening::plain(length, quote))
}

/// Ruby's `%q{…}` and its like, with the letter that says what it makes.
pub fn percent(code: &str, language: &Language) -> Option<(Opening, u8)> {
    let named = code.as_bytes().get(1).copied().filter(|letter| b"qQwWiIrsx".contains(letter));
    let (length, letter) = (2 + usize::from(named.is_some()), named.unwrap_or(b'Q'));
    let mark = PERCENT_MARKS.into_iter().find(|mark| code[length - 1..].starts_with(&mark[..1]))?;
    let model = language.quotes[usize::from(b"qwis".contains(&letter))];
    Some((Opening { length, close: mark[mark.len() - 1..].into(), quote: Quote { mark, ..model } }, letter))
}

fn quote_at(code: &str, language: &Language) -> Option<Quote> {
    language.quotes.iter().find(|quote| code.starts_with(quote.mark)).copied()
}

fn hash_fenced(code: &str, prefix: usize, language: &Language) -> Option<Opening> {
    let hashes = code[prefix..].bytes().take(256).take_while(|&byte| byte == b'#').count();
    let mark = quote_at(&code[prefix + hashes..], language).filter(|quote| !quote.is_character)?.mark;
    if hashes == 0 {
        return Some(Opening::plain(prefix, Quote::new(mark, Escapes::None).long()));
    }
    Some(Opening::fenced(prefix + hashes + mark.len(), format!("{mark}{}", "#".repeat(hashes)), language))
}

fn verbatim(code: &str, language: &Language) -> Option<Opening> {
    let length = code.bytes().take(3).take_while(|byte| b"@$".contains(byte)).count();
    let (signs, rest) = code.split_at(length);
    let mut quote = quote_at(rest, language).filter(|quote| !quote.is_character)?;
    if signs.contains('@') {
        quote = Quote::new("\"", Escapes::Doubled).long();
    }
    if signs.contains('$') {
        quote.interpolation = BRACES;
    }
    Some(Opening::plain(length, quote))
}

/// The number of `=` in `[==[`.
pub fn long_bracket(text: &str) -> Option<usize> {
    let level = text.strip_prefix('[')?.bytes().take(64).take_while(|&byte| byte == b'=').count();
    text[1 + level..].starts_with('[').then_some(level)
}

pub struct Heredoc<'a> {
    pub length: usize,
    pub name: &'a str,
    pub quote: Quote,
}

/// `<<~NAME` or `<<<NAME`. A name in lower case needs more than `<<`, which also appends.
pub fn heredoc<'a>(code: &'a str, language: &Language) -> Option<Heredoc<'a>> {
    let after = code.strip_prefix("<<")?;
    let quoted = after.strip_prefix('<').map(str::trim_start).or(after.strip_prefix(['~', '-'])).unwrap_or(after);
    let rest = quoted.strip_prefix(['\'', '"']).unwrap_or(quoted);
    let name = &rest[..rest.bytes().take(64).take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count()];
    let is_marked = rest.len() < after.len();
    if !name.starts_with(|c: char| c.is_ascii_uppercase() || (is_marked && !c.is_ascii_digit())) {
        return None;
    }
    let after_name = &rest[name.len()..];
    let after_name = if rest.len() < quoted.len() { after_name.strip_prefix(&quoted[..1])? } else { after_name };
    let usual = language.quotes[0];
    let quote = if quoted.starts_with('\'') { Quote::FENCED.of(usual.holds) } else { Quote { mark: "", ..usual } };
    Some(Heredoc { length: code.len() - after_name.len(), name, quote })
}
