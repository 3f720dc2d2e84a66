//! Source code and data files, whose boards are literals.

use super::Syntax;
use crate::board::pack::Pack;
use crate::board::picture::Look;
use crate::board::read::host;
use crate::board::read::source::{Source, TooLarge};
use crate::board::scan::Scanner;
use crate::board::{Board, Document, fit};
use crate::format::Format;

pub struct Host;

impl Syntax for Host {
    fn could_be(&self, sample: &Document, _is_cut: bool) -> bool {
        sample.is_level()
    }

    fn read(&self, source: &mut Source) -> Result<Vec<Board>, TooLarge> {
        let settings = source.format.host.clone().expect("only a host is read as one");
        let (boards, unread) = host::read(source.text, &settings)
            .ok_or_else(|| TooLarge(0..0, "This file holds too much code to look for boards in".into()))?;
        source.unread = unread;
        if boards.is_empty() && source.unread.is_empty() {
            return Ok(as_plain_rows(source, &settings).unwrap_or_else(|| vec![source.board()]));
        }
        Ok(if boards.is_empty() { vec![source.board()] } else { boards })
    }

    fn pack(&self, document: &Document, board: &Board) -> Option<Pack> {
        host::pack(document, board)
    }
}

/// A file that is only named like code.
fn as_plain_rows(source: &Source, host: &crate::format::host::Host) -> Option<Vec<Board>> {
    // Code is full of these, and a level with a legend is all but free of them.
    let head = crate::text::head(source.text, 1 << 10);
    let is_code = |format: &Format| {
        head.split_whitespace().filter(|word| crate::board::has_word(word) && format.tile(word).is_none()).count() * 8
            > head.lines().count().max(8)
    };
    host.claims.iter().chain(&host.by_content).filter(|format| !is_code(format)).find_map(|format| {
        let scanner = &mut Scanner::new(format.clone());
        let mut rows = Source::whole(source.text, format, scanner);
        let mut boards = super::of(format).read(&mut rows).ok()?;
        boards.iter_mut().for_each(|board| board.values = rows.scanner.values.clone());
        let (board, is_claimed) = (&boards[0], host.claims.contains(format));
        let fits = match fit::legend_share(board) {
            _ if !is_claimed => fit::is_close(board),
            Some(share) => share >= 0.9,
            None => Look::of(board).evenness > 0.7 && !head.contains(['{', '[', '=', '(']),
        };
        (fits && !board.rows.is_empty()).then_some(boards)
    })
}
