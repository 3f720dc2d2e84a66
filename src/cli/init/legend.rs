//! The tiles that some levels use, and the roles that the evidence suggests.

use super::evidence::ring;
use super::found::tally;
use crate::board::{Board, Cell};

const OPEN_LOOKING: [&str; 8] = [" ", ".", "-", "_", "0", "-1", "", "·"];
const WALL_LOOKING: [&str; 7] = ["#", "█", "X", "%", "W", "w", "1"];
const FRAME_LOOKING: [&str; 3] = ["-", "|", "+"];
const STARTS: [&str; 8] = ["@", "P", "p", "S", "s", "A", "M", "O"];
const GOALS: [&str; 12] = [">", "G", "E", "F", "B", "x", "W", "T", "g", "e", "*", "X"];
const BOXES: [&str; 7] = ["$", "B", "b", "O", "o", "C", "c"];
const TARGETS: [&str; 8] = [".", "X", "x", "T", "t", "G", "g", "*"];

pub struct Guess<'a> {
    pub value: &'a str,
    /// The role, and the evidence for it.
    pub role: Option<(&'static str, &'static str)>,
}

/// "wall", of `Tile::Wall`.
fn last_name(value: &str) -> String {
    value.rsplit([':', '.']).next().unwrap_or(value).to_lowercase()
}

/// The role that a value names.
fn by_name(value: &str) -> Option<&'static str> {
    Some(match last_name(value).as_str() {
        "empty" | "floor" | "air" | "space" | "path" => "floor",
        "wall" | "solid" | "brick" => "wall",
        "start" | "player" | "hero" | "spawn" => "start",
        "goal" | "exit" | "finish" | "end" => "goal",
        "lava" | "spike" | "spikes" => "hazard",
        "coin" | "gem" => "item",
        "ladder" => "ladder",
        _ => return None,
    })
}

/// From the most common value down, and whether the floor is beyond reasonable doubt.
pub fn guess<'a>(boards: &[&'a Board]) -> (Vec<Guess<'a>>, bool) {
    let mut values = Vec::from_iter(tally(boards.iter().copied()));
    values.sort_by_key(|&(value, count)| (std::cmp::Reverse(count), value));
    let cells: usize = values.iter().map(|(_, count)| count).sum();
    let is_common =
        |value: &&str| values.iter().take_while(|&&(_, count)| count * 20 >= cells).any(|(found, _)| found == value);
    let is_mostly =
        |test: &dyn Fn(&Board) -> bool| boards.iter().filter(|board| test(board)).count() * 2 > boards.len();

    let rings: Vec<Option<&str>> = boards.iter().map(|board| ring(board)).collect();
    let is_ring = |value: &&str| {
        !OPEN_LOOKING.contains(value)
            && by_name(value).is_none()
            && rings.iter().filter(|ring| **ring == Some(value)).count() * 2 > boards.len()
    };
    let wall = values.iter().map(|&(value, _)| value).find(is_ring).map(|value| (value, "it forms the border"));
    let wall = wall.or_else(|| Some((WALL_LOOKING.into_iter().find(is_common)?, "it is common, and often means that")));
    let is_frame = |value: &str| {
        let is_inner =
            |board: &Board, cell: Cell| board.contains(cell.plus((-1, -1))) && board.contains(cell.plus((1, 1)));
        FRAME_LOOKING.contains(&value)
            && boards.iter().all(|board| board.height > 2 && !board.find(value).any(|cell| is_inner(board, cell)))
    };
    let others = || {
        values
            .iter()
            .map(|&(value, _)| value)
            .filter(|&value| Some(value) != wall.map(|(wall, _)| wall) && !is_frame(value))
    };
    let floor =
        others().find(|value| by_name(value) == Some("floor") || (OPEN_LOOKING.contains(value) && is_common(value)));
    let floor = floor.or_else(|| {
        others().find(|value| {
            by_name(value).is_none()
                && (OPEN_LOOKING.contains(value) || !is_mostly(&|board| board.count_text(value) == 1))
        })
    });
    let once = |letters: &[&'static str], taken: Option<&str>| {
        letters.iter().copied().find(|&letter| {
            Some(letter) != taken
                && others().any(|value| value == letter)
                && is_mostly(&|board| board.count_text(letter) == 1)
        })
    };
    let start = once(&STARTS, None);
    let goal = once(&GOALS, start);

    let role = |value: &str| match value {
        _ if by_name(value).is_some() => by_name(value).map(|role| (role, "its name says so")),
        _ if Some(value) == floor => Some(("floor", "it fills the rest")),
        _ if Some(value) == wall.map(|(wall, _)| wall) => wall.map(|(_, reason)| ("wall", reason)),
        _ if is_frame(value) => Some(("wall", "it is only in the frame")),
        _ if Some(value) == start => Some(("start", "it occurs once, and often means that")),
        _ if Some(value) == goal => Some(("goal", "it occurs once, and often means that")),
        " " => Some(("floor", "it is blank")),
        "#" | "█" => Some(("wall", "it often means that")),
        "=" => Some(("platform", "it often means that")),
        "^" => Some(("hazard", "it often means that")),
        "$" | "o" => Some(("item", "it often means that")),
        _ => None,
    };
    let is_sure = floor.is_some_and(|floor| {
        by_name(floor).is_some()
            || OPEN_LOOKING.contains(&floor) && others().filter(|value| OPEN_LOOKING.contains(value)).count() == 1
    });
    (values.iter().map(|&(value, _)| Guess { value, role: role(value) }).collect(), is_sure)
}

/// The same tiles as those of a game of pushing boxes, if two of them look the part and are as many on every board.
pub fn with_boxes<'a>(tiles: &[Guess<'a>], boards: &[&Board]) -> Option<Vec<Guess<'a>>> {
    let looking_like = |letters: &'static [&str], names: &'static [&str]| {
        tiles
            .iter()
            .filter(|tile| !matches!(tile.role, Some(("floor" | "wall" | "start", _))))
            .map(|tile| tile.value)
            .filter(move |value| letters.contains(value) || names.contains(&last_name(value).as_str()))
    };
    let are_paired = |&(one, other): &(&str, &str)| {
        let counts = || boards.iter().map(|board| (board.count_text(one), board.count_text(other)));
        // One of each may as well be a boss and a goal.
        counts().all(|(boxes, targets)| boxes == targets && boxes > 0) && counts().any(|(boxes, _)| boxes > 1)
    };
    let (a_box, target) = looking_like(&BOXES, &["box", "crate"])
        .flat_map(|a_box| looking_like(&TARGETS, &["target", "goal"]).map(move |target| (a_box, target)))
        .find(are_paired)?;
    let role = |tile: &Guess| match tile.value {
        value if value == a_box => Some(("box", "there is one for each target")),
        value if value == target => Some(("target", "there is one for each box")),
        "*" => Some(("box-on-target", "it often means that")),
        _ => tile.role,
    };
    Some(tiles.iter().map(|tile| Guess { value: tile.value, role: role(tile) }).collect())
}
