//! Globs, and finding those that match a path without trying each of them.

use std::collections::HashMap;
use std::path::Path;
use std::sync::OnceLock;

use aho_corasick::AhoCorasick;
use globset::{Glob, GlobBuilder, GlobMatcher};
use indexmap::IndexMap;

use super::FILE_NAME;
use crate::format::resolve::{Mistake, mistake};
use crate::text::wording::{printable, quoted};

const LONGEST_GLOB: usize = 512;

pub fn parse(pattern: &str) -> Result<Glob, Mistake> {
    if pattern.len() > LONGEST_GLOB || pattern.matches('{').count() > 32 {
        return mistake(&[], "This glob is too long. Split it into several.");
    }
    let relative = pattern.strip_prefix("./").unwrap_or(pattern).trim_end_matches('/');
    if relative.starts_with('/') || relative.starts_with("../") {
        return mistake(
            &[],
            format!("A glob names files in or below the folder of {FILE_NAME}, such as \"levels/*.txt\"."),
        );
    }
    build(relative).or_else(|error| {
        mistake(&[], format!("{} is not a glob: {}.", quoted(pattern), printable(&error.kind().to_string())))
    })
}

/// What is in the folders that a glob matches.
pub fn below(glob: &Glob) -> Option<Glob> {
    build(&format!("{}/**", glob.glob())).ok()
}

fn build(pattern: &str) -> Result<Glob, globset::Error> {
    GlobBuilder::new(pattern).literal_separator(true).backslash_escape(true).build()
}

/// Globs, each with a value. A glob is tried only on paths that hold its rarest piece of plain text.
///
/// `globset`'s own set tries every glob with wildcards that ends in the path's extension.
#[derive(Debug)]
pub struct Globs<T> {
    entries: Vec<(Glob, OnceLock<GlobMatcher>, T)>,
    pieces: Option<AhoCorasick>,
    /// For each piece, the entries to try on a path that holds it.
    by_piece: Vec<Vec<usize>>,
    /// The entries with no plain text.
    always: Vec<usize>,
}

impl<T> Default for Globs<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), pieces: None, by_piece: Vec::new(), always: Vec::new() }
    }
}

impl<T> Globs<T> {
    pub fn new(globs: impl IntoIterator<Item = (Glob, T)>) -> Self {
        let entries: Vec<_> = globs.into_iter().map(|(glob, value)| (glob, OnceLock::new(), value)).collect();
        if entries.is_empty() {
            return Self::default();
        }
        let clues: Vec<Vec<Clue>> = entries.iter().map(|(glob, ..)| clues(glob.glob())).collect();
        let mut uses: HashMap<&str, usize> = HashMap::new();
        for &piece in clues.iter().flatten().flatten() {
            *uses.entry(piece).or_default() += 1;
        }
        let (mut by_piece, mut always) = (IndexMap::<&str, Vec<usize>>::new(), Vec::new());
        for (entry, clues) in clues.iter().enumerate() {
            match clues.iter().min_by_key(|clue| clue.iter().map(|piece| uses[piece]).max()) {
                Some(rarest) => rarest.iter().for_each(|piece| by_piece.entry(piece).or_default().push(entry)),
                None => always.push(entry),
            }
        }
        let pieces = AhoCorasick::new(by_piece.keys()).ok();
        if pieces.is_none() {
            always = (0..entries.len()).collect();
        }
        let by_piece = by_piece.into_values().collect();
        Self { entries, pieces, by_piece, always }
    }

    /// The values of the globs that match, in the order in which they were given.
    pub fn matching<'a>(&'a self, path: &Path) -> impl Iterator<Item = &'a T> {
        self.candidates(path).into_iter().filter_map(move |entry| {
            let (glob, matcher, value) = &self.entries[entry];
            if matcher.get_or_init(|| glob.compile_matcher()).is_match(path) { Some(value) } else { None }
        })
    }

    fn candidates(&self, path: &Path) -> Vec<usize> {
        let mut found = self.always.clone();
        if let Some(pieces) = &self.pieces {
            let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            for piece in pieces.find_overlapping_iter(&path) {
                found.extend(&self.by_piece[piece.pattern().as_usize()]);
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}

/// Every path that a glob matches holds one of these texts.
type Clue<'a> = Vec<&'a str>;

/// The clues in a glob, up to where its syntax is more than wildcards, classes and simple choices.
fn clues(mut glob: &str) -> Vec<Clue<'_>> {
    const SPECIAL: [char; 7] = ['*', '?', '[', ']', '{', '}', '\\'];
    let mut clues = Vec::new();
    loop {
        let (plain, rest) = glob.split_at(glob.find(SPECIAL).unwrap_or(glob.len()));
        // `**/` may match nothing at all, its slash included.
        let plain = plain.trim_start_matches('/');
        if !plain.is_empty() {
            clues.push(vec![plain]);
        }
        if let Some(rest) = rest.strip_prefix(['*', '?']) {
            glob = rest;
        } else if let Some((choices, rest)) = rest.strip_prefix('{').and_then(|rest| rest.split_once('}'))
            && !choices.contains(['{', '[', '\\'])
        {
            if choices.split(',').all(|choice| !choice.is_empty() && !choice.contains(SPECIAL)) {
                clues.push(choices.split(',').collect());
            }
            glob = rest;
        } else if let Some((class, rest)) = rest.strip_prefix('[').and_then(|rest| rest.split_once(']'))
            // A `]` that comes first is a member of the class.
            && !["", "!", "^"].contains(&class)
        {
            glob = rest;
        } else {
            return clues;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed, TestRunner};

    use super::*;

    #[test]
    fn the_answer_is_that_of_trying_every_glob() {
        let joined = |parts: &'static [&'static str]| {
            prop::collection::vec(prop::sample::select(parts), 1..5).prop_map(|parts| parts.concat())
        };
        let glob = joined(&[
            "a",
            "b",
            "é",
            "/",
            "*",
            "**/",
            "/**",
            "?",
            "[ab]",
            "[]a]",
            "[!]]",
            "{a,b/}",
            "{a,}",
            "{*,b}",
            "{a,{b,c}}",
            "\\*",
            ",",
            "]",
        ]);
        let path = joined(&["a", "b", "c", "é", "/a", "/b", "*", ",", "]"]);
        let cases = (prop::collection::vec(glob, 0..12), prop::collection::vec(path, 40));
        let config = Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
        let result = TestRunner::new(config).run(&cases, |(globs, paths)| {
            let globs: Vec<Glob> = globs.iter().filter_map(|glob| parse(glob).ok()).collect();
            let set = Globs::new(globs.iter().map(|glob| (glob.clone(), glob)));
            let matchers: Vec<GlobMatcher> = globs.iter().map(Glob::compile_matcher).collect();
            for path in &paths {
                let expected = matchers.iter().filter(|matcher| matcher.is_match(path)).map(GlobMatcher::glob);
                prop_assert!(set.matching(Path::new(path)).copied().eq(expected), "{path}");
            }
            Ok(())
        });
        result.unwrap();
    }

    #[test]
    fn one_glob_of_a_thousand_is_tried() {
        for shape in ["levels/lN.txt", "levels/wN/*.txt", "**/lN.*", "levels/*/{lN.,mN.}txt", "[a-z]*/wN/**"] {
            let globs = Globs::new((0..1000).map(|n| (parse(&shape.replace('N', &n.to_string())).unwrap(), ())));
            let path = if shape == "levels/lN.txt" { "levels/l123.txt" } else { "levels/w123/l123.txt" };
            assert_eq!(globs.candidates(Path::new(path)), [123], "{shape}");
        }
    }
}
