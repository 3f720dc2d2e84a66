//! From claims to roles. Where the evidence is weak, or divided, a value stays `unmodelled`.

use super::claims::{Basis, Claim, Claims, Kind};
use super::{Evidence, Guess, Legend, loader, shapes};
use crate::format::Role;
use crate::setup::code::{Sense, assignments_in};

const LEAST_WEIGHT: i32 = 4;
/// A start that a level has more often than this is something else.
const MOST_STARTS: usize = 4;
/// A pipe has four parts. More kinds of goal than that come of a misreading.
const MOST_GOALS: usize = 4;

pub fn decide(evidence: &Evidence, mut claims: Claims, has_gravity: bool) -> Legend {
    let levels = evidence.levels;
    let values = 0..levels.values.len();
    values.clone().for_each(|value| settle(evidence, &mut claims, value, has_gravity));
    let is_floor = |value: usize| {
        Evidence::is_kind(&claims, value, Kind::Floor) || (value < 2 && shapes::looks_open(levels.values[value].value))
    };
    let solid_by_default = loader::solid_by_default(evidence.code, &evidence.mentions, is_floor);
    shapes::read(levels, &mut claims);
    values.clone().for_each(|value| settle(evidence, &mut claims, value, has_gravity));
    let chosen = Vec::from_iter(values.clone().map(|value| choose(&claims.weighed(value))));
    let mut legend = Legend(values.clone().map(|value| guess(evidence, &chosen, value, has_gravity)).collect());

    // Where the code lists what is solid, the rest can be passed.
    let lists_walls = |value: usize| {
        chosen[value].as_ref().is_some_and(|it| it.kind == Kind::Wall && it.weight >= 7 && it.basis.is_cited())
    };
    let list = values.clone().find(|&value| lists_walls(value) && evidence.mentions_of(value).next().is_some());
    for value in values.filter(|&value| chosen[value].is_none()) {
        let is_only_drawn = evidence.mentions_of(value).all(|mention| {
            let body = mention.branch.body;
            body.len < 40 && body.senses().has_any(&[Sense::Draw, Sense::Image]) && !body.senses().has(Sense::Add)
                || body.start.is("continue")
        });
        let is_hinted = claims.is_cited(value) && claims.weighed(value).iter().any(|claim| claim.kind != Kind::Floor);
        if !is_only_drawn || is_hinted {
            continue;
        }
        if let Some(spot) = solid_by_default {
            legend.0[value] =
                Guess::new(Role::Wall, Basis::Cited(format!("{} lets only the floor be entered", spot.cite())));
        } else if let Some(wall) = list
            && evidence.values_known() * 2 > chosen.len()
        {
            let place = legend.0[wall].basis.as_ref().map_or("", Basis::words);
            legend.0[value] =
                Guess::new(Role::Floor, Basis::Cited(format!("it is not among what is solid at {place}")));
        }
    }
    for (value, guess) in legend.0.iter_mut().enumerate() {
        guess.is_solid = guess.role == Role::Goal && claims.weight(value, Kind::Wall) >= 8;
    }
    if legend.0.iter().filter(|guess| guess.role == Role::Goal).count() > MOST_GOALS {
        legend.0.iter_mut().filter(|guess| guess.role == Role::Goal).for_each(|guess| *guess = Guess::unknown());
    }
    keep_one_start(evidence, &claims, &mut legend);
    legend
}

/// Turns the claims that depend on the movement into plain ones, and drops those that the levels rule out.
fn settle(evidence: &Evidence, claims: &mut Claims, value: usize, has_gravity: bool) {
    let (levels, spread) = (evidence.levels, &evidence.levels.values[value]);
    let is_sky = has_gravity
        && value == 0
        && (shapes::looks_open(spread.value) || spread.total * 2 > levels.values.iter().map(|it| it.total).sum());
    claims.retain(value, |claim| {
        claim.kind = match (claim.kind, has_gravity) {
            (Kind::Ground | Kind::Tile | Kind::Ice | Kind::Crate, true) | (Kind::Tree, false) => Kind::Wall,
            (Kind::Ground, false) | (Kind::Tree, true) => Kind::Floor,
            (Kind::Ladder, false) => Kind::Portal,
            (kind, _) => kind,
        };
        match claim.kind {
            Kind::Floor => true,
            Kind::Tile => false,
            Kind::Crate => value > 0,
            _ if is_sky => false,
            Kind::Start | Kind::StartOnTarget => spread.most() <= MOST_STARTS,
            Kind::Goal | Kind::Key | Kind::Portal => !levels.is_common(value) || spread.is_mostly(|count| count <= 8),
            _ => true,
        }
    });
}

