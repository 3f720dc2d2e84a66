//! Writing inside a string: the few ways to spell a character that gridls is sure of, and neighbours that would join.

use crate::board::escapes::unescape;
use crate::format::host::{Language, Quirk};
use crate::format::quote::{AtLineEnd, Backslash, CodeEscape, Escapes, Otherwise, Quote};
use crate::text::wording::is_unprintable;

/// No escape, interpolation or trigraph takes more characters than this to begin.
pub const REACH: usize = 4;

/// A part of a string's content.
pub struct Piece {
    pub text: String,
    pub is_cell: bool,
}

/// A new character, as these quotes need it. `None` where gridls is not sure that they can hold it.
pub fn spelled(c: char, quote: &Quote) -> Option<String> {
    let is_mark = quote.mark.contains(c);
    match quote.escapes {
        _ if is_unprintable(c) || c == '\u{feff}' => None,
        Escapes::Backslash(rules) if c == '$' && rules.marks.contains(c) => escaped(c, quote),
        Escapes::Backslash(_) | Escapes::Few if is_mark || c == '\\' => escaped(c, quote),
        Escapes::Backslash(_) if c == '$' && quote.interpolation.starts("$name") => escaped(c, quote),
        Escapes::Doubled if is_mark => Some(format!("{c}{c}")),
        Escapes::None | Escapes::Kept if is_mark && !quote.is_tripled() => None,
        Escapes::Word if is_mark || c == '\\' || c.is_whitespace() => None,
        _ => Some(c.into()),
    }
}

/// An ASCII character as an escape that nothing can join.
fn escaped(c: char, quote: &Quote) -> Option<String> {
    let is_own = c == '\\' || quote.mark.contains(c);
    match quote.escapes {
        Escapes::Few if is_own => Some(format!("\\{c}")),
        Escapes::Backslash(rules) => {
            let may_follow = rules.marks.contains(c) || (rules.otherwise == Otherwise::Goes && "$#".contains(c));
            if is_own || may_follow {
                return Some(format!("\\{c}"));
            }
            let code = u8::try_from(c).ok().filter(u8::is_ascii)?;
            match rules.codes.first()? {
                CodeEscape::Octal => Some(format!("\\{code:03o}")),
                CodeEscape::Decimal => Some(format!("\\{code:03}")),
                &CodeEscape::Hex(letter, length, _) => Some(format!("\\{letter}{code:0length$x}")),
                CodeEscape::Braced => Some(format!("\\u{{{code:x}}}")),
                CodeEscape::Named | CodeEscape::SkipsSpace | CodeEscape::Unread(_) => None,
            }
        }
        _ => None,
    }
}

/// The pieces as one text, with an escape wherever two cells would join. `after` is what follows them in the file.
///
/// The error is the character that could not be kept apart from its neighbour.
pub fn joined(pieces: &[Piece], after: &str, quote: &Quote, language: &Language) -> Result<String, char> {
    // Each character as it is written. Text between cells stands for none.
    let mut units: Vec<(String, Option<char>)> = Vec::new();
    for piece in pieces {
        let mut done = 0;
        if piece.is_cell {
            unescape_cell(&piece.text, quote, |c, text, end| {
                units.extend([(piece.text[done..end - text.len()].into(), None), (text.into(), Some(c))]);
                done = end;
            });
        }
        units.push((piece.text[done..].into(), None));
    }
    units.push((after.into(), None));
    units.retain(|(text, _)| !text.is_empty());
    // From the right, because an escape changes what the characters before it would join.
    for at in (0..units.len()).rev() {
        let (text, Some(c)) = &units[at] else { continue };
        let rest: String = units[at + 1..].iter().flat_map(|(text, _)| text.chars()).take(REACH).collect();
        if let Some(offset) = to_escape(text, &rest, quote, language) {
            let meant = units.get(at + offset).and_then(|&(_, meant)| meant).ok_or(*c)?;
            units[at + offset].0 = escaped(meant, quote).ok_or(meant)?;
        }
    }
    let mut text: String = units.into_iter().map(|(text, _)| text).collect();
    text.truncate(text.len() - after.len());
    Ok(text)
}

