//! Cuts a host into tokens, by its language's row of data. It knows just enough to tell strings and comments from code.

use crate::board::literal::interpolates;
use crate::format::host::{Escapes, Interpolation, Language, Quirk, Quote};
use crate::text::{Span, span_within};

/// A file of more tokens than this is not looked into: they would take too much memory.
pub const MOST_TOKENS: usize = 6_000_000;
/// How many open brackets a closing one may pass over, where half-typed code has left them.
const MOST_UNCLOSED: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A name or a number.
    Word,
    /// Its `link` is an index into the strings.
    String,
    /// A string that is unclosed or has code in it, or a regular expression.
    Opaque,
    Mark(u8),
    /// For both, `link` is the index of the other bracket, or `NO_LINK`.
    Open(u8),
    Close,
}

pub const NO_LINK: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub starts_line: bool,
    pub start: u32,
    pub end: u32,
    pub link: u32,
}

pub struct Text {
    pub content: Span,
    pub quote: Quote,
}

pub struct Tokens<'a> {
    pub source: &'a str,
    pub language: &'static Language,
    pub tokens: Vec<Token>,
    pub strings: Vec<Text>,
    pub comments: Vec<Span>,
    open: Vec<u32>,
    is_at_line_start: bool,
}

impl<'a> Tokens<'a> {
    /// `None` for a file with too many. `lex_blocks` is for a language whose lines, and not brackets, give its structure.
    pub fn of(source: &'a str, language: &'static Language, lex_blocks: fn(&mut Self)) -> Option<Self> {
        let tokens = Vec::with_capacity(source.len().min(1 << 20) / 6);
        let mut all = Self {
            source,
            language,
            tokens,
            strings: Vec::new(),
            comments: Vec::new(),
            open: Vec::new(),
            is_at_line_start: true,
        };
        let embedding = language
            .quirks
            .iter()
            .find_map(|quirk| if let Quirk::Embedded(from, to) = *quirk { Some((from, to)) } else { None });
        match embedding {
            _ if language.has(Quirk::Blocks) => lex_blocks(&mut all),
            None => all.lex(if source.starts_with('\u{feff}') { 3 } else { 0 }..source.len()),
            Some((from, to)) => {
                let (lower, mut at) = (source.to_ascii_lowercase(), 0);
                while let Some(start) = lower[at..].find(from).map(|found| at + found + from.len()) {
                    at = lower[start..].find(to).map_or(source.len(), |found| start + found);
                    all.lex(start..at);
                }
            }
        }
        (all.tokens.len() <= MOST_TOKENS).then_some(all)
    }

