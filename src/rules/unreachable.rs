//! `unreachable-goal` and `unreachable-item`: the player cannot get there.

use super::fix::{Fix, Fixer};
use super::{Analysis, Findings, MOST_SHOWN};
use crate::board::Cell;
use crate::edit::{Edit, Edited, Refusal};
use crate::format::{Code, Movement};
use crate::play::{Budget, Reach, Stopped, repair};
use crate::text::wording::{clipped, count};

/// How many of several goals are measured, to point at the one that is nearly reached.
const MOST_MEASURED: usize = 32;
/// How many of the goals a repair may lead to.
const MOST_TARGETS: usize = 1 << 16;

pub fn check(findings: &mut Findings, analysis: &Analysis, budget: &Budget) -> Result<(), Stopped> {
    let board = findings.board;
    let is_wanted = findings.wants(Code::UnreachableGoal) || findings.wants(Code::UnreachableItem);
    if !is_wanted || !board.format.has_aim() || board.format.movement == Movement::Push {
        return Ok(());
    }
    let Some(search) = analysis.search(board, budget)? else { return Ok(()) };
    let reach = &search.reach;
    if reach.misses_goal() {
        let open = reach.aims.goals(board).filter(|&goal| reach.is_cut_off(goal)).take(MOST_MEASURED);
        let nearest = open
            .map(|goal| (goal, reach.nearest(goal)))
            .min_by_key(|&(goal, near)| near.map(|near| near.distance(goal)));
        let first = || reach.aims.goals(board).next().map(|goal| (goal, reach.nearest(goal)));
        if let Some((goal, near)) = nearest.or_else(first) {
            add(findings, Code::UnreachableGoal, goal, board.span_of(goal), near);
        }
    }
    for (index, (item, span)) in board.with_spans(reach.missed_items()).enumerate() {
        // Measuring takes a look at the whole board, which is too much for each of a million items.
        let near = (index < MOST_SHOWN).then(|| reach.nearest(item)).flatten();
        add(findings, Code::UnreachableItem, item, span, near);
        budget.tick(index)?;
    }
    Ok(())
}

fn add(findings: &mut Findings, code: Code, cell: Cell, span: crate::text::Span, near: Option<Cell>) {
    let board = findings.board;
    let added = findings.add(code, || {
        let tile = board
            .get(cell)
            .and_then(|value| board.tile(value))
            .filter(|tile| code == Code::UnreachableItem || tile.role == crate::format::Role::Goal);
        let name = tile.map_or("goal".into(), |tile| clipped(&tile.name));
        let how_near = near
            .map(|near| format!(" The player gets as near as {near}, {} away.", count(near.distance(cell), "cell")));
        let message = format!("The {name} at {cell} cannot be reached.{}", how_near.unwrap_or_default());
        match &board.header.goal {
            Some((_, written)) if !board.contains(cell) => (written.clone(), None, message),
            _ => (span, Some(cell), message),
        }
    });
    if let (Some(diagnostic), Some(near)) = (added, near) {
        diagnostic.related = vec![(board.span_of(near), format!("The player gets as far as here, {near}."))];
    }
}

fn repaired(reach: &Reach, code: Code, cell: Cell, budget: &Budget) -> Result<Option<Edit>, Stopped> {
    let board = &reach.board;
    let others = reach.aims.goals(board).take(if code == Code::UnreachableGoal { MOST_TARGETS } else { 0 });
    let targets: Vec<Cell> = [cell].into_iter().chain(others).collect();
    Ok(if board.format.movement == Movement::Jump {
        repair::platform_to_add(reach, &targets, budget)?.map(|(y, columns)| Edit::Platform {
            x: columns.start,
            y,
            length: columns.end - columns.start,
        })
    } else {
        repair::walls_to_open(reach, &targets, budget)?
            .zip(board.format.floor())
            .map(|(cells, floor)| Edit::Paint { cells, value: floor.value.clone() })
    })
}

pub fn fixes(fixer @ Fixer { document, board, diagnostic, .. }: Fixer<'_>) -> Vec<Fix<'_>> {
    let Some(cell) = diagnostic.cell.filter(|_| board.format.wall().is_some()) else { return Vec::new() };
    let what = if diagnostic.code == Code::UnreachableGoal { "goal" } else { "item" };
    let (title, failure) = match board.format.movement {
        Movement::Jump => {
            (format!("Add a platform that leads to the {what}"), "No single platform was found that leads there.")
        }
        _ => (format!("Open the fewest walls to the {what}"), "Opening walls cannot connect it."),
    };
    let fix = fixer.search(title, move |analysis, budget| {
        let find = || {
            analysis
                .search(board, budget)?
                .map_or(Ok(None), |search| repaired(&search.reach, diagnostic.code, cell, budget))
        };
        let edit = analysis.repair(cell, find)?.ok_or_else(|| Refusal(failure.into()));
        Ok(edit.and_then(|edit| edit.apply(document, board)).map(Edited::edits))
    });
    vec![fix.dropping_tiles(board.format.movement != Movement::Jump)]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{check, check_fix};

    const JUMP: &str = "extends = 'level'\nmovement = 'jump'\njump = { height = 1, distance = 1 }";

    #[test]
    fn the_message_says_how_near_the_player_gets() {
        check(
            "maze",
            "__XX«W»\n_XXXX\n",
            &[
                "unreachable-goal: The goal at (4, 0) cannot be reached. The player gets as near as (1, 0), 3 cells away.",
            ],
        );
        check("maze", "_XXXW\n__X«W»X\n", &["unreachable-goal"]);
        check("so_long", "1111111\n1PE1«C»«C»1\n1111111\n", &["unreachable-item"; 2]);
    }

    #[test]
    fn only_a_sound_board_is_judged() {
        check("maze", "_XW\n_X«?»\n", &["unknown-tile"]);
    }

    #[test]
    fn the_fewest_walls_are_opened_and_never_the_border() {
        check_fix("maze", "_XXW\n_XX_\n__X_\n", "Open the fewest", "_XXW\n_XX_\n____\n");
        check_fix("so_long", "1111111\n1PC11E1\n1111111\n", "Open the fewest", "1111111\n1PC00E1\n1111111\n");
    }

    #[test]
    fn the_bottom_edge_is_ground_unless_falling_loses() {
        check(JUMP, "___P\n=__=\n", &[]);
        check(&format!("{JUMP}\nfalling-loses = true"), "___«P»\n=__=\n", &["unreachable-item"]);
    }

    #[test]
    fn a_jumper_gets_a_platform() {
        check(JUMP, "__«P»\n___\n___\n", &["unreachable-item"]);
        check_fix(JUMP, "__P\n___\n___\n", "Add a platform", "__P\n___\n__=\n");
    }
}
