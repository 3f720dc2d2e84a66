//! All that has been worked out about a board. Diagnostics, lens, hover, actions and preview share it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::report::Report;
use crate::board::{Board, Cell, Document, differing};
use crate::edit::Edit;
use crate::format::{Movement, Role};
use crate::play::judgement::{self, Depth, Judgement, Roaming};
use crate::play::push::{Effort, Fewest};
use crate::play::{self, Budget, Quest, Reach, Solution, Stopped, Verdict};

type CellTest<'a> = Box<dyn Fn(Cell) -> bool + 'a>;

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For one text of one board. Its spans count from the board's first line, so it holds wherever the board moves.
#[derive(Debug, Default)]
pub struct Analysis {
    pub(super) form: OnceLock<Form>,
    /// The faults that take a search.
    pub(super) verdict: OnceLock<Report>,
    solution: OnceLock<Arc<Solution>>,
    /// From a longer search that the user asked for.
    asked: Mutex<Option<Arc<Solution>>>,
    judgement: OnceLock<Judgement>,
    roaming: OnceLock<Option<Roaming>>,
    repairs: Mutex<HashMap<Cell, Option<Edit>>>,
    history: Arc<Mutex<History>>,
}

#[derive(Debug)]
pub(super) struct Form {
    pub report: Report,
    /// The board has rows and no error, so it is worth searching.
    pub is_playable: bool,
}

/// What the latest version of the board that could be judged leaves to the next.
#[derive(Debug, Default)]
struct History {
    search: Option<Arc<Search>>,
    verdict: Report,
    solution: Option<Arc<Solution>>,
}

/// It holds for every version of the board in which no role has changed.
#[derive(Debug)]
pub struct Search {
    pub reach: Reach,
    solution: OnceLock<Arc<Solution>>,
}

impl Search {
    pub fn solution(&self, budget: &Budget) -> Result<Arc<Solution>, Stopped> {
        once(&self.solution, || play::solve_within(&self.reach, budget).map(Arc::new)).cloned()
    }
}

pub(super) fn once<T>(slot: &OnceLock<T>, make: impl FnOnce() -> Result<T, Stopped>) -> Result<&T, Stopped> {
    match slot.get() {
        Some(made) => Ok(made),
        None => make().map(|made| slot.get_or_init(|| made)),
    }
}

impl Analysis {
    pub fn is_judged(&self) -> bool {
        self.form.get().is_some_and(|form| form.is_playable)
    }

    /// The search of the last version that could be judged, however much the text has changed since.
    pub fn latest_search(&self) -> Option<Arc<Search>> {
        locked(&self.history).search.clone()
    }

    /// The search of this version, if it has been made.
    pub fn known_search(&self, board: &Board) -> Option<Arc<Search>> {
        self.latest_search().filter(|search| search.reach.holds_for(board))
    }

    /// `None` where the board is too large to search.
    pub fn search(&self, board: &Board, budget: &Budget) -> Result<Option<Arc<Search>>, Stopped> {
        if let Some(search) = self.known_search(board) {
            return Ok(Some(search));
        }
        let reach = Reach::after(self.latest_search().as_ref().map(|search| &search.reach), board, budget)?;
        let search = reach.map(|reach| Arc::new(Search { reach, solution: OnceLock::new() }));
        budget.check()?;
        if self.form.get().is_none_or(|form| form.is_playable) {
            let outdated = std::mem::replace(&mut locked(&self.history).search, search.clone());
            drop(outdated);
        }
        Ok(search)
    }

    pub fn solution(&self, board: &Board, budget: &Budget) -> Result<Arc<Solution>, Stopped> {
        let solve = || match board.format.movement {
            _ if play::has_mechanics(board) => {
                Ok(Arc::new(play::with_pushes(board, self.judgement(board, budget)?.solution.clone())))
            }
            Movement::Push => play::solve(board, budget).map(Arc::new),
            _ => self
                .search(board, budget)?
                .map_or(Ok(Arc::new(Solution::too_large())), |search| search.solution(budget)),
        };
        let asked = locked(&self.asked).clone();
        let solution = asked.map_or_else(|| once(&self.solution, solve).cloned(), Ok)?;
        if self.is_judged() {
            locked(&self.history).solution = Some(solution.clone());
        }
        Ok(solution)
    }

    /// Searches on where the lens's effort does not decide. The lens then shows what was found.
    pub fn solve_further(
        &self,
        board: &Board,
        effort: Effort,
        fewest: Option<Fewest>,
        budget: &Budget,
    ) -> Result<Arc<Solution>, Stopped> {
        let known = self.solution(board, budget)?;
        let has_more_to_try = board.format.movement == Movement::Push || play::has_mechanics(board);
        if !has_more_to_try || (known.outcome != Verdict::Unknown && fewest.is_none()) {
            return Ok(known);
        }
        let found = Arc::new(play::solve_with(board, effort, fewest, budget)?);
        if found.outcome != Verdict::Unknown {
            // The lens counts moves, which the fewest pushes say nothing about.
            *locked(&self.asked) = Some(found.clone()).filter(|_| fewest != Some(Fewest::Pushes));
        }
        Ok(found)
    }

