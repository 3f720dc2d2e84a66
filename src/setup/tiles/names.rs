//! The ways in which the code writes a level's values: as themselves, or by names that it gives them.

use rustc_hash::FxHashMap;

use super::naming;
use crate::setup::code::{Code, Definition, Passage, Sense, Spot, arguments};
use crate::setup::levels::Levels;

/// Something that could be a cell's value.
#[derive(Clone, Copy)]
pub struct Literal {
    /// `None` for one that these levels do not have.
    pub value: Option<usize>,
    /// Numbers are everywhere in code, so that it takes more to believe in one.
    pub is_bare_number: bool,
}

/// A name that the code gives to a value.
pub struct Name<'a> {
    pub value: usize,
    pub spot: Spot<'a>,
    /// The name, and whatever is listed with it.
    pub words: Passage<'a>,
}

pub struct Spelling<'a> {
    levels: &'a Levels<'a>,
    pub has_numbers: bool,
    by_name: FxHashMap<&'a str, usize>,
    pub names: Vec<Name<'a>>,
}

impl<'a> Spelling<'a> {
    pub fn new(code: &Code<'a>, levels: &'a Levels<'a>) -> Self {
        let mut spelling =
            Self { levels, has_numbers: levels.are_numbers(), by_name: FxHashMap::default(), names: Vec::new() };
        let mut names = spelling.constants(code);
        for definition in &code.definitions {
            names.extend(spelling.members(definition));
            names.extend(spelling.listed_in(definition));
        }
        // `Tile.Wall`, as a cell of a board in source code.
        for (index, spread) in levels.values.iter().enumerate() {
            let name = spread.value.rsplit([':', '.']).next().unwrap_or_default();
            let is_in_array = levels.boards[0].spelling() == crate::board::Spelling::Array;
            if is_in_array && name.starts_with(char::is_alphabetic) && code.definitions_of(name).next().is_some() {
                spelling.by_name.insert(name, index);
                let bodies = code.definitions_of(name).take(1);
                names.extend(bodies.map(|it| Name { value: index, spot: it.name, words: it.body.first(30) }));
            } else if name.len() > 2 && name.starts_with(char::is_alphabetic) {
                spelling.by_name.insert(name, index);
            }
        }
        let is_alias = |name: &&Name| name.spot.label().is_some_and(|label| label.len() > 1) && name.words.len <= 3;
        for name in names.iter().filter(is_alias) {
            spelling.by_name.entry(name.spot.label().unwrap_or_default()).or_insert(name.value);
        }
        Self { names, ..spelling }
    }

    pub fn literal(&self, spot: Spot) -> Option<Literal> {
        let named = || Some(Literal { value: Some(*self.by_name.get(spot.label()?)?), is_bare_number: false });
        self.written_out(spot).or_else(named)
    }

    fn written_out(&self, spot: Spot) -> Option<Literal> {
        if let Some(text) = spot.string() {
            let text = text.strip_prefix('\\').filter(|rest| ["\\", "'", "\"", "$"].contains(rest)).unwrap_or(text);
            let value = self.levels.index_of(text);
            return (value.is_some() || text.chars().count() == 1).then_some(Literal { value, is_bare_number: false });
        }
        if !self.has_numbers || !spot.is_number() {
            return None;
        }
        let (number, is_negative) = (spot.text().parse::<u16>().ok()?, spot.previous().is("-"));
        let text = if is_negative { format!("-{number}") } else { number.to_string() };
        Some(Literal { value: self.levels.index_of(&text), is_bare_number: true })
    }

    /// The values in a string such as `"#=X"`, if that is all that it has.
    pub fn each_in(&self, spot: Spot) -> Vec<usize> {
        let text = spot.string().filter(|text| (2..=24).contains(&text.len())).unwrap_or_default();
        let values = Vec::from_iter(text.split_inclusive(|_| true).filter_map(|it| self.levels.index_of(it)));
        let is_set = text.char_indices().all(|(at, c)| !text[..at].contains(c));
        if is_set && values.len() * 2 >= text.chars().count() { values } else { Vec::new() }
    }

