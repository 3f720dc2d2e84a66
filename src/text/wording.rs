//! Putting a user's text and numbers into messages.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use unicode_width::UnicodeWidthChar;

const LONGEST_QUOTE: usize = 40;

/// Control characters, and the marks that reorder or break a line on screen.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}')
}

pub fn is_invisible(c: char) -> bool {
    is_unprintable(c) || c.is_whitespace() || c.width() == Some(0)
}

/// The text with one visible character for each that a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let picture = |c: char| match c {
        '\0'..='\u{1f}' => char::from_u32(0x2400 + c as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\u{7f}' => '␡',
        _ if is_unprintable(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(picture).collect::<String>().into()
}

/// A value or a word as a message shows it: printable, short, and named when it cannot be seen.
pub fn quoted(text: &str) -> String {
    match text {
        "" => "an empty value".into(),
        " " => "a space".into(),
        "\t" => "a tab".into(),
        _ if text.chars().all(is_invisible) => code_points(text),
        _ => format!("'{}'", clipped(text)),
    }
}

pub fn clipped(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text).into(),
    }
}

pub fn code_points(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars().take(8) {
        let _ = write!(out, "U+{:04X} ", c as u32);
    }
    out.trim_end().into()
}

/// The answer to looking for a value.
pub fn existence(value: &str, found: usize) -> String {
    let value = if value.chars().all(is_invisible) { capitalised(&quoted(value)) } else { clipped(value) };
    if found == 0 { format!("{value} does not exist") } else { format!("{value} exists ({})", count(found, "cell")) }
}

/// "1 row", "2 rows", "3 boxes".
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    match number.as_str() {
        "1" => format!("1 {noun}"),
        _ if noun.ends_with(['x', 'h']) => format!("{number} {noun}es"),
        _ => format!("{number} {noun}s"),
    }
}

/// "a", "a or b", "a, b or c".
pub fn listed(items: impl IntoIterator<Item = impl Display>, last_joint: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_joint} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// The choice that `word` is most likely a typo of.
pub fn closest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = clipped(word).to_lowercase();
    let distances =
        choices.into_iter().map(|choice| (strsim::damerau_levenshtein(&word, &choice.to_lowercase()), choice));
    let (distance, choice) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance <= choice.len().div_ceil(3)).then_some(choice)
}

/// " Did you mean 'x'?", or else the list of choices.
pub fn suggestion<'a>(word: &str, choices: impl IntoIterator<Item = &'a str> + Clone) -> String {
    match closest(word, choices.clone()) {
        Some(choice) => format!("Did you mean {}?", quoted(choice)),
        None => format!("Use {}.", listed(choices.into_iter().map(quoted), "or")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_a_terminal_obeys_gets_through() {
        assert_eq!(printable("a\x1b[2J\x07\u{9b}\u{202e}"), "a␛[2J␇\u{fffd}\u{fffd}");
        assert_eq!(quoted("\u{200b}"), "U+200B");
    }

    #[test]
    fn suggestions_are_close_or_complete() {
        assert_eq!(suggestion("bordre", ["border", "files"]), "Did you mean 'border'?");
        assert_eq!(suggestion("zzz", ["border", "files"]), "Use 'border' or 'files'.");
    }
}
