//! The kinds of string that hosts have, and what a backslash means in each language.

/// One kind of string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Quote {
    /// What closes it. Where that is a bracket, both brackets. Empty where it is a fence or a name.
    pub mark: &'static str,
    pub escapes: Escapes,
    pub interpolation: Interpolation,
    pub holds: Holds,
    pub spans_lines: bool,
    /// It holds one character. Where none is closed in time, the mark is something else, such as a lifetime.
    pub is_character: bool,
    /// Spaces at the end of a line are no part of it.
    pub trims_line_ends: bool,
}

impl Quote {
    /// A raw string whose closing mark is more than a quote.
    pub const FENCED: Self = Self::new("", Escapes::None).long();

    pub const fn new(mark: &'static str, escapes: Escapes) -> Self {
        Self {
            mark,
            escapes,
            interpolation: Interpolation::None,
            holds: Holds::Text,
            spans_lines: mark.len() == 3,
            is_character: false,
            trims_line_ends: false,
        }
    }

    pub const fn long(self) -> Self {
        Self { spans_lines: true, ..self }
    }

    pub const fn with(self, interpolation: Interpolation) -> Self {
        Self { interpolation, ..self }
    }

    pub const fn of(self, holds: Holds) -> Self {
        Self { holds, ..self }
    }

    pub const fn character(self) -> Self {
        Self { is_character: true, ..self }
    }

    pub fn is_tripled(&self) -> bool {
        self.mark.len() == 3
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Escapes {
    None,
    Backslash(&'static Backslash),
    /// A backslash escapes only itself and the quote.
    Few,
    /// A backslash keeps a quote from ending the string, and both stay in it.
    Kept,
    /// The quote is written twice.
    Doubled,
    /// A word of Ruby's `%w[…]`, which has no quotes.
    Word,
    /// A YAML value with no quotes.
    PlainScalar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holds {
    Text,
    /// A character that is not ASCII is several of its elements.
    Bytes,
    /// A character that is not ASCII is an error.
    Ascii,
}

/// What makes a string more than its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Interpolation {
    None,
    /// Any of these.
    Marks(&'static [&'static str]),
    /// `$name` or `${…}`.
    Dollar,
    /// The same, and `{$…}`.
    Php,
    /// `#{…}`, `#@name` or `#$name`.
    Ruby,
}

impl Interpolation {
    /// Whether code starts at the start of this text.
    pub fn starts(self, text: &str) -> bool {
        let after = |mark: &str, is_code: fn(char) -> bool| {
            text.strip_prefix(mark).is_some_and(|rest| rest.starts_with(is_code))
        };
        fn starts_name(c: char) -> bool {
            c.is_ascii_alphabetic() || c == '_' || !c.is_ascii()
        }
        match self {
            Self::None => false,
            Self::Marks(marks) => marks.iter().any(|mark| text.starts_with(mark)),
            Self::Dollar => after("$", |c| c.is_alphabetic() || "_{`".contains(c)),
            Self::Php => text.starts_with("{$") || after("$", |c| starts_name(c) || c == '{'),
            Self::Ruby => {
                let is_global = |c: char| starts_name(c) || c.is_ascii_digit() || "~*$?!@/\\;,.=:<>\"&`'+".contains(c);
                text.starts_with("#{")
                    || ["#@", "#@@", "#$-"].into_iter().any(|mark| after(mark, starts_name))
                    || after("#$", is_global)
            }
        }
    }
}

/// What may follow a backslash in one language. A backslash and the string's own quote always may.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Backslash {
    /// Those that stand for a control character or a space, such as `n`.
    pub letters: &'static str,
    /// Those that stand for themselves.
    pub marks: &'static str,
    /// The first is the one that gridls writes.
    pub codes: &'static [CodeEscape],
    pub at_line_end: AtLineEnd,
    pub otherwise: Otherwise,
}

/// A character given by its number or its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CodeEscape {
    /// Up to three digits.
    Octal,
    Decimal,
    /// A letter, and the fewest and the most hexadecimal digits that follow it.
    Hex(char, usize, usize),
    /// `\u{2588}`.
    Braced,
    /// `\N{FULL BLOCK}`.
    Named,
    /// `\z`, which takes away the white space after it.
    SkipsSpace,
    /// These letters start escapes that gridls does not read.
    Unread(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AtLineEnd {
    /// The line goes on.
    Joins,
    /// The line goes on, less the white space that follows.
    JoinsAndTrims,
    /// The backslash lets the string hold the line break.
    Breaks,
    /// As before any other character.
    Nothing,
}

/// What becomes of a backslash that escapes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Otherwise {
    Stays,
    Goes,
    IsError,
}

/// The rules of each language.
pub mod backslash {
    use super::CodeEscape::{Braced, Decimal, Hex, Named, Octal, SkipsSpace, Unread};
    use super::{AtLineEnd, Backslash, CodeEscape, Otherwise};

