//! The size of a cell, and of the player.

use super::speeds::{Candidate, best, named};
use crate::setup::code::{Code, Number, Operator, Passage, Sense, Senses, Spot, arguments, assignments_in};
use crate::setup::looks::Pictures;
use crate::setup::tiles::Evidence;
use crate::setup::tiles::mentions::Form;

/// How likely a name is to be that of a cell's size. 0 rules it out.
fn tile_score(name: Senses) -> i32 {
    let is_cell = name.has_any(&[Sense::Tile, Sense::Block])
        || (name.has_any(&[Sense::Cell, Sense::Map]) && name.has(Sense::Size));
    let is_other = name.has_any(&[Sense::Time, Sense::Screen, Sense::Other, Sense::Columns, Sense::Remaining])
        && !name.has(Sense::Size);
    if !is_cell || is_other {
        0
    } else if name.has_any(&[Sense::Size, Sense::Width, Sense::Height]) {
        6 + 2 * i32::from(name.has(Sense::Tile)) - 3 * i32::from(name.has(Sense::Map) && !name.has(Sense::Cell))
    } else {
        3 * i32::from(name.has(Sense::Tile) && !name.has_any(&[Sense::X, Sense::Y]))
    }
}

/// In the game's units. A number that the loader multiplies by is the surest.
pub fn tile<'a>(evidence: &Evidence<'a>) -> Vec<Candidate<'a>> {
    let code = evidence.code;
    let by_name = named(code, tile_score);
    let mut factors = Vec::new();
    for mention in evidence.mentions.iter().take(60) {
        let around = Passage::between(Passage::before(mention.spot, 50).start, mention.branch.body.first(60).end());
        factors.extend(around.spots().filter(|spot| spot.is("*")).filter_map(|times| factor(code, times)));
    }
    // Other loaders add a tile's width for each cell.
    for mention in evidence.mentions.iter().take(12) {
        let after = Passage { start: mention.branch.body.end(), len: 12 };
        let steps = assignments_in(after)
            .filter(|it| it.operator == Operator::Add && it.target.len == 1 && it.target.senses().has(Sense::X));
        factors.extend(steps.filter_map(|step| code.number(step.value)));
    }
    let by_use = factors.iter().map(|&number| {
        let uses = factors.iter().filter(|other| other.value == number.value).count() as i32;
        let is_named = by_name.iter().any(|it| it.number.value == number.value);
        Candidate { number, score: 4 + uses.min(4) + 3 * i32::from(is_named) }
    });
    // Kaboom's legend has the size among its tiles.
    let legends =
        evidence.mentions.iter().filter(|it| it.form == Form::Entry).filter_map(|it| it.spot.bracket()).take(1);
    let fields =
        legends.flat_map(|open| Passage::inside(open).outer_spots()).filter(|it| it.is("width") && it.next().is(":"));
    let in_legend = fields
        .filter_map(|field| Some(Candidate { number: code.number(Passage::expression(field.shifted(2)))?, score: 10 }));
    // A wall's size is the tile's, though its name says that it is not the player's.
    let by_name = by_name.iter().map(|it| Candidate { score: it.score.max(1), ..*it });
    best(by_name.chain(by_use).chain(in_legend).filter(|it| (4.0..=256.0).contains(&it.number.value)))
}

/// The number that a column or a row is multiplied by.
fn factor<'a>(code: &Code<'a>, times: Spot<'a>) -> Option<Number<'a>> {
    let is_index = |it: Passage| {
        it.len <= 8
            && it.spots().any(|it| it.is_any(&["i", "j", "c", "r"]) || it.senses().has_any(&[Sense::X, Sense::Y]))
    };
    let rest = Passage::expression(times.next());
    let end = rest.outer_spots().skip(1).find(|spot| spot.is_any(&["+", "-", "*", "/"]));
    let (left, right) = (Passage::operand_before(times), Passage::between(rest.start, end.unwrap_or(rest.end())));
    match (is_index(left), is_index(right)) {
        (true, _) => code.number(right),
        (false, true) => code.number(left),
        (false, false) => None,
    }
}

#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub size: [Number<'a>; 2],
    score: i32,
}

/// The likeliest that is of a player's size.
pub fn body<'a>(code: &Code<'a>, pictures: &Pictures, tile: f64) -> Option<Body<'a>> {
    let side = |axis: Sense| {
        let score = |senses: Senses| {
            i32::from(
                senses.has_any(&[axis, Sense::Size])
                    && !senses.has_any(&[
                        Sense::Jump,
                        Sense::Screen,
                        Sense::Tile,
                        Sense::Map,
                        Sense::Most,
                        Sense::Bonus,
                    ]),
            )
        };
        best(named(code, score).into_iter().filter(|it| it.score > 1)).first().copied()
    };
    let by_name = side(Sense::Width)
        .zip(side(Sense::Height))
        .map(|(width, height)| Body { size: [width.number, height.number], score: 3 + width.score.min(height.score) });
    let mut bodies = Vec::from_iter(by_name);
    for assignment in code.assignments.iter().filter(|it| it.operator == Operator::Set && it.value.len < 200) {
        let affinity = code.affinity(assignment.target);
        let is_made = assignment.target.last().senses().has(Sense::Player)
            && assignment.value.first(4).senses().has(Sense::Player);
        if affinity <= 0 || assignment.target.senses().has_any(&[Sense::Tile, Sense::Block]) {
            continue;
        }
        let senses = assignment.target.last().senses().and(assignment.value.first(12).senses());
        let is_size = senses.has_any(&[Sense::Rect, Sense::Size])
            || assignment.value.first(8).has_any(&["scale", "smoothscale"])
            || is_made;
        let sizes = assignment
            .value
            .spots()
            .filter(|spot| spot.is_open() && is_size)
            .filter_map(|open| last_two(code, open, is_made));
        let is_drawing = senses.has(Sense::Image) && senses.has(Sense::Rect) && !assignment.value.has("Surface");
        bodies.extend(
            sizes.take(1).map(|size| Body { size, score: affinity + if is_drawing || is_made { 1 } else { 5 } }),
        );
        for spot in assignment.value.spots() {
            let Some([width, height]) = pictures.size_at(code, spot) else { continue };
            bodies.push(Body { size: [Number::at(spot, width), Number::at(spot, height)], score: affinity });
        }
    }
    let fits = |body: &Body| {
        (0.25..=2.2).contains(&(body.size[0].value / tile)) && (0.25..=3.0).contains(&(body.size[1].value / tile))
    };
    bodies.into_iter().filter(fits).min_by_key(|body| -body.score)
}

/// Of `(x, y, width, height)`, or of `(width, height)` unless that may be a place.
fn last_two<'a>(code: &Code<'a>, open: Spot<'a>, may_be_place: bool) -> Option<[Number<'a>; 2]> {
    match arguments(open)[..] {
        [_, _, width, height] | [_, _, width, height, _] => Some([code.number(width)?, code.number(height)?]),
        [width, height] if !may_be_place => Some([code.number(width)?, code.number(height)?]),
        _ => None,
    }
}
