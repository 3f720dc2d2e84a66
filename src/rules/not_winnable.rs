//! `not-winnable`: it is proved that no run of moves wins, and nothing else says why.

use super::{Analysis, Findings};
use crate::format::{Code, Movement};
use crate::play::push::{self, Effort};
use crate::play::{self, Budget, Stopped, Verdict};

pub fn check(findings: &mut Findings, analysis: &Analysis, budget: &Budget) -> Result<(), Stopped> {
    let board = findings.board;
    if !findings.wants(Code::NotWinnable) || !board.format.has_aim() || play::require_safe_start(board).is_err() {
        return Ok(());
    }
    let reason = match play::has_mechanics(board) || board.format.movement == Movement::Push {
        true if push::is_plain(board) => Some(push::search(board, Effort::CHECK, None, budget)?)
            .filter(|found| found.outcome == Verdict::Unsolvable)
            .map(|found| found.message),
        true => Some(analysis.solution(board, budget)?)
            .filter(|found| found.outcome == Verdict::Unsolvable && found.summary().is_some())
            .map(|found| found.message.clone()),
        false => {
            let search = (board.format.movement == Movement::Jump)
                .then(|| analysis.search(board, budget))
                .transpose()?
                .flatten();
            let is_hopeless = search.map_or(Ok(false), |search| play::is_hopeless(&search.reach, budget))?;
            is_hopeless.then(|| "Each item can be reached, but no one route wins with them all.".into())
        }
    };
    if let Some(reason) = reason {
        let start = play::start(board);
        findings.add(Code::NotWinnable, || {
            (board.span_of(start), Some(start), format!("This level cannot be won. {reason}"))
        });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{DUNGEON, check};

    #[test]
    fn an_item_with_no_way_back_is_not_passed_in_silence() {
        check(
            DUNGEON,
            ">«@»e$",
            &["not-winnable: This level cannot be won. Everything can be reached, but no run of moves wins."],
        );
        check(
            "extends = 'level'\nmovement = 'jump'\njump = { height = 0, distance = 0 }\nstart = [1, 0]",
            "_«_»_\nP=P\n",
            &["not-winnable"],
        );
    }

    #[test]
    fn boxes_that_trap_each_other_are_named() {
        check(
            "sokoban",
            "#########\n#«@»$ $ ..#\n#########\n",
            &[
                "not-winnable: This level cannot be won. The boxes at (2, 1) and (4, 1) are in each other's way, and cannot all get to targets.",
            ],
        );
    }

    #[test]
    fn a_target_that_is_filled_need_not_be_reached() {
        let rows = ["##########", "##.  $.# #", "###$$.#* #", "###@#  #*#", "#### *#  #", "####   **#", "##########"];
        check("sokoban", &rows.join("\n"), &[]);
    }

    /// Each target is filled from the other, and the free boxes make a search forwards endless.
    #[test]
    fn targets_that_no_order_fills_are_pointed_at() {
        let rows = [
            "#############",
            "#«@»          #",
            "# $ $ $ $ $ #",
            "#  ...      #",
            "#           #",
            "#  ### ###  #",
            "#  ##. .##  #",
            "#     #     #",
            "#############",
        ];
        let said = "not-winnable: This level cannot be won. No order of pushes fills all the targets around (5, 6).";
        check("sokoban", &rows.join("\n"), &[said]);
    }

    #[test]
    fn a_rule_that_is_off_still_says_why() {
        check(&format!("rules = {{ unreachable-goal = 'off' }}\n{DUNGEON}"), "@w>", &[]);
    }
}
