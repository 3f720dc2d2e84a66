//! Array literals pasted from code. A row is an innermost pair of brackets, wherever the lines break.

use super::source::{Source, TooLarge, row};
use super::width;
use crate::board::scan::TooManyCells;
use crate::board::{Arrangement, Board, Fact, MAX_CELLS, QUOTES, Spelling};
use crate::text::{Lines, Span};

/// Lines that start with one of these are code, though they may have no punctuation.
const KEYWORDS: [&str; 12] = [
    "import", "from", "package", "using", "class", "public", "return", "end", "local", "export", "#include", "#define",
];

pub fn read(source: &mut Source, board: &mut Board, first: usize) -> Result<(), TooLarge> {
    source.scanner.reset();
    board.arrangement = Arrangement::Items(",");
    if first >= source.line_count() {
        return Ok(());
    }
    let start = source.text.line_start(first);
    let text = source.text.text_at(start..source.text.len_bytes());
    if text.len() > MAX_CELLS && text.bytes().filter(|&byte| byte == b',').count() > MAX_CELLS {
        return Err(TooManyCells.into());
    }
    let spans = row_spans(&text);
    for span in &spans {
        let line = source.text.byte_to_line(start + span.start);
        let offset = start + span.start - source.text.line_start(line);
        board.rows.push(row(line, offset, source.scanner.scan(&text[span.clone()], Spelling::Array)));
    }
    if let (Some(top), Some(bottom)) = (spans.first(), spans.last()) {
        let [top, bottom] = [top.start, bottom.end].map(|at| source.text.byte_to_line(start + at));
        note_stray_text(source, board, first..top, true);
        note_stray_text(source, board, bottom + 1..source.line_count(), false);
    } else {
        note_stray_text(source, board, first..source.line_count(), true);
    }
    let empty = source.format.empty().and_then(|text| source.scanner.values.get(text));
    width::settle(board, empty);
    Ok(())
}

fn row_spans(text: &str) -> Vec<Span> {
    let mut rows = Vec::new();
    // The open bracket, and the end of the last cell after it.
    let mut open: Option<(usize, Option<usize>)> = None;
    let mut is_in_subscript = false;
    let mut line_start = 0;
    for line in text.split_inclusive(['\n', '\r']) {
        let code = if line.trim_start().starts_with('#') { "" } else { line.split("//").next().unwrap_or(line) };
        let mut previous = ' ';
        for (at, c) in code.char_indices().map(|(at, c)| (line_start + at, c)) {
            match c {
                // `char maze[5][5]` declares the array, and is no part of it.
                '[' if open.is_none() && (previous.is_alphanumeric() || (previous == ']' && is_in_subscript)) => {
                    is_in_subscript = true
                }
                '{' | '[' => {
                    is_in_subscript = false;
                    // A row that is still being typed has no closing bracket yet.
                    if let Some((start, Some(end))) = open.replace((at, None)) {
                        rows.push(start..end);
                    }
                }
                '}' | ']' => {
                    if let Some((start, Some(_))) = open.take() {
                        rows.push(start..at + 1);
                    }
                }
                ',' => {}
                _ if c.is_whitespace() => {}
                _ => open = open.map(|(start, _)| (start, Some(at + c.len_utf8()))),
            }
            previous = c;
        }
        line_start += line.len();
    }
    rows.extend(open.and_then(|(start, end)| Some(start..end?)));
    // `new int[]{…}` puts words before each row, and a title may have a word in brackets.
    let is_quoted = |span: &Span| text[span.clone()].contains(QUOTES);
    if rows.iter().any(is_quoted) {
        rows.retain(|span| is_quoted(span) || !crate::board::has_word(&text[span.clone()]));
    }
    rows
}

/// Lines beside the literal that are not its declaration or its outer brackets.
fn note_stray_text(source: &Source, board: &mut Board, lines: std::ops::Range<usize>, is_above: bool) {
    let is_stray = |line: &usize| {
        let text = source.text.line_head(*line, 256);
        let is_comment = text.trim_start().starts_with(['#', '/']);
        let is_code = text.contains(['=', '{', '[', '(', ';'])
            || text.split_whitespace().next().is_some_and(|word| KEYWORDS.contains(&word));
        (is_comment && !text.starts_with("#include") && !text.starts_with("#define"))
            || (text.contains(char::is_alphanumeric) && !is_code)
    };
    for line in lines.filter(is_stray) {
        match board.facts.last_mut() {
            Some(Fact::StrayText { lines, .. }) if lines.end == line => lines.end += 1,
            _ => board.facts.push(Fact::StrayText { lines: line..line + 1, is_above }),
        }
    }
}
