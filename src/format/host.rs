//! Hosts: files with a syntax of their own, such as source code, that hold boards as literals. A language is a row of data.

use std::path::Path;
use std::sync::Arc;

use super::Format;

/// How the boards of one host file get their formats.
#[derive(Clone, Debug, PartialEq)]
pub struct Host {
    pub language: &'static Language,
    /// From `--as` or `files`.
    pub claims: Vec<Arc<Format>>,
    /// Formats that claim a board that fits them closely.
    pub by_content: Vec<Arc<Format>>,
    /// For any other literal that looks like a picture, where the user has asked for that.
    pub guess: Option<Arc<Format>>,
}

impl Host {
    /// A format for the whole file. It is named after the likeliest format of its boards.
    pub fn into_format(self, plain: &Format) -> Arc<Format> {
        let first = self.claims.first().map_or(plain, |format| format).clone();
        Arc::new(Format { host: Some(Arc::new(self)), ..first })
    }
}

/// Whether a title is among `names`, in which `*` is any text and `?` any one character. Brackets are themselves.
pub fn is_named(names: &[String], title: &str) -> bool {
    let matches = |name: &String| {
        let (name, title): (Vec<char>, Vec<char>) = (name.chars().collect(), title.chars().collect());
        // For each length of the title's start: whether the name so far matches it.
        let mut fits = Vec::from_iter((0..=title.len()).map(|length| length == 0));
        for &wanted in &name {
            fits = (0..=title.len())
                .map(|length| match wanted {
                    '*' => fits[..=length].contains(&true),
                    _ => length > 0 && fits[length - 1] && (wanted == '?' || wanted == title[length - 1]),
                })
                .collect();
        }
        fits[title.len()]
    };
    names.iter().any(matches)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Escapes {
    None,
    Backslash,
    /// A backslash escapes only itself and the quote.
    Few,
    /// A backslash keeps a quote from ending the string, and both stay in it.
    Kept,
    /// The quote is written twice.
    Doubled,
    /// There are no quotes at all. The mark lists the characters that cannot be written.
    Unquoted,
}

/// What makes a string more than its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Interpolation {
    None,
    /// Any of these.
    Marks(&'static [&'static str]),
    /// `$name` or `${…}`.
    Dollar,
    /// `#{…}`, `#@name` or `#$name`.
    Hash,
}

/// One kind of string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Quote {
    pub mark: &'static str,
    pub escapes: Escapes,
    pub interpolation: Interpolation,
    pub spans_lines: bool,
    /// It holds one character. Where none is closed in time, the mark is something else, such as a lifetime.
    pub is_character: bool,
    pub is_ascii: bool,
    /// A backslash before a line break also takes away the next line's indentation.
    pub trims_continuations: bool,
    /// Spaces at the end of a line are no part of it.
    pub trims_line_ends: bool,
}

impl Quote {
    pub const fn new(mark: &'static str, escapes: Escapes) -> Self {
        Self {
            mark,
            escapes,
            interpolation: Interpolation::None,
            spans_lines: mark.len() == 3,
            is_character: false,
            is_ascii: false,
            trims_continuations: false,
            trims_line_ends: false,
        }
    }

    pub const fn long(self) -> Self {
        Self { spans_lines: true, ..self }
    }

    pub const fn with(self, interpolation: Interpolation) -> Self {
        Self { interpolation, ..self }
    }
}

/// Syntax that a list of quotes cannot describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    /// `/…/`, which may hold quotes.
    RegexLiterals,
    /// Letters before a quote: `r` makes it raw, `f` interpolated and `b` ASCII.
    PythonPrefixes,
    /// `r'…'` or `raw"…"` is raw, and `s"…"` or `f"…"` interpolated.
    LetterPrefixes,
    /// `@"…"` and `$"…"`.
    VerbatimStrings,
    /// `r#"…"#`, or `#"…"#`.
    HashFences,
    /// `R"name(…)name"`.
    NamedFences,
    /// `[==[…]==]`, also as a comment.
    LongBrackets,
    /// `<<~NAME`, or `<<<NAME`.
    Heredocs,
    /// `%w[…]`, a list of words.
    WordLists,
    /// Strings side by side are one string.
    AdjacentStringsJoin,
    /// A length in brackets is part of an array's type.
    SizedArrays,
    /// Code stands only between these two marks.
    Embedded(&'static str, &'static str),
    /// Lists and strings may be given by indentation.
    Blocks,
    CountsFromOne,
    NestedComments,
}

#[derive(Debug, PartialEq)]
pub struct Language {
    pub extensions: &'static [&'static str],
    pub line_comments: &'static [&'static str],
    pub block_comment: Option<(&'static str, &'static str)>,
    /// A longer mark comes before one that it starts with.
    pub quotes: &'static [Quote],
    pub quirks: &'static [Quirk],
}

