//! `swapped-size`: the size is written rows first.

use super::Findings;
use super::fix::{Fix, Fixer};
use crate::edit::Edit;
use crate::format::Code;
use crate::text::difference;
use crate::text::wording::count;

pub fn check(findings: &mut Findings) {
    let board = findings.board;
    let (true, Some((width, height)), Some(span)) =
        (board.header.is_swapped, board.header.size(), board.header.size_span())
    else {
        return;
    };
    let is_width_first = board
        .header
        .width
        .as_ref()
        .is_some_and(|number| number.span.as_ref().is_some_and(|width| width.start == span.start));
    let order = if is_width_first {
        "The width comes first, then the height."
    } else {
        "The height comes first, then the width."
    };
    let message = format!(
        "The sizes look swapped: they say {width} wide and {height} high, but the grid is {} of {height}. {order}",
        count(width, "row")
    );
    findings.add(Code::SwappedSize, || (span, None, message));
}

pub fn fixes(fixer @ Fixer { document, board, .. }: Fixer<'_>) -> Vec<Fix<'_>> {
    let Some((width, height)) = board.header.size() else { return Vec::new() };
    // Only with the sizes swapped are a flowing grid's lines its rows. Transposing then swaps them back.
    let transpose = move || {
        let swapped = document.edited(&board.header.resized(height, width));
        let after = Edit::Transpose.apply(&swapped, &swapped.boards[board.index])?.document();
        Ok(vec![difference(&board.text, &after.text.to_string())])
    };
    vec![
        fixer.text("Swap the sizes", board.header.resized(height, width)),
        fixer.search(format!("Transpose the grid to {width}×{height}"), move |_, _| Ok(transpose())),
    ]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{check, check_fix};

    #[test]
    fn a_rows_first_size_is_named() {
        let message = "swapped-size: The sizes look swapped: they say 2 wide and 3 high, but the grid is 2 rows of 3. The width comes first, then the height.";
        check("level", "«2 3»\n__P\n===\n", &[message]);
        check("grid", "«2 3»\nABC\nDEF\n", &[message]);
        check("grid", "1 3\nA B C\n", &[]);
    }

    #[test]
    fn swap_or_transpose() {
        check_fix("grid", "2 3\nA B C\nD E F\n", "Swap", "3 2\nA B C\nD E F\n");
        check_fix("grid", "2 3\nA B C\nD E F\n", "Transpose", "2 3\nA D\nB E\nC F\n");
        check_fix("level", "2 3\n__P\n===\n", "Transpose", "2 3\n_=\n_=\nP=\n");
    }
}
