//! Format Document: spaced values in straight columns.

use unicode_width::UnicodeWidthStr;

use crate::board::{Arrangement, Board, MAX_BYTES, Spelling};
use crate::format::SizeLine;
use crate::text::{Lines, TextEdit};

/// Touches only the white space of spaced rows, where it is never a tile.
pub fn align(board: &Board) -> Vec<TextEdit> {
    if board.spelling() != Spelling::Spaced
        || board.arrangement != Arrangement::Lines
        || board.format.layout.wraps_rows()
    {
        return Vec::new();
    }
    // A comment, and the space before it, stay as they are.
    let span = |y: usize| {
        let line = board.text.line_span(board.rows[y].line());
        if board.rows[y].has_comment() { line.start..board.row_span(y).end } else { line }
    };
    if (0..board.rows.len()).any(|y| crate::board::prose::start(board, y).is_some()) {
        return Vec::new();
    }
    let lines: Vec<_> = (0..board.rows.len()).map(|y| board.text.text_at(span(y))).collect();
    // Outside `grid`, whose values any white space separates, a game may split such rows at the tabs.
    if board.format.syntax.size_line != SizeLine::Flowing
        && lines.iter().all(|line| line.contains('\t') && !line.trim().contains(' '))
    {
        return Vec::new();
    }
    let mut widths: Vec<usize> = Vec::new();
    // A strict format's game expects single spaces.
    for (x, word) in lines.iter().filter(|_| !board.format.strict).flat_map(|line| line.split_whitespace().enumerate())
    {
        widths.resize(widths.len().max(x + 1), 0);
        widths[x] = widths[x].max(word.width());
    }
    let indent =
        lines.first().filter(|_| !board.format.strict).map_or("", |line| &line[..line.len() - line.trim_start().len()]);
    let mut bytes = board.text.len_bytes();
    let mut edits = Vec::new();
    for (y, line) in lines.iter().enumerate() {
        let (mut text, mut gap) = (indent.to_string(), 0);
        for (x, word) in line.split_whitespace().enumerate() {
            text.extend(std::iter::repeat_n(' ', gap));
            text += word;
            gap = 1 + widths.get(x).map_or(0, |width| width - word.width());
        }
        bytes = bytes + text.len() - line.len();
        if bytes > MAX_BYTES {
            return Vec::new();
        }
        edits.extend((text != *line).then(|| TextEdit::replace(span(y), text)));
    }
    edits
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::document;

    #[test]
    fn tab_separated_values_keep_their_tabs() {
        assert_eq!(super::align(&document("plain", "1\t10\t2\n10\t1\t2\n").boards[0]), []);
    }
}
