//! Diagnostics and their fixes, one rule a file.

mod analysis;
mod bad_header;
mod bad_solution;
mod blocked_start;
mod broken_wall;
mod byte_order_mark;
mod dead_box;
mod empty_grid;
mod fix;
mod fix_all;
mod malformed_size;
mod merge_conflict;
mod misplaced_tile;
mod missing_link;
mod missing_texture;
mod needs;
mod not_decided;
mod not_winnable;
mod open_border;
mod out_of_bounds;
mod ragged_row;
mod report;
mod safe_pads;
mod size_mismatch;
mod soft_lock;
mod split_board;
mod stranded_start;
mod stray_text;
mod stray_whitespace;
mod swapped_size;
mod table;
#[cfg(any(test, fuzzing))]
#[cfg_attr(fuzzing, allow(dead_code))]
pub mod testing;
mod tight_jump;
mod tile_case;
mod tile_count;
mod unknown_tile;
mod unreachable;
mod unreachable_floor;
mod unread_board;
mod wrong_par;

pub use analysis::{Analyses, Analysis};
pub use fix::Fix;
pub use fix_all::fix_all;
pub use needs::Needs;
pub use report::{Diagnostic, Report};

use std::ops::Range;

use crate::board::{Board, Document, Fact, too_large};
use crate::format::{Code, Severity};
use crate::play::{Budget, Effort, Judgement, Question, Reason, Statement, Stopped};
use analysis::{Checked, once};
use report::Findings;
use table::{Check, RULES};

/// How many diagnostics of one file an editor or a terminal is given.
pub const MOST_SHOWN: usize = 200;
/// What looking at a board costs apart from its rows, in the units of a budget.
const BOARD_COST: usize = 256;

/// What the rules need to know of a level's file.
pub trait Disk: Sync {
    /// Whether a path that the level names exists.
    fn has(&self, named: &str) -> bool;
    fn starts_with_bom(&self) -> bool;
}

pub struct Context<'a> {
    /// Diagnostics past this many are counted, not made.
    pub limit: usize,
    /// `None` for a text that is in no folder.
    pub disk: Option<&'a dyn Disk>,
    pub effort: Effort,
    pub budget: &'a Budget,
}

/// The report of an open file. Only the boards that have changed are looked at: first for typos, then for verdicts.
pub fn diagnose(document: &Document, analyses: &Analyses, context: &Context) -> Result<Report, Stopped> {
    let boards = analyses.unquiet(document)?;
    for (index, analysis) in &boards {
        once(&analysis.form, || form(&document.boards[*index], analysis, context))?;
    }
    let mut report = Report::default();
    for (index, analysis) in &boards {
        once(&analysis.verdict, || verdict(&document.boards[*index], analysis, context))?;
        add_known(&mut report, document, *index, analysis, context.limit);
    }
    add_faults(&mut report, document, 0..document.boards.len(), context);
    report.finish(context.limit);
    Ok(report)
}

/// The report of one board of an open file. It does not wait for the others.
pub fn diagnose_board(
    document: &Document,
    board: &Board,
    analysis: &Analysis,
    context: &Context,
) -> Result<Report, Stopped> {
    once(&analysis.form, || form(board, analysis, context))?;
    once(&analysis.verdict, || verdict(board, analysis, context))?;
    let mut report = Report::default();
    add_known(&mut report, document, board.index, analysis, context.limit);
    report.finish(context.limit);
    Ok(report)
}

/// The typos, while a verdict is still to come. What the board's last verdict said of a cell stands until then.
pub fn diagnose_so_far(document: &Document, analyses: &Analyses, limit: usize) -> Option<Report> {
    let mut report = Report::default();
    for (index, analysis) in analyses.unquiet(document).ok()? {
        let form = analysis.form.get()?;
        add_known(&mut report, document, index, &analysis, limit);
        if form.is_sound && analysis.verdict.get().is_none() {
            let (board, mut earlier) = (&document.boards[index], analysis.earlier_verdict());
            for found in earlier.diagnostics.drain(..) {
                let Some(cell) = found.cell.filter(|&cell| board.contains(cell)) else { continue };
                report.diagnostics.push(Diagnostic {
                    span: board.span_of(cell),
                    board: index,
                    related: Vec::new(),
                    ..found
                });
                report.others += 1;
            }
        }
    }
    let context = Context { limit, disk: None, effort: Effort::Check, budget: &Budget::unlimited() };
    add_faults(&mut report, document, 0..document.boards.len(), &context);
    report.finish(limit);
    Some(report)
}

