//! Whether the items are needed to win, and what wins where no tile does.

use super::code::{Branch, Code, Passage, Sense, Senses, Spot, branch_at, parts};
use super::tiles::{Evidence, Handlers, Legend, behaviour};
use crate::format::Role;

/// What a win waits for, beside reaching the goal.
#[derive(Clone, Copy, PartialEq)]
pub enum Needed {
    AllItems,
    OneKey,
}

pub fn needed(evidence: &Evidence, legend: &Legend) -> Option<Needed> {
    let conditions = at_goal(evidence, legend).into_iter().chain(of_wins(evidence.code));
    conditions.filter_map(needed_by).min_by_key(|&needed| needed != Needed::AllItems)
}

fn needed_by(condition: Passage) -> Option<Needed> {
    let asks_of_all =
        |spot: Spot| spot.is_name() && spot.next().is("(") && parts(spot.text()).iter().any(|word| word == "all");
    let is_flag = |spot: Spot| {
        let is_input = is_of_event(spot) || spot.next().is_any(&["=", "[", ".", "("]);
        spot.is_name() && spot.senses().has(Sense::Key) && !spot.text().starts_with("keys") && !is_input
    };
    if counts_items(condition) || condition.spots().any(asks_of_all) {
        Some(Needed::AllItems)
    } else {
        condition.spots().any(is_flag).then_some(Needed::OneKey)
    }
}

/// The conditions in the code that the goal's own value leads to.
fn at_goal<'a>(evidence: &Evidence<'a>, legend: &Legend) -> Vec<Passage<'a>> {
    let handlers = Handlers::new(evidence.code);
    let goals = (0..legend.0.len()).filter(|&value| legend.0[value].role == Role::Goal);
    let branches = goals
        .flat_map(|goal| evidence.mentions_of(goal))
        .flat_map(|it| handlers.of(it.branch.body).into_iter().chain([it.branch]));
    let telling = branches.filter(|branch| behaviour::wins(branch.body) || branch.condition.len > 6);
    telling.flat_map(|branch| tests_in(branch.body).map(|inner| inner.condition).chain([branch.condition])).collect()
}

/// The conditions of each branch that tests for the goal by its name, and then wins.
fn of_wins<'a>(code: &Code<'a>) -> Vec<Passage<'a>> {
    let branches = code.spots().filter(|spot| spot.is_any(&["if", "elif"])).map(|spot| branch_at(spot.next().next()));
    let at_goal =
        branches.filter(|branch| branch.condition.senses().has(Sense::Goal) && behaviour::wins(branch.body.first(90)));
    let with_inner = |branch: Branch<'a>| {
        let inner = tests_in(branch.body).filter(|inner| behaviour::wins(inner.body.first(90)));
        inner.map(|inner| inner.condition).chain([branch.condition])
    };
    at_goal.flat_map(with_inner).collect()
}

/// The branches at the start of a body.
fn tests_in(body: Passage) -> impl Iterator<Item = Branch> {
    body.first(40).spots().filter(|spot| spot.is("if")).map(|spot| branch_at(spot.next().next()))
}

/// Such as `event.key`.
fn is_of_event(spot: Spot) -> bool {
    spot.previous().is(".") && (spot.shifted(-2).senses().has(Sense::Keyboard) || spot.shifted(-2).is("e"))
}

/// Such as `coins == 0`, or `collected >= total`.
fn counts_items(condition: Passage) -> bool {
    let is_count = |senses: Senses| {
        senses.has_any(&[Sense::Item, Sense::Score, Sense::Key]) && !senses.has_any(&[Sense::Collide, Sense::Goal])
    };
    condition.spots().any(|spot| {
        let is_tested =
            Passage { start: spot.next(), len: 5 }.has_any(&["=", ">", "<"]) || spot.senses().has(Sense::Remaining);
        spot.is_name() && is_count(spot.senses()) && is_tested && !spot.follows("==") && !is_of_event(spot)
    })
}

/// Where the code wins once the player has gone far enough to the right.
pub fn right_edge_at<'a>(evidence: &Evidence<'a>) -> Option<Spot<'a>> {
    evidence.code.spots().filter(|spot| spot.is(">") && !spot.previous().is_any(&["=", "-"])).find(|&sign| {
        let (subject, limit) = (Passage::before(sign, 6), Passage::expression(sign.next()).first(10));
        let is_across = subject.senses().has(Sense::X) || subject.has_any(&["left", "right"]);
        is_across
            && limit.senses().has_any(&[Sense::Width, Sense::Columns])
            && behaviour::wins(branch_at(sign).body.first(40))
    })
}
