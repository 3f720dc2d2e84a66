//! What is still to be asked about a format, and the answers to choose from.

use serde::Serialize;

use crate::format::config::amend::Answer;
use crate::format::{Format, Movement, Role};
use crate::text::wording::quoted;

/// The commonest first. The other roles need more than a name, and are written in `gridls.toml`.
const ROLES: [(Role, &str); 16] = [
    (Role::Floor, "open space, or only decoration"),
    (Role::Wall, "it is solid"),
    (Role::Hazard, "touching it loses"),
    (Role::Item, "it is picked up"),
    (Role::Goal, "reaching it wins"),
    (Role::Start, "the player begins there"),
    (Role::Enemy, "it moves about, and can be passed"),
    (Role::Key, "it opens a door"),
    (Role::Door, "it needs a key"),
    (Role::Teleporter, "it leads to its twin"),
    (Role::OneWay, "a ledge that blocks only from above"),
    (Role::Ladder, "it is climbed"),
    (Role::Box, "it is pushed"),
    (Role::Target, "a box belongs there"),
    (Role::BoxOnTarget, "a box that is already in its place"),
    (Role::Ice, "the player slides over it"),
];
const MOVEMENTS: [(Movement, &str); 4] = [
    (Movement::FourWay, "up, down, left and right"),
    (Movement::EightWay, "diagonally too"),
    (Movement::Jump, "running and jumping"),
    (Movement::Push, "pushing boxes onto targets"),
];

#[derive(Serialize)]
pub struct Question {
    pub text: String,
    /// The tile that it is about, if it is about one.
    pub value: Option<String>,
    pub choices: Vec<Choice>,
}

#[derive(Serialize)]
pub struct Choice {
    pub name: String,
    pub meaning: &'static str,
    pub answer: Answer,
}

/// The first thing that is not known, and has not been asked. The movement comes first, since the roles depend on it.
pub fn next(format: &Format, asked: &[String]) -> Option<Question> {
    let unknown = format.tiles.iter().filter(|tile| tile.role == Role::Unmodelled);
    let of_tiles = unknown.map(|tile| of_tile(format, &tile.value));
    of_movement(format).into_iter().chain(of_tiles).find(|question| !asked.contains(&question.text))
}

pub fn of_tile(format: &Format, value: &str) -> Question {
    let is_from_the_side = format.movement == Movement::Jump;
    let is_offered = |&&(role, _): &&(Role, &str)| match role {
        Role::OneWay | Role::Ladder => is_from_the_side,
        Role::Target => !is_from_the_side,
        _ => !format.has_movement() || role.works_under(format.movement),
    };
    let choice = |&(role, meaning): &(Role, &'static str)| Choice {
        name: role.name(),
        meaning,
        answer: Answer::Role { value: value.into(), role },
    };
    let choices = ROLES.iter().filter(is_offered).map(choice).collect();
    Question { text: format!("What is {}?", quoted(value)), value: Some(value.into()), choices }
}

fn of_movement(format: &Format) -> Option<Question> {
    if format.has_movement() || !format.has_legend() {
        return None;
    }
    let choice =
        |(movement, meaning)| Choice { name: Movement::name(movement), meaning, answer: Answer::Movement { movement } };
    Some(Question { text: "How does the player move?".into(), value: None, choices: MOVEMENTS.map(choice).into() })
}
