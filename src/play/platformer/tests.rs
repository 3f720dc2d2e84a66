//! What the plain search does not know: messages, repairs, ladders, teleporters, keys that are used up, and many items.

use crate::board::Cell;
use crate::format::config::Config;
use crate::play::{Ending, Reason, StepOutcome, Verdict};
use crate::rules::testing::{check, check_fix, document, played, played_route, route, solved};

/// A jump is 42.75 high, and 74 far.
const GAME: &str = r##"cells = "chars"
movement = "jump"
falling-loses = true
tiles."." = {}
tiles."#" = { role = "wall" }
tiles."@" = { role = "start" }
tiles.G = { role = "goal" }
tiles.o = { role = "item", required = true }
tiles."?" = { role = "unmodelled" }
tiles.H = { role = "ladder" }
tiles.T = { role = "teleporter" }
tiles.k = { role = "key", link = "small" }
tiles.D = { role = "door", link = "small", uses-key = true }
[format.test.physics]
tile = 16
body = [12, 14]
run = 2
gravity = 0.25
jump = 4.75
"##;

fn outcome(format: &str, text: &str) -> Verdict {
    let board = &document(format, text).boards[0];
    let solution = solved(board);
    if solution.is_win() {
        assert_eq!(played_route(board, &solution).unwrap().outcome, Ending::Won);
    }
    solution.outcome
}

#[test]
fn a_loss_names_the_jump_that_fails_and_by_how_much() {
    let reason =
        "unreachable-goal: The goal at (13, 0) cannot be reached. The jump from (3, 0) to (10, 0) is 8 pixels short.";
    check(GAME, ".@...........«G»\n####......####\n", &[reason]);
    let reason =
        "unreachable-goal: The goal at (4, 0) cannot be reached. The jump from (2, 3) to (3, 0) is 5.3 pixels too low.";
    check(GAME, "....«G»\n...##\n...##\n@..##\n#####\n", &[reason]);
}

#[test]
fn the_repair_adds_a_platform_with_which_the_board_is_won() {
    check_fix(GAME, ".@...........G\n####......####\n", "Add a platform", ".@...........G\n####..#...####\n");
}

#[test]
fn a_margin_marks_the_tight_jump_and_the_leeway_agrees() {
    let text = "..@«.»........G\n####.....####\n";
    let message =
        "tight-jump: The jump from (3, 0) to (9, 0) is tight. With run and jump 10% lower, it is 6.8 pixels short.";
    check(&format!("{GAME}margin = 0.1"), text, &[message]);
    assert_eq!(solved(&document(GAME, &text.replace(['«', '»'], "")).boards[0]).leeway(), Some(4));
}

#[test]
fn a_body_as_wide_as_a_hole_drops_in_only_if_its_steps_can_line_up() {
    let (text, wide) = ("@..\n#.#\n#G#\n", GAME.replace("body = [12, 14]", "body = [16, 16]\nceiling = true"));
    assert_eq!(outcome(&wide, text), Verdict::Solved);
    assert_eq!(outcome(&wide.replace("run = 2", "run = 3"), text), Verdict::Unsolvable);
}

#[test]
fn a_ladder_is_climbed_stood_on_and_gone_down() {
    let text = "@...\n#H##\n#H#.\n#H#.\n#H#.\n#H.G\n####\n";
    let board = &document(GAME, text).boards[0];
    let heights = |moves| Vec::from_iter(played(board, moves).unwrap().steps.iter().map(|step| step.body.unwrap().y));
    assert_eq!(heights("Right*8 Down*10 Wait*30 Up*20 Wait*9"), [2.0, 22.0, 22.0, 2.0, 2.0]);
    assert_eq!(outcome(GAME, text), Verdict::Solved);
    assert_eq!(outcome(GAME, "G.\n#.\n#.\n#.\n#.\n#H\n@H\n##\n"), Verdict::Unsolvable);
}

#[test]
fn a_teleporter_moves_the_body_once_until_it_has_stepped_off() {
    let text = "@T#T.G\n######\n";
    let steps = played(&document(&format!("{GAME}ceiling = true"), text).boards[0], "Right*2 Wait*9").unwrap().steps;
    assert_eq!([steps[0].cell.x, steps[1].cell.x], [3, 3]);
    assert_eq!(outcome(&format!("{GAME}ceiling = true"), text), Verdict::Solved);
}

#[test]
fn a_tall_door_uses_up_one_key() {
    let low = &format!("{GAME}ceiling = true");
    assert_eq!(outcome(low, "..D..\n@kD.G\n#####\n"), Verdict::Solved);
    assert_eq!(outcome(low, "@kD.DG\n######\n"), Verdict::Unsolvable);
}

#[test]
fn an_item_past_a_drop_is_left_until_the_others_are_taken() {
    let upper = "o..o..o..o..o..o..o..o.@.\n########################.\n";
    let text = format!(
        "{upper}{}........................o\n#########################\n",
        "########################.\n".repeat(3)
    );
    assert_eq!(outcome(GAME, &text), Verdict::Solved);
    let two_pits = text.replace("\n#", "\n.").replace("\n........................o", "\no#######################o");
    assert_eq!(
        outcome(GAME, &two_pits.replace("\n.########################\n", "\n#########################\n")),
        Verdict::Unsolvable
    );
}

#[test]
fn no_verdict_rests_on_an_unmodelled_tile() {
    let board = &document(&format!("{GAME}ceiling = true"), "@?G\n###\n").boards[0];
    assert_eq!((solved(board).reason, solved(board).unmodelled), (Some(Reason::Unmodelled), Some(Cell::at(1, 0))));
    assert_eq!(played(board, "Right*9").unwrap().steps[0].outcome, StepOutcome::Blocked);
}

#[test]
fn a_route_goes_to_any_cell_and_passes_the_goal() {
    let board = &document(GAME, "@G.........\n###.......#\n").boards[0];
    assert_eq!(route(board, Cell::at(0, 0), Cell::at(4, 0)).outcome, Verdict::Solved);
    assert!(
        route(board, Cell::at(0, 0), Cell::at(10, 0))
            .message
            .starts_with("There is no way from (0, 0) to (10, 0). The jump")
    );
}

#[test]
fn absurd_numbers_are_mistakes_at_their_places() {
    let cases = [
        ("run = 2", "run = 9999"),
        ("gravity = 0.25", "gravity = 1e-9"),
        ("jump = 4.75", "jump = nan"),
        ("tile = 16", "tile = 1e30"),
    ];
    for (sound, absurd) in cases {
        let text = format!("[format.test]\n{}", GAME.replace(sound, absurd));
        assert!(absurd.ends_with(&text[Config::parse(&text).unwrap_err().span]), "{absurd}");
    }
}
