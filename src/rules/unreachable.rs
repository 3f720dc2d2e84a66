//! `unreachable-goal` and `unreachable-item`: the player cannot get there.

use super::fix::{Fix, Fixer};
use super::{Diagnostic, Findings, MOST_SHOWN};
use crate::board::Cell;
use crate::edit::{Edit, Edited, Refusal, WallState};
use crate::format::{Code, Movement};
use crate::play::repair::Repair;
use crate::play::{Area, Effort, Grid, Judgement, Question, Reach, Roaming, Stopped};
use crate::text::wording::{clipped, count};

/// How many of several goals are measured, to point at the one that is nearly reached.
const MOST_MEASURED: usize = 32;

pub fn check(findings: &mut Findings, judgement: &Judgement) -> Result<(), Stopped> {
    match &judgement.finding.area {
        Some(Area::Flooded(reach)) if judgement.is_lost() => check_reach(findings, reach)?,
        Some(Area::Roamed(roaming)) if judgement.is_lost() => check_roaming(findings, &judgement.grid, roaming),
        _ => {}
    }
    Ok(())
}

fn check_reach(findings: &mut Findings, reach: &Reach) -> Result<(), Stopped> {
    let (board, grid, budget) = (findings.board, &reach.grid, findings.context.budget);
    if reach.misses_goal() {
        let open = reach.aims.goals(grid).filter(|&goal| reach.is_cut_off(goal)).take(MOST_MEASURED);
        let nearest = open
            .map(|goal| (goal, reach.nearest(goal)))
            .min_by_key(|&(goal, near)| near.map(|near| near.distance(goal)));
        let first = || reach.aims.goals(grid).next().map(|goal| (goal, reach.nearest(goal)));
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

/// The same where tiles do things, with what is in the way.
fn check_roaming(findings: &mut Findings, grid: &Grid, roaming: &Roaming) {
    let board = findings.board;
    let goal = roaming.missed_goal(grid).map(|goal| (Code::UnreachableGoal, goal));
    let items = roaming.missed_items(grid).map(|item| (Code::UnreachableItem, item));
    for (nth, (code, cell)) in goal.into_iter().chain(items).enumerate() {
        let why = if nth < MOST_MEASURED { roaming.explain(grid, cell) } else { None };
        let near = if nth < MOST_MEASURED && why.is_none() { roaming.nearest(grid, cell) } else { None };
        if let (Some(diagnostic), Some(why)) = (add(findings, code, cell, board.span_of(cell), near), why) {
            diagnostic.message += &format!(" {}", why.sentence);
            diagnostic.related = why.related.into_iter().map(|(cell, note)| (board.span_of(cell), note)).collect();
        }
    }
}

fn add<'a>(
    findings: &'a mut Findings,
    code: Code,
    cell: Cell,
    span: crate::text::Span,
    near: Option<Cell>,
) -> Option<&'a mut Diagnostic> {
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
    let diagnostic = added?;
    diagnostic
        .related
        .extend(near.map(|near| (board.span_of(near), format!("The player gets as far as here, {near}."))));
    Some(diagnostic)
}

pub fn fixes(fixer @ Fixer { document, board, diagnostic, .. }: Fixer<'_>) -> Vec<Fix<'_>> {
    let Some(cell) = diagnostic.cell.filter(|_| board.format.wall().is_some() || board.walls.is_some()) else {
        return Vec::new();
    };
    let (is_goal, jumps) = (diagnostic.code == Code::UnreachableGoal, board.format.movement == Movement::Jump);
    let what = if is_goal { "goal" } else { "item" };
    let (title, failure) = if jumps {
        (format!("Add a platform that leads to the {what}"), "No single platform was found that leads there.")
    } else {
        (format!("Open the fewest walls to the {what}"), "Opening walls cannot connect it.")
    };
    let fix = fixer.search(title, move |analysis, budget| {
        let lost = analysis.judgement(board, Question::verdict(Effort::Editor), budget)?;
        let edit = match (analysis.repair(&lost, cell, is_goal, budget)?, board.format.floor()) {
            (Some(Repair::Open(cells)), Some(floor)) => Edit::Paint { cells, value: floor.value.clone() },
            (Some(Repair::Breach(walls)), _) => Edit::Walls { walls, state: WallState::Off },
            (Some(Repair::Platform { y, columns }), _) => {
                Edit::Platform { x: columns.start, y, length: columns.end - columns.start }
            }
            _ => return Ok(Err(Refusal(failure.into()))),
        };
        Ok(edit.apply(document, board).map(Edited::edits))
    });
    vec![fix.dropping_tiles(!jumps)]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{DUNGEON, check, check_fix};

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
    fn the_message_names_what_is_in_the_way() {
        let goal = |x: usize, why: &str| format!("unreachable-goal: The goal at ({x}, 0) cannot be reached. {why}");
        check(
            DUNGEON,
            "@.R.r«>»",
            &[&goal(5, "The red door at (2, 0) is in the way, and the red key is behind the red door.")],
        );
        check(DUNGEON, "r#@R«>»", &[&goal(4, "The red door at (3, 0) is in the way, and the red key is walled in.")]);
        check(DUNGEON, "@w«>»", &[&goal(2, "The arrow at (1, 0) is in the way, and points the wrong way.")]);
        check(DUNGEON, "@e.^«>»", &[&goal(4, "The player gets as near as (2, 0), 2 cells away.")]);
        check(DUNGEON, "@?>", &[]);
    }

    #[test]
    fn a_repair_among_doors_gives_a_win_or_is_refused() {
        check_fix(DUNGEON, "r#@R>", "Open the fewest", "r.@R>");
        let hopeless = crate::rules::testing::document(DUNGEON, "@Rr>");
        let report = crate::rules::diagnose_once(&hopeless, 9, None);
        assert!(crate::rules::testing::made(&crate::rules::fixes(&hopeless, &report.diagnostics[0], None)[0]).is_err());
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
