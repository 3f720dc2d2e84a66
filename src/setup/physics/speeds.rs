//! The numbers that may be a platformer's gravity, jump and run: by their names, and by what the code does with them.

use crate::setup::code::{
    Assignment, Code, Definition, Number, Operator, Passage, Sense, Senses, Spot, arguments, assignments_in, branch_at,
};

/// How many candidates for each number are tried together.
const MOST_KEPT: usize = 4;

#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub number: Number<'a>,
    pub score: i32,
}

/// The likeliest first, with no sign, and each value once.
pub fn best<'a>(candidates: impl IntoIterator<Item = Candidate<'a>>) -> Vec<Candidate<'a>> {
    let mut merged: Vec<Candidate> = Vec::new();
    let mut all = Vec::from_iter(candidates.into_iter().filter(|it| it.score > 0 && it.number.value != 0.0));
    all.sort_by_key(|candidate| -candidate.score);
    for mut candidate in all {
        candidate.number.value = candidate.number.value.abs();
        if !merged.iter().any(|known| known.number.value == candidate.number.value) {
            merged.push(candidate);
        }
    }
    merged.truncate(MOST_KEPT);
    merged
}

/// The numbers whose names `score` likes. A field of an object, as in `gravity: { y: 300 }`, has that one's name too.
pub fn named<'a>(code: &Code<'a>, score: impl Fn(Senses) -> i32) -> Vec<Candidate<'a>> {
    let candidate = |definition: &Definition<'a>| {
        let target = Passage::operand_before(definition.name.next());
        let owner =
            code.owners(definition.name).next().filter(|owner| !owner.is_routine && definition.name.text().len() == 1);
        let senses = definition.name.senses().and(owner.map(|owner| owner.name.senses()).unwrap_or_default());
        let score = Some(score(senses)).filter(|&score| score > 0)?;
        Some(Candidate { number: code.number_named(*definition)?, score: score + code.affinity(target) })
    };
    code.definitions.iter().filter_map(candidate).collect()
}

/// The first argument of each call whose name `is_wanted`.
fn passed<'a>(code: &Code<'a>, is_wanted: impl Fn(Senses) -> bool) -> impl Iterator<Item = (Spot<'a>, Number<'a>)> {
    code.spots().filter(move |spot| spot.is_name() && is_wanted(spot.senses()) && spot.next().is("(")).filter_map(
        |call| {
            let number =
                arguments(call.next()).into_iter().take(2).filter_map(|it| code.rate(it)).find(|it| it.value != 0.0)?;
            Some((call, number))
        },
    )
}

fn is_vertical_speed(target: Passage) -> bool {
    let senses = target.senses();
    let is_second = target.last().is("]") && target.last().previous().is("1");
    let has_axis = senses.has_any(&[Sense::Y, Sense::Jump, Sense::Down]) || is_second;
    let is_speed =
        senses.has_any(&[Sense::Speed, Sense::Direction]) || (senses.has(Sense::Move) && senses.has(Sense::Y));
    (is_speed && has_axis && !senses.has(Sense::X)) || target.last().senses().has(Sense::Gravity)
}

/// Of the words just before a statement, and of its function.
fn context<'a>(code: &Code<'a>, spot: Spot<'a>) -> Senses {
    let routine = code.owners(spot).find(|owner| owner.is_routine);
    let is_inside = |near: &Spot| routine.is_none_or(|routine| routine.body.contains(*near));
    Passage::before(spot, 28)
        .spots()
        .filter(is_inside)
        .map(Spot::senses)
        .collect::<Senses>()
        .and(code.routine_senses(spot))
}

const NOT_A_RATE: [Sense; 6] = [Sense::Time, Sense::Other, Sense::Cut, Sense::Dash, Sense::Device, Sense::Water];

/// These three say how likely a name is to be that of the number. 0 rules it out.
fn gravity_score(name: Senses) -> i32 {
    if !name.has(Sense::Gravity) || name.has_any(&NOT_A_RATE) || name.has_any(&[Sense::Most, Sense::X]) {
        0
    } else if name.has(Sense::Down) {
        2
    } else {
        5
    }
}

fn jump_score(name: Senses) -> i32 {
    if !name.has(Sense::Jump) || is_other_jump(name) || name.has_any(&[Sense::X, Sense::Remaining]) {
        0
    } else if !name.has_any(&[Sense::Speed, Sense::Force]) {
        2
    } else if name.has_any(&[Sense::Most, Sense::Height]) {
        3
    } else {
        5
    }
}

