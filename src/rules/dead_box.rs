//! `dead-box`: a box off its target can never reach one.

use super::Findings;
use crate::format::Code;
use crate::play::push::dead_boxes;
use crate::play::{Judgement, Stopped};

pub fn check(findings: &mut Findings, judgement: &Judgement) -> Result<(), Stopped> {
    let board = findings.board;
    let has_start = || board.given_start().is_some() || board.has_tile(|tile| tile.role.is_start());
    let has_start = std::cell::LazyCell::new(has_start);
    for (cell, span) in board.with_spans(dead_boxes(&judgement.grid, findings.context.budget)?) {
        let hint = if *has_start { "" } else { " The board has no start, so the player begins at (0, 0)." };
        findings.add(Code::DeadBox, || {
            (span, Some(cell), format!("The box at {cell} can never be pushed onto a target.{hint}"))
        });
    }
    Ok(())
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
