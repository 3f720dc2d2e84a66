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
        let has_start = board.given_start().is_some() || board.has_tile(|tile| tile.role.is_start());
        let hint = if has_start { "" } else { " The board has no start, so the player begins at (0, 0)." };
        for (cell, span) in board.with_spans(push::dead_boxes(board, budget)?) {
            is_found = true;
            findings.add(Code::DeadBox, || {
                (span, Some(cell), format!("The box at {cell} can never be pushed onto a target.{hint}"))
            });
        }
    }
    Ok(is_found)
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::check;

    #[test]
    fn a_missing_start_is_named_as_the_likely_cause() {
        let legend = "cells = 'chars'\nmovement = 'push'\ntiles = { _ = {}, X = { role = 'wall' }, b = { role = 'box' }, t = { role = 'target' } }";
        check(
            legend,
            "_XXXXX\nXX_«b»tX\nXXXXXX\n",
            &[
                "dead-box: The box at (3, 1) can never be pushed onto a target. The board has no start, so the player begins at (0, 0).",
            ],
        );
    }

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