const DOUBLE: Quote = Quote::new("\"", Escapes::Backslash);
const SINGLE: Quote = Quote::new("'", Escapes::Backslash);
const CHARACTER: Quote = Quote { is_character: true, ..SINGLE };
const TRIPLE: Quote = Quote::new("\"\"\"", Escapes::Backslash);
const TRIPLE_SINGLE: Quote = Quote::new("'''", Escapes::Backslash);
const RAW_TRIPLE: Quote = Quote::new("\"\"\"", Escapes::None);
const TEMPLATE: Quote = Quote::new("`", Escapes::Backslash).long().with(Interpolation::Marks(&["${"]));
const PLAIN_SINGLE: Quote = Quote::new("'", Escapes::Few).long();
const SWIFT: Interpolation = Interpolation::Marks(&["\\("]);

const fn like_c(extensions: &'static [&'static str], quotes: &'static [Quote], quirks: &'static [Quirk]) -> Language {
    Language { extensions, line_comments: &["//"], block_comment: Some(("/*", "*/")), quotes, quirks }
}

const fn like_python(
    extensions: &'static [&'static str],
    quotes: &'static [Quote],
    quirks: &'static [Quirk],
) -> Language {
    Language { extensions, line_comments: &["#"], block_comment: None, quotes, quirks }
}

pub static LANGUAGES: [Language; 19] = {
    use Interpolation::{Dollar, Hash};
    use Quirk::*;
    [
        like_python(&["py", "pyw"], &[TRIPLE, TRIPLE_SINGLE, DOUBLE, SINGLE], &[PythonPrefixes, AdjacentStringsJoin]),
        like_c(&["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx"], &[DOUBLE, SINGLE, TEMPLATE], &[RegexLiterals]),
        like_c(&["html", "htm"], &[DOUBLE, SINGLE, TEMPLATE], &[RegexLiterals, Embedded("<script", "</script")]),
        like_c(&["java"], &[Quote { trims_line_ends: true, ..TRIPLE }, DOUBLE, CHARACTER], &[]),
        like_c(&["kt", "kts"], &[RAW_TRIPLE.with(Dollar), DOUBLE.with(Dollar), CHARACTER], &[NestedComments]),
        like_c(&["scala", "sc"], &[RAW_TRIPLE, DOUBLE, CHARACTER], &[LetterPrefixes, NestedComments]),
        like_c(
            &["c", "h", "cpp", "cc", "cxx", "hpp", "hh", "hxx", "ino"],
            &[DOUBLE, Quote { is_ascii: true, ..CHARACTER }],
            &[NamedFences, AdjacentStringsJoin, SizedArrays],
        ),
        like_c(&["cs"], &[RAW_TRIPLE, DOUBLE, CHARACTER], &[VerbatimStrings, SizedArrays]),
        like_c(
            &["rs"],
            &[Quote { trims_continuations: true, ..DOUBLE.long() }, CHARACTER],
            &[HashFences, SizedArrays, NestedComments],
        ),
        like_c(&["go"], &[DOUBLE, CHARACTER, Quote::new("`", Escapes::None).long()], &[SizedArrays]),
        Language { line_comments: &["--"], ..like_python(&["lua"], &[DOUBLE, SINGLE], &[LongBrackets, CountsFromOne]) },
        like_python(&["gd"], &[TRIPLE, TRIPLE_SINGLE, DOUBLE.long(), SINGLE], &[PythonPrefixes]),
        like_c(&["swift"], &[TRIPLE.with(SWIFT), DOUBLE.with(SWIFT)], &[HashFences, NestedComments]),
        like_c(
            &["dart"],
            &[TRIPLE.with(Dollar), TRIPLE_SINGLE.with(Dollar), DOUBLE.with(Dollar), SINGLE.with(Dollar)],
            &[LetterPrefixes, AdjacentStringsJoin, NestedComments],
        ),
        Language {
            block_comment: Some(("=begin", "\n=end")),
            ..like_python(
                &["rb"],
                &[DOUBLE.long().with(Hash), PLAIN_SINGLE],
                &[Heredocs, WordLists, RegexLiterals, AdjacentStringsJoin],
            )
        },
        Language {
            line_comments: &["//", "#"],
            ..like_c(&["php"], &[DOUBLE.long().with(Dollar), PLAIN_SINGLE], &[Heredocs, Embedded("<?", "?>")])
        },
        like_c(&["json", "jsonc", "tmj"], &[DOUBLE], &[]),
        like_python(&["yaml", "yml"], &[DOUBLE, Quote::new("'", Escapes::Doubled)], &[Blocks]),
        like_python(
            &["toml"],
            &[TRIPLE, Quote::new("'''", Escapes::None), DOUBLE, Quote::new("'", Escapes::None)],
            &[],
        ),
    ]
};

impl Language {
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension.as_str()))
    }

    pub fn has(&self, quirk: Quirk) -> bool {
        self.quirks.contains(&quirk)
    }
}
