//! A whole file in the usual syntax: one board, or a pack of them.

use super::guess::guess_spelling;
use super::table::{begin, blank_header, read, spelling_of_pack};
use super::{Source, Syntax, TooLarge, header, pack};
use crate::board::Board;

pub const SYNTAX: Syntax = Syntax { read: read_file, blank_header, hides_outer_spaces: false };

fn read_file(source: &mut Source) -> Result<Vec<Board>, TooLarge> {
    let lines =
        if source.known_spelling.is_some_and(|(_, is_cut)| is_cut) { 0 } else { begin(source) }..source.line_count();
    if source.format.layout.several {
        let spelling = source.known_spelling.map_or_else(|| spelling_of_pack(source), |(spelling, _)| spelling);
        return pack::several(source, lines, spelling);
    }
    if source.format.private.guesses_layout {
        let first = source.filled(lines).next().filter(|&line| header::two_numbers(source, line).is_some());
        return pack::by_blocks(source, guess_spelling(source, first.map_or(0, |line| line + 1)..source.line_count()));
    }
    Ok(vec![read(source, lines, None)?])
}
