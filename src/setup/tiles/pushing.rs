//! Telling boxes and targets by their numbers, which are equal on every board.

use std::collections::HashSet;

use super::claims::Basis;
use super::{Evidence, Guess, Legend};
use crate::format::Role;
use crate::setup::Text;
use crate::setup::code::Spot;
use crate::setup::levels::Levels;
use crate::setup::toml::slashed;

const BOXES: [&str; 7] = ["$", "B", "b", "O", "o", "C", "c"];
const TARGETS: [&str; 8] = [".", "X", "x", "T", "t", "G", "g", "*"];
const ROLES: [Role; 5] = [Role::Box, Role::Target, Role::BoxOnTarget, Role::Start, Role::StartOnTarget];

/// The place in the code, a README's title or the path that has the word "Sokoban".
pub fn said_at(evidence: &Evidence, notes: &[&Text]) -> Option<String> {
    let says_so = |text: &str| text.to_lowercase().contains("sokoban");
    let in_note = || notes.iter().find(|note| note.text.lines().take(8).any(says_so)).map(|note| slashed(&note.path));
    let paths = evidence.code.sources.iter().map(|source| source.path).chain([&*evidence.levels.files[0].path]);
    let in_path = || paths.map(slashed).find(|path| says_so(path));
    evidence.code.spots().find(|spot| says_so(spot.text())).map(Spot::cite).or_else(in_note).or_else(in_path)
}

/// Each way to make a game of pushing of these tiles, the likeliest first. Unless the code says that it is one,
/// the boxes and targets must also look the part.
pub fn readings(legend: &Legend, levels: &Levels, is_said: bool) -> Vec<Legend> {
    let mut found = recastings(legend, levels, is_said);
    if !is_said {
        found.extend(recastings(legend, levels, true).into_iter().filter(|recast| is_beyond_chance(recast, levels)));
    }
    found
}

/// Where the number of boxes differs from board to board, and the targets keep up with it.
fn is_beyond_chance(legend: &Legend, levels: &Levels) -> bool {
    let counts = (0..levels.boards.len()).map(|board| legend.count(levels, board, |role| role == Role::Box));
    HashSet::<usize>::from_iter(counts).len() >= 3
}

fn recastings(legend: &Legend, levels: &Levels, is_said: bool) -> Vec<Legend> {
    let is_free = |guess: &Guess| {
        let is_settled = guess.basis.as_ref().is_some_and(Basis::is_cited) && ROLES.contains(&guess.role);
        !is_settled && !matches!(guess.role, Role::Floor | Role::Wall | Role::Enemy | Role::Hazard)
    };
    let is_rare_floor =
        |index: usize| is_said && legend.0[index].role == Role::Floor && index > 1 && levels.values[index].value != " ";
    // A box stands in the way, and is often called a block.
    let is_rare_wall =
        |index: usize| is_said && legend.0[index].role == Role::Wall && legend.first(Role::Wall) != Some(index);
    let free = Vec::from_iter(
        (0..legend.0.len()).filter(|&it| is_free(&legend.0[it]) || is_rare_floor(it) || is_rare_wall(it)),
    );
    if free.len() > ROLES.len() {
        return Vec::new();
    }
    let mut choices: Vec<Vec<Role>> = vec![Vec::new()];
    for &index in &free {
        let roles = || ROLES.into_iter().chain(Some(legend.0[index].role).filter(|role| !ROLES.contains(role)));
        let longer = |chosen: &Vec<Role>| {
            Vec::from_iter(
                roles()
                    .filter(|role| !ROLES.contains(role) || !chosen.contains(role))
                    .map(|role| [chosen, &[role][..]].concat()),
            )
        };
        choices = choices.iter().flat_map(longer).collect();
    }
    let recast = |roles: Vec<Role>| {
        let mut recast = legend.clone();
        for (&index, role) in free.iter().zip(roles).filter(|&(&index, role)| role != legend.0[index].role) {
            recast.0[index] = Guess::new(role, Basis::Shape("the boxes and targets are then as many"));
        }
        recast
    };
    let likeness = |recast: &Legend| -> i32 {
        let of_tile = |(index, guess): (usize, &Guess)| {
            let (value, was) = (levels.values[index].value, legend.0[index].role);
            match guess.role {
                Role::Box => {
                    i32::from(BOXES.contains(&value)) + i32::from(was == Role::Wall) - 3 * i32::from(was == Role::Floor)
                }
                Role::Target => {
                    i32::from(TARGETS.contains(&value) || was == Role::Goal)
                        + 3 * i32::from(was == Role::Floor && legend.0[index].is_cited())
                }
                Role::Start => i32::from(was == Role::Start),
                Role::BoxOnTarget => i32::from(value == "*"),
                Role::Unmodelled | Role::Goal => -2,
                _ => 0,
            }
        };
        recast.0.iter().enumerate().map(of_tile).sum()
    };
    let is_likely = |recast: &Legend| is_said || (likeness(recast) >= 3 && has_several_boxes(recast, levels));
    let mut readings =
        Vec::from_iter(choices.into_iter().map(recast).filter(|it| adds_up(it, levels) && is_likely(it)));
    readings.sort_by_key(|recast| -likeness(recast));
    readings
}

fn adds_up(legend: &Legend, levels: &Levels) -> bool {
    (0..levels.boards.len()).all(|board| {
        let count = |test: fn(Role) -> bool| legend.count(levels, board, test);
        count(|role| role == Role::Box) > 0
            && count(Role::is_box) == count(Role::is_target)
            && count(Role::is_start) == 1
    })
}

/// One of each may as well be a boss and a goal.
fn has_several_boxes(legend: &Legend, levels: &Levels) -> bool {
    (0..levels.boards.len()).any(|board| legend.count(levels, board, Role::is_box) > 1)
}
