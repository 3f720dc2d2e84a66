//! The ways in which code can mention a value: a comparison, a list, a range, a `case`, or an entry of a table.

use super::mentions::{Form, Mention, reads_a_cell};
use super::names::{Literal, Spelling};
use crate::setup::code::{Branch, Passage, Sense, Spot, arguments, branch_at, case_body, is_keyword};
use crate::setup::levels::Levels;

pub fn mentions_at<'a>(spot: Spot<'a>, spelling: &Spelling<'a>, levels: &Levels) -> Vec<Mention<'a>> {
    let Some(literal) = spelling.literal(spot).or_else(|| bare_key(spot, levels)) else {
        let Some((form, subject)) = membership(spot, spot.next()) else { return Vec::new() };
        let mention =
            |value| Mention { value: Some(value), spot, form, branch: branch_at(spot), subject, is_bare_number: false };
        return spelling.each_in(spot).into_iter().map(mention).collect();
    };
    if let Some(mentions) = counted_from(spot, levels) {
        return mentions;
    }
    let (start, end) = extent(spot);
    let mention = |form, subject, branch| Mention {
        value: literal.value,
        spot,
        form,
        branch,
        subject,
        is_bare_number: literal.is_bare_number,
    };
    if let Some((subject, values)) = range(spot, start, spelling, levels) {
        let within = |value| Mention { value: Some(value), ..mention(Form::Is, subject, branch_at(spot)) };
        return values.into_iter().map(within).collect();
    }
    let in_list = || spot.bracket().and_then(|open| membership(open, open.after()));
    let tested = comparison(start, end).or_else(in_list).or_else(|| membership(start, end));
    let tested = tested.map(|(form, subject)| mention(form, subject, branch_at(spot)));
    let with_body = |form, (subject, body)| mention(form, subject, Branch { condition: Passage::of(spot), body });
    let listed = || {
        case(start, end)
            .map(|it| with_body(Form::Is, it))
            .or_else(|| Some(with_body(Form::Entry, entry(start, end, spelling)?)))
    };
    Vec::from_iter(tested.or_else(listed))
}

/// The key of a table needs no quotes if it is a letter, as in `{ "#": Wall, o: Coin }`.
fn bare_key(spot: Spot, levels: &Levels) -> Option<Literal> {
    let is_key = spot.is_name()
        && spot.text().chars().count() == 1
        && spot.next().is(":")
        && spot.previous().is_any(&["{", ","]);
    let table = Passage::inside(spot.bracket().filter(|_| is_key)?).first(600);
    let has_quoted_key = table
        .outer_spots()
        .any(|other| other.next().is(":") && other.string().is_some_and(|key| levels.index_of(key).is_some()));
    has_quoted_key.then(|| Literal { value: levels.index_of(spot.text()), is_bare_number: false })
}

/// `cell - 'A'` numbers the letters, and the code after it is for them all.
fn counted_from<'a>(spot: Spot<'a>, levels: &Levels) -> Option<Vec<Mention<'a>>> {
    spot.string().filter(|&text| text == "A" && spot.previous().is("-"))?;
    let test = Passage { start: spot, len: 4 }.spots().find(|it| it.is("if"))?;
    let (subject, branch) = (Passage::operand_before(spot.previous()), branch_at(test.shifted(2)));
    let letters = (0..levels.values.len())
        .filter(|&it| levels.values[it].value.parse().is_ok_and(|c: char| c.is_ascii_uppercase()));
    Some(
        letters
            .map(|value| Mention { value: Some(value), spot, form: Form::Is, branch, subject, is_bare_number: false })
            .collect(),
    )
}

/// The first token of a value with its owners and its sign, and the token after it.
fn extent(spot: Spot) -> (Spot, Spot) {
    if spot.previous().is("(") && spot.shifted(-2).is("ord") {
        return (spot.shifted(-2), spot.shifted(2));
    }
    let start = if spot.is_name() { Passage::operand_before(spot.next()).start } else { spot };
    let has_suffix = spot.next().is(".") && spot.shifted(2).is_any(&["value", "rawValue"]);
    (
        if start.previous().is_any(&["-", "."]) { start.previous() } else { start },
        spot.shifted(if has_suffix { 3 } else { 1 }),
    )
}

