//! `not-winnable`: it is proved that no run of moves wins, and nothing else says why.

use super::Findings;
use crate::format::Code;
use crate::play::push::dead_boxes;
use crate::play::{self, Judgement, Stopped};

pub fn check(findings: &mut Findings, judgement: &Judgement) -> Result<(), Stopped> {
    let (board, grid) = (findings.board, &judgement.grid);
    if !judgement.is_lost() {
        return Ok(());
    }
    let is_explained = play::require_safe_start(grid).is_err()
        || judgement.finding.area.as_ref().is_some_and(|area| area.misses_an_aim(grid))
        || dead_boxes(grid, findings.context.budget)?.next().is_some();
    if !is_explained {
        let message = format!("This level cannot be won. {}", judgement.solution().message);
        findings.add(Code::NotWinnable, || (board.span_of(grid.start), Some(grid.start), message));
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
