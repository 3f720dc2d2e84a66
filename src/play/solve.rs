//! Solutions: the shortest win, or the shortest way between two cells.

use serde::{Serialize, Serializer};

use super::jump::Physics;
use super::router::Router;
use super::terrain::Terrain;
use super::{Aims, Cancelled, Move, Survey, Watch, jump_point, jump_route, push, walk_route};
use crate::board::{Board, Cell};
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

    fn into_solution(self, terrain: &Terrain, movement: Movement, no_way: &str) -> Solution {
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

    fn too_large() -> Self {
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

pub fn solve(board: &Board, watch: &Watch) -> Result<Solution, Cancelled> {
    if board.format.movement == Movement::Push {
        return Ok(push::stored_solution(board));
    }
    Survey::new(board, watch)?.map_or(Ok(Solution::too_large()), |survey| surveyed(&survey, watch))
}

pub(super) fn surveyed(survey: &Survey, watch: &Watch) -> Result<Solution, Cancelled> {
    let unsolvable = |reason: String| Ok(Solution::without_route(Verdict::Unsolvable, &reason));
    if survey.aims.is_empty() {
        return unsolvable("There is nothing to win: the board has no goal and no required item.".into());
    }
    if let Err(reason) = super::require_start(&survey.board) {
        return unsolvable(reason);
    }
    let Some(start) = survey.terrain.standing_room(survey.start) else {
        return unsolvable(format!("The player cannot stand on the start, {}.", survey.start));
    };
    if let Some(item) = survey.missed_items().next() {
        return unsolvable(format!("The item at {item} cannot be reached."));
    }
    if survey.misses_goal() {
        return unsolvable("The goal cannot be reached.".into());
    }
    let movement = survey.board.format.movement;
    let found = match movement {
        Movement::Jump => jump_route::shortest_win(survey, start, watch)?,
        _ => walk_route::shortest_win(survey, start, watch)?,
    };
    Ok(found.into_solution(&survey.terrain, movement, "Each item can be reached, but no one route wins with them all."))
}

/// The shortest way from one cell to another. Items and goals play no part, and boxes stay where they are.
pub fn route(board: &Board, from: Cell, to: Cell, watch: &Watch) -> Result<Solution, Cancelled> {
    let blocking_goals = if board.format.goal_blocks { Aims::of(board) } else { Aims::default() };
    let Some(mut terrain) = Terrain::new(board, &blocking_goals) else { return Ok(Solution::too_large()) };
    for cell in board.tiles_where(|tile| tile.role.is_box()) {
        terrain.index(cell).into_iter().for_each(|at| terrain.flags[at] = 0);
    }
    let (Some(start), Some(end)) = (terrain.standing_room(from), terrain.standing_room(to)) else {
        let cell = if terrain.standing_room(from).is_none() { from } else { to };
        return Ok(Solution::without_route(Verdict::Unsolvable, &format!("The player cannot stand on {cell}.")));
    };
    let movement = board.format.movement;
    let found = if movement == Movement::Jump {
        Physics::new(&terrain, &board.format).path(start, |at| at == end, watch)?
    } else if let Some(found) =
        (movement == Movement::EightWay).then(|| jump_point::path(&terrain, start, end)).flatten()
    {
        Some(found)
    } else {
        let mut path = vec![start];
        let is_found =
            Router::new(&terrain, movement == Movement::EightWay).extend(&mut path, watch, |at| at == end)?;
        Some(is_found.then_some(path))
    };
    Ok(Found::of_search(found).into_solution(&terrain, movement, &format!("There is no way from {from} to {to}.")))
}