fn comparison<'a>(start: Spot<'a>, end: Spot<'a>) -> Option<(Form, Passage<'a>)> {
    let signs = [("===", Form::Is), ("!==", Form::IsNot), ("==", Form::Is), ("!=", Form::IsNot), ("~=", Form::IsNot)];
    let negated = |form: Form, subject: Passage<'a>| {
        let is_negated = subject.start.previous().is_any(&["not", "!"]) && form == Form::Is;
        Some((if is_negated { Form::IsNot } else { form }, subject))
    };
    if let Some((sign, form)) = signs.into_iter().find(|(sign, _)| start.follows(sign)) {
        return negated(form, Passage::operand_before(start.shifted(-(sign.len() as isize))));
    }
    if let Some((sign, form)) = signs.into_iter().find(|(sign, _)| end.reads(sign)).filter(|_| !start.is_name()) {
        let rest = Passage::expression(end.shifted(sign.len() as isize));
        let after = rest.outer_spots().find(|spot| is_keyword(*spot) || spot.is_any(&["&", "|", ":", "{", "?"]));
        return Some((form, Passage::between(rest.start, after.unwrap_or(rest.end()))));
    }
    if start.previous().is("is") {
        return negated(Form::Is, Passage::operand_before(start.previous()));
    }
    let is_call = start.previous().is("(") && start.shifted(-2).text().to_lowercase().starts_with("equals");
    is_call.then(|| negated(Form::Is, Passage::operand_before(start.shifted(-3))))?
}

/// For the list or the string from `start` to `end`, in `cell in list` or `list.includes(cell)`.
fn membership<'a>(start: Spot<'a>, end: Spot<'a>) -> Option<(Form, Passage<'a>)> {
    if start.previous().is("in") && !Passage::statement_before(start).has("for") {
        let is_negated = start.shifted(-2).is("not");
        let subject = Passage::operand_before(start.shifted(if is_negated { -2 } else { -1 }));
        return Some((if is_negated { Form::IsNot } else { Form::Is }, subject));
    }
    let is_call = end.is(".") && end.next().is_any(&["includes", "contains", "Contains", "indexOf"]);
    let form = if start.previous().is("!") { Form::IsNot } else { Form::Is };
    is_call.then(|| (form, Passage::inside(end.shifted(2))))
}

/// `cell > 0 && cell < 7`, at its first bound.
fn range<'a>(
    spot: Spot<'a>,
    start: Spot<'a>,
    spelling: &Spelling,
    levels: &Levels,
) -> Option<(Passage<'a>, Vec<usize>)> {
    let rank = |text: &str| match text.parse::<i64>() {
        Ok(number) => Some(number),
        Err(_) => text.parse::<char>().ok().filter(|_| !spelling.has_numbers).map(|c| i64::from(u32::from(c))),
    };
    let rank_at = |spot: Spot| {
        rank(spot.string().unwrap_or(spot.text())).map(|it| if spot.previous().is("-") { -it } else { it })
    };
    let sign =
        [">=", ">"].into_iter().find(|sign| start.follows(sign) && !start.follows("=>") && !start.follows("->"))?;
    let subject = Passage::operand_before(start.shifted(-(sign.len() as isize)));
    let lowest = rank_at(spot)? + i64::from(sign == ">");
    let rest = Passage { start: spot.next(), len: subject.len + 6 };
    let upper = rest.spots().find(|it| it.is("<") && it.previous().is(subject.last().text()));
    let highest = match upper {
        Some(less) if less.reads("<=") => rank_at(less.shifted(2))?,
        Some(less) => rank_at(less.next())? - 1,
        None => i64::MAX,
    };
    let is_within =
        |&index: &usize| rank(levels.values[index].value).is_some_and(|it| (lowest..=highest).contains(&it));
    let is_cell = subject.last().is("]") || reads_a_cell(subject) || !spot.is_number();
    is_cell.then(|| (subject, (0..levels.values.len()).filter(is_within).collect()))
}

