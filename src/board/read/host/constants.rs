//! Finding the number that a name has in source code. Nothing is run.

use rustc_hash::FxHashMap;

use super::arithmetic::{Amount, Reader, is_whole_type};
use super::tokens::{Kind, Tokens};
use crate::format::config::Constant;

/// How many names may wait for one another.
const DEEPEST: usize = 32;
/// How many tokens a type, or a list of names, may have.
const LONGEST_DECLARATION: usize = 12;

pub struct Constants<'a> {
    tokens: &'a Tokens<'a>,
    /// Where each name stands.
    places: FxHashMap<&'a str, Vec<usize>>,
    /// By the token of a name: what it is set to there. It is `None` while that is being worked out, too.
    values: FxHashMap<usize, Option<Amount>>,
    /// By a name and its owner, its first definition.
    found: FxHashMap<(&'a str, Option<String>), (usize, Amount)>,
    depth: usize,
    /// Work is limited, since names that go round in circles are tried again and again.
    tries_left: usize,
}

impl<'a> Constants<'a> {
    pub fn new(tokens: &'a Tokens<'a>) -> Self {
        let mut places: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for at in 0..tokens.tokens.len() {
            if let Some(name) = tokens.name(at) {
                places.entry(name).or_default().push(at);
            }
        }
        let tries_left = 4 * tokens.tokens.len();
        Self { tokens, places, values: FxHashMap::default(), found: FxHashMap::default(), depth: 0, tries_left }
    }

    pub fn mentions(&self, name: &str) -> bool {
        let (name, owner) = last_part(name);
        self.places
            .get(name)
            .is_some_and(|places| owner.is_none_or(|owner| places.iter().any(|&at| self.is_field_of(at, owner))))
    }

    /// A name in the file that is spelt much like this one.
    pub fn name_like(&self, name: &str) -> Option<String> {
        let alike = self
            .places
            .keys()
            .filter(|other| other.eq_ignore_ascii_case(name) || strsim::damerau_levenshtein(other, name) == 1);
        alike.min().map(|other| other.to_string())
    }

    /// A name may have its owner before a dot, as in `player.speed`.
    pub fn find(&mut self, name: &str) -> Option<Constant> {
        let (name, owner) = last_part(name);
        let (at, amount) = self.first_definition(name, owner)?;
        // A mistyped owner must not give another one's number.
        let is_meant = owner.is_none_or(|owner| self.is_field_of(at, owner));
        is_meant.then(|| Constant { value: amount.value, span: self.tokens.span(at) })
    }

    /// Where the owner has no such field, any definition of the name will do.
    fn first_definition(&mut self, name: &str, owner: Option<&str>) -> Option<(usize, Amount)> {
        let (&name, places) = self.places.get_key_value(name)?;
        let key = (name, owner.map(String::from));
        if let Some(&found) = self.found.get(&key) {
            return Some(found);
        }
        for nth in 0..places.len() {
            self.tries_left = self.tries_left.checked_sub(1)?;
            let at = self.places[name][nth];
            if let Some(amount) = self.value_at(at).filter(|_| owner.is_none_or(|owner| self.is_field_of(at, owner))) {
                self.found.insert(key, (at, amount));
                return Some((at, amount));
            }
        }
        owner.and_then(|_| self.first_definition(name, None))
    }

    fn is_field_of(&self, at: usize, owner: &str) -> bool {
        let tokens = self.tokens;
        let is_owner = |at: usize| tokens.name(at).is_some_and(|name| name.eq_ignore_ascii_case(owner));
        if at >= 2 && tokens.text(at - 1) == "." && is_owner(at - 2) {
            return true;
        }
        let class = (1..at).rev().find(|&at| tokens.text(at - 1) == "class");
        let names_before = |open: usize| (open.saturating_sub(3)..open).any(is_owner);
        class.is_some_and(is_owner) || tokens.enclosing(at).next().is_some_and(names_before)
    }

    fn value_at(&mut self, at: usize) -> Option<Amount> {
        if let Some(&known) = self.values.get(&at) {
            return known;
        }
        let start = self.start_of_value(at).filter(|_| self.depth < DEEPEST)?;
        self.values.insert(at, None);
        self.depth += 1;
        let amount = Reader::new(self.tokens, start, &mut |name, owner| Some(self.first_definition(name, owner)?.1))
            .whole_value();
        self.depth -= 1;
        let amount =
            amount.map(|amount| self.declared_type(at, start).map_or(amount, |is_whole| amount.cast(is_whole)));
        self.values.insert(at, amount);
        amount
    }

    /// Whether the type before the name, or after it, is a whole number's.
    fn declared_type(&self, name: usize, value: usize) -> Option<bool> {
        let tokens = self.tokens;
        let before = name.checked_sub(1).filter(|_| !tokens.tokens[name].starts_line);
        let after = (name + 1..value).filter(|&at| tokens.kind(at) == Some(Kind::Word));
        before.into_iter().chain(after).find_map(|at| is_whole_type(tokens.text(at)))
    }

    /// If the name at this token is being defined or assigned to.
    fn start_of_value(&self, at: usize) -> Option<usize> {
        let tokens = self.tokens;
        let text = |at: usize| if at < tokens.tokens.len() { tokens.text(at) } else { "" };
        let before = if tokens.tokens[at].starts_line { "" } else { text(at.wrapping_sub(1)) };
        if before == "define" {
            return Some(at + 1);
        }
        if before == "(" && text(at.wrapping_sub(2)) == "define" && text(at + 1) == "," {
            return Some(at + 2);
        }
        if let Some(value) = self.value_in_list(at) {
            return value;
        }
        let is_in_type = |at: usize| tokens.kind(at) == Some(Kind::Word) && !tokens.tokens[at].starts_line;
        match (text(at + 1), text(at + 2)) {
            ("=", "=") | (":", ":") => None,
            ("=", ">") | (":", "=") => Some(at + 3),
            ("=", _) => Some(at + 2),
            (":", _) if is_in_type(at + 2) && text(at + 3) == "=" => Some(at + 4),
            (":", _) if !["?", "case", ">", "<", "=", "if", "in"].contains(&before) => Some(at + 2),
            (word, "=") if is_whole_type(word).is_some() => Some(at + 3),
            ("{", _) if is_whole_type(before).is_some() => Some(at + 2),
            _ => None,
        }
    }

