//! Assignments, definitions and branches.

use super::passage::{Passage, is_keyword};
use super::spot::Spot;

const ROUTINES: [&str; 14] = [
    "class",
    "struct",
    "def",
    "function",
    "func",
    "fn",
    "fun",
    "impl",
    "enum",
    "module",
    "object",
    "interface",
    "namespace",
    "type",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Set,
    /// `+=` and `-=`, also where they are written out.
    Add,
    Multiply,
}

#[derive(Clone, Copy)]
pub struct Assignment<'a> {
    pub target: Passage<'a>,
    pub operator: Operator,
    pub value: Passage<'a>,
}

/// A name for a value, a function or a class.
#[derive(Clone, Copy)]
pub struct Definition<'a> {
    pub name: Spot<'a>,
    pub body: Passage<'a>,
    pub is_routine: bool,
}

/// Those whose `=` or `:` is at this spot. There are several in `a, b = 1, 2`.
pub fn assignments_at(sign: Spot) -> Vec<Assignment> {
    let set = |target, value| Assignment { target, operator: Operator::Set, value };
    let before = sign.previous();
    if sign.is(":") {
        let opens_entry = before.starts_line() || before.previous().is_any(&["{", ",", "("]);
        let is_field =
            before.label().is_some() && opens_entry && !sign.next().is_any(&[":", "="]) && !is_keyword(before);
        let value = Passage::expression(sign.next());
        let is_type = value.outer_spots().any(|spot| spot.is("=") && !spot.next().is(">"));
        return if is_field && !is_type { vec![set(Passage::of(before), value)] } else { Vec::new() };
    }
    if !sign.is("=") || sign.next().is_any(&["=", ">"]) || before.is_any(&["=", "!", "<", ">", "~", "/", "%", "&", "|"])
    {
        return Vec::new();
    }
    let value = Passage::expression(sign.next());
    if before.is_any(&["+", "-", "*"]) {
        let operator = if before.is("*") { Operator::Multiply } else { Operator::Add };
        return vec![Assignment { target: Passage::operand_before(before), operator, value }];
    }
    let end = if before.is(":") { before } else { before_type(sign) };
    let target = Passage::operand_before(end);
    if target.is_empty() {
        return Vec::new();
    }
    // In Go, a call gives its result and an error.
    if target.start.previous().is(",") && target.start.is("err") {
        return vec![set(Passage::operand_before(target.start.previous()), value)];
    }
    if target.start.previous().is(",") {
        let (targets, values) = (Passage::statement_before(end), Passage::rest_of_statement(sign.next()));
        let (targets, values) = (targets.split(","), values.split(","));
        if targets.len() == values.len() && !Passage::statement_before(end).has("=") {
            return targets
                .iter()
                .zip(values)
                .map(|(target, value)| set(Passage::operand_before(target.end()), value))
                .collect();
        }
    }
    let again = value.spots().position(|spot| spot.is(target.last().text())).filter(|&nth| nth <= target.len);
    match again.map(|nth| value.start.shifted(nth as isize + 1)) {
        Some(operator) if operator.is_any(&["+", "-"]) && value.contains(operator) => {
            vec![Assignment { target, operator: Operator::Add, value: Passage::between(operator.next(), value.end()) }]
        }
        _ => vec![set(target, value)],
    }
}

/// Passes back over `: float` or `[8]` in a declaration.
fn before_type(sign: Spot) -> Spot {
    let before = sign.previous();
    let follows_name = before.shifted(-2).is_name() && !before.starts_line() && !before.shifted(-3).is("case");
    if before.is_name()
        && before.follows(":")
        && !before.follows("::")
        && follows_name
        && !is_keyword(before.shifted(-2))
    {
        let has_condition = Passage::statement_before(before).spots().any(is_keyword);
        return if has_condition { sign } else { before.previous() };
    }
    if sign.follows("[]") { sign.shifted(-2) } else { sign }
}

pub fn assignments_in(passage: Passage) -> impl Iterator<Item = Assignment> {
    passage.spots().filter(|spot| spot.is_any(&["=", ":"])).flat_map(assignments_at)
}

