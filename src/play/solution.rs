//! What a search for a win or a way comes back with.

use serde::{Serialize, Serializer};

use super::explore::Route;
use super::platformer::{Flight, Hold};
use super::terrain::Terrain;
use super::{Grid, Move, Reason, game};
use crate::board::Cell;
use crate::format::{Movement, Role, Tile};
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
    #[serde(skip)]
    pub moves: Vec<Move>,
    /// Under physics, in place of `moves`.
    #[serde(skip)]
    pub flight: Option<Flight>,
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
    /// Why the search has no verdict.
    #[serde(skip)]
    pub(super) reason: Option<Reason>,
    /// The unmodelled tile that the verdict depends on.
    #[serde(skip)]
    pub unmodelled: Option<Cell>,
    /// With a reason: that, and what to do next, in a few words.
    #[serde(skip)]
    pub(super) advice: String,
    /// A longer search might decide it.
    #[serde(skip)]
    pub is_cut_short: bool,
}

pub fn whole_where_possible<S: Serializer>(cost: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    match *cost {
        Some(cost) if cost.fract() == 0.0 => serializer.serialize_u64(cost as u64),
        other => other.serialize(serializer),
    }
}

/// What a search comes back with. A path is terrain indices.
pub enum Found {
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
            Found::NoOrder => Solution::lost(no_way),
            Found::GaveUp => Solution::too_large(),
        }
    }
}

impl Solution {
    /// For a path whose every step is one move.
    pub(super) fn along(path: Vec<Cell>, movement: Movement, optimal: bool) -> Self {
        let has_moves = !game::of_movement(movement).inputs().is_empty();
        let moves =
            path.windows(2).filter(|_| has_moves).filter_map(|pair| Move::wrapping_between(pair[0], pair[1])).collect();
        Self::of_route(Route { steps: path.len() - 1, moves, path }, movement, optimal)
    }

    pub(super) fn of_moves(moves: Vec<Move>, path: Vec<Cell>, movement: Movement, optimal: bool) -> Self {
        Self::of_route(Route { steps: moves.len(), moves, path }, movement, optimal)
    }

    pub(super) fn of_route(Route { steps, moves, path }: Route, movement: Movement, optimal: bool) -> Self {
        let diagonals = moves.iter().filter(|step| step.is_diagonal()).count();
        let cost = (steps - diagonals) as f64 + diagonals as f64 * std::f64::consts::SQRT_2;
        let length = count(steps, game::of_movement(movement).unit());
        Self { cost: Some(cost), moves, path, length, ..Self::won_somehow() }.described(optimal)
    }

    pub(super) fn of_flight(flight: Flight, path: Vec<Cell>, frames: usize, fps: f64) -> Self {
        let length = format!("{:.1} s", frames as f64 / fps);
        let message = format!("Solved in {}, which is {length}; there may be a shorter way.", count(frames, "frame"));
        Self { cost: Some(frames as f64), flight: Some(flight), path, length, message, ..Self::won_somehow() }
    }

    fn described(self, optimal: bool) -> Self {
        let at_cost = match self.cost {
            Some(cost) if self.moves.iter().any(|step| step.is_diagonal()) => format!(", at a cost of {cost:.2}"),
            _ => String::new(),
        };
        let doubt = if optimal { "" } else { "; there may be a shorter way" };
        Self { optimal, message: format!("Solved in {}{at_cost}{doubt}.", self.length), ..self }
    }

    pub(super) fn proved_shortest(&self) -> Self {
        self.clone().described(true)
    }

    pub fn is_win(&self) -> bool {
        self.outcome == Verdict::Solved
    }

    fn without_route(outcome: Verdict, reason: Option<Reason>, message: &str) -> Self {
        Self {
            outcome,
            cost: None,
            optimal: false,
            moves: Vec::new(),
            flight: None,
            path: Vec::new(),
            pushes: None,
            lurd: None,
            message: message.into(),
            length: String::new(),
            reason,
            unmodelled: None,
            advice: String::new(),
            is_cut_short: false,
        }
    }

