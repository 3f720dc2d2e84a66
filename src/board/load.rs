//! From a text, or some lines of it, to boards that are within the limits.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ropey::Rope;

use super::fault::Unread;
use super::read::source::{Source, TooLarge};
use super::scan::{Scanner, TooManyCells};
use super::{Board, Fact, MAX_BYTES, MAX_CELLS, MAX_LINES, Spelling, syntax};
use crate::format::Format;
use crate::text::Lines;

pub fn boards(text: &Rope, format: &Arc<Format>, scanner: &mut Scanner) -> (Vec<Board>, Vec<Unread>) {
    let mut source = Source::whole(text, format, scanner);
    (finished(&mut source), source.unread)
}

/// The boards in some whole lines of a file, or `None` if they cannot be read without the rest.
pub fn part(text: &Rope, lines: Range<usize>, format: &Arc<Format>, earlier: Spelling) -> Option<Vec<Board>> {
    let scanner = &mut Scanner::new(format.clone());
    let part = syntax::of(format).part(&Source::whole(text, format, scanner), &lines, earlier)?;
    let text = Rope::from(text.byte_slice(text.line_to_byte(lines.start)..text.line_to_byte(lines.end)));
    Some(finished(&mut Source { part, ..Source::whole(&text, format, scanner) })).filter(|boards| boards.len() > 1)
}

fn finished(source: &mut Source) -> Vec<Board> {
    let mut boards = within_limits(source).unwrap_or_else(|TooLarge(span, what)| {
        vec![Board { facts: vec![Fact::TooLarge { span, what }], ..source.board() }]
    });
    static READINGS: AtomicU64 = AtomicU64::new(0);
    let is_alone = boards.len() == 1;
    for board in boards.iter_mut().filter(|board| board.literal.is_none()) {
        // A file's only board changes whenever the file does, so it is not worth a hash.
        board.key = if is_alone { READINGS.fetch_add(1, Relaxed) } else { key_of(board) };
        if Arc::ptr_eq(&board.format, source.format) {
            board.values = source.scanner.values.clone();
        }
    }
    boards
}

fn within_limits(source: &mut Source) -> Result<Vec<Board>, TooLarge> {
    if source.text.len_bytes() > MAX_BYTES {
        return Err(TooLarge(0..0, format!("This file is {} MiB", source.text.len_bytes().div_ceil(1 << 20))));
    }
    if source.text.len_lines() > MAX_LINES + 1 {
        return Err(TooLarge(0..0, format!("This file has {} lines", source.text.len_lines() - 1)));
    }
    let boards = syntax::of(source.format).read(source)?;
    if source.scanner.values.is_full() {
        return Err(TooLarge(0..0, "This file holds too many different values".into()));
    }
    if boards.iter().map(Board::cell_count).sum::<usize>() > MAX_CELLS {
        return Err(TooManyCells.into());
    }
    Ok(boards)
}

/// The facts are counted too, since a neighbour can add one.
fn key_of(board: &Board) -> u64 {
    let mut hasher = DefaultHasher::new();
    let text = board.text.text_at(board.origin()..board.text.line_to_byte(board.lines.end));
    (text, board.facts.len(), &board.title, board.spelling(), board.rows.first().map(|row| row.offset))
        .hash(&mut hasher);
    hasher.finish()
}
