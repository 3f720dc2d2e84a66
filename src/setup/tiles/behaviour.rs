//! What a tile is, by what the code does on meeting it.

use super::claims::Kind;
use super::mentions::{Form, Mention};
use crate::setup::code::{Assignment, Branch, Code, Operator, Passage, Sense, Senses, Spot, assignments_in};

/// Only the start of a long body is about the tile.
const MOST_READ: usize = 90;
/// In tokens: a condition that tests a cell for five values or more.
pub const LONG_LIST: usize = 60;

/// `own` is the part of its body that is about this value alone.
pub fn kind<'a>(code: &Code<'a>, mention: &Mention<'a>, own: Passage<'a>) -> Option<(Kind, i32)> {
    let is_for_others = code.affinity(Passage::between(mention.spot, mention.spot)) < 0
        && code.owners(mention.spot).any(|owner| owner.name.senses().has_any(&[Sense::Enemy, Sense::Other]));
    let weight = if is_for_others { 2 } else { 7 };
    let body = own.first(MOST_READ);
    match (mention.form, blocks(code, mention.branch)) {
        (Form::Entry, _) => stated(body),
        (Form::Is, _) if !is_for_others && outcome(body).is_some() => outcome(body),
        (Form::Is, Some(true)) | (Form::IsNot, Some(false)) => Some((Kind::Wall, weight)),
        (Form::Is, Some(false)) | (Form::IsNot, Some(true)) => Some((Kind::Floor, weight.min(4))),
        (Form::Is, None) if takes(body) => Some((Kind::Item, 4)),
        (Form::Is, None) => stated(body),
        (Form::IsNot, None) => None,
    }
}

/// `isStatic: true`, `solid()` or `walkable = false`.
fn stated(body: Passage) -> Option<(Kind, i32)> {
    let is_set = |spot: Spot| {
        spot.next().is_any(&["=", ":"]) && ["true", "false"].contains(&&*spot.shifted(2).text().to_lowercase())
    };
    let is_flag = |spot: Spot| {
        spot.senses().has_any(&[Sense::Solid, Sense::Walkable]) || (spot.senses().has(Sense::Collide) && is_set(spot))
    };
    let flag = body.spots().find(|&spot| is_flag(spot) && !spot.is_any(&["static", "static_cast"]))?;
    let value = flag.shifted(2).text().to_lowercase();
    let is_on = value != "false" && (value != "0" || !flag.next().is_any(&[":", "="]));
    if flag.senses().has_any(&[Sense::Solid, Sense::Collide]) {
        Some(if is_on { (Kind::Wall, 8) } else { (Kind::Floor, 4) })
    } else {
        ["true", "false"].contains(&&*value).then_some(if is_on { (Kind::Floor, 4) } else { (Kind::Wall, 8) })
    }
}

/// Whether the game is won or lost there.
pub fn outcome(body: Passage) -> Option<(Kind, i32)> {
    let first_condition = body.spots().find(|spot| spot.is("if")).unwrap_or(body.end());
    let at_once = Passage::between(body.start, first_condition);
    if wins(body) && (wins(at_once) || !takes(at_once)) {
        Some((Kind::Goal, if loses(body) { 5 } else { 8 }))
    } else if loses(body) {
        Some((Kind::Hazard, 6))
    } else {
        None
    }
}

pub fn wins(body: Passage) -> bool {
    let says_so = body.spots().any(|spot| {
        let is_window = spot.is_any(&["win", "Win"]) && (spot.next().is_any(&[".", ","]) || spot.previous().is("("));
        (spot.senses().has(Sense::Win) && !is_window) || spot.senses().has_all(&[Sense::Next, Sense::Level])
    });
    let counts_up = |spot| ["++", "+=1", "+1"].iter().any(|marks| Passage::of(spot).end().reads(marks));
    let is_level = |senses: Senses| senses.has(Sense::Level) && !senses.has_any(&[Sense::X, Sense::Y, Sense::Score]);
    says_so || body.spots().any(|spot| is_level(spot.senses()) && counts_up(spot))
}