/// The subject and the body of a `case`, a `when` or an arm of a `match`.
fn case<'a>(start: Spot<'a>, end: Spot<'a>) -> Option<(Passage<'a>, Passage<'a>)> {
    let before = Passage::statement_before(start);
    let keyword = before.spots().rfind(|spot| spot.is_any(&["case", "when"]));
    let is_label = |spot: Spot| spot.label().is_some() || spot.is_number() || spot.is_any(&[",", "|", ".", "-"]);
    let is_in_label = |from: Spot<'a>| Passage::between(from, start).spots().all(|spot| is_label(spot) || spot.is(":"));
    let rest = Passage { start: end, len: 40 };
    let sign =
        rest.spots().find(|&spot| !is_label(spot) || spot.starts_line() || spot.reads("->") || spot.is("then"))?;
    let is_arrow = sign.reads("=>") || sign.reads("->");
    let label = keyword
        .filter(|&it| is_in_label(it.next()))
        .or(Some(before.start).filter(|&it| is_in_label(it) && (is_arrow || sign.is(":"))))?;
    let is_switch = |spot: &Spot| {
        let is_keyword = spot.is_any(&["switch", "match"])
            || (spot.is(if label.is("when") { "case" } else { "when" }) && !spot.previous().is("."));
        is_keyword && spot.indent() <= label.indent()
    };
    let switch = Passage::before(label, 3000).spots().rfind(is_switch)?;
    let subject = Passage::expression(switch.next());
    let subject = Passage::between(
        subject.start,
        subject.outer_spots().find(|it| it.is_any(&["{", ":"])).unwrap_or(subject.end()),
    );
    let is_inside = match label.bracket() {
        _ if keyword.is_some() => true,
        Some(open) => open == subject.end(),
        None => Passage::indented(subject.end(), switch).contains(label),
    };
    let body_start = if sign.starts_line() { sign } else { sign.shifted(if is_arrow { 2 } else { 1 }) };
    let subject = if subject.start.is("(") { Passage::inside(subject.start) } else { subject };
    is_inside.then(|| (subject, case_body(label, body_start)))
}

/// The name of a table, and what it lists for this value.
fn entry<'a>(start: Spot<'a>, end: Spot<'a>, spelling: &Spelling) -> Option<(Passage<'a>, Passage<'a>)> {
    let open = start.bracket();
    let table_at = |open: Spot<'a>| Passage::statement_before(open);
    let begins_item = start.starts_line() || start.previous().is_any(&["{", ",", "["]);
    if begins_item && (end.is(":") || end.reads("=>") || end.is("to")) && !end.reads("::") {
        let body = Passage::expression(end.shifted(if end.is("=") { 2 } else { 1 }));
        let is_block = end.next().starts_line() && !end.next().is_open();
        return Some((
            open.map_or(Passage::between(end, end), table_at),
            if is_block { Passage::indented(end.next(), start) } else { body },
        ));
    }
    let open = open?;
    if open.next() == start && end.reads("]=") && !end.reads("]==") {
        let name = Passage::operand_before(open);
        let is_table = name.is_empty() || !name.last().is("]");
        return is_table.then(|| {
            (
                if name.is_empty() { open.bracket().map_or(name, table_at) } else { name },
                Passage::expression(end.shifted(2)),
            )
        });
    }
    // `tiles[2].solid = true`
    if open.next() == start && end.reads("].") && end.shifted(3).is("=") && !end.shifted(4).is("=") {
        let name = Passage::operand_before(open);
        return (!name.last().is("]")).then(|| (name, Passage::rest_of_statement(end.shifted(2))));
    }
    if Passage::inside(open).len > 160 {
        return None;
    }
    let items = arguments(open);
    let is_value = |item: &Passage| item.len == 1 && !item.start.is_name() && spelling.literal(item.start).is_some();
    let callee = Passage::operand_before(open);
    let is_first = open.next() == start && end.is_any(&[",", ")"]);
    let is_member =
        callee.len == 1 && callee.start.text().chars().all(|c| !c.is_lowercase()) && start.string().is_some();
    if is_first && is_member {
        return Some((open.bracket().map_or(callee, table_at), Passage::between(callee.start, open.after())));
    }
    if is_first && items.len() > 1 && !items[1..].iter().any(is_value) && !start.is_name() {
        let has_words =
            items[1..].iter().any(|item| item.spots().any(|spot| spot.label().is_some_and(|it| it.len() > 2)));
        let subject = if callee.is_empty() { open.bracket().map_or(callee, table_at) } else { callee };
        return has_words.then(|| (subject, Passage::between(end.next(), open.after().previous())));
    }
    // `{ symbol: "#", name: "wall" }`
    let field = start.shifted(-2);
    let is_key = field.senses().has(Sense::Cell)
        || field.label().is_some_and(|name| ["id", "code", "value", "key"].contains(&name));
    (start.previous().is_any(&[":", "="])
        && is_key
        && open.is("{")
        && items.len() > 1
        && !Passage::inside(open).has(";"))
    .then(|| {
        (
            Passage::of(field),
            Passage::between(if open.previous().is_any(&[":", "="]) { open.shifted(-2) } else { open }, open.after()),
        )
    })
}
