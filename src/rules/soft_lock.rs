//! `soft-lock`: the board can be won, but one move makes that impossible without losing.

use super::Findings;
use crate::format::Code;
use crate::play::{Judgement, Stopped};

pub fn check(findings: &mut Findings, judgement: &Judgement) -> Result<(), Stopped> {
    let board = findings.board;
    for soft_lock in judgement.soft_locks() {
        let message = format!(
            "A player who gets to {} can be stuck for good: the level goes on, but can no longer be won. That takes {}.",
            soft_lock.cell, soft_lock.route.length
        );
        findings.add(Code::SoftLock, || (board.span_of(soft_lock.cell), Some(soft_lock.cell), message));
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