/// Alone, a space would be taken for one at the end of a line.
fn unescape_cell(text: &str, quote: &Quote, mut visit: impl FnMut(char, &str, usize)) {
    unescape(text, &Quote { trims_line_ends: false, ..*quote }, |c, span| visit(c, &text[span.clone()], span.end));
}

/// Whether a character, written as `text`, would join what follows. If so, 0 to escape it, or 1 to escape the next.
fn to_escape(text: &str, rest: &str, quote: &Quote, language: &Language) -> Option<usize> {
    let next = rest.chars().next().unwrap_or('\n');
    let has_escapes = matches!(quote.escapes, Escapes::Backslash(_) | Escapes::Few);
    let is_bare_mark = text.len() == 1 && quote.mark.contains(text);
    if has_escapes && is_bare_mark && (!quote.is_tripled() || rest.starts_with(text)) {
        return Some(0);
    }
    if text.chars().count() == 1 && quote.interpolation.starts(&format!("{text}{rest}")) {
        // PHP has no escape for the brace of `{$`.
        return Some(usize::from(text == "{" && next == '$'));
    }
    match quote.escapes {
        Escapes::Few if text == "\\" && (next == '\\' || quote.mark.contains(next)) => Some(0),
        Escapes::Backslash(rules) if text == "\\" && begins_escape(next, rules, quote) => Some(0),
        Escapes::Backslash(rules) if takes_digit(text, next, rules) => Some(1),
        Escapes::Backslash(_) if language.has(Quirk::Trigraphs) && text.ends_with('?') && ends_trigraph(rest) => {
            Some(1)
        }
        Escapes::Backslash(_) if quote.trims_line_ends && text == " " && ends_line(rest, quote) => Some(0),
        _ => None,
    }
}

fn begins_escape(next: char, rules: &Backslash, quote: &Quote) -> bool {
    if next == '\n' || next == '\r' {
        return rules.at_line_end != AtLineEnd::Nothing;
    }
    next.is_ascii_digit() || ["\\xuUN", rules.letters, rules.marks, quote.mark].iter().any(|set| set.contains(next))
}

/// Whether `text` is an escape by number that has room for one more digit.
fn takes_digit(text: &str, next: char, rules: &Backslash) -> bool {
    let Some(digits) = text.strip_prefix('\\') else { return false };
    if digits.starts_with(|c: char| c.is_ascii_digit()) {
        return digits.len() < 3 && next.is_ascii_digit();
    }
    let has_room = |code: &CodeEscape| match *code {
        CodeEscape::Hex(letter, _, most) => {
            digits.strip_prefix(letter).is_some_and(|digits| digits.len() < most && !digits.starts_with('{'))
        }
        _ => false,
    };
    next.is_ascii_hexdigit() && rules.codes.iter().any(has_room)
}

fn ends_trigraph(rest: &str) -> bool {
    rest.strip_prefix('?').is_some_and(|last| last.starts_with(['=', '/', '\'', '(', ')', '!', '<', '>', '-']))
}

fn ends_line(rest: &str, quote: &Quote) -> bool {
    rest.starts_with(['\n', '\r']) || rest.starts_with(quote.mark)
}

/// Whether YAML reads this text, with no quotes, as that string.
pub fn is_plain_scalar(text: &str) -> bool {
    const NOT_STRINGS: [&str; 16] =
        ["true", "false", "yes", "no", "on", "off", "y", "n", "null", "~", ".inf", "+.inf", ".nan", "=", "<<", ""];
    let is_numeric = |c: char| c.is_ascii_hexdigit() || "xXoO_.,:+-".contains(c);
    let could_be_number = text.starts_with(|c: char| c.is_ascii_digit() || ".+".contains(c))
        && text.contains(|c: char| c.is_ascii_digit() || c == '_')
        && text.matches('.').count() < 2
        && text.chars().all(is_numeric);
    !text.starts_with(|c| " #:,[]{}&*!|>'\"%@`-?".contains(c))
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !text.contains(" #")
        && !could_be_number
        && !NOT_STRINGS.contains(&&*text.to_ascii_lowercase())
}
