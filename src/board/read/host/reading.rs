//! Making a board of a literal, in the format that claims it.

use std::sync::Arc;

use ropey::Rope;

use super::rows::Drawn;
use super::shapes::{Candidate, SAMPLE_ROWS, Shape};
use super::tokens::Tokens;
use crate::board::literal::{Context, Literal, LiteralRow};
use crate::board::picture::Look;
use crate::board::read::source::{self, Source};
use crate::board::read::{guess, header, width};
use crate::board::scan::Scanner;
use crate::board::{Arrangement, Board, Row, Sheet, Spelling, Values, fit};
use crate::format::host::{Host, is_named};
use crate::format::{Format, Splitting};
use crate::text::{Lines, Span};

/// The smallest side of a board that nobody has claimed.
const SMALLEST_GUESS: usize = 3;

/// One literal, about to be tried in each format that may claim it.
pub struct Reading<'a> {
    pub text: &'a Rope,
    pub tokens: &'a Tokens<'a>,
    pub candidate: &'a Candidate,
    pub context: &'a Context,
}

impl Reading<'_> {
    pub fn best_board(&self, host: &Host) -> Option<Board> {
        let could_fit = |format: &&Arc<Format>| {
            fit::has_aim_in(format, &self.tokens.source[self.tokens.text_span(&self.candidate.part)])
        };
        let by_content =
            || host.by_content.iter().filter(could_fit).find_map(|format| self.board(format).filter(fit::is_close));
        self.claimed_board(host).or_else(by_content).or_else(|| self.board(host.guess.as_ref()?).filter(is_picture))
    }

    /// The board in a format whose glob names the file.
    pub fn claimed_board(&self, host: &Host) -> Option<Board> {
        self.named_formats(host).find_map(|format| self.board(format).filter(is_claimed))
    }

    /// The formats whose glob names the file, and whose `names` let them have this literal.
    pub fn named_formats<'h>(&self, host: &'h Host) -> impl Iterator<Item = &'h Arc<Format>> {
        let title = self.context.title.as_deref().unwrap_or_default();
        host.claims.iter().filter(move |format| format.names.is_empty() || is_named(&format.names, title))
    }

    fn board(&self, format: &Arc<Format>) -> Option<Board> {
        let stated_width = self.context.width.as_ref().map(|&(width, _)| width);
        // A width beside a flat array may be that of the window.
        let divides = |&width: &usize| matches!(&self.candidate.shape, Shape::Flat(cells) if cells.len() >= 2 * width && (cells.len().is_multiple_of(width) || self.context.height.is_some()));
        let mut drawn =
            self.tokens.rows(&self.candidate.shape, format, format.layout.width.or(stated_width.filter(divides)));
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
        header::fix_size(&mut board);
        let empty = format.empty().and_then(|text| board.values.get(text));
        width::settle_literal(&mut board, empty);
        super::beside::read_into(&mut board, self.context);
        board.literal = Some(Arc::new(self.literal(&board, &drawn, span)));
        (board.width > 1).then_some(board)
    }

    fn arrangement(&self) -> Arrangement {
        let first = self.candidate.part.start;
        let has_brackets = self.tokens.partner(first).is_some() && !self.tokens.span(first).is_empty();
        match self.candidate.shape {
            Shape::Strings(_, separator) => Arrangement::Items(separator),
            Shape::Lines(_) => Arrangement::LinesOfString,
            Shape::Lists(_) | Shape::Flat(_) => Arrangement::Items(if has_brackets { "," } else { "" }),
        }
    }

    /// Splits strings into their values, where those are more than characters.
    fn spelling(&self, format: &Format, rows: &mut [Drawn]) -> Spelling {
        if matches!(self.candidate.shape, Shape::Lists(_) | Shape::Flat(_)) {
            return Spelling::Array;
        }
        let has_bars = || {
            let lines = Vec::from_iter(rows.iter().take(SAMPLE_ROWS).map(|row| row.text.as_str().into()));
            format.cells == Splitting::Auto && rows[0].text.contains('|') && guess::is_split_by_bars(&lines, format)
        };
        let barred = || has_bars().then(|| Spelling::Csv(Sheet::new("|", format.space_is_tile())));
        if let Some(spelling) = Spelling::fixed_by(format).or_else(barred) {
            rows.iter_mut().for_each(|row| row.split_as(spelling));
            return spelling;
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
        let cells: Vec<_> = (0..drawn.cells.len())
            .map(|x| Values::intern(&mut scanner.values, &spelling.decode(drawn.value(x))))
            .collect();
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
        let stated = |size: &Option<(usize, String)>, actual: usize| {
            size.clone().filter(|&(size, _)| size == actual).map(|(_, text)| text)
        };
        Literal {
            language: self.tokens.language,
            string_model: self.tokens.string_model(&self.candidate.shape),
            rows: rows.iter().map(|row| LiteralRow { item: within(&row.item), cells: row.writing }).collect(),
            comments: self.tokens.comments_in(&span).iter().map(within).collect(),
            declares_width: context.declared_width.clone().or_else(|| stated(&context.width, board.width)),
            declares_height: context.declared_height.clone().or_else(|| stated(&context.height, board.height)),
            span: within(&span),
            context: context.clone(),
            is_flat: matches!(self.candidate.shape, Shape::Flat(_)),
        }
    }
}

fn is_picture(board: &Board) -> bool {
    board.width.min(board.height) >= SMALLEST_GUESS && Look::of(board).is_picture()
}

/// Whether a literal in a file that the format claims is one of its boards. One that `names` picks needs less to be.
fn is_claimed(board: &Board) -> bool {
    let is_named = !board.format.names.is_empty();
    // A short string with one `\n` is more often a pattern or a message.
    let is_slight = board.arrangement == Arrangement::LinesOfString && board.height == 2 && board.lines.len() == 1;
    match fit::legend_share(board) {
        Some(share) if is_named && !is_slight => share > 0.2 || is_picture(board),
        Some(share) => fit::is_claimable(board, share) || (share > 0.25 && is_picture(board)),
        None if is_named => true,
        None => {
            is_picture(board)
                || (board.width.min(board.height) >= SMALLEST_GUESS && Look::of(board).is_even_and_wordless())
        }
    }
}
