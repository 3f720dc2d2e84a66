//! Boards that are literals in source code and data files. A change inside one literal reads only that. Any other
//! cuts the file into tokens again, and builds only the boards whose text is new.

mod blocks;
mod context;
mod lexer;
mod rows;
mod shapes;
#[cfg(test)]
mod tests;

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

use ropey::Rope;
use rustc_hash::{FxHashMap, FxHasher};

use super::source::{self, Source};
use super::{header, width};
use crate::board::list::{Boards, Shift};
use crate::board::literal::{Context, Literal, LiteralRow};
use crate::board::picture::Look;
use crate::board::scan::Scanner;
use crate::board::{Arrangement, Board, MAX_BYTES, MAX_CELLS, MAX_LINES, Row, Spelling, Values, fit};
use crate::format::host::{Host, Quirk, is_named};
use crate::format::{Format, Splitting};
use crate::text::{Lines, Span};
use context::{Parent, Siblings};
use lexer::{Kind, Tokens};
use rows::Drawn;
use shapes::{Candidate, Shape};

/// Reading a literal takes some 40 bytes a cell for a moment. A longer one is no board.
const LONGEST_LITERAL: usize = 4 << 20;
/// The smallest side of a board that nobody has claimed.
const SMALLEST_GUESS: usize = 3;

enum Found {
    /// The index of a board of the earlier version, and how far it has moved.
    Kept(usize, Shift),
    New(Box<Board>),
}

/// `None` for a file with too much code to look into.
pub fn read(text: &Rope, host: &Host) -> Option<Vec<Board>> {
    let new = |found| if let Found::New(board) = found { Some(*board) } else { None };
    Some(find(text, host, None)?.into_iter().filter_map(new).collect())
}

/// The boards after a change, and their cells. `None` where there are none, or too many.
pub fn read_again(text: &Rope, host: &Host, earlier: &Boards) -> Option<(Boards, usize)> {
    let (mut boards, mut cells) = (Boards::none(text), 0);
    for found in find(
        Some(text).filter(|text| text.len_bytes() <= MAX_BYTES && text.len_lines() <= MAX_LINES)?,
        host,
        Some(earlier),
    )? {
        match found {
            Found::Kept(index, shift) => {
                cells += earlier.unmoved(index).0.cell_count();
                boards.keep(earlier, index..index + 1, shift);
            }
            Found::New(board) => {
                cells += board.cell_count();
                boards.add(vec![*board], Shift::default());
            }
        }
    }
    (boards.len() > 0 && cells <= MAX_CELLS).then_some((boards, cells))
}

/// The boards after a change to these lines, and the cells of the changed one, if they lie inside one literal that is still one of its kind.
pub fn read_inside(
    text: &Rope,
    host: &Host,
    earlier: &Boards,
    changed: RangeInclusive<usize>,
    shift: Shift,
) -> Option<(Boards, usize)> {
    let index = earlier.index_at_line(*changed.start());
    let (old, lines) = (earlier.unmoved(index).0, earlier.lines(index));
    let is_alone = index + 1 == earlier.len() || earlier.lines(index + 1).start >= lines.end;
    let is_inside = lines.start < *changed.start() && changed.end() + 1 < lines.end;
    let has_plain_tokens =
        !host.language.quirks.iter().any(|quirk| matches!(quirk, Quirk::Blocks | Quirk::Embedded(..)));
    let is_within_limits = text.len_bytes() <= MAX_BYTES && text.len_lines() <= MAX_LINES;
    let was = old.literal.as_ref().filter(|_| is_alone && is_inside && has_plain_tokens && is_within_limits)?;
    let span = Some(was.span.start..was.span.end.checked_add_signed(shift.bytes)?)
        .filter(|span| span.len() <= LONGEST_LITERAL)?;
    let place = Shift::to_line(text, lines.start);
    let origin = place.bytes as usize;
    let part = Rope::from(text.byte_slice(origin..text.line_to_byte(shift.of_lines(&lines).end)));
    let source = " ".repeat(span.start) + &part.text_at(span.clone());
    let tokens = Tokens::of(&source, host.language, blocks::lex)?;
    // A stray bracket could pair with one outside the literal.
    let is_stray =
        |at: usize| matches!(tokens.kind(at), Some(Kind::Open(_) | Kind::Close)) && tokens.partner(at).is_none();
    let is_closed =
        tokens.partner(0).is_some_and(|close| close + 1 == tokens.tokens.len() && !(0..close).any(is_stray));
    let candidate =
        is_closed.then(|| tokens.candidate(0))?.filter(|candidate| tokens.text_span(&candidate.part) == span)?;
    let board =
        Reading { text: &part, tokens: &tokens, candidate: &candidate, context: &was.context }.best_board(host)?;
    let kind =
        |board: &Board| board.literal.as_ref().map(|literal| (board.arrangement, literal.is_flat, board.spelling()));
    if kind(&board) != kind(old) {
        return None;
    }
    let key = key(&source[span.clone()], origin + span.start, origin, &was.context);
    let (mut boards, cells) = (Boards::none(text), board.cell_count());
    boards.keep(earlier, 0..index, Shift::default());
    boards.add(vec![Board { key, ..board }], place);
    boards.keep(earlier, index + 1..earlier.len(), shift);
    Some((boards, cells))
}