fn run_score(name: Senses) -> i32 {
    let others = [
        Sense::Y,
        Sense::Jump,
        Sense::Down,
        Sense::Gravity,
        Sense::Ladder,
        Sense::Acceleration,
        Sense::Friction,
        Sense::Score,
    ];
    if !name.has(Sense::Speed) || name.has_any(&NOT_A_RATE) || name.has_any(&others) {
        return 0;
    }
    3 + i32::from(name.has_any(&[Sense::Move, Sense::X])) + 2 * i32::from(name.has(Sense::Most))
}

fn is_other_jump(name: Senses) -> bool {
    name.has_any(&NOT_A_RATE) || name.has_any(&[Sense::Double, Sense::Wall, Sense::Gravity])
}

pub fn gravity<'a>(code: &Code<'a>) -> Vec<Candidate<'a>> {
    let by_name = named(code, gravity_score);
    let by_call = passed(code, |senses| senses.has(Sense::Gravity)).map(|(_, number)| Candidate { number, score: 7 });
    let by_use = |assignment: &Assignment<'a>| {
        if assignment.operator != Operator::Add || !is_vertical_speed(assignment.target) {
            return None;
        }
        let number = code.rate(assignment.value)?;
        let is_named = number.spot.senses().and(assignment.value.senses()).has(Sense::Gravity);
        let is_by_key = Passage::before(assignment.target.start, 12).senses().has_any(&[Sense::Key, Sense::Up]);
        let score = if is_named {
            7
        } else if is_by_key || assignment.value.senses().has(Sense::Jump) {
            return None;
        } else {
            3
        };
        Some(Candidate { number, score: score + code.affinity(assignment.target) })
    };
    best(by_name.into_iter().chain(by_call).chain(code.assignments.iter().filter_map(by_use)))
}

pub fn jump<'a>(code: &Code<'a>) -> Vec<Candidate<'a>> {
    let by_name = named(code, jump_score);
    let used = |target: Passage<'a>, number: Number<'a>, value: Senses| {
        let (own, around) = (number.spot.senses().and(value), context(code, target.start));
        if is_other_jump(number.spot.senses()) || !(own.has(Sense::Jump) || around.has_any(&[Sense::Jump, Sense::Up])) {
            return None;
        }
        let score = if own.has(Sense::Jump) { 6 } else { 4 };
        let is_bounce = around.has_any(&[Sense::Enemy, Sense::Device, Sense::Wall, Sense::Double, Sense::Lose]);
        Some(Candidate { number, score: score + code.affinity(target) - 3 * i32::from(is_bounce) })
    };
    let by_use = code.assignments.iter().filter(|it| it.operator != Operator::Multiply).filter_map(|it| {
        let is_speed = is_vertical_speed(it.target)
            || (it.target.last().senses().has(Sense::Speed) && it.value.senses().has(Sense::Jump));
        let is_definition = it.target.last().senses().has_any(&[Sense::Jump, Sense::Gravity])
            && !context(code, it.target.start).has_any(&[Sense::Keyboard]);
        if is_speed && !is_definition { used(it.target, code.rate(it.value)?, it.value.senses()) } else { None }
    });
    let is_leap = |senses: Senses| senses.has(Sense::Jump) || senses.has_all(&[Sense::Speed, Sense::Y]);
    let by_call = passed(code, is_leap)
        .filter_map(|(call, number)| used(Passage::operand_before(call.next()), number, call.senses()));
    best(by_name.into_iter().chain(by_use).chain(by_call))
}

pub fn run<'a>(code: &Code<'a>) -> Vec<Candidate<'a>> {
    let by_name = named(code, run_score);
    let used = |target: Passage<'a>, number: Number<'a>| {
        let is_by_key = context(code, target.start).has(Sense::Side) || target.senses().has(Sense::Side);
        let is_step = !number.spot.senses().has_any(&[
            Sense::Size,
            Sense::Width,
            Sense::Acceleration,
            Sense::Friction,
            Sense::Dash,
            Sense::Jump,
        ]);
        (is_by_key && is_step).then(|| Candidate { number, score: 5 + code.affinity(target) })
    };
    let by_use = code.assignments.iter().filter_map(|it| {
        let senses = it.target.senses();
        let is_sideways = senses.has(Sense::X) || (it.target.last().is("]") && it.target.last().previous().is("0"));
        let is_speed = senses.has_any(&[Sense::Speed, Sense::Move]);
        let is_step = match it.operator {
            Operator::Set => is_speed,
            Operator::Add => {
                !senses.has_any(&[Sense::Direction, Sense::Acceleration]) && (!is_speed || is_reset(code, it))
            }
            Operator::Multiply => false,
        };
        if is_sideways && is_step { used(it.target, code.rate(it.value)?) } else { None }
    });
    let is_step = |senses: Senses| {
        (senses.has(Sense::Move) || senses.has_all(&[Sense::Speed, Sense::X])) && !senses.has(Sense::Y)
    };
    let by_call = passed(code, is_step).filter_map(|(call, number)| used(Passage::operand_before(call.next()), number));
    best(by_name.into_iter().chain(by_use).chain(by_call).chain(top_speed(code)))
}

