//! From the content of a string to the characters that it stands for, by its language's own rules.

use crate::format::quote::{AtLineEnd, Backslash, CodeEscape, Escapes, Otherwise, Quote};
use crate::text::Span;

/// No character has a longer name.
const LONGEST_NAME: usize = 96;

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Character(char),
    Nothing,
    /// The language forbids it, or gridls does not know it. Its backslash is read as a character.
    Unknown,
}

/// Calls `visit` with each character that a string's content stands for, and where it is written.
///
/// Returns whether gridls knows every escape in it.
pub fn unescape(content: &str, quote: &Quote, mut visit: impl FnMut(char, Span)) -> bool {
    let (mut at, mut is_sure) = (0, true);
    while let Some(c) = content[at..].chars().next() {
        let rest = &content[at + c.len_utf8()..];
        let is_escapable = |next: char| next == '\\' || quote.mark.contains(next);
        let (meaning, extra) = match quote.escapes {
            Escapes::Backslash(rules) if c == '\\' => after_backslash(rest, rules, quote),
            Escapes::Few if c == '\\' && rest.starts_with(is_escapable) => itself(rest),
            Escapes::Doubled if quote.mark.contains(c) && rest.starts_with(c) => itself(rest),
            _ if c == '\r' => (Meaning::Character('\n'), usize::from(rest.starts_with('\n'))),
            // The whole run is looked at from its first space, so a long one is passed once.
            _ if c == ' ' && quote.trims_line_ends && !content[..at].ends_with(' ') => spaces(rest),
            _ => (Meaning::Character(c), 0),
        };
        let end = at + c.len_utf8() + extra;
        match meaning {
            Meaning::Character(meant) => visit(meant, at..end),
            Meaning::Nothing => {}
            Meaning::Unknown => {
                is_sure = false;
                visit(c, at..end);
            }
        }
        at = end;
    }
    is_sure
}

/// The text that a string's content stands for.
pub fn unescaped(content: &str, quote: &Quote) -> String {
    let mut text = String::new();
    unescape(content, quote, |c, _| text.push(c));
    text
}

/// Each of these functions gives a meaning, and how many bytes of `rest` belong to it.
fn itself(rest: &str) -> (Meaning, usize) {
    rest.chars().next().map_or((Meaning::Unknown, 0), |c| (Meaning::Character(c), c.len_utf8()))
}

fn spaces(rest: &str) -> (Meaning, usize) {
    let after = rest.trim_start_matches(' ');
    if after.is_empty() || after.starts_with(['\n', '\r']) {
        return (Meaning::Nothing, rest.len() - after.len());
    }
    (Meaning::Character(' '), 0)
}

fn after_backslash(rest: &str, rules: &Backslash, quote: &Quote) -> (Meaning, usize) {
    let Some(next) = rest.chars().next() else {
        // The line break that ends a heredoc is no part of its content.
        return if rules.at_line_end == AtLineEnd::Nothing {
            (Meaning::Character('\\'), 0)
        } else {
            (Meaning::Unknown, 0)
        };
    };
    if let Some(found) = at_line_end(rest, rules.at_line_end) {
        return found;
    }
    if next == '\\' || quote.mark.contains(next) || rules.marks.contains(next) {
        return itself(rest);
    }
    if rules.letters.contains(next) {
        let codes = "0\0a\x07b\x08e\x1bf\x0cn\nr\rs t\tv\x0b";
        return (itself(codes.split_once(next).map_or("", |(_, code)| code)).0, 1);
    }
    let coded = rules.codes.iter().find_map(|&code| coded(rest, code));
    let starts_code = |code: &CodeEscape| matches!(*code, CodeEscape::Hex(letter, ..) if letter == next);
    coded.unwrap_or(match rules.otherwise {
        Otherwise::Stays => (Meaning::Character('\\'), 0),
        Otherwise::Goes if !rules.codes.iter().any(starts_code) => itself(rest),
        Otherwise::Goes | Otherwise::IsError => (Meaning::Unknown, 0),
    })
}

fn at_line_end(rest: &str, rule: AtLineEnd) -> Option<(Meaning, usize)> {
    let line_break = ["\r\n", "\n", "\r"].into_iter().find(|line_break| rest.starts_with(line_break))?;
    match rule {
        AtLineEnd::Joins => Some((Meaning::Nothing, line_break.len())),
        AtLineEnd::JoinsAndTrims => Some((Meaning::Nothing, white_space(rest))),
        AtLineEnd::Breaks => Some((Meaning::Character('\n'), line_break.len())),
        AtLineEnd::Nothing => None,
    }
}

pub fn white_space(text: &str) -> usize {
    text.len() - text.trim_ascii_start().len()
}

fn coded(rest: &str, code: CodeEscape) -> Option<(Meaning, usize)> {
    let (number, length) = match code {
        CodeEscape::Octal => digits(rest, 1, 3, 8)?,
        CodeEscape::Decimal => digits(rest, 1, 3, 10)?,
        CodeEscape::Hex(letter, fewest, most) => {
            let (number, length) = digits(rest.strip_prefix(letter)?, fewest, most, 16)?;
            with_low_surrogate(number, &rest[1 + length..]).map_or((number, 1 + length), |both| (both, 7 + length))
        }
        CodeEscape::Braced => {
            let (number, length) = digits(rest.strip_prefix("u{")?, 1, 8, 16)?;
            if !rest[2 + length..].starts_with('}') {
                return Some((Meaning::Unknown, 0));
            }
            (number, length + 3)
        }
        CodeEscape::Named => {
            let name = rest.strip_prefix("N{")?;
            let length = name.bytes().take(LONGEST_NAME).position(|byte| byte == b'}')?;
            let named = unicode_names2::character(&name[..length]);
            return Some(named.map_or((Meaning::Unknown, 0), |c| (Meaning::Character(c), length + 3)));
        }
        CodeEscape::SkipsSpace => return Some((Meaning::Nothing, 1 + white_space(rest.strip_prefix('z')?))),
        CodeEscape::Unread(letters) => {
            return rest.starts_with(|c| letters.contains(c)).then_some((Meaning::Unknown, 0));
        }
    };
    Some(char::from_u32(number).map_or((Meaning::Unknown, 0), |c| (Meaning::Character(c), length)))
}

/// The number that the text starts with, and its length.
fn digits(text: &str, fewest: usize, most: usize, radix: u32) -> Option<(u32, usize)> {
    let length = text.chars().take(most).take_while(|c| c.is_digit(radix)).count();
    if length < fewest {
        return None;
    }
    Some((u32::from_str_radix(&text[..length], radix).ok()?, length))
}

/// The character that `high` makes with the `\uXXXX` after it.
fn with_low_surrogate(high: u32, rest: &str) -> Option<u32> {
    let (low, _) = digits(rest.strip_prefix("\\u")?, 4, 4, 16)?;
    let joined = char::decode_utf16([u16::try_from(high).ok()?, u16::try_from(low).ok()?]).next()?.ok()?;
    Some(u32::from(joined)).filter(|&joined| joined > 0xffff)
}
