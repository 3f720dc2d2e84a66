//! Legends that are written out for people, such as `X - platform`.

use std::sync::LazyLock;

use regex::Regex;

use super::claims::{Basis, Claims};
use super::naming;
use crate::setup::code::Senses;
use crate::setup::levels::Levels;
use crate::setup::toml::slashed;

/// A value, a sign or a wide gap, and a few words. It may not be the tail of a word.
static VALUE_FIRST: LazyLock<Regex> = LazyLock::new(|| {
    let value = r#"(?:^|[\s,;(|])(?:['"`\[](.|-?\d\d?)['"`\]]|(\S|-?\d\d?))"#;
    let sign = r"(?:\s*(?:=>|->|[=:→|–—-])\s*|\s{2,}|\t|\s+(?:character\s+)?(?:is|are|for|means|represents)\s+)";
    Regex::new(&format!(r"{value}{sign}(\p{{L}}{{2,}}(?:[ _/]\(?\p{{L}}{{2,}}){{0,4}})")).expect("it is a pattern")
});
static VALUE_LAST: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(\p{L}{3,}(?: \p{L}{2,})?)\s*(?:=>|->|[=:–—-])\s*['"`]?(\S|-?\d\d?)['"`]?(?:[\s,;)]|$)"#)
        .expect("it is a pattern")
});

/// Adds what some lines of one file say, if they explain at least two values close together.
pub fn read<'a>(
    path: &std::path::Path,
    lines: impl Iterator<Item = (u32, &'a str)>,
    levels: &Levels,
    claims: &mut Claims,
) {
    let mut found = Vec::new();
    for (number, line) in lines.filter(|(_, line)| line.len() < 400) {
        let first = VALUE_FIRST.captures_iter(line).map(|it| (it.get(1).or(it.get(2)), it.get(3)));
        let mut pairs = Vec::from_iter(first);
        if pairs.is_empty() {
            pairs.extend(VALUE_LAST.captures_iter(line).map(|it| (it.get(2), it.get(1))));
        }
        for (value, words) in pairs.into_iter().filter_map(|(value, words)| value.zip(words)) {
            if let Some((value, (kind, _))) =
                levels.index_of(value.as_str()).zip(naming::kind(Senses::of(words.as_str())))
            {
                found.push((number, value, kind));
            }
        }
    }
    for legend in found.chunk_by(|one, other| other.0 <= one.0 + 4) {
        if legend.iter().any(|entry| entry.1 != legend[0].1) {
            for &(number, value, kind) in legend {
                claims.add(value, (kind, 8), Basis::Cited(format!("{}:{number}", slashed(path))));
            }
        }
    }
}