    const X2: CodeEscape = Hex('x', 2, 2);
    const U4: CodeEscape = Hex('u', 4, 4);
    const U8: CodeEscape = Hex('U', 8, 8);

    const fn strict(letters: &'static str, marks: &'static str, codes: &'static [CodeEscape]) -> Backslash {
        Backslash { letters, marks, codes, at_line_end: AtLineEnd::Joins, otherwise: Otherwise::IsError }
    }

    const fn lenient(letters: &'static str, codes: &'static [CodeEscape]) -> Backslash {
        Backslash { otherwise: Otherwise::Goes, ..strict(letters, "", codes) }
    }

    pub const PYTHON: Backslash =
        Backslash { otherwise: Otherwise::Stays, ..strict("abfnrtv", "'\"", &[Octal, X2, U4, U8, Named]) };
    pub const PYTHON_BYTES: Backslash = Backslash { codes: &[Octal, X2], ..PYTHON };
    pub const JAVASCRIPT: Backslash = lenient("bfnrtv", &[X2, Braced, U4, Octal]);
    pub const JAVA: Backslash = strict("bfnrst", "'\"", &[Octal, U4]);
    pub const KOTLIN: Backslash = strict("bnrt", "'\"$", &[U4]);
    pub const SCALA: Backslash = strict("bfnrt", "'\"", &[U4]);
    pub const C: Backslash =
        Backslash { marks: "'\"?", ..lenient("abefnrtv", &[Octal, Hex('x', 1, usize::MAX), U4, U8, Unread("ENo")]) };
    pub const C_SHARP: Backslash = strict("0abefnrtv", "'\"", &[U4, U8, Hex('x', 1, 4)]);
    pub const RUST: Backslash =
        Backslash { at_line_end: AtLineEnd::JoinsAndTrims, ..strict("0nrt", "'\"", &[X2, Braced]) };
    pub const GO: Backslash = strict("abfnrtv", "", &[Octal, X2, U4, U8]);
    pub const LUA: Backslash =
        Backslash { at_line_end: AtLineEnd::Breaks, ..strict("abfnrtv", "'\"[]", &[Decimal, X2, Braced, SkipsSpace]) };
    pub const GDSCRIPT: Backslash = strict("abfnrtv", "'\"", &[U4, Hex('U', 6, 6)]);
    pub const SWIFT: Backslash = strict("0nrt", "'\"", &[Braced]);
    pub const DART: Backslash = lenient("bfnrtv", &[X2, Braced, U4]);
    pub const RUBY: Backslash = lenient("abefnrstv", &[Octal, Hex('x', 1, 2), Braced, U4, Unread("cCM")]);
    pub const PHP: Backslash = Backslash {
        at_line_end: AtLineEnd::Nothing,
        otherwise: Otherwise::Stays,
        ..strict("efnrtv", "$", &[Octal, Hex('x', 1, 2), Braced])
    };
    pub const JSON: Backslash = strict("bfnrt", "/", &[U4]);
    pub const YAML: Backslash =
        Backslash { at_line_end: AtLineEnd::JoinsAndTrims, ..strict("0abefnrtv", "/ ", &[X2, U4, U8]) };
    pub const TOML: Backslash =
        Backslash { at_line_end: AtLineEnd::JoinsAndTrims, ..strict("befnrt", "", &[U4, U8, X2]) };
}
