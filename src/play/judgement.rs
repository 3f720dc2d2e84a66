//! The one judgement of a board. A harder question carries it further, and never overturns it.

use std::sync::Arc;

use super::area::Area;
use super::push::{self, Fewest};
use super::soft_locks::{self, SoftLock, SoftLocks};
use super::{
    Assumption, Budget, Effort, Grid, Move, Play, Reach, Solution, Statement, Stopped, Verdict, game, replayed,
};

#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub effort: Effort,
    /// A verdict alone is often far quicker than the shortest route.
    pub wants_route: bool,
}

impl Question {
    pub fn verdict(effort: Effort) -> Self {
        Self { effort, wants_route: false }
    }

    pub fn route(effort: Effort) -> Self {
        Self { effort, wants_route: true }
    }
}

/// What a judge has found out.
#[derive(Clone, Debug)]
pub struct Finding {
    pub solution: Arc<Solution>,
    /// Where the player can get, if the search has shown that.
    pub area: Option<Area>,
    /// `None` where they have not been looked for.
    pub(super) soft_locks: Option<Arc<SoftLocks>>,
}

impl From<Solution> for Finding {
    fn from(solution: Solution) -> Self {
        Self { solution: Arc::new(solution), area: None, soft_locks: None }
    }
}

impl Finding {
    pub fn reach(&self) -> Option<&Arc<Reach>> {
        self.area.as_ref()?.reach()
    }
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub grid: Grid,
    pub finding: Finding,
    /// The hardest that has been tried.
    effort: Effort,
    is_shortened: bool,
    /// The win is the author's own, which no shorter one replaces.
    is_stored: bool,
}

impl Judgement {
    /// `earlier` is of the board before its last change.
    pub fn of(grid: &Grid, question: Question, earlier: Option<&Self>, budget: &Budget) -> Result<Self, Stopped> {
        budget.begin(question.effort);
        let mut judgement = Self {
            grid: grid.clone(),
            finding: Solution::out_of_time().into(),
            effort: question.effort,
            is_shortened: false,
            is_stored: false,
        };
        unless_late(budget, || judgement.decide(earlier, budget))?;
        judgement.shorten(question, budget)?;
        judgement.find_soft_locks(budget)?;
        Ok(judgement)
    }

    /// Whether the question would find nothing more.
    pub fn answers(&self, question: Question) -> bool {
        !self.may_be_decided_by(question) && !self.may_be_shortened_by(question)
    }

    /// Whether it knows all that another judgement of the same board does.
    pub fn is_as_far_as(&self, other: &Self) -> bool {
        let progress = |it: &Self| (it.solution().reason.is_none(), it.solution().optimal, it.is_shortened, it.effort);
        progress(self) >= progress(other)
    }

    pub fn carried_further(&self, question: Question, budget: &Budget) -> Result<Self, Stopped> {
        if self.may_be_decided_by(question) {
            return Self::of(&self.grid, question, None, budget);
        }
        budget.begin(question.effort);
        let mut judgement = self.clone();
        judgement.shorten(question, budget)?;
        Ok(judgement)
    }

    pub fn solution(&self) -> &Solution {
        &self.finding.solution
    }

    pub fn soft_locks(&self) -> &[SoftLock] {
        self.finding.soft_locks.as_ref().map_or(&[], |soft_locks| &soft_locks.found)
    }

    pub fn statement(&self) -> Statement {
        let mut statement = Statement::of(&self.grid, self.finding.solution.clone());
        if self.finding.soft_locks.as_ref().is_some_and(|soft_locks| soft_locks.is_partial) {
            statement.assumes.push(Assumption::SoftLocksUnchecked);
        }
        statement
    }

    /// How many moves the win has, and whether it is proved that none has fewer. `None` where no moves are known.
    pub fn moves_to_win(&self) -> Option<(usize, bool)> {
        let (solution, inputs) = (self.solution(), game::of(&self.grid).inputs());
        // A diagonal costs more, so the cheapest win need not have the fewest moves.
        let is_fewest = solution.optimal && !Move::of(self.grid.format.movement).any(Move::is_diagonal);
        (solution.is_win() && !solution.path.is_empty() && !inputs.is_empty())
            .then_some((solution.moves.len(), is_fewest))
    }

    pub fn is_decided(&self) -> bool {
        self.solution().outcome != Verdict::Unknown
    }

    /// Whether it is proved that the board has something to win, and that nothing wins it.
    pub fn is_lost(&self) -> bool {
        !self.solution().is_win() && self.solution().reason.is_none()
    }

    fn may_be_decided_by(&self, question: Question) -> bool {
        // A search that met an unmodelled tile may also have given up before it found a way round.
        let is_open = self.solution().is_cut_short || self.solution().unmodelled.is_some();
        is_open && (question.effort > self.effort || matches!(question.effort, Effort::Time(_)))
    }

    fn may_be_shortened_by(&self, question: Question) -> bool {
        question.wants_route && self.solution().is_win() && !self.solution().optimal && !self.is_shortened
    }