    pub fn text(&self, index: usize) -> &'a str {
        &self.source[self.span(index)]
    }

    pub fn span(&self, index: usize) -> Span {
        self.tokens[index].start as usize..self.tokens[index].end as usize
    }

    pub fn kind(&self, index: usize) -> Option<Kind> {
        self.tokens.get(index).map(|token| token.kind)
    }

    /// The other bracket of a pair.
    pub fn partner(&self, index: usize) -> Option<usize> {
        let token = self.tokens.get(index)?;
        (matches!(token.kind, Kind::Open(_) | Kind::Close) && token.link != NO_LINK).then_some(token.link as usize)
    }

    pub fn string(&self, index: usize) -> Option<&Text> {
        self.tokens
            .get(index)
            .filter(|token| token.kind == Kind::String)
            .map(|token| &self.strings[token.link as usize])
    }

    pub fn push(&mut self, kind: Kind, span: Span) {
        let starts_line = std::mem::take(&mut self.is_at_line_start);
        self.tokens.push(Token { kind, starts_line, start: span.start as u32, end: span.end as u32, link: NO_LINK });
    }

    pub fn push_string(&mut self, span: Span, content: Span, quote: Quote) {
        if quote.interpolation != Interpolation::None && interpolates(&self.source[content.clone()], &quote) {
            return self.push(Kind::Opaque, span);
        }
        self.push(Kind::String, span);
        self.tokens.last_mut().expect("one has just been added").link = self.strings.len() as u32;
        self.strings.push(Text { content, quote });
    }

    pub fn push_open(&mut self, bracket: u8, span: Span) {
        self.open.push(self.tokens.len() as u32);
        self.push(Kind::Open(bracket), span);
    }

    /// `bracket` is the opening one that it answers.
    pub fn push_close(&mut self, bracket: u8, span: Span) {
        let (index, is_it) = (self.tokens.len(), |&open: &u32| self.tokens[open as usize].kind == Kind::Open(bracket));
        let depth = self.open.iter().rev().take(MOST_UNCLOSED).position(is_it);
        self.push(Kind::Close, span);
        if let Some(at) = depth.map(|depth| self.open.len() - 1 - depth) {
            let open = self.open[at];
            self.open.truncate(at);
            (self.tokens[open as usize].link, self.tokens[index].link) = (index as u32, open);
        }
    }

    pub fn lex(&mut self, span: Span) {
        let (code, mut at) = (&self.source[..span.end], span.start);
        let bytes = code.as_bytes();
        while at < bytes.len() && self.tokens.len() <= MOST_TOKENS {
            let (byte, one) = (bytes[at], at..at + 1);
            at = match byte {
                b' ' | b'\t' => at + 1,
                b'\n' | b'\r' => {
                    self.is_at_line_start = true;
                    at + 1
                }
                _ if is_in_word(byte) => {
                    let is_number = byte.is_ascii_digit();
                    let goes_on = |end: usize| {
                        is_in_word(bytes[end])
                            || (is_number && bytes[end] == b'.' && bytes.get(end + 1).is_some_and(u8::is_ascii_digit))
                    };
                    let end = (at + 1..bytes.len()).find(|&end| !goes_on(end)).unwrap_or(bytes.len());
                    let prefixed = matches!(bytes.get(end), Some(b'"' | b'\'' | b'#')) && end - at <= 3;
                    prefixed.then(|| self.prefixed_string(code, at..end)).flatten().unwrap_or_else(|| {
                        self.push(Kind::Word, at..end);
                        end
                    })
                }
                b',' | b';' | b':' | b'.' => {
                    self.push(Kind::Mark(byte), one);
                    at + 1
                }
                b')' | b']' | b'}' => {
                    self.push_close(if byte == b')' { b'(' } else { byte - 2 }, one);
                    at + 1
                }
                _ => self.special(code, at).unwrap_or_else(|| {
                    if matches!(byte, b'(' | b'[' | b'{') {
                        self.push_open(byte, one)
                    } else {
                        self.push(Kind::Mark(byte), one)
                    }
                    at + 1
                }),
            };
        }
    }

    /// Takes a comment or a string of any kind that starts here, and returns its end.
    fn special(&mut self, code: &str, at: usize) -> Option<usize> {
        let (language, rest) = (self.language, &code[at..]);
        let quote = match rest.as_bytes()[0] {
            b'(' | b'{' | b'+' => return None,
            b'"' | b'\'' | b'`' => language.quotes.iter().find(|quote| rest.starts_with(quote.mark)),
            _ => None,
        };
        if let Some(&quote) = quote {
            return self.quoted(code, at, at + quote.mark.len(), quote.mark, quote);
        }
        if let Some(end) = self.comment_end(code, at) {
            self.comments.push(at..end);
            return Some(end);
        }
        match rest.as_bytes()[0] {
            b'[' if language.has(Quirk::LongBrackets) => {
                let level = long_bracket(rest)?;
                self.quoted(code, at, at + level + 2, &format!("]{}]", "=".repeat(level)), FENCED)
            }
            b'#' if language.has(Quirk::HashFences) => self.hash_fenced(code, at, at),
            b'@' | b'$' if language.has(Quirk::VerbatimStrings) => self.verbatim(code, at),
            b'%' if language.has(Quirk::WordLists) => self.word_list(code, at),
            b'<' if language.has(Quirk::Heredocs) => self.heredoc(code, at),
            b'/' if language.has(Quirk::RegexLiterals) => self.regex(code, at),
            _ => None,
        }
    }

    fn comment_end(&self, code: &str, at: usize) -> Option<usize> {
        let rest = &code[at..];
        let after =
            |from: usize, mark: &str| code[from..].find(mark).map_or(code.len(), |found| from + found + mark.len());
        if let Some(mark) = self.language.line_comments.iter().find(|mark| rest.starts_with(**mark)) {
            return Some(match long_bracket(&rest[mark.len()..]).filter(|_| self.language.has(Quirk::LongBrackets)) {
                Some(level) => after(at, &format!("]{}]", "=".repeat(level))),
                None => line_end(code, at),
            });
        }
        let (open, close) = self.language.block_comment.filter(|(open, _)| rest.starts_with(open))?;
        let (mut from, mut depth) = (at + open.len(), 1);
        while depth > 0 && from < code.len() {
            let end = after(from, close);
            depth += if self.language.has(Quirk::NestedComments) {
                code[from..end].trim_end_matches(close).matches(open).count()
            } else {
                0
            };
            (from, depth) = (end, depth - 1);
        }
        Some(from)
    }

    /// A string whose token starts at `start`, and whose content starts at `from` and ends at `close`.
    fn quoted(&mut self, code: &str, start: usize, from: usize, close: &str, quote: Quote) -> Option<usize> {
        let bytes = code.as_bytes();
        let skips = matches!(quote.escapes, Escapes::Backslash | Escapes::Few | Escapes::Kept);
        let (first, mut at) = (close.as_bytes()[0], from);
        let limit = if quote.is_character { bytes.len().min(from + 12) } else { bytes.len() };
        let end = loop {
            let rest = bytes.get(at..limit).unwrap_or_default();
            let Some(found) = memchr::memchr3(first, b'\\', if quote.spans_lines { first } else { b'\n' }, rest) else {
                break Err(limit);
            };
            at += found;
            match bytes[at] {
                b'\\' if skips => at += if bytes[at + 1..].starts_with(b"\r\n") { 3 } else { 2 },
                _ if quote.escapes == Escapes::Doubled && bytes[at..].starts_with(&[first, first]) => at += 2,
                _ if bytes[at..].starts_with(close.as_bytes()) => break Ok(at),
                b'\n' => break Err(at),
                _ => at += 1,
            }
        };
        match end {
            Ok(end)
                if quote.is_character && !code[from..end].starts_with('\\') && code[from..end].chars().count() != 1 =>
            {
                None
            }
            Err(_) if quote.is_character => None,
            Ok(end) => {
                self.push_string(start..end + close.len(), from..end, quote);
                Some(end + close.len())
            }
            Err(end) => {
                self.push(Kind::Opaque, start..end);
                Some(end)
            }
        }
    }

    /// A word just before a quote may change what kind of string that is.
    fn prefixed_string(&mut self, code: &str, word: Span) -> Option<usize> {
        let (language, letters, rest) = (self.language, &code[word.clone()], &code[word.end..]);
        if language.has(Quirk::HashFences) && matches!(letters, "r" | "br" | "cr") {
            return self.hash_fenced(code, word.start, word.end);
        }
        if language.has(Quirk::NamedFences) && letters.ends_with('R') && rest.starts_with('"') {
            let name = &rest[1..rest.bytes().take(18).position(|byte| byte == b'(')?];
            return self.quoted(code, word.start, word.end + name.len() + 2, &format!("){name}\""), FENCED);
        }
        let mut quote = *language.quotes.iter().find(|quote| rest.starts_with(quote.mark))?;
        let letters = letters.to_ascii_lowercase();
        if language.has(Quirk::PythonPrefixes) && letters.chars().all(|letter| "rfbut".contains(letter)) {
            quote.escapes = if letters.contains('r') { Escapes::Kept } else { quote.escapes };
            quote.interpolation =
                if letters.contains(['f', 't']) { Interpolation::Marks(&["{", "}"]) } else { Interpolation::None };
            quote.is_ascii = letters.contains('b');
        } else if language.has(Quirk::LetterPrefixes) && matches!(&*letters, "r" | "raw" | "s" | "f") {
            quote.escapes = if letters.starts_with('r') { Escapes::None } else { quote.escapes };
            quote.interpolation = if letters == "r" { Interpolation::None } else { Interpolation::Marks(&["$"]) };
        } else if language.has(Quirk::SizedArrays) && matches!(&*letters, "l" | "u" | "u8" | "b") {
            quote.is_ascii = letters == "b";
        } else {
            return None;
        }
        self.quoted(code, word.start, word.end + quote.mark.len(), quote.mark, quote)
    }

    fn hash_fenced(&mut self, code: &str, start: usize, fence: usize) -> Option<usize> {
        let hashes = code[fence..].bytes().take(256).take_while(|&byte| byte == b'#').count();
        let mark = self
            .language
            .quotes
            .iter()
            .find(|quote| !quote.is_character && code[fence + hashes..].starts_with(quote.mark))?
            .mark;
        let quote = if hashes == 0 { Quote::new(mark, Escapes::None).long() } else { FENCED };
        self.quoted(code, start, fence + hashes + mark.len(), &format!("{mark}{}", "#".repeat(hashes)), quote)
    }

    /// Its bracket and commas take no room, which is how a list that needs no separator is known.
    fn word_list(&mut self, code: &str, at: usize) -> Option<usize> {
        let close = match code[at..].strip_prefix("%w")?.bytes().next()? {
            b'[' => ']',
            b'(' => ')',
            b'{' => '}',
            _ => return None,
        };
        let end = code[at..].find(close).map_or(code.len(), |found| at + found);
        self.push_open(b'[', at..at);
        for word in code[at + 3..end].split_whitespace().map(|word| span_within(code, word)) {
            self.push_string(word.clone(), word.clone(), Quote::new(" []{}()\\", Escapes::Unquoted));
            self.push(Kind::Mark(b','), word.end..word.end);
        }
        self.push_close(b'[', end..end);
        Some((end + 1).min(code.len()))
    }

    fn verbatim(&mut self, code: &str, at: usize) -> Option<usize> {
        let length = code[at..].bytes().take(3).take_while(|byte| b"@$".contains(byte)).count();
        let (signs, rest) = code[at..].split_at(length);
        let mut quote = match signs.contains('@') {
            true => rest.starts_with('"').then_some(Quote::new("\"", Escapes::Doubled).long())?,
            false => *self.language.quotes.iter().find(|quote| !quote.is_character && rest.starts_with(quote.mark))?,
        };
        quote.interpolation = if signs.contains('$') { Interpolation::Marks(&["{", "}"]) } else { Interpolation::None };
        self.quoted(code, at, at + length + quote.mark.len(), quote.mark, quote)
    }

    /// The code after the name, on its line, is passed over: at most it calls a method or ends the statement.
    fn heredoc(&mut self, code: &str, at: usize) -> Option<usize> {
        let after = code[at..].strip_prefix("<<")?;
        let after = after.strip_prefix(['<', '~', '-']).unwrap_or(after);
        let (is_raw, name) = (after.starts_with('\''), after.strip_prefix(['\'', '"']).unwrap_or(after));
        let name =
            &name[..name.bytes().take(64).take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count()];
        if !name.starts_with(|c: char| c.is_ascii_uppercase()) {
            return None;
        }
        let (from, mut line) = (line_end(code, at), line_end(code, at));
        let end = loop {
            let text = code.get(line + 1..)?.trim_start_matches([' ', '\t']);
            if text.strip_prefix(name).is_some_and(|rest| !rest.bytes().next().is_some_and(is_in_word)) {
                break code.len() - text.len() + name.len();
            }
            line = line_end(code, line + 1);
            if line == code.len() {
                self.push(Kind::Opaque, at..line);
                return Some(line);
            }
        };
        let quote = if is_raw { FENCED } else { Quote { mark: "", ..self.language.quotes[0] } };
        self.push_string(at..end, from..line, quote);
        Some(end)
    }

    /// A slash starts a regular expression where a value is due, and the line closes it.
    fn regex(&mut self, code: &str, at: usize) -> Option<usize> {
        let is_due = match self.tokens.len().checked_sub(1).map(|last| (self.tokens[last].kind, self.text(last))) {
            Some((Kind::Word, word)) => matches!(word, "return" | "typeof" | "case" | "when" | "if"),
            Some((kind, _)) => matches!(kind, Kind::Open(_) | Kind::Mark(_)) && kind != Kind::Mark(b'<'),
            None => true,
        };
        let (mut is_in_class, mut is_escaped) = (false, false);
        let is_last = |byte: u8| {
            let was_escaped = std::mem::replace(&mut is_escaped, false);
            match byte {
                _ if was_escaped => {}
                b'\\' => is_escaped = true,
                b'[' | b']' => is_in_class = byte == b'[',
                _ => return byte == b'/' && !is_in_class,
            }
            false
        };
        let end = at
            + 2
            + code[at + 1..]
                .bytes()
                .take(if is_due { 512 } else { 0 })
                .take_while(|&byte| byte != b'\n')
                .position(is_last)?;
        self.push(Kind::Opaque, at..end);
        Some(end)
    }
}

/// A raw string whose closing mark is more than a quote.
pub const FENCED: Quote = Quote::new("", Escapes::None).long();

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte >= 0x80
}

pub fn line_end(code: &str, from: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &code.as_bytes()[from..]).map_or(code.len(), |found| from + found)
}

/// The number of `=` in `[==[`.
fn long_bracket(text: &str) -> Option<usize> {
    let level = text.strip_prefix('[')?.bytes().take(64).take_while(|&byte| byte == b'=').count();
    text[1 + level..].starts_with('[').then_some(level)
}
