//! Several boards in one file: where a format says so, or where a file of no format has blocks of rows.

use std::ops::Range;

use super::blocks::{FEWEST_ROWS, blocks, first_line, is_break};
use super::source::{Source, TooLarge};
use super::{header, table};
use crate::board::{Board, Fact, Spelling, has_word};
use crate::format::NumberLine;
use crate::text::Lines;
use crate::text::wording::clipped;

/// `lines` are those after `begin`.
pub fn several(source: &mut Source, lines: Range<usize>, spelling: Spelling) -> Result<Vec<Board>, TooLarge> {
    source.scanner.scan_all(source.text, spelling)?;
    let mut sections: Vec<Range<usize>> = Vec::new();
    let mut from = lines.start;
    while let Some(first) = first_line(source, from..lines.end) {
        let end = section_end(source, first..lines.end)?;
        // A title that no pattern ignores stays with the board below it, where it is reported.
        match sections.last_mut().filter(|above| is_only_text(source, above)) {
            Some(above) => above.end = end,
            None => sections.push(first..end),
        }
        from = end;
    }
    if let [.., above, last] = &mut sections[..]
        && is_only_text(source, last)
    {
        above.end = last.end;
        sections.pop();
    }
    if sections.is_empty() {
        return Ok(vec![source.board()]);
    }
    let mut boards: Vec<Board> = Vec::new();
    for (nth, section) in sections.iter().enumerate() {
        let gap = nth.checked_sub(1).map_or(lines.start, |above| sections[above].end)..section.start;
        let title =
            gap.rev().find_map(|line| Some((line, source.format.layout.ignored(&source.text.line_head(line, 256))?)));
        let mut board = table::read(source, section.clone(), Some(spelling))?;
        board.lines.start = title.as_ref().map_or(section.start, |&(line, _)| line);
        board.title = title.map(|(_, title)| clipped(&title)).filter(|title| !title.is_empty());
        boards.push(board);
    }
    Ok(tiled(boards))
}

/// Each board's lines end where the next one's start.
fn tiled(mut boards: Vec<Board>) -> Vec<Board> {
    (1..boards.len()).for_each(|at| boards[at - 1].lines.end = boards[at].lines.start);
    boards
}

fn is_only_text(source: &Source, lines: &Range<usize>) -> bool {
    let is_text = |line: usize| {
        let (known, unknown) = source.legend_fit(source.scan(line));
        source.scan(line).is_blank() || (unknown > known && has_word(&source.text.line_head(line, 256)))
    };
    (source.format.has_legend() || source.filled(lines.clone()).count() < FEWEST_ROWS)
        && source.filled(lines.clone()).all(is_text)
}

/// The line after the board that starts at the first of `lines`.
fn section_end(source: &Source, lines: Range<usize>) -> Result<usize, TooLarge> {
    let (layout, mut board) = (&source.format.layout, source.board());
    let block_end = |from: usize| (from..lines.end).find(|&line| is_break(source, line)).unwrap_or(lines.end);
    // The header is looked for in the first block, and in as many lines as it has.
    let header_end =
        source.filled(lines.clone()).nth(layout.header.len()).unwrap_or(lines.end).max(block_end(lines.start));
    let body = table::read_header(source, &mut board, lines.start..header_end)?;
    let Some(first_row) = first_line(source, body..lines.end) else { return Ok(lines.end) };
    let end = block_end(first_row + 1);
    let rows_end = match (&board.header.width, &board.header.height) {
        (Some(width), Some(height)) if table::flows(source.format) => {
            let mut values = 0;
            let mut is_last = |&line: &usize| {
                values += source.scan(line).solid();
                values >= width.value * height.value
            };
            (first_row..end).find(&mut is_last).map(|last| last + 1)
        }
        (_, Some(height)) => (first_row..end)
            .filter(|&line| !source.scan(line).cells.is_empty())
            .nth(height.value - 1)
            .map(|last| last + 1),
        _ => None,
    };
    let is_footer =
        |(line, wanted): &(usize, &NumberLine)| header::has_its_numbers(wanted, &source.text.line_head(*line, 256));
    let rows_end = rows_end.unwrap_or(end);
    let has_footer =
        || layout.footer.last().is_some_and(|last| rows_end > first_row + 1 && is_footer(&(rows_end - 1, last)));
    if board.header.height.is_none() && has_footer() {
        return Ok(rows_end);
    }
    Ok(source
        .filled(rows_end..lines.end)
        .zip(&layout.footer)
        .take_while(is_footer)
        .last()
        .map_or(rows_end, |(line, _)| line + 1))
}

/// A file of no format: several boards if its blocks make that plain, and else one.
pub fn by_blocks(source: &mut Source, spelling: Spelling) -> Result<Vec<Board>, TooLarge> {
    source.scanner.scan_all(source.text, spelling)?;
    let all = 0..source.line_count();
    let mut ends: Vec<usize> =
        blocks(source, all.clone()).iter().filter(|block| block.len() >= FEWEST_ROWS).map(|block| block.end).collect();
    if ends.len() > 1 {
        *ends.last_mut().expect("there are several") = all.end;
        let mut boards = Vec::new();
        for (start, end) in [0].into_iter().chain(ends.clone()).zip(ends) {
            let start = source.filled(start..end).next().unwrap_or(start);
            boards.push(titled(Board { lines: start..all.end, ..table::read(source, start..end, Some(spelling))? }));
        }
        let fewest = FEWEST_ROWS + usize::from(boards.iter().all(|board| board.width == boards[0].width));
        if boards.iter().all(|board| board.rows.len() >= fewest) {
            return Ok(tiled(boards));
        }
    }
    Ok(vec![table::read(source, all, Some(spelling))?])
}

/// Takes the text above the board for its title.
fn titled(mut board: Board) -> Board {
    if let Some(at) = board.facts.iter().position(|fact| matches!(fact, Fact::StrayText { is_above: true, .. }))
        && let Fact::StrayText { lines, .. } = board.facts.remove(at)
    {
        let text = board.text.line_head(lines.end - 1, 256);
        board.title = Some(clipped(text.trim_matches(|c: char| c.is_whitespace() || c == ';')));
    }
    board
}
