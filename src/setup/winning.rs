//! Whether the items are needed to win, and what wins where no tile does.

use super::code::{Passage, Sense, Senses, Spot, branch_at};
use super::tiles::{Evidence, Handlers, Legend, behaviour};
use crate::format::Role;

/// Where the code makes a win wait for the items.
pub fn items_needed_at<'a>(evidence: &Evidence<'a>, legend: &Legend) -> Option<Spot<'a>> {
    let handlers = Handlers::new(evidence.code);
    let goals = (0..legend.0.len()).filter(|&value| legend.0[value].role == Role::Goal);
    let branches = goals
        .flat_map(|goal| evidence.mentions_of(goal))
        .flat_map(|it| handlers.of(it.branch.body).into_iter().chain([it.branch]));
    let mut conditions =
        branches.filter(|branch| behaviour::wins(branch.body) || branch.condition.len > 6).flat_map(|branch| {
            let inner = branch
                .body
                .first(40)
                .spots()
                .filter(|spot| spot.is("if"))
                .map(|it| branch_at(it.next().next()).condition);
            inner.chain([branch.condition])
        });
    conditions.find(|&condition| counts_items(condition)).map(|condition| condition.start)
}

/// Such as `coins == 0`, or `collected >= total`.
fn counts_items(condition: Passage) -> bool {
    let is_count = |senses: Senses| {
        senses.has_any(&[Sense::Item, Sense::Score, Sense::Key]) && !senses.has_any(&[Sense::Collide, Sense::Goal])
    };
    condition.spots().any(|spot| {
        let is_tested =
            Passage { start: spot.next(), len: 5 }.has_any(&["=", ">", "<"]) || spot.senses().has(Sense::Remaining);
        spot.is_name() && is_count(spot.senses()) && is_tested && !spot.follows("==")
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