    /// For a name in `WIDTH, HEIGHT = 800, 600`: its value, if that is written out.
    fn value_in_list(&self, at: usize) -> Option<Option<usize>> {
        let tokens = self.tokens;
        let first = (0..=at).rev().take(LONGEST_DECLARATION).find(|&at| tokens.tokens[at].starts_line)?;
        let is_in_list = |at: usize| matches!(tokens.kind(at), Some(Kind::Word | Kind::Mark(b',' | b'.' | b':')));
        let equals = (first..first + LONGEST_DECLARATION).find(|&at| !is_in_list(at))?;
        let commas = |from: usize, to: usize| (from..to).filter(|&at| tokens.text(at) == ",").count();
        let is_list = tokens.kind(equals) == Some(Kind::Mark(b'='))
            && at < equals
            && commas(first, equals) > 0
            && !(first + 1..equals).any(|at| tokens.tokens[at].starts_line)
            && is_whole_type(tokens.text(first)).is_none();
        if !is_list {
            return None;
        }
        let start = equals + 1 + usize::from(tokens.kind(equals + 1) == Some(Kind::Open(b'(')));
        let on_line = std::iter::successors(Some(start), |&at| Some(tokens.after(at)))
            .take_while(|&at| tokens.tokens.get(at).is_some_and(|token| !token.starts_line));
        let later = on_line.filter(|&at| tokens.text(at) == ",").map(|comma| comma + 1);
        let values = Vec::from_iter([start].into_iter().chain(later).take(LONGEST_DECLARATION));
        let is_last_part = matches!(tokens.text(at + 1), "," | "=" | ":");
        Some(values.get(commas(first, at)).copied().filter(|_| is_last_part && values.len() > commas(first, equals)))
    }
}

fn last_part(name: &str) -> (&str, Option<&str>) {
    let mut parts = name.trim_start_matches(['$', '@']).rsplit('.');
    (parts.next().unwrap_or(name), parts.next().filter(|owner| !["self", "this"].contains(owner)))
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use crate::board::with_constants;
    use crate::format::host::Language;

    fn value(extension: &str, code: &str, name: &str) -> Option<f64> {
        let language = Language::of(Path::new(&format!("a.{extension}"))).unwrap();
        with_constants(code, language, |constants| constants.find(name)).flatten().map(|found| found.value)
    }

    #[test]
    fn each_way_to_define_a_number_is_read() {
        let cases = [
            ("py", "# G = 9\nG = -0.25\nG = 3\n", -0.25),
            ("py", "if G == 1:\n    G += 2\nG = load()\nG: float = 1e-1\n", 0.1),
            ("py", "W, G = 800, 600\n", 600.0),
            ("py", "S = 7\nclass P:\n    def f(self):\n        self.G = S / 2 + S // 2 - 2 ** 2\n", 2.5),
            ("py", "def f(G=4):\n    self.G = G\n", 4.0),
            ("js", "x = a ? G : 9; export default { note: 'G: 9', G: .5, n: 1 };", 0.5),
            ("js", "const T = 0x10, G = 1_000 /\n  T\nrun()", 62.5),
            ("json", "{\"a\": {\"G\": 3}}", 3.0),
            ("c", "#define G (7 / 2 + 0.5f)\nint a;", 3.5),
            ("c", "#define G 3\n-1", 3.0),
            ("cpp", "const float S = 7;\nconstexpr float G{S / 2};", 3.5),
            ("java", "static final int G = (int) 2.9 * 2;", 4.0),
            ("cs", "float G = (float)7 / 2;", 3.5),
            ("rs", "const S: i32 = 7;\nconst G: f32 = S as f32 / 2.;", 3.5),
            ("go", "const (\n\tG float64 = 7.0 / 2\n)", 3.5),
            ("lua", "local a, G = 1, 7 / 2", 3.5),
            ("gd", "@export var G := 7 / 2", 3.0),
            ("rb", "@G = 7 / 2", 3.0),
            ("php", "<?php define('G', 7 / 2);", 3.5),
            ("yaml", "a: 1\nG: 2.5\nb: 3\n", 2.5),
        ];
        for (extension, code, expected) in cases {
            assert_eq!(value(extension, code, "G"), Some(expected), "{code}");
        }
    }

    #[test]
    fn an_owner_picks_among_fields_of_one_name() {
        assert_eq!(value("js", "foe = { speed: 1 }; hero = { speed: 2 };", "hero.speed"), Some(2.0));
        assert_eq!(value("py", "class Foe:\n  speed = 1\nclass Hero:\n  speed = 2\n", "Hero.speed"), Some(2.0));
    }

    #[test]
    fn what_is_no_arithmetic_has_no_value() {
        for code in
            ["G = H\nH = G\n", "G = 1 / 0\n", "G = f(2)\n", "G = 2 if a else 3\n", "G, H = size()\n", "G = T[0]\nT = 1"]
        {
            assert_eq!(value("py", code, "G"), None, "{code}");
        }
        assert_eq!(value("py", &format!("G = {}1", "(".repeat(100_000)), "G"), None);
    }
}
