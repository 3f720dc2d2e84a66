//! Cuts code into tokens, by its language's row of data. It knows just enough to tell strings and comments from code.

use super::jsx;
use super::openings::{self, Heredoc, Opening, long_bracket};
use super::tokens::{Kind, MOST_TOKENS, Tokens, is_in_word, line_end};
use crate::board::escapes::white_space;
use crate::format::host::Quirk;
use crate::format::quote::{CodeEscape, Escapes, Interpolation, Quote};
use crate::text::{Span, span_within};

/// How deep code may stand in strings or JSX that stand in code.
const DEEPEST: usize = 24;
/// Each wrong try at such code may read the rest of the file, so there are only this many.
const MOST_WRONG_TRIES: usize = 32;
const DIRECTIVES: [&str; 12] =
    ["if", "ifdef", "ifndef", "elif", "elseif", "else", "endif", "region", "endregion", "pragma", "include", "error"];

#[derive(Clone, Copy, PartialEq)]
enum Until {
    End,
    /// A bracket that closes none of those that were opened since the start.
    Bracket,
    /// PHP's `?>`.
    EndTag,
}

pub struct Lexer<'a> {
    pub tokens: Tokens<'a>,
    depth: usize,
    wrong_tries: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(tokens: Tokens<'a>) -> Self {
        Self { tokens, depth: 0, wrong_tries: 0 }
    }

    pub fn lex_file(&mut self) {
        let (source, language) = (self.tokens.source, self.tokens.language);
        let mut at = if source.starts_with('\u{feff}') { 3 } else { 0 };
        if language.has(Quirk::PhpTags) {
            while let Some(tag) = source[at..].find("<?").filter(|_| self.tokens.tokens.len() <= MOST_TOKENS) {
                at = self.lex_until(source, at + tag + 2, Until::EndTag);
            }
        } else if language.has(Quirk::ScriptTags) {
            // A browser ends a script at its end tag, even inside a string.
            let lower = source.to_ascii_lowercase();
            while let Some(start) = lower[at..].find("<script").map(|tag| at + tag + "<script".len()) {
                at = lower[start..].find("</script").map_or(source.len(), |tag| start + tag);
                self.lex(start..at);
            }
        } else {
            self.lex(at..source.len());
        }
    }

    pub fn lex(&mut self, span: Span) {
        self.lex_until(&self.tokens.source[..span.end], span.start, Until::End);
    }

    /// Returns where it stopped.
    fn lex_until(&mut self, code: &str, mut at: usize, until: Until) -> usize {
        let bytes = code.as_bytes();
        while at < bytes.len() && self.tokens.tokens.len() <= MOST_TOKENS {
            let (byte, one) = (bytes[at], at..at + 1);
            at = match byte {
                b' ' | b'\t' => at + 1,
                b'\n' | b'\r' => {
                    self.tokens.is_at_line_start = true;
                    at + 1
                }
                _ if is_in_word(byte) => self.word(code, at),
                b'?' if until == Until::EndTag && bytes[at..].starts_with(b"?>") => return at,
                b')' | b']' | b'}' if until == Until::Bracket && self.tokens.open.is_empty() => return at,
                b')' | b']' | b'}' => {
                    self.tokens.push_close(opener(byte), one);
                    at + 1
                }
                _ => self.special(code, at).unwrap_or_else(|| {
                    if matches!(byte, b'(' | b'[' | b'{') {
                        self.tokens.push_open(byte, one)
                    } else {
                        self.tokens.push(Kind::Mark(byte), one)
                    }
                    at + 1
                }),
            };
        }
        code.len()
    }

    /// A name, a number, or the letters before a string and that string.
    fn word(&mut self, code: &str, at: usize) -> usize {
        let bytes = code.as_bytes();
        let is_number = bytes[at].is_ascii_digit();
        let goes_on = |end: usize| {
            is_in_word(bytes[end])
                || (is_number && bytes[end] == b'.' && bytes.get(end + 1).is_some_and(u8::is_ascii_digit))
        };
        let end = (at + 1..bytes.len()).find(|&end| !goes_on(end)).unwrap_or(bytes.len());
        if matches!(bytes.get(end), Some(b'"' | b'\'' | b'#'))
            && end - at <= 3
            && let Some(opening) = openings::after_letters(&code[at..], end - at, self.tokens.language)
            && let Some(end) = self.string(code, at, &opening)
        {
            return end;
        }
        self.tokens.push(Kind::Word, at..end);
        end
    }

    /// Takes a comment, a string of any kind or the like that starts here, and returns its end.
    fn special(&mut self, code: &str, at: usize) -> Option<usize> {
        let (language, rest) = (self.tokens.language, &code[at..]);
        let first = rest.as_bytes()[0];
        if matches!(first, b'(' | b'{' | b'+' | b',' | b';' | b':' | b'.') {
            return None;
        }
        if let Some(mut opening) = openings::at_mark(rest, language) {
            if first == b'`' && code[..at].ends_with("String.raw") {
                opening.quote.escapes = Escapes::Kept;
            }
            return self.string(code, at, &opening);
        }
        if let Some(end) = self.comment_end(code, at) {
            self.tokens.comments.push(at..end);
            return Some(end);
        }
        match first {
            b'#' if language.has(Quirk::Preprocessor) => self.directive(code, at),
            b'%' if language.has(Quirk::PercentLiterals) => self.percent(code, at),
            b'?' | b'$' if language.has(Quirk::PercentLiterals) => self.lone_quote(code, at),
            b'<' if language.has(Quirk::Heredocs) => self.heredocs(code, at),
            b'<' if language.has(Quirk::Jsx) => self.jsx(code, at),
            b'/' if language.has(Quirk::RegexLiterals) => self.regex(code, at),
            _ => None,
        }
    }

    fn comment_end(&self, code: &str, at: usize) -> Option<usize> {
        let (language, rest) = (self.tokens.language, &code[at..]);
        let after =
            |from: usize, mark: &str| code[from..].find(mark).map_or(code.len(), |found| from + found + mark.len());
        if let Some(mark) = language.line_comments.iter().find(|mark| rest.starts_with(**mark)) {
            let end = line_end(code, at);
            return Some(match long_bracket(&rest[mark.len()..]) {
                Some(level) if language.has(Quirk::LongBrackets) => after(at, &format!("]{}]", "=".repeat(level))),
                _ if language.has(Quirk::PhpTags) => code[at..end].find("?>").map_or(end, |tag| at + tag),
                _ => end,
            });
        }
        let (open, close) = language.block_comment.filter(|(open, _)| rest.starts_with(open))?;
        // One that ends at the start of a line must begin at one.
        if close.starts_with('\n') && at > 0 && !code[..at].ends_with('\n') {
            return None;
        }
        let (mut from, mut depth) = (at + open.len(), 1);
        while depth > 0 && from < code.len() {
            let end = after(from, close);
            if language.has(Quirk::NestedComments) {
                depth += code[from..end].trim_end_matches(close).matches(open).count();
            }
            (from, depth) = (end, depth - 1);
        }
        Some(from)
    }

    fn directive(&mut self, code: &str, at: usize) -> Option<usize> {
        let line = if self.tokens.is_at_line_start { &code[at + 1..line_end(code, at)] } else { "" };
        let name = line.trim_start().split(|c: char| !c.is_ascii_alphabetic()).next()?;
        if !DIRECTIVES.contains(&name) {
            return None;
        }
        // A comment that starts here may go on below.
        let end = at + 1 + line.find("/*").unwrap_or(line.len());
        self.tokens.directives.push(at..end);
        Some(end)
    }

    fn string(&mut self, code: &str, start: usize, opening: &Opening) -> Option<usize> {
        let from = start + opening.length;
        let (kind, end) = self.content_end(code, from, opening);
        let content = &code[from..end];
        let is_one_character = || kind == Kind::String && (content.starts_with('\\') || content.chars().count() == 1);
        if opening.quote.is_character && !is_one_character() {
            return None;
        }
        let after = if kind == Kind::UnclosedString { end } else { end + opening.close.len() };
        self.tokens.push_string(kind, start..after, from..end, opening.quote);
        Some(after)
    }

    /// Where the content that starts at `at` ends, and what kind of string it makes.
    fn content_end(&mut self, code: &str, mut at: usize, opening: &Opening) -> (Kind, usize) {
        let (bytes, quote, close) = (code.as_bytes(), &opening.quote, opening.close.as_bytes());
        let limit = if quote.is_character {
            code[at..].char_indices().nth(12).map_or(code.len(), |(far, _)| at + far)
        } else {
            code.len()
        };
        let (nesting, has_code) = (opening.nesting(), quote.interpolation != Interpolation::None);
        let (mut kind, mut depth) = (Kind::String, 0usize);
        while at < limit {
            let byte = bytes[at];
            if has_code && byte.is_ascii_punctuation() && quote.interpolation.starts(&code[at..]) {
                kind = Kind::StringWithCode;
                if let Some(end) = self.code_in_string(code, at, quote) {
                    at = end;
                    continue;
                }
            }
            match byte {
                b'\\' => at += 1 + escaped_length(&code[at + 1..], quote),
                b'\n' if !quote.spans_lines => return (Kind::UnclosedString, at),
                _ if byte != close[0] => {
                    depth += usize::from(Some(byte) == nesting);
                    at += 1;
                }
                _ if depth > 0 => (depth, at) = (depth - 1, at + 1),
                _ if quote.escapes == Escapes::Doubled && bytes.get(at + 1) == Some(&byte) => at += 2,
                // TOML lets a string end in one or two of its own quotes.
                _ if quote.is_tripled() && self.ends_in_quote(&bytes[at..], byte) => at += 1,
                _ if bytes[at..].starts_with(close) => return (kind, at),
                _ => at += 1,
            }
        }
        (Kind::UnclosedString, limit)
    }

    fn ends_in_quote(&self, rest: &[u8], quote: u8) -> bool {
        self.tokens.language.has(Quirk::QuotesBeforeTheEnd) && rest.starts_with(&[quote; 4])
    }

    /// The end of `${…}`, `#{…}` or `\(…)`, which may hold strings of its own.
    fn code_in_string(&mut self, code: &str, at: usize, quote: &Quote) -> Option<usize> {
        if !["${", "#{", "\\("].iter().any(|mark| code[at..].starts_with(mark)) {
            return None;
        }
        let checkpoint = self.tokens.checkpoint();
        let end = self.enclosed(code, at + 1).filter(|&end| quote.spans_lines || !code[at..end].contains('\n'));
        self.wrong_tries += usize::from(end.is_none());
        self.tokens.go_back(checkpoint);
        end
    }

    /// Cuts the bracket at `at`, and what it encloses, apart from all brackets around it. Returns its end.
    fn enclosed(&mut self, code: &str, at: usize) -> Option<usize> {
        if self.depth >= DEEPEST || self.wrong_tries >= MOST_WRONG_TRIES {
            return None;
        }
        let bracket = code.as_bytes()[at];
        self.tokens.push_open(bracket, at..at + 1);
        let around = std::mem::take(&mut self.tokens.open);
        self.depth += 1;
        let end = self.lex_until(code, at + 1, Until::Bracket);
        self.depth -= 1;
        self.tokens.open = around;
        code.as_bytes().get(end).filter(|&&close| opener(close) == bracket)?;
        self.tokens.push_close(bracket, end..end + 1);
        Some(end + 1)
    }

    fn jsx(&mut self, code: &str, at: usize) -> Option<usize> {
        let starts_tag = code[at + 1..].starts_with(|c: char| c.is_alphabetic() || c == '>');
        if !starts_tag || !self.is_value_due() || self.wrong_tries >= MOST_WRONG_TRIES {
            return None;
        }
        let checkpoint = self.tokens.checkpoint();
        self.tokens.push(Kind::Other, at..at + 1);
        let Some(end) = jsx::element_end(code, at, &mut |brace| self.enclosed(code, brace)) else {
            // A type's parameters are told from a tag within a few words, which costs nothing.
            let is_type = code[at + 1..].trim_start_matches(char::is_alphanumeric).starts_with(',');
            self.wrong_tries += usize::from(!is_type);
            self.tokens.go_back(checkpoint);
            return None;
        };
        self.tokens.push(Kind::Other, end - 1..end);
        Some(end)
    }

    fn percent(&mut self, code: &str, at: usize) -> Option<usize> {
        let (opening, letter) = openings::percent(&code[at..], self.tokens.language)?;
        let is_argument = opening.length == 3 && code[..at].ends_with(' ');
        if !self.is_value_due() && !is_argument {
            return None;
        }
        if letter.eq_ignore_ascii_case(&b'q') {
            return self.string(code, at, &opening);
        }
        let from = at + opening.length;
        let (kind, end) = self.content_end(code, from, &opening);
        let after = code.len().min(end + 1);
        if !letter.eq_ignore_ascii_case(&b'w') {
            self.tokens.push(Kind::Other, at..after);
            return Some(after);
        }
        // The brackets and commas take no room, which is how a list that needs no separator is known.
        let quote = Quote { escapes: Escapes::Word, ..opening.quote };
        self.tokens.push_open(b'[', at..at);
        for word in code[from..end].split_ascii_whitespace() {
            let (span, kind) = (span_within(code, word), if word.contains('\\') { Kind::StringWithCode } else { kind });
            self.tokens.push_string(kind, span.clone(), span.clone(), quote);
            self.tokens.push(Kind::Mark(b','), span.end..span.end);
        }
        self.tokens.push_close(b'[', end..end);
        Some(after)
    }

    /// Ruby's character `?"` and its variable `$'`, whose quotes open nothing.
    fn lone_quote(&mut self, code: &str, at: usize) -> Option<usize> {
        let is_value = code[at..].starts_with('$') || self.is_value_due();
        if !is_value || !code[at + 1..].starts_with(['"', '\'', '`', '#', '/', '%']) {
            return None;
        }
        self.tokens.push(Kind::Other, at..at + 2);
        Some(at + 2)
    }

    /// The heredocs that open on this line. Of the code after the first, only brackets that it closes count.
    fn heredocs(&mut self, code: &str, at: usize) -> Option<usize> {
        let first = openings::heredoc(&code[at..], self.tokens.language)?;
        let (mut next, last) = (at + first.length, line_end(code, at));
        let (mut end, mut depth) = (self.heredoc(code, at, last, &first), 0);
        while next < last {
            let byte = code.as_bytes()[next];
            match byte {
                b'<' => {
                    if let Some(other) = openings::heredoc(&code[next..last], self.tokens.language) {
                        self.tokens.push(Kind::Mark(b','), end..end);
                        end = self.heredoc(code, end, line_end(code, end), &other);
                        next += other.length - 1;
                    }
                }
                b'#' | b'"' | b'\'' => break,
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' if depth > 0 => depth -= 1,
                b')' | b']' | b'}' => self.tokens.push_close(opener(byte), end..end),
                _ => {}
            }
            next += 1;
        }
        Some(end)
    }

    /// One whose content starts with the line break at `from`.
    fn heredoc(&mut self, code: &str, start: usize, from: usize, heredoc: &Heredoc) -> usize {
        let may_go_on = self.tokens.language.has(Quirk::PhpTags);
        let is_end = |rest: &str| match rest.bytes().next() {
            Some(next) if may_go_on => !is_in_word(next),
            next => matches!(next, None | Some(b'\n' | b'\r')),
        };
        let mut line = from;
        while let Some(text) = code.get(line + 1..).map(|text| text.trim_start_matches([' ', '\t'])) {
            if let Some(rest) = text.strip_prefix(heredoc.name).filter(|rest| is_end(rest)) {
                let end = code.len() - rest.len();
                let kind =
                    if has_code(&code[from..line], &heredoc.quote) { Kind::StringWithCode } else { Kind::String };
                self.tokens.push_string(kind, start..end, from..line, heredoc.quote);
                return end;
            }
            line = line_end(code, line + 1);
        }
        self.tokens.push_string(Kind::UnclosedString, start..code.len(), from..code.len(), heredoc.quote);
        code.len()
    }

    /// Whether a value comes next, and not an operator.
    fn is_value_due(&self) -> bool {
        let Some(last) = self.tokens.tokens.len().checked_sub(1) else { return true };
        match self.tokens.tokens[last].kind {
            Kind::Word => matches!(self.tokens.text(last), "return" | "typeof" | "case" | "when" | "if" | "default"),
            Kind::Open(_) => true,
            Kind::Mark(mark) => mark != b'<',
            _ => false,
        }
    }

    /// A slash starts a regular expression where a value is due, and the line closes it.
    fn regex(&mut self, code: &str, at: usize) -> Option<usize> {
        if !self.is_value_due() {
            return None;
        }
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
        let end = at + 2 + code[at + 1..].bytes().take(512).take_while(|&byte| byte != b'\n').position(is_last)?;
        self.tokens.push(Kind::Other, at..end);
        Some(end)
    }
}

/// The bracket that a closing one answers.
fn opener(close: u8) -> u8 {
    if close == b')' { b'(' } else { close.wrapping_sub(2) }
}

/// How much of the text after a backslash can neither close the string nor end its line.
fn escaped_length(rest: &str, quote: &Quote) -> usize {
    match quote.escapes {
        Escapes::Backslash(rules) if rest.starts_with('z') && rules.codes.contains(&CodeEscape::SkipsSpace) => {
            1 + white_space(&rest[1..])
        }
        Escapes::Backslash(_) | Escapes::Few | Escapes::Kept => 1 + usize::from(rest.starts_with("\r\n")),
        _ => 0,
    }
}

fn has_code(content: &str, quote: &Quote) -> bool {
    let mut is_escaped = false;
    content.char_indices().any(|(at, c)| {
        let is_live = !std::mem::replace(&mut is_escaped, false);
        is_escaped = is_live && c == '\\';
        is_live && quote.interpolation.starts(&content[at..])
    })
}