/// For a literal that begins at `start`, on a line that begins at `origin`.
fn key(literal: &str, start: usize, origin: usize, context: &Context) -> u64 {
    let mut hasher = FxHasher::default();
    (literal, start - origin, start == 0, context).hash(&mut hasher);
    hasher.finish()
}

fn find(text: &Rope, host: &Host, earlier: Option<&Boards>) -> Option<Vec<Found>> {
    let source = String::from(text);
    let tokens = Tokens::of(&source, host.language, blocks::lex)?;
    let known: FxHashMap<u64, usize> =
        earlier.into_iter().flat_map(|boards| boards.keys().into_iter().zip(0..)).collect();
    let (mut found, mut parents, mut siblings) = (Vec::new(), Vec::<Parent>::new(), Siblings::default());
    let mut at = 0;
    while let Some(token) = tokens.tokens.get(at) {
        if let Some(candidate) = tokens.candidate(at) {
            let (span, context) =
                (tokens.text_span(&candidate.part), tokens.context(&candidate, &parents, &mut siblings));
            let line = text.byte_to_line(span.start);
            let origin = text.line_to_byte(line);
            let key = key(&source[span.clone()], span.start, origin, &context);
            let kept = earlier.zip(known.get(&key)).map(|(earlier, &index)| {
                Found::Kept(
                    index,
                    Shift {
                        lines: line as isize - earlier.lines(index).start as isize,
                        bytes: origin as isize - earlier.origin(index) as isize,
                    },
                )
            });
            let reading = Reading { text, tokens: &tokens, candidate: &candidate, context: &context };
            let new = || reading.best_board(host).map(|board| Found::New(Box::new(Board { key, ..board })));
            found.extend(kept.or_else(|| (span.len() <= LONGEST_LITERAL).then(new)?));
            // A literal of this shape holds no other.
            at = candidate.part.end;
            continue;
        }
        match token.kind {
            Kind::Open(_) if tokens.partner(at).is_some() => parents.push(Parent { open: at, commas: 0 }),
            Kind::Close => _ = parents.pop_if(|parent| Some(parent.open) == tokens.partner(at)),
            Kind::Mark(b',') => parents.last_mut().into_iter().for_each(|parent| parent.commas += 1),
            _ => {}
        }
        at += 1;
    }
    Some(found)
}

/// One literal, about to be tried in each format that may claim it.
struct Reading<'a> {
    text: &'a Rope,
    tokens: &'a Tokens<'a>,
    candidate: &'a Candidate,
    context: &'a Context,
}

