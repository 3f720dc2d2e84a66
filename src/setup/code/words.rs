//! What the words of a game's code mean. A name is split at case and underscores, and each part is looked up.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::vocabulary::{Sense, VOCABULARY};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Senses(u128);

impl Senses {
    pub fn has(self, sense: Sense) -> bool {
        self.0 >> sense as u8 & 1 == 1
    }

    pub fn has_any(self, senses: &[Sense]) -> bool {
        senses.iter().any(|&sense| self.has(sense))
    }

    pub fn has_all(self, senses: &[Sense]) -> bool {
        senses.iter().all(|&sense| self.has(sense))
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Of a name, or of any text.
    pub fn of(text: &str) -> Self {
        use Sense::*;
        let words = Vec::from_iter(parts(text).iter().map(|word| of_word(word)));
        let is_measure =
            |last: &Senses| last.has_any(&[Size, Width, Height, Speed, Time, Position, X, Y, Colour, Columns]);
        let measure = Self(u128::from(words.last().is_some_and(is_measure)) << Measure as u8);
        words.into_iter().collect::<Self>().and(measure)
    }
}

impl FromIterator<Senses> for Senses {
    fn from_iter<T: IntoIterator<Item = Senses>>(all: T) -> Self {
        all.into_iter().fold(Self::default(), Self::and)
    }
}

struct Dictionary {
    words: FxHashMap<&'static str, Senses>,
    /// For languages that inflect their words, or write no spaces.
    stems: Vec<(&'static str, Senses)>,
}

static DICTIONARY: LazyLock<Dictionary> = LazyLock::new(|| {
    let mut dictionary = Dictionary { words: FxHashMap::default(), stems: Vec::new() };
    for &(sense, words) in VOCABULARY {
        let senses = Senses(1 << sense as u8);
        for word in words.split_whitespace() {
            if let Some(stem) = word.strip_suffix('*') {
                dictionary.stems.push((stem, senses));
            } else {
                let known = dictionary.words.entry(word).or_default();
                *known = known.and(senses);
            }
        }
    }
    dictionary
});

/// `HMovingLava2` is "h", "moving" and "lava".
pub fn parts(text: &str) -> Vec<String> {
    let mut parts = Vec::new();
    for run in text.split(|c: char| !c.is_alphabetic()).filter(|run| !run.is_empty()) {
        let letters: Vec<char> = run.chars().collect();
        let begins_part = |at: usize| {
            let is_before_lower = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
            letters[at].is_uppercase() && (letters[at - 1].is_lowercase() || is_before_lower)
        };
        let mut start = 0;
        for end in (1..letters.len()).filter(|&at| begins_part(at)).chain([letters.len()]) {
            parts.push(String::from_iter(&letters[start..end]).to_lowercase());
            start = end;
        }
    }
    parts
}

fn known(word: &str) -> Option<Senses> {
    let singular = |ending: &str| word.strip_suffix(ending).filter(|stem| stem.len() > 2);
    [Some(word), singular("s"), singular("es")]
        .into_iter()
        .flatten()
        .find_map(|word| DICTIONARY.words.get(word).copied())
}

fn of_word(word: &str) -> Senses {
    if let Some(senses) = known(word) {
        return senses;
    }
    if !word.is_ascii() {
        let is_in_word = |stem: &str| word.starts_with(stem) || (!has_case(stem) && word.contains(stem));
        return DICTIONARY.stems.iter().filter(|(stem, _)| is_in_word(stem)).map(|&(_, senses)| senses).collect();
    }
    // Two words with nothing between them, such as "jumpspeed".
    (1..word.len().min(16)).find_map(|at| Some(known(&word[..at])?.and(known(&word[at..])?))).unwrap_or_default()
}

fn has_case(text: &str) -> bool {
    text.chars().any(char::is_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_split_at_case_and_marks() {
        assert_eq!(parts("HMovingLava2 TILE_SIZE"), ["h", "moving", "lava", "tile", "size"]);
    }

    #[test]
    fn plurals_compounds_and_other_languages_are_known() {
        for name in ["walls", "wallimg", "PAREDES", "стены", "创建墙壁"] {
            assert!(Senses::of(name).has(Sense::Wall), "{name}");
        }
        assert!(!Senses::of("wallet swallow").has(Sense::Wall));
    }
}
