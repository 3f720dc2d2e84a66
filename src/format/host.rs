//! Hosts: files with a syntax of their own, such as source code, that hold boards as literals. A language is a row of data.

use std::path::Path;
use std::sync::Arc;

use super::Format;
use super::quote::{Backslash, Escapes, Holds, Interpolation, Quote, backslash};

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
    /// `%q{…}`, `%w[…]` and their like.
    PercentLiterals,
    /// Strings side by side are one string.
    AdjacentStringsJoin,
    /// A length in brackets is part of an array's type.
    SizedArrays,
    /// Code stands only between `<?` and `?>`.
    PhpTags,
    /// Code stands only between `<script` and `</script`.
    ScriptTags,
    Jsx,
    /// Lines such as `#ifdef`.
    Preprocessor,
    /// `??/` and its like stand for other characters, even in a string.
    Trigraphs,
    /// A length follows a semicolon, as in `[u8; 4]`.
    LengthAfterSemicolon,
    /// A colon calls a method, and follows no key.
    MethodColons,
    /// Four or five quotes end a string that ends in one or two.
    QuotesBeforeTheEnd,
    /// It holds only data, so a bare word names nothing.
    Data,
    /// Lists and strings may be given by indentation.
    Blocks,
    CountsFromOne,
    NestedComments,
    /// `/` between whole numbers drops the remainder.
    WholeDivision,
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

const fn double(rules: &'static Backslash) -> Quote {
    Quote::new("\"", Escapes::Backslash(rules))
}

const fn single(rules: &'static Backslash) -> Quote {
    Quote::new("'", Escapes::Backslash(rules))
}

const fn tripled(quote: Quote) -> Quote {
    Quote { mark: if quote.mark.as_bytes()[0] == b'"' { "\"\"\"" } else { "'''" }, ..quote.long() }
}

/// Three quotes of either kind, or one.
const fn all_four(double: Quote) -> [Quote; 4] {
    let single = Quote { mark: "'", ..double };
    [tripled(double), tripled(single), double, single]
}

const RAW_TRIPLE: Quote = Quote::new("\"\"\"", Escapes::None);
const RAW_SINGLE: Quote = Quote::new("'", Escapes::None);
const PLAIN_SINGLE: Quote = Quote::new("'", Escapes::Few).long();
const SWIFT_STRING: Quote = double(&backslash::SWIFT).with(Interpolation::Marks(&["\\("]));
const SCRIPT_QUOTES: [Quote; 3] = [
    double(&backslash::JAVASCRIPT),
    single(&backslash::JAVASCRIPT),
    Quote::new("`", Escapes::Backslash(&backslash::JAVASCRIPT)).long().with(Interpolation::Marks(&["${"])),
];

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

pub static LANGUAGES: [Language; 20] = {
    use Holds::{Ascii, Bytes};
    use Interpolation::{Dollar, Php, Ruby};
    use Quirk::*;
    use backslash::*;
    [
        like_python(&["py", "pyw"], &all_four(double(&PYTHON)), &[PythonPrefixes, AdjacentStringsJoin]),
        like_c(&["js", "mjs", "cjs", "jsx", "tsx"], &SCRIPT_QUOTES, &[RegexLiterals, Jsx]),
        like_c(&["ts", "mts", "cts"], &SCRIPT_QUOTES, &[RegexLiterals]),
        like_c(&["html", "htm"], &SCRIPT_QUOTES, &[RegexLiterals, Jsx, ScriptTags]),
        like_c(
            &["java"],
            &[Quote { trims_line_ends: true, ..tripled(double(&JAVA)) }, double(&JAVA), single(&JAVA).character()],
            &[WholeDivision],
        ),
        like_c(
            &["kt", "kts"],
            &[RAW_TRIPLE.with(Dollar), double(&KOTLIN).with(Dollar), single(&KOTLIN).character()],
            &[NestedComments, QuotesBeforeTheEnd, WholeDivision],
        ),
        like_c(
            &["scala", "sc"],
            &[RAW_TRIPLE, double(&SCALA), single(&SCALA).character()],
            &[LetterPrefixes, NestedComments, QuotesBeforeTheEnd, WholeDivision],
        ),
        like_c(
            &["c", "h", "cpp", "cc", "cxx", "hpp", "hh", "hxx", "ino"],
            &[double(&C).of(Bytes), single(&C).character().of(Ascii)],
            &[NamedFences, AdjacentStringsJoin, SizedArrays, Preprocessor, Trigraphs, WholeDivision],
        ),
        like_c(
            &["cs"],
            &[RAW_TRIPLE, double(&C_SHARP), single(&C_SHARP).character()],
            &[VerbatimStrings, SizedArrays, Preprocessor, WholeDivision],
        ),
        like_c(
            &["rs"],
            &[double(&RUST).long(), single(&RUST).character()],
            &[HashFences, SizedArrays, LengthAfterSemicolon, NestedComments, WholeDivision],
        ),
        like_c(
            &["go"],
            &[double(&GO), single(&GO).character(), Quote::new("`", Escapes::None).long()],
            &[SizedArrays, WholeDivision],
        ),
        Language {
            line_comments: &["--"],
            ..like_python(
                &["lua"],
                &[double(&LUA).of(Bytes), single(&LUA).of(Bytes)],
                &[LongBrackets, CountsFromOne, MethodColons],
            )
        },
        like_python(&["gd"], &all_four(double(&GDSCRIPT).long()), &[PythonPrefixes, WholeDivision]),
        like_c(
            &["swift"],
            &[tripled(SWIFT_STRING), SWIFT_STRING],
            &[HashFences, NestedComments, Preprocessor, WholeDivision],
        ),
        like_c(
            &["dart"],
            &all_four(double(&DART).with(Dollar)),
            &[LetterPrefixes, AdjacentStringsJoin, NestedComments],
        ),
        Language {
            block_comment: Some(("=begin", "\n=end")),
            ..like_python(
                &["rb"],
                &[double(&RUBY).long().with(Ruby), PLAIN_SINGLE],
                &[Heredocs, PercentLiterals, RegexLiterals, AdjacentStringsJoin, WholeDivision],
            )
        },
        Language {
            line_comments: &["//", "#"],
            ..like_c(&["php"], &[double(&PHP).long().with(Php).of(Bytes), PLAIN_SINGLE.of(Bytes)], &[Heredocs, PhpTags])
        },
        like_c(&["json", "jsonc", "tmj"], &[double(&JSON)], &[Data]),
        like_python(&["yaml", "yml"], &[double(&YAML), Quote::new("'", Escapes::Doubled)], &[Blocks, Data]),
        like_python(
            &["toml"],
            &[tripled(double(&TOML)), tripled(RAW_SINGLE), double(&TOML), RAW_SINGLE],
            &[QuotesBeforeTheEnd, Data],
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
