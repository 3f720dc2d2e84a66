//! The Moving AI header: `type octile`, `height H`, `width W`, `map`.

use super::Syntax;
use crate::board::read::body;
use crate::board::read::header::{HEAD, TITLE_LINES, note_titles, number};
use crate::board::read::source::{Source, TooLarge, check_declared, filled_lines};
use crate::board::{Board, Document, Fact, Spelling};
use crate::format::Format;
use crate::text::wording::{closest, quoted};
use crate::text::{Lines, TextEdit, words};

const KEYS: [&str; 4] = ["type", "height", "width", "map"];
const LINES: [&str; 4] = ["type octile", "height {height}", "width {width}", "map"];

pub struct Octile;

impl Syntax for Octile {
    fn could_be(&self, sample: &Document, _is_cut: bool) -> bool {
        let has_type = sample.text.to_string().split_whitespace().take(2).any(|word| word.ends_with("octile"));
        has_type || sample.boards[0].header.size().is_some()
    }

    fn read(&self, source: &mut Source) -> Result<Vec<Board>, TooLarge> {
        Ok(vec![read(source)?])
    }

    fn blank_header(&self, _format: &Format, width: usize, height: usize) -> (String, String) {
        (format!("type octile\nheight {height}\nwidth {width}\nmap\n"), String::new())
    }
}

fn read(source: &mut Source) -> Result<Board, TooLarge> {
    let mut board = source.board();
    let text = source.text;
    let mut seen: [Option<usize>; 4] = [None; 4];
    let mut titles = Vec::new();
    let mut first = 0;
    for line in filled_lines(text, 0).take(TITLE_LINES) {
        let head = text.line_head(line, HEAD);
        let word = head.split_whitespace().next().unwrap_or_default();
        let Some(key) = closest(word, KEYS).and_then(|key| KEYS.iter().position(|&known| known == key)) else {
            if first == 0 && head.contains(char::is_lowercase) {
                titles.push(line);
                continue;
            }
            break;
        };
        first = line + 1;
        if seen[key].is_some() {
            let fix = ("Remove this line".into(), TextEdit::delete(text.whole_lines(line..line + 1)));
            let message = format!("'{}' is in the header twice.", KEYS[key]);
            board.facts.push(Fact::BadHeader { span: source.trimmed_span(line), message, fix: Some(fix) });
            continue;
        }
        seen[key] = Some(line);
        read_line(source, &mut board, key, line);
        if KEYS[key] == "map" {
            break;
        }
    }
    if first > 0 {
        note_titles(&mut board, &titles);
    }
    check_declared(&board.header)?;
    source.scanner.scan_all(text, Spelling::Chars)?;
    body::read(source, &mut board, first..source.line_count());

    for key in (0..KEYS.len()).filter(|&key| seen[key].is_none() && !board.rows.is_empty()) {
        let below = seen[key..].iter().flatten().min().copied().unwrap_or(board.rows[0].line());
        let line =
            LINES[key].replace("{width}", &board.width.to_string()).replace("{height}", &board.height.to_string());
        let fix = TextEdit::insert(text.line_start(below), format!("{line}{}", text.line_ending(below)));
        let message = format!("The header line '{line}' is missing.");
        board.facts.push(Fact::BadHeader {
            span: text.line_span(below),
            message,
            fix: Some((format!("Add '{line}'"), fix)),
        });
    }
    Ok(board)
}

fn read_line(source: &Source, board: &mut Board, key: usize, line: usize) {
    let head = source.text.line_head(line, HEAD);
    let found: Vec<_> = words(&head).collect();
    let span = source.trimmed_span(line);
    if LINES[key].contains('{') {
        let size = match &found[..] {
            [(_, word), size] if *word == KEYS[key] => number(size.clone(), source.text.line_start(line)),
            _ => None,
        };
        match size {
            None => board.facts.push(Fact::MalformedSize { span, is_missing: false, template: LINES[key].into() }),
            size if KEYS[key] == "width" => board.header.width = size,
            size => board.header.height = size,
        }
    } else if !found.iter().map(|(_, word)| *word).eq(LINES[key].split(' ')) {
        let message = format!("Expected '{}' here, but found {}.", LINES[key], quoted(head.trim()));
        let fix = (format!("Write '{}'", LINES[key]), TextEdit::replace(span.clone(), LINES[key]));
        board.facts.push(Fact::BadHeader { span, message, fix: Some(fix) });
    }
}