/// A function or a class whose name is at this spot, or a `#define`.
pub fn routine_at(name: Spot) -> Option<Definition> {
    if !name.is_name() || is_keyword(name) || name.is_any(&ROUTINES) {
        return None;
    }
    if name.previous().is("define") && !name.starts_line() {
        return Some(Definition { name, body: Passage::rest_of_statement(name.next()), is_routine: false });
    }
    let owner = Passage::operand_before(name.next()).start;
    let has_keyword = owner.previous().is_any(&ROUTINES) && !owner.starts_line() && !name.next().is_any(&[".", "="]);
    // Where conditions have no brackets, a call before a block looks like a function.
    if !has_keyword && (!name.next().is("(") || Passage::statement_before(name).spots().any(is_keyword)) {
        return None;
    }
    let header = if has_keyword { 24 } else { 4 };
    let mut end = name.next();
    for _ in 0..header {
        if end.is("{") {
            return Some(Definition { name, body: Passage::inside(end), is_routine: true });
        }
        let is_call = !has_keyword && !end.is_any(&["(", "const", "override", ":", "throws"]) && !end.follows(":");
        if end.starts_line() || end.is(";") || (is_call && !end.previous().is("throws")) {
            break;
        }
        end = end.after();
    }
    has_keyword.then(|| Definition { name, body: Passage::indented(end, name), is_routine: true })
}

/// A condition, and the code that it governs.
#[derive(Clone, Copy)]
pub struct Branch<'a> {
    pub condition: Passage<'a>,
    /// Empty where the condition is only returned or stored.
    pub body: Passage<'a>,
}

/// The branch whose condition has this token in it.
pub fn branch_at(inside: Spot) -> Branch {
    let mut outermost = inside;
    while let Some(open) = outermost.bracket().filter(|open| !open.is("{") && inside.at - open.at < 200) {
        outermost = open;
        if open.previous().is_any(&["if", "elif", "elseif", "while"]) {
            break;
        }
    }
    let before = Passage::statement_before(outermost);
    let keyword = before.spots().rfind(|spot| spot.is_any(&["if", "elif", "elsif", "elseif", "while", "unless"]));
    let start = keyword.unwrap_or(before.start);
    let branch = |end, body| Branch { condition: Passage::between(start, end), body };
    let mut end = outermost.after();
    while end.exists() && end.at - inside.at < 400 {
        let is_joined = |spot: Spot| spot.is_any(&["&", "|", "and", "or", "\\"]);
        let is_after_brackets = keyword.is_some_and(|keyword| keyword.next().is("(") && keyword.next().after() == end);
        if end.is("{") {
            return branch(end, Passage::inside(end));
        } else if end.is_any(&[":", "then"]) && !end.reads("::") && !end.follows(":") {
            return branch(end, Passage::indented(end.next(), start));
        } else if end.is("?") {
            return branch(
                end,
                Passage::expression(end.next()).split(":").first().copied().unwrap_or(Passage::of(end)),
            );
        } else if end.starts_line() && !is_joined(end) && !is_joined(end.previous()) {
            return branch(
                end,
                if keyword.is_some() { Passage::indented(end, start) } else { Passage::between(end, end) },
            );
        } else if is_after_brackets && (end.is_name() || end.is("+")) && !is_joined(end) && !end.is_any(&["in", "is"]) {
            return branch(end, Passage::rest_of_statement(end));
        } else if end.is(";") || end.is_close() {
            break;
        }
        end = end.after();
    }
    branch(end, Passage::between(end, end))
}

/// What a `case` runs, from just after its colon or arrow. Cases with nothing of their own fall through.
pub fn case_body<'a>(label: Spot<'a>, mut start: Spot<'a>) -> Passage<'a> {
    while start.is("case") {
        let colon = Passage::rest_of_statement(start)
            .spots()
            .find(|spot| spot.is(":") && !spot.reads("::") && !spot.follows(":"));
        let Some(colon) = colon else { break };
        start = colon.next();
    }
    if start.is("{") {
        return Passage::inside(start);
    }
    let is_next_case = |spot: Spot| spot.is_any(&["case", "default", "when", "break"]);
    let is_outside = |spot: Spot| {
        let may_be_level = start.indent() == label.indent() && start.starts_line();
        spot.starts_line() && spot.indent() + u32::from(may_be_level) <= label.indent()
    };
    let rest = Passage { start, len: 400 };
    let end =
        rest.outer_spots().find(|&spot| !spot.exists() || spot.is_close() || is_next_case(spot) || is_outside(spot));
    Passage::between(start, end.unwrap_or(rest.end()))
}
