//! The lens, `check`, `report` and `solve` never contradict each other, and live play takes back what it does.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::mechanics::board;
use super::seeded;
use crate::board::{Cell, Document};
use crate::format::Code;
use crate::play::{self, Budget, Effort, Grid, Live, Move, Play, Question, Reason, Statement, Verdict};
use crate::rules::testing::{DUNGEON, document};
use crate::rules::{self, Analyses, Context, Report};
use crate::text::TextEdit;

const MOVEMENTS: [&str; 5] = ["none", "4-way", "8-way", "jump", "push"];

fn in_editor(document: &Document, analyses: &Analyses) -> (Report, Statement) {
    analyses.follow(document);
    Budget::unlimited_for(|budget| {
        let (board, context) = (&document.boards[0], Context { limit: 99, disk: None, effort: Effort::Editor, budget });
        let report = rules::diagnose(document, analyses, &context)?;
        Ok((report, rules::statement(document, board, &analyses.of(board), Question::route(Effort::Editor), budget)?))
    })
}

fn on_command_line(document: &Document, question: Question) -> (Report, Statement) {
    let mut said = None;
    let report = rules::examine(document, 0..1, (99, None, question.effort), |board, analysis| {
        said = Some(Budget::unlimited_for(|budget| rules::statement(document, board, analysis, question, budget)));
    });
    (report, said.unwrap())
}

fn assert_all_agree(document: &Document, analyses: &Analyses) {
    let (board, text) = (&document.boards[0], &document.text);
    let [lens, check, report] = [
        in_editor(document, analyses),
        on_command_line(document, Question::verdict(Effort::Check)),
        on_command_line(document, Question::route(Effort::Report)),
    ];
    for (found, said) in [&lens, &check, &report] {
        let says_lost =
            |code| matches!(code, Code::UnreachableGoal | Code::UnreachableItem | Code::NotWinnable | Code::DeadBox);
        let is_flagged = found.diagnostics.iter().any(|found| says_lost(found.code));
        assert_eq!(is_flagged, said.verdict() == Verdict::Unsolvable, "\n{text}");
        assert_eq!((said.verdict(), said.reason, found), (report.1.verdict(), report.1.reason, &report.0), "\n{text}");
    }
    assert_eq!(lens.1.summary(), report.1.summary(), "\n{text}");
    if board.format.has_movement() {
        assert_eq!(rules::is_sound(document, board, None), report.1.reason != Some(Reason::HasErrors), "\n{text}");
    }
    if !matches!(report.1.reason, Some(Reason::NoMovement | Reason::HasErrors)) {
        assert_eq!(play::solve(&Grid::of(board), Effort::ASKED).summary(), report.1.summary(), "\n{text}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// The editor keeps its analysis as the board is typed in, errors and all.
    #[test]
    fn no_two_verdicts_differ(
        text in board(),
        movement in select(&MOVEMENTS[..]),
        edits in prop::collection::vec((any::<(Index, Index)>(), select(&[".", "#", ">", "$", "?", "r", "§"][..])), 3),
    ) {
        let (mut document, analyses) = (document(&DUNGEON.replace("4-way", movement), &text), Analyses::default());
        assert_all_agree(&document, &analyses);
        for ((x, y), tile) in edits {
            let board = &document.boards[0];
            let cell = Cell::at(x.index(board.width), y.index(board.height));
            document = document.edited(&[TextEdit::replace(board.span_of(cell), tile)]);
            assert_all_agree(&document, &analyses);
        }
    }

    /// A plugin draws only the changes that it is sent.
    #[test]
    fn undoing_moves_shows_the_board_as_it_was(text in board(), moves in prop::collection::vec(0..4usize, 12)) {
        let grid = Grid::of(&document(DUNGEON, &text).boards[0]);
        let mut game = Play::new(&grid).unwrap();
        let mut shown: HashMap<Cell, _> = game.play("").unwrap().changes.into_iter().map(|look| (look.cell, (look.role, look.open))).collect();
        let (mut live, mut earlier) = (Live::new(game), Vec::new());
        for way in moves {
            let before = (shown.clone(), live.play.player(), live.play.held());
            let Some(step) = live.input(Ok(Move::of(grid.format.movement).nth(way).unwrap())) else { break };
            shown.extend(step.changes.iter().map(|look| (look.cell, (look.role, look.open))));
            earlier.push(before);
        }
        while let Some((was_shown, player, held)) = earlier.pop() {
            shown.extend(live.undo().unwrap().iter().map(|look| (look.cell, (look.role, look.open))));
            for (cell, look) in &shown {
                prop_assert_eq!(*look, was_shown.get(cell).copied().unwrap_or((grid.role_at(*cell), None)), "{}\n{}", cell, text);
            }
            prop_assert_eq!((live.play.player(), live.play.held()), (player, held));
        }
        prop_assert!(live.undo().is_none());
    }
}