    /// Such as `WALL = '#'`. A number counts only among others of its kind.
    fn constants(&self, code: &Code<'a>) -> Vec<Name<'a>> {
        let literal_of = |definition: &Definition| {
            let body = definition.body;
            let is_wrapped = body.len == 4 && body.start.is_any(&["ord", "Integer", "int"]);
            let is_alone = body.len == 1 || (body.len == 2 && body.start.is("-"));
            if is_wrapped {
                self.written_out(body.start.shifted(2))
            } else if is_alone {
                self.written_out(body.last())
            } else {
                None
            }
        };
        let found = Vec::from_iter(code.definitions.iter().filter_map(|it| Some((*it, literal_of(it)?))));
        let are_neighbours = |(one, _): &(Definition, Literal), (other, _): &(Definition, Literal)| {
            one.name.id().0 == other.name.id().0
                && other.name.at <= one.body.end().at + 7
                && other.name.line() <= one.name.line() + 3
        };
        let mut names = Vec::new();
        for group in found.chunk_by(are_neighbours) {
            let is_tile = |name: Spot| naming::names_a_tile(name.senses()) && !naming::is_measure(name.senses());
            let mut numbers =
                Vec::from_iter(group.iter().filter(|(it, _)| is_tile(it.name)).map(|(it, _)| it.body.last().text()));
            let count = numbers.len();
            numbers.sort_unstable();
            numbers.dedup();
            let has_scenery = group.iter().any(|(it, _)| naming::is_scenery(it.name.senses()) && is_tile(it.name));
            let is_legend = numbers.len() >= 2 && numbers.len() * 4 >= count * 3 && has_scenery;
            for (Definition { name, .. }, literal) in group {
                let is_believed = if literal.is_bare_number {
                    is_legend && !naming::is_measure(name.senses())
                } else {
                    is_tile(*name) || (is_legend && !name.senses().has(Sense::Cell))
                };
                let is_constant = code.definitions_of(name.text()).count() <= 3;
                if let Some(value) = literal.value
                    && is_believed
                    && is_constant
                {
                    names.push(Name { value, spot: *name, words: Passage::of(*name) });
                }
            }
        }
        names
    }

    /// The members of an enum, or the items of a list of names, whose places are the values.
    fn members(&self, definition: &Definition<'a>) -> Vec<Name<'a>> {
        let (name, body) = (definition.name, definition.body);
        let is_enum = name.previous().is("enum") || name.shifted(-2).is("enum");
        let list = body.first(6).outer_spots().find(|open| open.is_any(&["[", "{"]) && open.after() == body.end());
        let is_list_of_tiles = name.senses().has_any(&[Sense::Tile, Sense::Block, Sense::Cell, Sense::Image]);
        let items = match list {
            _ if is_enum => body.split(";").first().map_or(Vec::new(), |members| members.split(",")),
            Some(open) if is_list_of_tiles && !definition.is_routine => arguments(open),
            _ => return Vec::new(),
        };
        let has_own_value = |item: &Passage| item.has_any(&["=", ":"]) || (is_enum && item.has("("));
        let has_tiles = items.iter().filter(|item| naming::names_a_tile(item.senses())).count() >= 2;
        let has_scenery = items.iter().any(|item| naming::is_scenery(item.senses()));
        let has_later_values = items.iter().skip(1).any(has_own_value);
        let has = |senses: &[Sense]| items.iter().any(|item| item.senses().has_any(senses));
        let is_of_cells = !is_enum
            || name.senses().has_any(&[Sense::Cell, Sense::Block, Sense::Map])
            || (has(&[Sense::Wall]) && has(&[Sense::Empty, Sense::Ground]));
        if !self.has_numbers
            || !is_of_cells
            || !has_tiles
            || !has_scenery
            || has_later_values
            || items.iter().any(|item| item.len > 24)
        {
            return Vec::new();
        }
        let first = match items[0].last().text().parse() {
            Ok(number) if is_enum => number,
            _ => usize::from(name.source.is_in("lua")),
        };
        let name = |(nth, item): (usize, &Passage<'a>)| {
            Some(Name { value: self.levels.index_of(&(first + nth).to_string())?, spot: item.start, words: *item })
        };
        items.iter().enumerate().filter_map(name).collect()
    }

    /// Such as `SOLID = [1, 2, 5]`, or `WALLS = "#="`.
    fn listed_in(&self, definition: &Definition<'a>) -> Vec<Name<'a>> {
        let (name, body) = (definition.name, definition.body);
        let senses = name.senses();
        let says_what = senses.has_any(&[Sense::Solid, Sense::Walkable, Sense::Collide, Sense::Wall, Sense::Hazard])
            || (naming::names_a_tile(senses) && senses.has(Sense::Cell));
        if !says_what || naming::is_measure(senses) || definition.is_routine || body.len > 120 {
            return Vec::new();
        }
        let items = body.last().partner().filter(|_| body.last().is_close()).map_or(Vec::new(), arguments);
        let literals: Option<Vec<Literal>> =
            items.iter().map(|item| self.written_out(item.start).filter(|_| item.len == 1)).collect();
        let mut values = Vec::from_iter(literals.into_iter().flatten().filter_map(|literal| literal.value));
        if body.len == 1 {
            values = self.each_in(body.start);
        }
        // A list of every value says only that they exist.
        if values.len() == self.levels.values.len() {
            return Vec::new();
        }
        let words = Passage::of(name);
        values.into_iter().map(|value| Name { value, spot: body.start, words }).collect()
    }
}