/// For callers with nothing to cancel and nothing to keep.
pub fn diagnose_once(document: &Document, limit: usize, disk: Option<&dyn Disk>) -> Report {
    examine(document, 0..document.boards.len(), (limit, disk, Effort::Check), |_, _| {})
}

/// The same for some of the boards, each of which goes to `each` with its analysis. The effort is not a time.
pub fn examine(
    document: &Document,
    boards: Range<usize>,
    (limit, disk, effort): (usize, Option<&dyn Disk>, Effort),
    mut each: impl FnMut(&Board, &Analysis),
) -> Report {
    Budget::unlimited_for(|budget| {
        let (mut report, context) = (Report::default(), &Context { limit, disk, effort, budget });
        for index in boards.clone() {
            let (board, analysis) = (&document.boards[index], &Analysis::default());
            once(&analysis.form, || form(board, analysis, context))?;
            once(&analysis.verdict, || verdict(board, analysis, context))?;
            add_known(&mut report, document, index, analysis, limit);
            each(board, analysis);
        }
        add_faults(&mut report, document, boards, context);
        report.finish(limit);
        Ok(report)
    })
}

/// What is said of a board whose diagnostics have been made.
pub fn statement(
    document: &Document,
    board: &Board,
    analysis: &Analysis,
    question: Question,
    budget: &Budget,
) -> Result<Statement, Stopped> {
    let reason = if !board.format.has_movement() {
        Reason::NoMovement
    } else if !analysis.is_sound() || is_hidden_by_fault(document, board) {
        Reason::HasErrors
    } else {
        return Ok(analysis.judgement(board, question, budget)?.statement());
    };
    let grid = analysis.grid(board);
    let advice = match reason {
        Reason::NoMovement if board.format.is_guess() => Some("run gridls init to set the project up".into()),
        Reason::HasErrors if !is_hidden_by_fault(document, board) => Needs::of(board, grid).advice(),
        _ => None,
    };
    Ok(Statement { advice, ..Statement::unjudged(grid, reason) })
}

/// Whether the board has no error but for what its player cannot do.
pub fn is_sound(document: &Document, board: &Board, disk: Option<&dyn Disk>) -> bool {
    const FOUND_BY_SEARCH: [Code; 7] = [
        Code::TightJump,
        Code::DeadBox,
        Code::SoftLock,
        Code::StrandedStart,
        Code::UnreachableFloor,
        Code::BadSolution,
        Code::WrongPar,
    ];
    let analysis = &Analysis::default();
    Budget::unlimited_for(|budget| {
        let context = &Context { limit: 0, disk, effort: Effort::Check, budget };
        once(&analysis.form, || form(board, analysis, context))?;
        if FOUND_BY_SEARCH.iter().any(|&code| board.severity(code) == Severity::Error) {
            once(&analysis.verdict, || verdict(board, analysis, context))?;
        }
        Ok(analysis.is_sound() && !is_hidden_by_fault(document, board))
    })
}

fn add_known(report: &mut Report, document: &Document, index: usize, analysis: &Analysis, limit: usize) {
    if !document.faults.is_empty() && is_hidden_by_fault(document, &document.boards[index]) {
        return;
    }
    let is_full = report.errors.min(report.others) >= limit;
    for part in analysis.form.get().into_iter().chain(analysis.verdict.get()).map(|checked| &checked.report) {
        let origin = if is_full || part.is_empty() { 0 } else { document.boards.origin(index) };
        report.append(part, index, origin, limit);
    }
}

/// Whether all that could be said of the board would only be a result of the file's fault.
fn is_hidden_by_fault(document: &Document, board: &Board) -> bool {
    let is_undecoded = document.faults.has_unknown_encoding() && board.reports(Code::UnreadBoard);
    is_undecoded || merge_conflict::breaks(document, board)
}

