//! What a search for a win or a way comes back with.

use serde::{Serialize, Serializer};

use super::Move;
use super::terrain::Terrain;
use crate::board::Cell;
use crate::format::Movement;
use crate::text::wording::count;

const NOTHING_TO_WIN: &str = "There is nothing to win: the board has no goal and no required item.";
pub const NOT_JUDGED: &str = "not judged until the errors are mended";
pub const UNMODELLED: &str = "No win was found that avoids the unmodelled tiles, and gridls cannot know what those do.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Solved,
    Unsolvable,
    Unknown,
}

#[derive(Clone, Debug, Serialize)]
pub struct Solution {
    pub outcome: Verdict,
    #[serde(serialize_with = "whole_where_possible")]
    pub cost: Option<f64>,
    pub optimal: bool,
    pub moves: Vec<Move>,
    pub path: Vec<Cell>,
    /// Under `push`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pushes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lurd: Option<String>,
    /// The outcome in words, with the reason where there is no route.
    pub message: String,
    /// "9 moves", or "9 steps" of a jumper's path.
    #[serde(skip)]
    pub length: String,
}

pub fn whole_where_possible<S: Serializer>(cost: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    match *cost {
        Some(cost) if cost.fract() == 0.0 => serializer.serialize_u64(cost as u64),
        other => other.serialize(serializer),
    }
}

/// What a search comes back with. A path is terrain indices.
pub(super) enum Found {
    Path {
        path: Vec<usize>,
        is_optimal: bool,
    },
    /// No one route takes in everything.
    NoOrder,
    GaveUp,
}

impl Found {
    pub fn of_search(result: Option<Option<Vec<usize>>>) -> Self {
        match result {
            Some(Some(path)) => Found::Path { path, is_optimal: true },
            Some(None) => Found::NoOrder,
            None => Found::GaveUp,
        }
    }

    pub fn into_solution(self, terrain: &Terrain, movement: Movement, no_way: &str) -> Solution {
        match self {
            Found::Path { path, is_optimal } => {
                Solution::along(path.into_iter().map(|at| terrain.cell(at)).collect(), movement, is_optimal)
            }
            Found::NoOrder => Solution::without_route(Verdict::Unsolvable, no_way),
            Found::GaveUp => Solution::too_large(),
        }
    }
}

impl Solution {
    /// For a path whose every step is a move.
    pub(super) fn along(path: Vec<Cell>, movement: Movement, optimal: bool) -> Self {
        let moves =
            path.windows(2).filter_map(|pair| Move::between(pair[0], pair[1])).filter(|_| movement != Movement::Jump);
        Self::of_moves(moves.collect(), path, movement, optimal)
    }

    /// A jumper has no moves: each step of the path counts, but for a teleport.
    pub(super) fn of_moves(moves: Vec<Move>, path: Vec<Cell>, movement: Movement, optimal: bool) -> Self {
        let (steps, unit) = match movement {
            Movement::Jump => (path.windows(2).filter(|pair| pair[0].distance(pair[1]) == 1).count(), "step"),
            _ => (moves.len(), "move"),
        };
        let diagonals = moves.iter().filter(|step| step.is_diagonal()).count();
        let (cost, length) =
            ((steps - diagonals) as f64 + diagonals as f64 * std::f64::consts::SQRT_2, count(steps, unit));
        let at_cost = if diagonals > 0 { format!(", at a cost of {cost:.2}") } else { String::new() };
        let message =
            format!("Solved in {length}{at_cost}{}.", if optimal { "" } else { "; there may be a shorter way" });
        Self {
            outcome: Verdict::Solved,
            cost: Some(cost),
            optimal,
            moves,
            path,
            pushes: None,
            lurd: None,
            message,
            length,
        }
    }

    pub(super) fn nothing_to_win() -> Self {
        Self::without_route(Verdict::Unsolvable, NOTHING_TO_WIN)
    }

    /// The verdict in a few words, for a lens or a table. `None` where there is nothing to win.
    pub fn summary(&self) -> Option<String> {
        Some(match self.outcome {
            Verdict::Solved if self.optimal => format!("winnable in {}", self.length),
            Verdict::Solved => format!("winnable in {}; may be shorter", self.length),
            Verdict::Unsolvable if self.message == NOTHING_TO_WIN => return None,
            Verdict::Unsolvable => "cannot be won".into(),
            Verdict::Unknown if self.message.starts_with(UNMODELLED) => {
                "not decided: it depends on an unmodelled tile".into()
            }
            Verdict::Unknown => "not decided: too many positions".into(),
        })
    }

    pub(super) fn without_route(outcome: Verdict, reason: &str) -> Self {
        Self {
            outcome,
            cost: None,
            optimal: false,
            moves: Vec::new(),
            path: Vec::new(),
            pushes: None,
            lurd: None,
            message: reason.into(),
            length: String::new(),
        }
    }

    pub fn out_of_time() -> Self {
        Self::without_route(Verdict::Unknown, "The search ran out of time. 'gridls solve --time' gives it longer.")
    }

    pub fn too_large() -> Self {
        Self::without_route(Verdict::Unknown, "The search gave up: this board has too many positions.")
    }

    /// The moves by name, or the cells of a jumper's path.
    pub fn directions(&self) -> impl Iterator<Item = String> {
        let cells = self.path.iter().filter(|_| self.moves.is_empty()).map(Cell::to_string);
        self.moves.iter().map(|step| step.name().to_string()).chain(cells)
    }
}
