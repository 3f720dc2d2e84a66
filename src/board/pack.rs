//! The boards that can change places with one another, and the text that belongs to each. A syntax works this out.

use crate::text::{Span, TextEdit};

/// A line with one of these words speaks of the whole file.
const FILE_WORDS: [&str; 10] =
    ["copyright", "©", "(c)", "licen", "collection", "http", "all rights", "levels", "maps", "boards"];

pub struct Pack {
    /// The index of its first board in the document.
    pub first: usize,
    pub places: Vec<Place>,
    /// The code that says how many boards there are.
    pub declared_length: Option<String>,
}

/// One board of a pack.
pub struct Place {
    /// Its heading, its rows, and the notes and solutions below them.
    pub body: Span,
    /// The same without the heading, the notes and the solutions.
    pub rows: Span,
    /// The comment at the end of its last line, or the place for one.
    pub remark: Span,
    /// It has a comment that ends with its line, so it can only go where a board has its lines to itself.
    pub needs_own_lines: bool,
    pub has_own_lines: bool,
    /// The edits that delete it, in order.
    pub removal: Vec<TextEdit>,
    /// Code between it and the board before it.
    pub code_above: Option<Span>,
    pub addition: Addition,
}

/// How to write a new board after this one.
pub struct Addition {
    /// The comma that this one lacks, where a comment keeps it from going with the new board.
    pub separator: Option<TextEdit>,
    pub at: usize,
    pub before: String,
    pub after: String,
}

/// How many lines at the end of the text just above the first board are its heading. The rest is the file's.
///
/// `others` are the headings of the other boards. Where there is none to go by, only text that touches the board counts.
pub fn first_heading(lines: &[String], touches_board: bool, others: &[Vec<String>]) -> usize {
    let is_of_file = |line: &&String| FILE_WORDS.iter().any(|word| line.to_lowercase().contains(word));
    let likely = lines.iter().rev().take_while(|line| !is_of_file(line)).count();
    let Some(longest) = others.iter().map(Vec::len).max().filter(|&longest| longest > 0) else {
        return if touches_board { likely } else { 0 };
    };
    let first_lines = || others.iter().filter_map(|heading| heading.first());
    let like_the_others = lines.iter().position(|line| first_lines().any(|other| are_alike(line, other)));
    let each_has_credit = others.iter().all(|heading| heading.iter().any(|line| is_of_file(&line)));
    match like_the_others {
        Some(first) => lines.len() - first,
        None if each_has_credit => lines.len().min(longest),
        None => likely.min(longest),
    }
}

/// For each heading, how many lines at its top head a whole section, as `== World 2 ==` does where other boards have none.
pub fn section_banners(headings: &[Vec<String>]) -> Vec<usize> {
    let is_banner = |line: &String| ["==", "---", "***", "~~~"].iter().any(|rule| line.contains(rule));
    let is_unusual = headings.iter().any(|heading| !heading.is_empty() && !heading.iter().any(is_banner));
    let banner = |heading: &Vec<String>| match heading.iter().rposition(is_banner) {
        Some(last) if is_unusual && last + 1 < heading.len() => last + 1,
        _ => 0,
    };
    headings.iter().map(banner).collect()
}

/// Whether two lines differ only in their numbers, as `Level 1` and `Level 2` do.
pub fn are_alike(one: &str, other: &str) -> bool {
    let has_number = |line: &str| line.contains(|c: char| c.is_ascii_digit());
    let words = |line: &'_ str| line.trim().replace(|c: char| c.is_ascii_digit(), "");
    has_number(one) && has_number(other) && words(one) == words(other)
}
