//! The places where the code tests a cell for a value, or lists what a value stands for.

use indexmap::IndexMap;

use super::forms::mentions_at;
use super::names::Spelling;
use crate::setup::code::{Branch, Code, Passage, Sense, Spot};
use crate::setup::levels::Levels;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Is,
    IsNot,
    /// In a table.
    Entry,
}

#[derive(Clone, Copy)]
pub struct Mention<'a> {
    /// `None` for one that these levels do not have.
    pub value: Option<usize>,
    pub spot: Spot<'a>,
    pub form: Form,
    pub branch: Branch<'a>,
    /// What is compared, or the name of the table.
    pub(super) subject: Passage<'a>,
    pub(super) is_bare_number: bool,
}

impl Mention<'_> {
    /// Whether the two are in one file, and test the same thing.
    pub fn is_beside(&self, other: &Self) -> bool {
        self.spot.id().0 == other.spot.id().0
            && self.subject.spots().map(Spot::text).eq(other.subject.spots().map(Spot::text))
    }
}

/// Those that are about cells. The loader is the code that mentions several of the values alike.
pub fn find<'a>(code: &Code<'a>, spelling: &Spelling<'a>, levels: &Levels) -> Vec<Mention<'a>> {
    let mut groups: IndexMap<_, Vec<Mention>> = IndexMap::new();
    for spot in code.spots() {
        for mention in mentions_at(spot, spelling, levels) {
            let subject = String::from_iter(mention.subject.spots().map(Spot::text));
            let routine = code.owners(spot).find(|owner| owner.is_routine).map(|owner| owner.name.at);
            groups.entry((spot.id().0, routine, subject)).or_default().push(mention);
        }
    }
    groups.into_values().filter(|group| is_about_cells(code, group, levels)).flatten().collect()
}

fn is_about_cells<'a>(code: &Code<'a>, group: &[Mention<'a>], levels: &Levels) -> bool {
    let mut values = Vec::from_iter(group.iter().filter_map(|mention| mention.value));
    let share = values.len() as f64 / group.len() as f64;
    values.sort_unstable();
    values.dedup();
    let Mention { subject, form, .. } = group[0];
    let (senses, last) = (subject.senses(), subject.spots().rfind(|spot| spot.is_name()));
    let is_indexed = subject.has_marks("][") || (subject.last().is("]") && senses.has(Sense::Map));
    let is_cell = is_indexed || reads_a_cell(subject) || last.is_some_and(|name| holds_a_cell(code, name));
    let is_input = senses.has(Sense::Keyboard) && !is_indexed && !senses.has_any(&[Sense::Tile, Sense::Map]);
    let has_tile_words =
        group.iter().filter(|it| super::naming::names_a_tile(it.branch.body.first(30).senses())).count() >= 2;
    let has_scenery = group.iter().any(|it| super::naming::is_scenery(it.branch.body.first(30).senses()));
    let is_a_count = senses.has_any(&[Sense::Bonus, Sense::Score, Sense::Time, Sense::Move]) || subject.has("lives");
    let most = values.len() * 2 >= levels.values.len() && share >= 0.5;
    match (group.iter().all(|mention| mention.is_bare_number), form) {
        _ if values.is_empty() || senses.has(Sense::Other) || subject.has_any(&["len", "length", "size"]) => false,
        (true, Form::Entry) => {
            values.len() >= 2 && (senses.has(Sense::Tile) || (most && (has_tile_words || senses.has(Sense::Colour))))
        }
        (true, _) => {
            !is_input && (is_cell || (values.len() >= 3 && most && has_tile_words && has_scenery && !is_a_count))
        }
        (false, Form::Entry) => values.len() >= 2 && (share >= 0.4 || most) && (!is_input || has_tile_words),
        (false, _) if is_input => most && values.len() >= 3 && has_tile_words,
        (false, _) => is_cell || (values.len() >= 2 && share >= 0.4) || senses.has_any(&[Sense::Cell, Sense::Map]),
    }
}

/// By its words alone.
pub(super) fn reads_a_cell(subject: Passage) -> bool {
    let name = subject.outer_spots().filter(|spot| spot.is_name()).last();
    let is_call_with_a_place = subject.last().is(")") && subject.has(",") && subject.senses().has(Sense::Map);
    let is_measure = |name: Spot| super::naming::is_measure(name.senses()) && !name.is_any(&["col", "column"]);
    let says_cell =
        |name: Spot| name.senses().has_any(&[Sense::Tile, Sense::Block]) || name.text().to_lowercase().contains("cell");
    is_call_with_a_place || name.is_some_and(|name| says_cell(name) && !is_measure(name))
}

/// Whether the name was given a cell not far above.
fn holds_a_cell<'a>(code: &Code<'a>, name: Spot<'a>) -> bool {
    let is_just_above = |spot: Spot| spot.id().0 == name.id().0 && (spot.at..spot.at + 600).contains(&name.at);
    let is_cell = |value: Passage| (value.has_marks("][") && value.last().is_close()) || reads_a_cell(value);
    let is_loop_over_row = || {
        let is_loop = |spot: &Spot| spot.is(name.text()) && spot.next().is_any(&["in", "of"]);
        let found = Passage::before(name, 400).spots().rfind(is_loop);
        found.is_some_and(|found| {
            let row = Passage::expression(found.shifted(2)).first(6);
            row.senses().has(Sense::Map) && !row.has("range")
        })
    };
    code.definitions_of(name.text()).take(64).any(|it| is_just_above(it.name) && is_cell(it.body)) || is_loop_over_row()
}