/// `weighed` is from the strongest down.
fn choose(weighed: &[Claim]) -> Option<Claim> {
    // Most things stand on floor, and the code says so beside them.
    let mut others = weighed.iter().filter(|claim| claim.kind != Kind::Floor);
    let floor = weighed.iter().find(|claim| claim.kind == Kind::Floor && claim.weight >= LEAST_WEIGHT);
    let is_plain = |claim: &&Claim| {
        floor.is_none_or(|floor| claim.weight + if claim.kind == Kind::Wall { 0 } else { 2 } >= floor.weight)
    };
    let Some(best) = others.next().filter(|best| best.weight >= LEAST_WEIGHT).filter(is_plain) else {
        return floor.cloned();
    };
    let near = |kind: Kind, margin: i32| {
        weighed
            .iter()
            .find(|claim| claim.kind == kind && claim.weight + margin >= best.weight && claim.weight >= LEAST_WEIGHT)
    };
    // The more telling of two claims that can both be true.
    let closer = match best.kind {
        Kind::Hazard => near(Kind::Enemy, 3),
        Kind::Wall => near(Kind::Enemy, 2)
            .or(near(Kind::Door, 3))
            .or(near(Kind::Device, 3))
            .or(near(Kind::Crate, 3))
            .or(near(Kind::OneWay, 3))
            .or(near(Kind::Goal, 1))
            .or(near(Kind::Hazard, 1)),
        Kind::Item => near(Kind::Key, 3).or(near(Kind::Bonus, 1)),
        Kind::Goal => near(Kind::Item, 0).filter(|item| item.weight > 6),
        _ => None,
    };
    Some(closer.unwrap_or(best).clone())
}

fn guess(evidence: &Evidence, chosen: &[Option<Claim>], value: usize, has_gravity: bool) -> Guess {
    let Some(claim) = &chosen[value] else { return Guess::unknown() };
    let has = |kind: Kind| chosen.iter().flatten().any(|claim| claim.kind == kind);
    let spread = &evidence.levels.values[value];
    let pushes = has(Kind::Crate) && !has_gravity;
    let is_way_out = !has(Kind::Goal) && spread.most() <= 4;
    let role = match claim.kind {
        Kind::Floor | Kind::Ground | Kind::Tile | Kind::Tree => Role::Floor,
        Kind::Wall => Role::Wall,
        Kind::Start => Role::Start,
        Kind::Enemy => Role::Enemy,
        Kind::Hazard => Role::Hazard,
        Kind::Ladder => Role::Ladder,
        Kind::OneWay => Role::OneWay,
        Kind::Crate => Role::Box,
        Kind::CrateOnTarget => Role::BoxOnTarget,
        Kind::StartOnTarget if pushes => Role::StartOnTarget,
        Kind::Goal if pushes && !has(Kind::Target) && spread.most() > 1 => Role::Target,
        Kind::Target if pushes => Role::Target,
        Kind::Goal => Role::Goal,
        Kind::Door | Kind::Target if is_way_out => Role::Goal,
        Kind::Portal if is_way_out && !has(Kind::Door) && spread.most() != 2 => Role::Goal,
        Kind::Portal if spread.counts.iter().all(|&count| count == 0 || count == 2) => Role::Teleporter,
        Kind::Door if has(Kind::Key) => Role::Door,
        Kind::Key if has(Kind::Door) && has(Kind::Goal) => Role::Key,
        Kind::Item | Kind::Bonus | Kind::Key => Role::Item,
        Kind::Ice | Kind::Water | Kind::Device | Kind::Door | Kind::Portal | Kind::Target | Kind::StartOnTarget => {
            Role::Unmodelled
        }
    };
    Guess {
        is_bonus: claim.kind == Kind::Bonus,
        is_required: claim.kind == Kind::Key && role == Role::Item,
        uses_key: role == Role::Door && spends_key(evidence, value),
        ..Guess::new(role, claim.basis.clone())
    }
}

fn spends_key(evidence: &Evidence, door: usize) -> bool {
    evidence.mentions_of(door).any(|mention| {
        let body = mention.branch.body.first(120);
        let is_dropped = assignments_in(body)
            .any(|it| it.target.senses().has(Sense::Key) && it.value.start.is_any(&["false", "False"]));
        is_dropped
            || body.has_marks("--")
            || body.has_marks("-=1")
            || assignments_in(body).any(|it| it.value.start.previous().is("-") && it.value.start.is("1"))
    })
}

/// Several values may each be a start, as for the ways that the player can face, if no level has two.
fn keep_one_start(evidence: &Evidence, claims: &Claims, legend: &mut Legend) {
    let levels = evidence.levels;
    if (0..levels.boards.len()).all(|board| legend.count(levels, board, Role::is_start) <= 1) {
        return;
    }
    let starts = Vec::from_iter((0..legend.0.len()).filter(|&value| legend.0[value].role == Role::Start));
    let best = starts
        .iter()
        .copied()
        .max_by_key(|&it| (levels.values[it].is_mostly(|count| count == 1), claims.weight(it, Kind::Start)));
    for value in starts.into_iter().filter(|&value| Some(value) != best) {
        legend.0[value].role = Role::Floor;
    }
}