impl Reading<'_> {
    fn best_board(&self, host: &Host) -> Option<Board> {
        let title = self.context.title.as_deref().unwrap_or_default();
        let is_picture =
            |board: &Board| board.width.min(board.height) >= SMALLEST_GUESS && Look::of(board).is_picture();
        let claimed =
            host.claims.iter().filter(|format| format.names.is_empty() || is_named(&format.names, title)).find_map(
                |format| {
                    self.board(format).filter(|board| match (fit::legend_share(board), format.names.is_empty()) {
                        (Some(share), false) => share > 0.2 || is_picture(board),
                        (Some(share), true) => fit::is_claimable(board, share) || (share > 0.25 && is_picture(board)),
                        (None, false) => true,
                        (None, true) => {
                            is_picture(board)
                                || (board.width.min(board.height) >= SMALLEST_GUESS
                                    && Look::of(board).is_even_and_wordless())
                        }
                    })
                },
            );
        let could_fit = |format: &&Arc<Format>| {
            fit::has_aim_in(format, &self.tokens.source[self.tokens.text_span(&self.candidate.part)])
        };
        claimed
            .or_else(|| {
                host.by_content.iter().filter(could_fit).find_map(|format| self.board(format).filter(fit::is_close))
            })
            .or_else(|| self.board(host.guess.as_ref()?).filter(is_picture))
    }

    fn board(&self, format: &Arc<Format>) -> Option<Board> {
        let stated_width = self.context.width.as_ref().map(|&(width, _)| width);
        // A width beside a flat array may be that of the window.
        let divides = |&width: &usize| matches!(&self.candidate.shape, Shape::Flat(cells) if cells.len() >= 2 * width && (cells.len().is_multiple_of(width) || self.context.height.is_some()));
        let mut drawn = self.tokens.rows(&self.candidate.shape, format.layout.width.or(stated_width.filter(divides)));
        if drawn.len() < 2 {
            return None;
        }
        let spelling = self.spelling(format, &mut drawn);
        let scanner = &mut Scanner::new(format.clone());
        let rows = drawn.iter().map(|row| self.row(row, spelling, scanner)).collect();
        let span = self.tokens.text_span(&self.candidate.part);
        let lines = self.text.byte_to_line(span.start)..self.text.byte_to_line(span.end) + 1;
        let mut board = Board {
            rows,
            lines,
            arrangement: self.arrangement(),
            title: self.context.title.clone(),
            ..Source::whole(self.text, format, scanner).board()
        };
        board.literal = Some(Arc::default());
        header::fix_size(&mut board);
        let empty = format.empty().and_then(|text| board.values.get(text));
        width::settle(&mut board, empty);
        board.literal = Some(Arc::new(self.literal(&board, &drawn, span)));
        (board.width > 1).then_some(board)
    }

    fn arrangement(&self) -> Arrangement {
        let has_brackets = !self.tokens.span(self.candidate.part.start).is_empty();
        match self.candidate.shape {
            Shape::Strings(_, separator) => Arrangement::Items(separator),
            Shape::Lines(_) => Arrangement::LinesOfString,
            Shape::Lists(_) | Shape::Flat(_) => Arrangement::Items(if has_brackets { "," } else { "" }),
        }
    }

    /// Splits strings at their spaces where those separate values.
    fn spelling(&self, format: &Format, rows: &mut [Drawn]) -> Spelling {
        if matches!(self.candidate.shape, Shape::Lists(_) | Shape::Flat(_)) {
            return Spelling::Array;
        }
        let words = |row: &Drawn| {
            let text: String = (0..row.cells.len()).map(|x| row.value(x)).collect();
            Some(text.trim_end().split(' ').count())
                .filter(|&count| count >= 3 && !text.trim_end().split(' ').any(str::is_empty))
        };
        let is_spaced = match format.cells {
            Splitting::Spaced => true,
            _ if format.cells == Splitting::Chars || format.space_is_tile() => false,
            // With a legend that has no space, a row of the wrong length does not hide the others' spelling.
            _ if format.has_legend() => rows.iter().filter(|row| words(row).is_some()).count() * 2 > rows.len(),
            _ => words(&rows[0]).is_some_and(|first| rows.iter().all(|row| words(row) == Some(first))),
        };
        if is_spaced {
            rows.iter_mut().for_each(Drawn::split_at_spaces);
            return Spelling::Spaced;
        }
        if format.space_is_tile() || !format.has_legend() {
            return Spelling::CharsWithSpaces;
        }
        for row in rows.iter_mut().filter(|_| matches!(self.candidate.shape, Shape::Lines(_))) {
            row.keep(0..(0..row.cells.len()).rfind(|&x| !row.value(x).trim().is_empty()).map_or(0, |last| last + 1));
            row.item = row.span.clone();
        }
        Spelling::Chars
    }

    fn row(&self, drawn: &Drawn, spelling: Spelling, scanner: &mut Scanner) -> Row {
        let cells: Vec<_> =
            (0..drawn.cells.len()).map(|x| Values::intern(&mut scanner.values, drawn.value(x))).collect();
        let mut scan = scanner.of_cells(cells, &drawn.text, spelling);
        let (start, length) = (drawn.span.start, drawn.span.len());
        scan.bytes = length as u32;
        scan.padding = spelling
            .padding()
            .and_then(|text| scanner.values.get(text))
            .map_or(0, |space| scan.cells.trailing(space) as u32);
        if !spelling.is_one_character() || length != drawn.cells.len() {
            scan.places = Some(
                drawn.cells.iter().map(|(_, place)| (place.start - start) as u32..(place.end - start) as u32).collect(),
            );
        }
        let line = self.text.byte_to_line(start);
        source::row(line, start - self.text.line_start(line), Arc::new(scan))
    }

    fn literal(&self, board: &Board, rows: &[Drawn], span: Span) -> Literal {
        let (origin, context) = (board.origin(), self.context);
        let within = |span: &Span| span.start - origin..span.end - origin;
        let comments =
            &self.tokens.comments[self.tokens.comments.partition_point(|comment| comment.start < span.start)..];
        let stated = |size: &Option<(usize, String)>, actual: usize| {
            size.clone().filter(|&(size, _)| size == actual).map(|(_, text)| text)
        };
        Literal {
            rows: rows.iter().map(|row| LiteralRow { item: within(&row.item), cells: row.writing }).collect(),
            comments: comments.iter().take_while(|comment| comment.start < span.end).map(within).collect(),
            declares_width: context.declared_width.clone().or_else(|| stated(&context.width, board.width)),
            declares_height: context.declared_height.clone().or_else(|| stated(&context.height, board.height)),
            span: within(&span),
            context: context.clone(),
            is_flat: matches!(self.candidate.shape, Shape::Flat(_)),
        }
    }
}
