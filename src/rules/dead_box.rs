//! `dead-box`: a box off its target can never reach one.

use super::Findings;
use crate::format::{Code, Movement};
use crate::play::{Budget, Stopped, has_mechanics, push};

/// Returns whether there is one, reported or not.
pub fn check(findings: &mut Findings, budget: &Budget) -> Result<bool, Stopped> {
    let mut is_found = false;
    let board = findings.board;
    if board.format.movement == Movement::Push && !has_mechanics(board) {
        budget.spend(board.area())?;
        for (cell, span) in board.with_spans(push::dead_boxes(board, budget)?) {
            is_found = true;
            findings.add(Code::DeadBox, || {
                (span, Some(cell), format!("The box at {cell} can never be pushed onto a target."))
            });
        }
    }
    Ok(is_found)
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::check;

    #[test]
    fn corners_bare_walls_and_frozen_pairs_are_dead() {
        check(
            "sokoban",
            "######\n#  «$» #\n#@  .#\n######\n",
            &["dead-box: The box at (3, 1) can never be pushed onto a target."],
        );
        check("sokoban", "########\n#. «$»«$» .#\n#@     #\n########\n", &["dead-box"; 2]);
        check("sokoban", "######\n#* $.#\n#@   #\n######\n", &[]);
    }
}
