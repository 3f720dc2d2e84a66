//! How a file is laid out around its rows: header and footer lines, ignored lines, and several boards.

use regex::{Regex, RegexBuilder};

use crate::text::wording::{printable, quoted, suggestion};

/// A compiled pattern may take this many bytes. Real ones take a few hundred.
const LARGEST_PATTERN: usize = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub header: Vec<NumberLine>,
    pub footer: Vec<NumberLine>,
    pub several: bool,
    pub ignore: Vec<Pattern>,
    pub begin: Option<Pattern>,
    pub row_prefix: String,
    pub row_suffix: String,
    pub width: Option<usize>,
    pub height: Option<usize>,
    pub flow: bool,
}

impl Layout {
    pub fn has_field(&self, field: Field) -> bool {
        let is_it = |&found: &Field| found == field || (found == Field::Size && field.is_size());
        self.header.iter().chain(&self.footer).any(|line| line.fields.iter().any(is_it))
    }

    /// What is left of an ignored line without the text that matches. `None` for any other line.
    pub fn ignored(&self, line: &str) -> Option<String> {
        let found = self.ignore.iter().find_map(|pattern| pattern.0.find(line))?;
        Some(format!("{}{}", &line[..found.start()], &line[found.end()..]).trim().into())
    }

    /// A line without its prefix and suffix. `None` if it lacks the prefix.
    pub fn row_in<'a>(&self, line: &'a str) -> Option<&'a str> {
        let row = match self.row_prefix.as_str() {
            "" => line,
            prefix => line.strip_prefix(prefix).or_else(|| line.trim_start().strip_prefix(prefix))?,
        };
        let suffix = Some(self.row_suffix.trim_end()).filter(|suffix| !suffix.is_empty());
        Some(suffix.and_then(|suffix| row.trim_end().strip_suffix(suffix)).unwrap_or(row))
    }

    pub fn wraps_rows(&self) -> bool {
        !self.row_prefix.is_empty() || !self.row_suffix.is_empty()
    }
}

#[derive(Clone, Debug)]
pub struct Pattern(pub Regex);

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_str() == other.0.as_str()
    }
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self, String> {
        RegexBuilder::new(text).size_limit(LARGEST_PATTERN).build().map(Self).map_err(|error| {
            let reason = error.to_string();
            let reason = reason.lines().last().unwrap_or_default().trim_start_matches("error: ").trim_end_matches('.');
            format!("{} is not a regular expression: {}.", quoted(text), printable(reason))
        })
    }
}

/// One number of a header or footer line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Width,
    Height,
    /// Both width and height.
    Size,
    StartX,
    StartY,
    GoalX,
    GoalY,
    Need,
    Par,
    Skip,
}

impl Field {
    const ALL: [Field; 10] = [
        Field::Width,
        Field::Height,
        Field::Size,
        Field::StartX,
        Field::StartY,
        Field::GoalX,
        Field::GoalY,
        Field::Need,
        Field::Par,
        Field::Skip,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Field::Width => "width",
            Field::Height => "height",
            Field::Size => "size",
            Field::StartX => "start-x",
            Field::StartY => "start-y",
            Field::GoalX => "goal-x",
            Field::GoalY => "goal-y",
            Field::Need => "need",
            Field::Par => "par",
            Field::Skip => "_",
        }
    }

    fn named(word: &str) -> Result<Self, String> {
        let unknown =
            || format!("{} is not a header field. {}", quoted(word), suggestion(word, Self::ALL.map(Field::name)));
        Self::ALL.into_iter().find(|field| field.name() == word).ok_or_else(unknown)
    }

    pub fn is_size(self) -> bool {
        matches!(self, Field::Width | Field::Height | Field::Size)
    }
}

/// A line of a header or footer.
#[derive(Clone, Debug, PartialEq)]
pub struct NumberLine {
    pub fields: Vec<Field>,
    /// A template's text before, between and after the fields. Empty where the numbers are simply separated.
    pub literals: Vec<String>,
}

impl NumberLine {
    pub fn parse(text: &str) -> Result<Self, String> {
        if !text.contains(['{', '}']) {
            let fields = text.split_whitespace().map(Field::named).collect::<Result<Vec<_>, _>>()?;
            return match fields.is_empty() {
                true => Err("A header line names at least one number, such as \"width height\".".into()),
                false => Ok(Self { fields, literals: Vec::new() }),
            };
        }
        let mut pieces = text.split('{');
        let mut line = Self { fields: Vec::new(), literals: Vec::from_iter(pieces.next().map(String::from)) };
        for piece in pieces {
            let (name, literal) =
                piece.split_once('}').ok_or("A '{' in a template needs its '}', as in \"size={width}x{height}\".")?;
            line.fields.push(Field::named(name.trim())?);
            line.literals.push(literal.into());
        }
        match line.literals[1..line.literals.len().max(2) - 1].iter().any(String::is_empty) {
            true => Err("Two numbers in a template need some text between them.".into()),
            false => Ok(line),
        }
    }

    pub fn is_template(&self) -> bool {
        !self.literals.is_empty()
    }

    /// The words that stand where the numbers should. `None` where a template's own text is not there.
    pub fn words<'a>(&self, line: &'a str) -> Option<Vec<&'a str>> {
        let Some((first, others)) = self.literals.split_first() else {
            // A header above comma-separated rows tends to be written with commas too.
            return Some(
                line.split(|c: char| c.is_whitespace() || c == ',' || c == ';')
                    .filter(|word| !word.is_empty())
                    .collect(),
            );
        };
        let (mut rest, mut words) = (line.trim().strip_prefix(first.trim())?, Vec::new());
        for (nth, literal) in others.iter().enumerate() {
            let (word, after) = match literal.trim() {
                literal if nth + 1 == others.len() => (rest.strip_suffix(literal)?, ""),
                "" => rest.trim_start().split_once(char::is_whitespace)?,
                literal => rest.split_once(literal)?,
            };
            words.push(word.trim());
            rest = after;
        }
        Some(words)
    }

    /// The line, with this text for each field and its place among them.
    pub fn written(&self, text_of: impl Fn(usize, Field) -> String) -> String {
        let texts = self.fields.iter().enumerate().map(|(at, &field)| text_of(at, field));
        match self.literals.split_first() {
            Some((first, others)) => {
                texts.zip(others).fold(first.clone(), |line, (text, literal)| line + &text + literal)
            }
            None => texts.collect::<Vec<_>>().join(" "),
        }
    }
}