/// Whether a speed that is added to starts each frame at 0. If not, what is added is an acceleration.
fn is_reset<'a>(code: &Code<'a>, adding: &Assignment<'a>) -> bool {
    let (name, at) = (adding.target.last(), adding.target.start.at);
    let is_just_above = |spot: Spot| spot.id().0 == name.id().0 && (spot.at..spot.at + 250).contains(&at);
    let routine = code.owners(name).find(|owner| owner.is_routine);
    let is_in_routine = |spot: Spot| routine.is_none_or(|routine| routine.body.contains(spot));
    code.definitions_of(name.text()).any(|it| it.body.start.is("0") && is_just_above(it.name) && is_in_routine(it.name))
}

/// Where a key accelerates the player: the limit that the code tests for, or the speed at which friction balances it.
fn top_speed<'a>(code: &Code<'a>) -> Option<Candidate<'a>> {
    let is_push = |it: &&Assignment<'a>| {
        let senses = it.target.senses();
        let is_added = it.operator == Operator::Add && senses.has(Sense::Speed) && !is_reset(code, it);
        senses.has(Sense::X)
            && (is_added || senses.has(Sense::Acceleration))
            && context(code, it.target.start).has(Sense::Side)
    };
    let mut pushes = code.assignments.iter().filter(is_push).filter(|it| code.affinity(it.target) >= 0);
    let (push, acceleration) = pushes.find_map(|it| Some((it, code.rate(it.value).filter(|it| it.value != 0.0)?)))?;
    let is_speed = |target: Passage| target.senses().has_all(&[Sense::Speed, Sense::X]);
    let tests = push
        .target
        .start
        .source
        .spots()
        .filter(|spot| spot.is_any(&["<", ">"]) && is_speed(Passage::operand_before(*spot)));
    let limit = tests
        .filter_map(|sign| compared_with(code, sign))
        .find(|limit| limit.value.abs() > 2.0 * acceleration.value.abs());
    let damped = code
        .assignments
        .iter()
        .filter(|it| it.operator == Operator::Multiply && is_speed(it.target))
        .filter_map(|it| code.number(it.value));
    let frictions = best(named(code, |senses| i32::from(senses.has(Sense::Friction)))).into_iter().map(|it| it.number);
    let balance = damped.chain(frictions).map(|it| it.value).find(|share| (0.01..0.99).contains(share));
    let balance =
        balance.map(|share| acceleration.times(if share < 0.5 { 1.0 / share } else { share / (1.0 - share) }));
    limit.or(balance).map(|number| Candidate { number, score: if limit.is_some() { 8 } else { 5 } })
}

/// The number after a `<` or a `>`.
pub fn compared_with<'a>(code: &Code<'a>, sign: Spot<'a>) -> Option<Number<'a>> {
    let rest = Passage::expression(sign.shifted(if sign.next().is("=") { 2 } else { 1 }));
    let end = rest.outer_spots().find(|spot| spot.is_any(&[":", "{", "&", "|", "and", "or", "then", "?"]));
    code.number(Passage::between(rest.start, end.unwrap_or(rest.end())))
}

/// A limit on the falling speed.
pub fn max_fall<'a>(code: &Code<'a>) -> Option<Number<'a>> {
    let is_limit = |senses: Senses| {
        senses.has(Sense::Most)
            && senses.has_any(&[Sense::Down, Sense::Y, Sense::Gravity])
            && senses.has_any(&[Sense::Speed, Sense::Down, Sense::Gravity])
    };
    let by_name = named(code, |senses| 4 * i32::from(is_limit(senses) && !senses.has_any(&NOT_A_RATE)));
    let by_use = code
        .spots()
        .filter(|spot| spot.is(">") && is_vertical_speed(Passage::operand_before(*spot)))
        .filter_map(|sign| {
            let (number, branch) = (compared_with(code, sign)?, branch_at(sign));
            let is_set_to_it = |it: Assignment<'a>| code.number(it.value).is_some_and(|set| set.value == number.value);
            let score = 3 + code.affinity(Passage::operand_before(sign));
            assignments_in(branch.body.first(12)).any(is_set_to_it).then_some(Candidate { number, score })
        });
    best(by_name.into_iter().chain(by_use)).first().map(|candidate| candidate.number)
}
