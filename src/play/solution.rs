//! What a search for a win or a way comes back with.

use serde::{Serialize, Serializer};

use super::Move;
use super::terrain::Terrain;
use crate::board::Cell;
use crate::format::Movement;
use crate::text::wording::count;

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
    /// The outcome in words, with the reason where there is no route.
    pub message: String,
}

fn whole_where_possible<S: Serializer>(cost: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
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
    pub(super) fn along(path: Vec<Cell>, movement: Movement, optimal: bool) -> Self {
        let moves: Vec<Move> = path.windows(2).filter_map(|pair| Move::between(pair[0], pair[1])).collect();
        let diagonals = moves.iter().filter(|step| step.is_diagonal()).count();
        let cost = (moves.len() - diagonals) as f64 + diagonals as f64 * std::f64::consts::SQRT_2;
        let mut solution =
            Self { outcome: Verdict::Solved, cost: Some(cost), optimal, moves, path, message: String::new() };
        if movement == Movement::Jump {
            solution.moves.clear();
        }
        let cost = if diagonals > 0 { format!(", at a cost of {cost:.2}") } else { String::new() };
        let caveat = if optimal { "" } else { "; there may be a shorter way" };
        solution.message = format!("Solved in {}{cost}{caveat}.", solution.length());
        solution
    }

    pub(super) fn without_route(outcome: Verdict, reason: &str) -> Self {
        Self { outcome, cost: None, optimal: false, moves: Vec::new(), path: Vec::new(), message: reason.into() }
    }

    pub fn too_large() -> Self {
        Self::without_route(Verdict::Unknown, "The search gave up: this board has too many positions.")
    }

    /// The moves by name, or the cells of a jumper's path.
    pub fn directions(&self) -> impl Iterator<Item = String> {
        let cells = self.path.iter().filter(|_| self.moves.is_empty()).map(Cell::to_string);
        self.moves.iter().map(|step| step.name().to_string()).chain(cells)
    }

    /// "9 moves", or "9 steps" of a jumper's path.
    pub fn length(&self) -> String {
        let steps = self.path.len().saturating_sub(1);
        count(steps, if self.moves.len() == steps { "move" } else { "step" })
    }
}
