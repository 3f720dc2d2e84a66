//! Moves, and the words for them.

use crate::board::Cell;
use crate::format::Movement;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Up,
    Down,
    Left,
    Right,
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl Move {
    /// In the order of the variants.
    const ALL: [(Move, &str, (i64, i64)); 8] = [
        (Move::Up, "Up", (0, -1)),
        (Move::Down, "Down", (0, 1)),
        (Move::Left, "Left", (-1, 0)),
        (Move::Right, "Right", (1, 0)),
        (Move::UpLeft, "UpLeft", (-1, -1)),
        (Move::UpRight, "UpRight", (1, -1)),
        (Move::DownLeft, "DownLeft", (-1, 1)),
        (Move::DownRight, "DownRight", (1, 1)),
    ];

    pub fn of(movement: Movement) -> impl Iterator<Item = Move> {
        Self::ALL.iter().take(if movement == Movement::EightWay { 8 } else { 4 }).map(|&(step, ..)| step)
    }

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn offset(self) -> (i64, i64) {
        Self::ALL[self as usize].2
    }

    pub fn is_diagonal(self) -> bool {
        self as usize >= 4
    }

    pub fn between(from: Cell, to: Cell) -> Option<Move> {
        Self::ALL.iter().find(|&&(_, _, offset)| from.plus(offset) == to).map(|&(step, ..)| step)
    }

    /// The same, where a step to a far cell is one over the edge that wraps.
    pub fn wrapping_between(from: Cell, to: Cell) -> Option<Move> {
        let step = |distance: i64| if distance.abs() > 1 { -distance.signum() } else { distance };
        Self::between(from, from.plus((step(to.x - from.x), step(to.y - from.y))))
    }

    pub fn of_letter(letter: char) -> Option<Move> {
        Self::of(Movement::FourWay).find(|step| step.name().starts_with(letter.to_ascii_uppercase()))
    }

    /// Each move in the text, or the word that is not one.
    pub fn parse(text: &str, movement: Movement) -> impl Iterator<Item = Result<Move, &str>> {
        text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()).flat_map(move |word| {
            let named = Self::of(movement).find(|step| step.name().eq_ignore_ascii_case(word));
            let run: Option<Vec<Move>> =
                named.map(|step| vec![step]).or_else(|| word.chars().map(Self::of_letter).collect());
            run.map_or_else(|| vec![Err(word)], |run| run.into_iter().map(Ok).collect())
        })
    }
}
