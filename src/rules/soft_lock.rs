//! `soft-lock`: the board can be won, but one move makes that impossible without losing.

use super::{Analysis, Findings};
use crate::format::{Code, Movement};
use crate::play::judgement::wants_traps;
use crate::play::{self, Budget, Stopped};

pub fn check(findings: &mut Findings, analysis: &Analysis, budget: &Budget) -> Result<(), Stopped> {
    let board = findings.board;
    let can_trap = matches!(board.format.movement, Movement::Jump | Movement::Push) || play::has_mechanics(board);
    if !can_trap || !wants_traps(board) {
        return Ok(());
    }
    for trap in &analysis.judgement(board, budget)?.traps {
        let message = format!(
            "A player who gets to {} can be stuck for good: the level goes on, but can no longer be won. That takes {}.",
            trap.cell, trap.route.length
        );
        findings.add(Code::SoftLock, || (board.span_of(trap.cell), Some(trap.cell), message));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{DUNGEON, check};

    #[test]
    fn it_points_at_where_the_move_ends() {
        let message = "soft-lock: A player who gets to (1, 0) can be stuck for good: the level goes on, but can no longer be won. That takes 3 moves.";
        check(DUNGEON, ".«K»@K>\n##k##", &[message]);
        check(DUNGEON, ">@«e».\n#.e.", &["soft-lock"]);
    }

    #[test]
    fn a_board_with_boxes_has_none_until_the_rule_is_named() {
        check(DUNGEON, "....\n.B@x\n....", &[]);
        assert_eq!(
            crate::rules::testing::errors(&format!("rules = {{ soft-lock = 'error' }}\n{DUNGEON}"), "....\n.B@x\n....")
                [0]
            .name(),
            "soft-lock"
        );
    }
}