    /// A win whose route has not been looked for.
    pub(super) fn won_somehow() -> Self {
        Self::without_route(Verdict::Solved, None, "It can be won.")
    }

    pub(super) fn lost(why: &str) -> Self {
        Self::without_route(Verdict::Unsolvable, None, why)
    }

    /// `advice` is for a lens, and `message` says the same at length.
    pub(super) fn undecided(reason: Reason, advice: &str, message: &str) -> Self {
        Self { advice: advice.into(), ..Self::without_route(Verdict::Unknown, Some(reason), message) }
    }

    pub(super) fn nothing_to_win() -> Self {
        let advice = "nothing to win: add a goal or a required item";
        let message = "There is nothing to win: the board has no goal and no required item.";
        Self { outcome: Verdict::Unsolvable, ..Self::undecided(Reason::NothingToWin, advice, message) }
    }

    pub(super) fn failed_replay(win: &Self) -> Self {
        tracing::error!("a win fails when it is played: {:?}", win.move_names());
        debug_assert!(false, "a win fails when it is played: {win:?}");
        let message = "The search found a win that fails when it is played. This is a bug in gridls.";
        Self::undecided(Reason::TooManyPositions, "not decided: please report this bug", message)
    }

    pub(super) fn for_teams() -> Self {
        let advice = "not judged: it is for teams, so play it in the game";
        Self::undecided(Reason::Unmodelled, advice, "This board is for teams, so it has no one player.")
    }

    pub(super) fn unmodelled(grid: &Grid, cell: Cell) -> Self {
        let tile = format!("{} at {cell}", grid.tile_at(cell).map(Tile::label).unwrap_or_default());
        let (advice, next) = if grid.declared_role(cell) == Some(Role::Unmodelled) {
            (format!("give {tile} a role in gridls.toml"), "If one of the roles fits it, set that in gridls.toml.")
        } else {
            let advice = format!("this movement cannot use {tile}; make it floor or wall in gridls.toml");
            (
                advice,
                "Its role does not work with this movement. Make it floor or wall in gridls.toml, if that is all it is.",
            )
        };
        let message = format!(
            "No win was found that avoids the unmodelled tiles, and gridls cannot know what {tile} does. {next}"
        );
        Self {
            unmodelled: Some(cell),
            ..Self::undecided(Reason::Unmodelled, &format!("not decided: {advice}"), &message)
        }
    }

    /// The search has used up the work that its effort allows.
    pub(super) fn cut_short() -> Self {
        let advice = "not decided: too many positions; solve searches longer";
        let message = "The search gave up: this board has too many positions. 'gridls solve' searches longer.";
        Self { is_cut_short: true, ..Self::undecided(Reason::TooManyPositions, advice, message) }
    }

    pub(super) fn out_of_time() -> Self {
        Self {
            message: "The search ran out of time. 'gridls solve --time' gives it longer.".into(),
            ..Self::cut_short()
        }
    }

    pub(super) fn too_large() -> Self {
        let message = "The search gave up: this board has too many positions to fit in memory, so more time will not help. \
            Play it yourself, or try it smaller, or with fewer boxes, keys and items.";
        Self::undecided(
            Reason::TooManyPositions,
            "not decided: too many positions to search; play it yourself",
            message,
        )
    }

    pub fn move_names(&self) -> Vec<String> {
        match &self.flight {
            Some(flight) => flight.holds.iter().map(Hold::to_string).collect(),
            None => self.moves.iter().map(|step| step.name().into()).collect(),
        }
    }

    /// The moves by name, or the cells of a jumper's path.
    pub fn directions(&self) -> Vec<String> {
        let names = self.move_names();
        if names.is_empty() { self.path.iter().map(Cell::to_string).collect() } else { names }
    }

    /// The whole percent by which `run` and `jump` were both lowered with a win still found.
    pub fn leeway(&self) -> Option<u8> {
        self.flight.as_ref()?.leeway
    }
}
