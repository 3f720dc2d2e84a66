//! The lines that part the boards of a pack, told by how they recur and not by how they look.

use std::collections::{HashMap, HashSet};

/// A pattern must recur this often to be more than chance.
const FEWEST: usize = 3;
const LONGEST_SEPARATOR: usize = 3;

/// For each line, a regular expression for it if it is a numbered title or a separator.
pub fn dividers(lines: &[&str]) -> Vec<Option<String>> {
    let mut patterns = vec![None; lines.len()];
    for ((before, after), places) in numbered(lines) {
        let pattern = format!(r"^{}\s*\d+\s*{}\s*$", regex::escape(before.trim_end()), regex::escape(after.trim()));
        places.into_iter().for_each(|at| patterns[at] = Some(pattern.replace(r"\s*\s*", r"\s*")));
    }
    if let Some(separator) = separator(lines) {
        let pattern = format!(r"^{}\s*$", regex::escape(separator));
        let places = (0..lines.len()).filter(|&at| lines[at].trim_end() == separator);
        places.for_each(|at| patterns[at] = Some(pattern.clone()));
    }
    patterns
}

/// Lines that are alike but for a number that counts up, such as `; 7` and `; 8`, by their text around it.
///
/// A title can be as wide as the rows, as `; 1000` may be, so that its shape does not tell.
fn numbered<'a>(lines: &[&'a str]) -> HashMap<(&'a str, &'a str), Vec<usize>> {
    let mut groups: HashMap<_, Vec<(usize, u64)>> = HashMap::new();
    for (at, line) in lines.iter().enumerate() {
        let is_digit = |c: char| c.is_ascii_digit();
        let Some(start) = line.find(is_digit) else { continue };
        let (before, after) = (&line[..start], line[start..].trim_start_matches(is_digit));
        let number = line[start..line.len() - after.len()].parse();
        if let (Ok(number), false) = (number, before.trim().is_empty() || after.contains(is_digit)) {
            groups.entry((before, after)).or_default().push((at, number));
        }
    }
    let counts_up = |found: &[(usize, u64)]| {
        let is_next = |pair: &&[(usize, u64)]| pair[1].1.checked_sub(pair[0].1) == Some(1) && pair[1].0 > pair[0].0 + 2;
        found.len() >= FEWEST && found.windows(2).filter(is_next).count() * 5 >= (found.len() - 1) * 4
    };
    let titles = groups.into_iter().filter(|(_, found)| counts_up(found));
    titles.map(|(text, found)| (text, found.into_iter().map(|(at, _)| at).collect())).collect()
}

/// A short line with no letter or digit, of characters that no other line has, between longer lines.
fn separator<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let is_short = |line: &str| (1..=LONGEST_SEPARATOR).contains(&line.len()) && !line.contains(char::is_alphanumeric);
    let is_between =
        |three: &&[&str]| three[0].len().min(three[2].len()) > three[1].len() && is_short(three[1].trim_end());
    let separator = lines.windows(3).find(is_between)?[1].trim_end();
    let others = lines.iter().filter(|line| line.trim_end() != separator);
    let alphabet: HashSet<char> = others.flat_map(|line| line.chars()).collect();
    (!separator.contains(|c| alphabet.contains(&c))).then_some(separator)
}
