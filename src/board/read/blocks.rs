//! The runs of lines that blank ones set apart.

use std::ops::Range;

use super::source::Source;

/// A block of fewer rows is no board of its own. With one width throughout it takes one more, since a sudoku has bands.
pub const FEWEST_ROWS: usize = 3;

/// A line of spaces is a row only where it is as long as the line above.
pub fn is_break(source: &Source, line: usize) -> bool {
    let scan = source.scan(line);
    let is_row_of_spaces =
        || line > 0 && !scan.cells.is_empty() && scan.cells.len() == source.scan(line - 1).cells.len();
    scan.is_blank() && scan.comment.is_none() && !(scan.spelling.keeps_outer_spaces() && is_row_of_spaces())
}

/// The runs of lines between blank ones.
pub fn blocks(source: &Source, lines: Range<usize>) -> Vec<Range<usize>> {
    let mut blocks: Vec<Range<usize>> = Vec::new();
    for line in lines.filter(|&line| !is_break(source, line) || source.scan(line).is_ignored) {
        match blocks.last_mut() {
            Some(block) if block.end == line => block.end += 1,
            _ => blocks.push(line..line + 1),
        }
    }
    blocks
}

/// Whether a line is only spaces, as many as the board is wide.
pub fn is_row_of_spaces(source: &Source, line: usize, width: usize) -> bool {
    let scan = source.scan(line);
    scan.is_blank() && width > 0 && scan.cells.len() == width && scan.spelling.keeps_outer_spaces()
}

/// The first of these lines that is filled, or the top row of spaces just above it.
pub fn first_line(source: &Source, lines: Range<usize>) -> Option<usize> {
    let filled = source.filled(lines.clone()).next()?;
    let width = if source.format.has_rows_of_spaces() { source.scan(filled).cells.len() } else { 0 };
    Some(filled - (lines.start..filled).rev().take_while(|&line| is_row_of_spaces(source, line, width)).count())
}