    fn decide(&mut self, earlier: Option<&Self>, budget: &Budget) -> Result<(), Stopped> {
        let grid = &self.grid.without_idle_tiles();
        let finding = if !grid.format.has_aim() {
            Solution::nothing_to_win().into()
        } else if grid.is_for_teams {
            Solution::for_teams().into()
        } else if let Some(stored) = push::stored_solution(&self.grid, budget)? {
            self.is_stored = true;
            stored.into()
        } else {
            game::judge(grid).decide(grid, self.effort, earlier.map(|earlier| &earlier.finding), budget)?
        };
        let is_as_before = earlier.is_some_and(|earlier| Arc::ptr_eq(&earlier.finding.solution, &finding.solution));
        self.finding = finding;
        if !is_as_before {
            self.finding.solution = checked(&self.grid, self.finding.solution.clone());
        }
        Ok(())
    }

    fn shorten(&mut self, question: Question, budget: &Budget) -> Result<(), Stopped> {
        if !self.may_be_shortened_by(question) {
            return Ok(());
        }
        let grid = &self.grid.without_idle_tiles();
        let best = unless_late(budget, || game::judge(grid).best_win(grid, &self.finding, question.effort, budget))?;
        self.is_shortened = true;
        match best.flatten() {
            Some(best) => self.offer(best),
            None if self.solution().path.is_empty() => self.finding.solution = Arc::new(Solution::out_of_time()),
            None => {}
        }
        Ok(())
    }

    /// Takes a route that is better than the one that is known.
    fn offer(&mut self, win: Solution) {
        let known = self.solution();
        if win.flight.is_some() {
            self.finding.solution = Arc::new(win);
        } else if self.is_stored && win.optimal && win.cost == known.cost {
            self.finding.solution = Arc::new(known.proved_shortest());
        } else if !self.is_stored && !known.optimal && (win.optimal || known.cost.is_none() || win.cost < known.cost) {
            self.finding.solution = checked(&self.grid, Arc::new(win));
        }
    }

    fn find_soft_locks(&mut self, budget: &Budget) -> Result<(), Stopped> {
        if !self.solution().is_win() || self.finding.soft_locks.is_some() || !self.grid.checks_soft_locks {
            return Ok(());
        }
        let grid = &self.grid.without_idle_tiles();
        if grid.can_undo_every_move() {
            return Ok(());
        }
        let unchecked = || SoftLocks { is_partial: true, ..SoftLocks::default() };
        let mut found = unless_late(budget, || soft_locks::find(grid, self.effort, budget))?.unwrap_or_else(unchecked);
        if let Some(win) = found.shortest_win.take() {
            self.offer(win);
        }
        self.finding.soft_locks = Some(Arc::new(found));
        Ok(())
    }
}

/// `None` where the time that the user gave has run out. What was found before then still stands.
pub(super) fn unless_late<T>(
    budget: &Budget,
    search: impl FnOnce() -> Result<T, Stopped>,
) -> Result<Option<T>, Stopped> {
    match search() {
        Err(Stopped) if budget.is_late() => Ok(None),
        found => found.map(Some),
    }
}

/// A win that has moves, as it is when they are played. Nobody sees one that fails.
fn checked(grid: &Grid, solution: Arc<Solution>) -> Arc<Solution> {
    if !solution.is_win() || solution.path.is_empty() || game::of(grid).inputs().is_empty() {
        return solution;
    }
    let Some(played) = replayed(grid, solution.moves.iter().copied()) else {
        if Play::new(grid).is_err() {
            return Arc::new(Solution::too_large());
        }
        return Arc::new(Solution::failed_replay(&solution));
    };
    // A box may pass over the last target, which ends the game sooner than the search knew.
    let is_optimal = solution.optimal && played.moves.len() == solution.moves.len();
    Arc::new(if is_optimal { played.proved_shortest() } else { played })
}

/// Fails where the fewest pushes are asked for, and cannot be searched for.
pub fn require_fewest(grid: &Grid, fewest: Option<Fewest>) -> Result<(), &'static str> {
    if fewest == Some(Fewest::Pushes) && !push::is_plain(&grid.without_idle_tiles()) {
        return Err(
            "The fewest pushes can be found only under movement = \"push\", on a board with a target for each box and no other aim.",
        );
    }
    Ok(())
}

/// The win of fewest moves or pushes, whatever is stored below the board.
pub fn fewest(grid: &Grid, fewest: Fewest, effort: Effort, budget: &Budget) -> Result<Statement, Stopped> {
    let plain = &grid.without_idle_tiles();
    if !push::is_plain(plain) {
        let unstored = grid.without_stored_moves();
        return Ok(Judgement::of(&unstored, Question::route(effort), None, budget)?.statement());
    }
    budget.begin(effort);
    let found = unless_late(budget, || push::search(plain, effort, Some(fewest), budget))?;
    Ok(Statement::of(grid, checked(grid, Arc::new(found.unwrap_or_else(Solution::out_of_time)))))
}
