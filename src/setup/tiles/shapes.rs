//! What the levels alone suggest of their values. The code, where it says anything, outweighs this.

use super::claims::{Basis, Claims, Kind};
use super::naming;
use crate::board::{Board, Cell};
use crate::setup::code::Senses;
use crate::setup::find::ring;
use crate::setup::levels::Levels;

const OPEN_LOOKING: [&str; 8] = [" ", ".", "-", "_", "0", "-1", "", "·"];
const WALL_LOOKING: [&str; 7] = ["#", "█", "X", "%", "W", "w", "1"];
const FRAME_LOOKING: [&str; 3] = ["-", "|", "+"];
const STARTS: [&str; 9] = ["@", "P", "p", "S", "s", "A", "M", "m", "O"];
const GOALS: [&str; 13] = [">", "G", "E", "F", "f", "B", "x", "W", "T", "g", "e", "*", "X"];
const WEIGHT: i32 = 4;

/// What a value such as `Tile::Wall` says of itself.
fn by_name(value: &str) -> Option<(Kind, i32)> {
    let name = value.rsplit([':', '.']).next().filter(|name| name.len() > 2)?;
    naming::kind(Senses::of(name)).map(|(kind, weight)| (kind, weight + 3))
}

pub fn looks_open(value: &str) -> bool {
    OPEN_LOOKING.contains(&value)
}

/// Whether the floor is beyond reasonable doubt.
pub fn is_floor_sure(levels: &Levels, floor: &str) -> bool {
    let others = levels.values.iter().filter(|spread| looks_open(spread.value) && !is_frame(levels, spread.value));
    by_name(floor).is_some() || (looks_open(floor) && others.count() == 1)
}

fn is_frame(levels: &Levels, value: &str) -> bool {
    let is_inner = |board: &Board, cell: Cell| board.contains(cell.plus((-1, -1))) && board.contains(cell.plus((1, 1)));
    FRAME_LOOKING.contains(&value)
        && levels.boards.iter().all(|board| board.height > 2 && !board.find(value).any(|cell| is_inner(board, cell)))
}

/// For the values that the code has not explained.
pub fn read(levels: &Levels, claims: &mut Claims) {
    for (index, spread) in levels.values.iter().enumerate() {
        by_name(spread.value).into_iter().for_each(|claim| claims.add(index, claim, Basis::Shape("its name says so")));
    }
    let mut guesses = Guesses { levels, claims };
    guesses.walls();
    guesses.floor();
    guesses.once(&STARTS, Kind::Start);
    guesses.once(&GOALS, Kind::Goal);
    for (value, kind) in [
        ("#", Kind::Wall),
        ("█", Kind::Wall),
        ("=", Kind::Wall),
        ("^", Kind::Hazard),
        ("$", Kind::Item),
        ("o", Kind::Item),
    ] {
        guesses.add(levels.index_of(value), kind, "it often means that");
    }
    guesses.add(levels.index_of(" "), Kind::Floor, "it is blank");
}

struct Guesses<'a> {
    levels: &'a Levels<'a>,
    claims: &'a mut Claims,
}

impl Guesses<'_> {
    fn is_open(&self, index: usize) -> bool {
        self.claims.weighed(index).first().is_none_or(|claim| claim.weight < WEIGHT)
    }

    fn unexplained(&self) -> impl Iterator<Item = usize> {
        (0..self.levels.values.len()).filter(|&index| self.is_open(index))
    }

    fn has(&self, kinds: &[Kind]) -> bool {
        let is_one = |index: usize| self.claims.weighed(index).first().is_some_and(|it| kinds.contains(&it.kind));
        (0..self.levels.values.len()).any(|index| !self.is_open(index) && is_one(index))
    }

    fn add(&mut self, index: Option<usize>, kind: Kind, why: &'static str) {
        if let Some(index) = index.filter(|&index| self.is_open(index)) {
            self.claims.add(index, (kind, WEIGHT), Basis::Shape(why));
        }
    }

    fn walls(&mut self) {
        let levels = self.levels;
        let rings: Vec<Option<&str>> = levels.boards.iter().map(|board| ring(board)).collect();
        let is_ring = |&index: &usize| {
            let value = levels.values[index].value;
            !looks_open(value) && rings.iter().filter(|ring| **ring == Some(value)).count() * 2 > rings.len()
        };
        let border = self.unexplained().find(is_ring);
        self.add(border, Kind::Wall, "it forms the border");
        if !self.has(&[Kind::Wall]) {
            let mut usual = WALL_LOOKING.iter().filter_map(|value| levels.index_of(value));
            let usual = usual.find(|&index| levels.is_common(index) && self.is_open(index));
            self.add(usual, Kind::Wall, "it is common, and often means that");
        }
        let has_lines = FRAME_LOOKING.iter().all(|value| levels.boards[0].count_text(value) > 3);
        for value in FRAME_LOOKING.into_iter().filter(|value| has_lines || is_frame(levels, value)) {
            self.add(levels.index_of(value), Kind::Wall, "it draws a line");
        }
    }

    fn floor(&mut self) {
        let levels = self.levels;
        let has_floor = |index: usize| levels.is_common(index) && self.claims.weight(index, Kind::Floor) >= WEIGHT;
        let usual = self.unexplained().find(|&index| looks_open(levels.values[index].value) && levels.is_common(index));
        let is_many = |&index: &usize| {
            looks_open(levels.values[index].value) || !levels.values[index].is_mostly(|count| count == 1)
        };
        let lacks_floor = !(0..levels.values.len()).any(has_floor) && !self.has(&[Kind::Floor]);
        let is_commonest = self.unexplained().next() == Some(0);
        let floor = match usual {
            Some(usual) if lacks_floor || is_commonest => Some(usual),
            _ if lacks_floor => self.unexplained().find(is_many),
            _ => None,
        };
        self.add(floor, Kind::Floor, "it fills the rest");
    }

    fn once(&mut self, letters: &[&str], kind: Kind) {
        let others: &[Kind] =
            if kind == Kind::Goal { &[Kind::Goal, Kind::Door, Kind::Portal, Kind::Target] } else { &[kind] };
        let is_once = |&index: &usize| self.is_open(index) && self.levels.values[index].is_mostly(|count| count == 1);
        let found = letters.iter().filter_map(|letter| self.levels.index_of(letter)).find(is_once);
        if !self.has(others) {
            self.add(found, kind, "it occurs once, and often means that");
        }
    }
}