pub fn loses(body: Passage) -> bool {
    let takes_life =
        |spot: Spot| ["lives", "life", "health", "hp"].contains(&&*spot.text().to_lowercase()) && spot.next().is("-");
    let says_so = |spot: Spot| {
        // A pygame sprite is killed when it is picked up.
        (spot.senses().has_any(&[Sense::Lose, Sense::Over]) && !spot.reads("kill") && !spot.is("kill"))
            || spot.is("respawn")
    };
    body.spots().any(|spot| says_so(spot) || takes_life(spot))
}

/// Whether it counts towards a score, or is wiped from the board.
pub fn takes(body: Passage) -> bool {
    let scores =
        body.spots().any(|spot| spot.senses().has_any(&[Sense::Score, Sense::Item]) && spot.next().is_any(&["+", "-"]));
    let is_step = |it: Assignment| {
        it.operator == Operator::Add && it.value.start.is("1") && !it.target.senses().has(Sense::Measure)
    };
    let counts = body.senses().has(Sense::Score) || assignments_in(body).any(is_step);
    scores || (counts && assignments_in(body).any(|it| it.target.has_marks("][")))
}

/// Whether the player is stopped where the condition holds, or let through. `None` if it is about something else.
pub fn blocks<'a>(code: &Code<'a>, Branch { condition, body }: Branch<'a>) -> Option<bool> {
    // A list of many values is what is solid, and its body has a part for each side.
    if condition.len > LONG_LIST && stops(body.first(3 * MOST_READ)) {
        return Some(true);
    }
    let body = body.first(MOST_READ);
    // Of the function, or of the variable that takes the result.
    let stored_in = assignments_in(condition).next().filter(|_| body.is_empty()).map(|it| it.target.senses());
    let question = stored_in.unwrap_or_else(|| code.routine_senses(condition.start));
    let asks_if_blocked = question.has_any(&[Sense::Solid, Sense::Collide, Sense::Wall, Sense::Block]);
    let asks_if_free = question.has_any(&[Sense::Walkable, Sense::Move, Sense::Empty]);
    let answer = match body.start.next().text() {
        _ if body.is_empty() => Some(true),
        _ if !body.start.is("return") || body.len > 3 => None,
        "true" | "True" | "1" => Some(true),
        "false" | "False" | "0" => Some(false),
        _ => return (asks_if_free && body.len <= 2).then_some(true),
    };
    if let Some(answer) = answer {
        return (asks_if_blocked || asks_if_free).then_some(answer == asks_if_blocked);
    }
    if stops(body) { Some(true) } else { moves(body.first(30)).then_some(false) }
}

fn stops(body: Passage) -> bool {
    assignments_in(body).any(|assignment| {
        let (target, value) = (assignment.target.senses(), assignment.value);
        let is_true = value.start.is_any(&["true", "True"]);
        let halts = target.has(Sense::Speed) && value.len == 1 && value.start.is_any(&["0", "0.0", "0f"]);
        let is_flag = assignment.target.last().senses().has_any(&[Sense::Grounded, Sense::Solid, Sense::Collide]);
        assignment.operator == Operator::Set && (halts || (is_flag && is_true))
    })
}

fn moves(body: Passage) -> bool {
    let is_place = |passage: Passage| passage.senses().has_any(&[Sense::X, Sense::Y, Sense::Position]);
    let steps = assignments_in(body).next().is_some_and(|first| {
        let is_cell = first.target.has_marks("][");
        let is_to_next = first.value.spots().any(|spot| spot.text().to_lowercase().starts_with('n'));
        !is_cell && is_place(first.target) && (first.operator == Operator::Add || (is_to_next && first.value.len == 1))
    });
    let first = Passage::rest_of_statement(body.start).first(8);
    let counts = is_place(first) && (first.has_marks("++") || first.has_marks("--")) && !first.has("[");
    steps || counts || (first.senses().has(Sense::Move) && first.has("(") && !first.has("if"))
}