/// Adds the faults of the file itself. Each is counted with the board that it is in, or nearest below.
fn add_faults(report: &mut Report, document: &Document, boards: Range<usize>, context: &Context) {
    let faults = &document.faults;
    let mut add = |offset: usize, check: &dyn Fn(&mut Findings)| {
        let index = document.board_at(offset);
        if boards.contains(&index) {
            let analysis = Analysis::default();
            let mut findings = Findings::new(&document.boards[index], &analysis, context);
            check(&mut findings);
            report.append(&findings.into_report_from(0), index, 0, context.limit);
        }
    };
    for lines in &faults.conflicts {
        add(document.text.line_to_byte(lines.start), &|findings| merge_conflict::check(findings, lines));
    }
    for unread in faults.unread.iter().filter(|unread| !merge_conflict::explains(document, &unread.span)) {
        add(unread.span.start, &|findings| unread_board::check(findings, unread));
    }
}

fn form(board: &Board, analysis: &Analysis, context: &Context) -> Result<Checked, Stopped> {
    // The rules look at each row's counts, which is far cheaper than a search's look at a cell.
    context.budget.spend(BOARD_COST + board.rows.len() / 4)?;
    let mut findings = Findings::new(board, analysis, context);
    let is_sound = check_form(&mut findings)? && findings.is_sound();
    Ok(Checked { report: findings.into_report(), is_sound, is_provisional: false })
}

fn verdict(board: &Board, analysis: &Analysis, context: &Context) -> Result<Checked, Stopped> {
    if !analysis.is_sound() || !board.format.has_movement() {
        return Ok(Checked { report: Report::default(), is_sound: true, is_provisional: false });
    }
    let judgement = analysis.judgement(board, Question::verdict(context.effort), context.budget)?;
    let mut findings = Findings::new(board, analysis, context);
    for rule in RULES {
        if let Check::Play(check) = rule.check {
            check(&mut findings, &judgement)?;
        }
    }
    let (is_sound, report) = (findings.is_sound(), findings.into_report());
    analysis.remember_verdict(&report);
    Ok(Checked { report, is_sound, is_provisional: !judgement.is_decided() })
}

/// Returns whether there is a board to play at all.
fn check_form(findings: &mut Findings) -> Result<bool, Stopped> {
    let board = findings.board;
    if let Some(Fact::TooLarge { span, what }) = board.facts.first() {
        findings.add(Code::TooLarge, || (span.clone(), None, too_large(what)));
        return Ok(false);
    }
    if board.format.holds_more_than_boards() && board.rows.is_empty() {
        return Ok(false);
    }
    if board.format.is_guess() {
        ragged_row::check_guess(findings);
        return Ok(false);
    }
    if open_border::check_cut(findings) {
        return Ok(false);
    }
    let has_rows = !board.rows.is_empty();
    for rule in RULES {
        match rule.check {
            Check::Layout(check) => check(findings),
            Check::Cells(check) if has_rows => check(findings),
            Check::Shape(check) if has_rows => check(findings)?,
            Check::Cells(_) | Check::Shape(_) | Check::Play(_) => {}
        }
    }
    Ok(has_rows)
}

/// The quick fixes of a diagnostic, best first. `typed` is where the latest typing ended.
pub fn fixes<'a>(document: &'a Document, diagnostic: &'a Diagnostic, typed: Option<usize>) -> Vec<Fix<'a>> {
    let board: &Board = &document.boards[diagnostic.board];
    match table::fixing(diagnostic.code) {
        Some(rule) if !board.format.is_guess() && document.why_no_edits().is_none() => {
            (rule.fixes)(fix::Fixer { document, board, diagnostic, typed })
        }
        _ => Vec::new(),
    }
}

/// Whether `fix_all` may mend a diagnostic of this code.
pub fn has_safe_fix(code: Code) -> bool {
    table::fixing(code).is_some_and(|rule| rule.safe_fix.is_some())
}

/// Whether listing the fixes of this code looks at the whole board.
pub fn has_costly_fixes(code: Code) -> bool {
    table::fixing(code).is_some_and(|rule| !rule.is_local)
}
