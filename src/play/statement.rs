//! What is said of a board: its verdict and what that rests on, or why it has none.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{Grid, Solution, Verdict, game};
use crate::format::Role;

/// Why a board has no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    NoMovement,
    HasErrors,
    NothingToWin,
    Unmodelled,
    TooManyPositions,
    TooClose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Assumption {
    EnemiesIgnored,
    GridJump,
    SoftLocksUnchecked,
}

impl Assumption {
    fn words(self) -> &'static str {
        match self {
            Assumption::EnemiesIgnored => "enemies ignored",
            Assumption::GridJump => "rough jumps",
            Assumption::SoftLocksUnchecked => "soft-locks not all checked",
        }
    }

    fn sentence(self) -> &'static str {
        match self {
            Assumption::EnemiesIgnored => "Enemies were ignored.",
            Assumption::GridJump => "Jumps were counted in whole cells, so the game's own may differ.",
            Assumption::SoftLocksUnchecked => "Not every position could be checked for soft-locks.",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Statement {
    /// What the search found, even where errors keep that from being a verdict.
    pub solution: Arc<Solution>,
    pub reason: Option<Reason>,
    pub assumes: Vec<Assumption>,
    /// The next step for a board that is not judged, where more is known of it than the reason.
    pub advice: Option<String>,
}

impl Statement {
    pub(super) fn of(grid: &Grid, solution: Arc<Solution>) -> Self {
        let mut assumes = Vec::new();
        if grid.has_tile(|tile| tile.role == Role::Enemy) {
            assumes.push(Assumption::EnemiesIgnored);
        }
        assumes.extend(game::assumption(grid));
        Self { reason: solution.reason, solution, assumes, advice: None }
    }

    /// For a board that is not searched.
    pub fn unjudged(grid: &Grid, reason: Reason) -> Self {
        Self::of(grid, Arc::new(Solution::undecided(reason, "", "The board is not judged.")))
    }

    pub fn with_errors(self) -> Self {
        Self { reason: Some(Reason::HasErrors), ..self }
    }

    pub fn verdict(&self) -> Verdict {
        if self.reason.is_some() { Verdict::Unknown } else { self.solution.outcome }
    }

    /// In a few words, for a lens or a table.
    pub fn summary(&self) -> String {
        if let Some(advice) = &self.advice {
            return format!("not judged: {advice}");
        }
        match self.reason {
            None => self.verdict_in_words(),
            Some(Reason::NoMovement) => "not judged: set movement in gridls.toml".into(),
            Some(Reason::HasErrors) => "not judged until the errors are mended".into(),
            Some(Reason::NothingToWin | Reason::Unmodelled | Reason::TooManyPositions | Reason::TooClose) => {
                self.solution.advice.clone()
            }
        }
    }

    fn verdict_in_words(&self) -> String {
        let solution = &self.solution;
        let verdict = match solution.cost {
            _ if !solution.is_win() => "cannot be won".into(),
            None => "winnable".into(),
            Some(_) if solution.flight.is_some() => {
                let leeway = solution.leeway().map(|percent| format!(", with {percent}% leeway"));
                format!("winnable in {}{}", solution.length, leeway.unwrap_or_default())
            }
            Some(_) if solution.optimal => format!("winnable in {}", solution.length),
            Some(_) => format!("winnable in {}; may be shorter", solution.length),
        };
        match Vec::from_iter(self.doubts().map(Assumption::words)).join(", ") {
            doubts if doubts.is_empty() => verdict,
            doubts => format!("{verdict} ({doubts})"),
        }
    }

    /// The solution's message, and what it rests on.
    pub fn message(&self) -> String {
        let mut sentences = vec![self.solution.message.as_str()];
        for doubt in self.doubts() {
            sentences.push(doubt.sentence());
        }
        sentences.join(" ")
    }

    /// The assumptions that could make the outcome wrong. Ignoring enemies can only make a board easier.
    fn doubts(&self) -> impl Iterator<Item = Assumption> {
        let is_lost = self.solution.reason.is_none() && self.solution.outcome == Verdict::Unsolvable;
        self.assumes
            .iter()
            .copied()
            .filter(move |&doubt| self.solution.is_win() || (is_lost && doubt == Assumption::GridJump))
    }
}

impl Serialize for Statement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            solution: &'a Solution,
            moves: Vec<String>,
            reason: Option<Reason>,
            assumes: &'a [Assumption],
        }
        let moves = self.solution.move_names();
        Json { solution: &self.solution, moves, reason: self.reason, assumes: &self.assumes }.serialize(serializer)
    }
}
