//! What else a platformer's player can do, and what its edges do.

use super::speeds::{best, compared_with, named};
use crate::setup::code::{Code, Passage, Sense, Senses, Spot, assignments_in, branch_at};
use crate::setup::tiles::behaviour;

/// How many, and where the code says so.
pub fn air_jumps<'a>(code: &Code<'a>) -> Option<(u8, Spot<'a>)> {
    let counts_jumps =
        |senses: Senses| senses.has(Sense::Jump) && !senses.has_any(&[Sense::Speed, Sense::Force, Sense::Height]);
    let is_small = |value: f64| value == 2.0 || value == 3.0;
    let limits = named(code, |senses| {
        3 * i32::from(counts_jumps(senses) && senses.has_any(&[Sense::Most, Sense::Remaining, Sense::Side]))
    });
    let limit = best(limits).into_iter().map(|it| it.number).find(|it| is_small(it.value));
    let tests = code.spots().filter(|spot| spot.is("<") && counts_jumps(spot.previous().senses()));
    let tested = tests.filter_map(|sign| compared_with(code, sign)).find(|it| is_small(it.value));
    let counted = limit.or(tested).map(|number| (number.value as u8 - 1, number.spot));
    let is_boost = |spot: &Spot| {
        spot.senses().has_any(&[Sense::Force, Sense::Speed]) && spot.text().to_lowercase().contains("extra")
    };
    let is_double =
        |spot: &Spot| spot.is_name() && spot.senses().has_all(&[Sense::Double, Sense::Jump]) && !is_boost(spot);
    counted.or_else(|| Some((1, code.spots().find(is_double)?)))
}

/// The name of each move that a search does not make.
pub fn unmodelled<'a>(code: &Code<'a>) -> Vec<(&'static str, Spot<'a>)> {
    let is_players =
        |spot: &Spot<'a>| spot.is_name() && code.owners(*spot).all(|owner| !owner.name.senses().has(Sense::Enemy));
    let find = |senses: &[Sense]| code.spots().filter(|spot| spot.senses().has_all(senses)).find(is_players);
    let wall_jump = find(&[Sense::Wall, Sense::Jump]).filter(|spot| spot.text().to_lowercase().contains("wall"));
    let dash = find(&[Sense::Dash]).filter(|spot| !spot.text().to_lowercase().contains("line"));
    [("a dash or the like", dash), ("a wall jump", wall_jump)]
        .into_iter()
        .filter_map(|(name, spot)| Some((name, spot?)))
        .collect()
}

/// The tests of the player's height with this sign.
fn height_tests<'a>(code: &Code<'a>, sign: &'static str) -> impl Iterator<Item = Spot<'a>> {
    code.spots().filter(move |spot| spot.is(sign) && !spot.previous().is_any(&["=", "-"])).filter(|&spot| {
        let subject = Passage::before(spot, 7);
        let is_height = subject.senses().has(Sense::Y) || subject.has_any(&["top", "bottom"]);
        is_height
            && !Passage::operand_before(spot).senses().has(Sense::Speed)
            && code.affinity(Passage::operand_before(spot)) >= 0
    })
}

/// Whether leaving by the bottom loses, if the code says.
pub fn falling_loses<'a>(code: &Code<'a>) -> Option<(bool, Spot<'a>)> {
    let says = |sign: Spot<'a>| {
        let (limit, body) = (Passage::expression(sign.next()).first(8), branch_at(sign).body.first(40));
        let is_bottom = limit.senses().has_any(&[Sense::Height, Sense::Lose, Sense::Down])
            || limit.spots().any(|it| it.is_number() && it.text().len() > 2);
        let lands =
            assignments_in(body).any(|it| it.target.last().senses().has(Sense::Grounded) || it.target.has("bottom"));
        let is_floor =
            lands && limit.senses().has(Sense::Height) && !limit.senses().has(Sense::Tile) && !limit.has("+");
        let loses = behaviour::loses(body) || body.senses().has_any(&[Sense::Hazard, Sense::Spawn]);
        (is_bottom && (loses || is_floor)).then_some((loses, sign))
    };
    height_tests(code, ">").filter_map(says).max_by_key(|&(loses, _)| loses)
}

/// Where the code keeps the player from going above the board.
pub fn ceiling<'a>(code: &Code<'a>) -> Option<Spot<'a>> {
    height_tests(code, "<").filter(|sign| sign.next().is("0")).find(|&sign| {
        let branch = branch_at(sign);
        let is_clamped = assignments_in(branch.body.first(10)).any(|it| it.value.start.is("0"));
        is_clamped || branch.body.first(6).senses().has(Sense::Wall) || behaviour::blocks(code, branch) == Some(true)
    })
}