    /// Only what has been found already.
    pub fn known_solution(&self) -> Option<Arc<Solution>> {
        self.solution
            .get()
            .cloned()
            .or_else(|| self.judgement.get().map(|judgement| Arc::new(judgement.solution.clone())))
    }

    /// That of the last version that could be judged.
    pub fn stale_solution(&self, budget: &Budget) -> Result<Option<Arc<Solution>>, Stopped> {
        let remembered = locked(&self.history).solution.clone();
        if remembered.is_some() {
            Ok(remembered)
        } else {
            self.latest_search().map(|search| search.solution(budget)).transpose()
        }
    }

    /// The search that follows the state of the game.
    pub fn judgement(&self, board: &Board, budget: &Budget) -> Result<&Judgement, Stopped> {
        let depth = || if judgement::wants_traps(board) { Depth::WithTraps } else { Depth::Quick };
        once(&self.judgement, || judgement::judge(board, Quest::Win, depth(), budget))
    }

    /// Whether a cell is open, and the player can never enter it. `None` where that is not certain.
    pub fn cut_off<'a>(&'a self, board: &'a Board, budget: &Budget) -> Result<Option<CellTest<'a>>, Stopped> {
        if !play::has_mechanics(board) {
            return Ok(self
                .search(board, budget)?
                .map(|search| Box::new(move |cell| search.reach.is_cut_off(cell)) as _));
        }
        let is_open = |cell: Cell| {
            !matches!(
                board.role_at(cell),
                Role::Wall | Role::Platform | Role::Spring | Role::Void | Role::Hazard | Role::Pit
            )
        };
        let roaming = once(&self.roaming, || judgement::roam(board, budget))?.as_ref();
        Ok(roaming.map(|roaming| Box::new(move |cell| is_open(cell) && !roaming.entered.contains(cell)) as _))
    }

    /// The edit that leads the player to a cell. Editors ask for it at every move of the cursor.
    pub(super) fn repair(
        &self,
        to: Cell,
        find: impl FnOnce() -> Result<Option<Edit>, Stopped>,
    ) -> Result<Option<Edit>, Stopped> {
        let known = locked(&self.repairs).get(&to).cloned();
        known.map_or_else(|| find().inspect(|edit| _ = locked(&self.repairs).insert(to, edit.clone())), Ok)
    }

    pub(super) fn remember_verdict(&self, verdict: &Report) {
        let mut history = locked(&self.history);
        (history.verdict, history.solution) = (verdict.clone(), self.known_solution());
    }

    pub(super) fn earlier_verdict(&self) -> Report {
        locked(&self.history).verdict.clone()
    }
}

/// An analysis for each board of an open file, following it as it changes.
#[derive(Debug, Default)]
pub struct Analyses(Mutex<Slots>);

/// Side by side, so that a keystroke passes over thousands of boards without looking into one.
#[derive(Debug, Default)]
struct Slots {
    keys: Vec<u64>,
    analyses: Vec<Arc<Analysis>>,
    /// The analysis is complete, and has nothing to report.
    is_quiet: Vec<bool>,
}

impl Analyses {
    /// Keeps the analysis of each board whose text is the same. A changed board inherits only its own history.
    pub fn follow(&self, document: &Document) {
        let (mut slots, keys) = (locked(&self.0), document.boards.keys());
        let [old, new] = differing(&slots.keys, &keys);
        let mut by_key: HashMap<u64, Arc<Analysis>> =
            old.clone().map(|at| (slots.keys[at], slots.analyses[at].clone())).collect();
        let mut kept: Vec<_> = keys[new.clone()].iter().map(|key| by_key.remove(key)).collect();
        for (at, analysis) in old.clone().zip(&mut kept).filter(|_| old.len() == new.len()) {
            let successor =
                |earlier: Arc<Analysis>| Arc::new(Analysis { history: earlier.history.clone(), ..Analysis::default() });
            *analysis = analysis.take().or_else(|| by_key.remove(&slots.keys[at]).map(successor));
        }
        slots.analyses.splice(old.clone(), kept.into_iter().map(Option::unwrap_or_default));
        slots.is_quiet.splice(old, new.map(|_| false));
        slots.keys = keys;
    }

    /// A board of a version that has been left behind gets an analysis of its own.
    pub fn of(&self, board: &Board) -> Arc<Analysis> {
        let slots = locked(&self.0);
        if slots.keys.get(board.index) == Some(&board.key) {
            slots.analyses[board.index].clone()
        } else {
            Arc::default()
        }
    }

    /// The boards that have something to report, or may have. It stops where the file has moved on from `document`.
    pub(super) fn unquiet(&self, document: &Document) -> Result<Vec<(usize, Arc<Analysis>)>, Stopped> {
        let mut slots = locked(&self.0);
        if slots.keys != document.boards.keys() {
            return Err(Stopped);
        }
        let Slots { analyses, is_quiet, .. } = &mut *slots;
        let mut unquiet = Vec::new();
        for (index, is_quiet) in is_quiet.iter_mut().enumerate().filter(|(_, is_quiet)| !**is_quiet) {
            let analysis = &analyses[index];
            *is_quiet = analysis.form.get().is_some_and(|form| form.report.is_empty())
                && analysis.verdict.get().is_some_and(Report::is_empty);
            unquiet.extend((!*is_quiet).then(|| (index, analysis.clone())));
        }
        Ok(unquiet)
    }
}
