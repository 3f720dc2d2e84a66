//! `gridls report`: every board of a project, with its verdict.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::check::{self, Checked, walk};
use super::file::{LevelFile, config_failure};
use super::tally::Tally;
use super::{Options, Outcome, OutputFormat, Status, note, output};
use crate::board::{Board, Cell, likeness};
use crate::format::Role;
use crate::play::{self, Assumption, Budget, Effort, Question, Reason, Statement, Verdict};
use crate::project::{Beside, Projects, absolute};
use crate::rules;
use crate::text::wording::{count, printable};

#[derive(Args)]
pub struct Report {
    /// Files and folders
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// List the boards from the shortest win up, and those with none last
    #[arg(long, value_enum, value_name = "BY")]
    sort: Option<Order>,
    /// Exit 1 if a board is proved impossible. This searches far longer than check does
    #[arg(long)]
    deny_unsolvable: bool,
    /// Exit 1 if a board has no verdict, or if there is no board
    #[arg(long)]
    deny_undecided: bool,
    /// Print a line of JSON for each board at once, and again whenever more is known of it
    #[arg(long, conflicts_with_all = ["sort", "deny_unsolvable", "deny_undecided"])]
    stream: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Order {
    Moves,
}

/// What is known of a board before it is judged.
#[derive(Serialize)]
struct Listing {
    path: String,
    board: usize,
    line: usize,
    title: Option<String>,
    format: String,
    width: usize,
    height: usize,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    listing: Listing,
    errors: usize,
    warnings: usize,
    outcome: Option<Verdict>,
    #[serde(serialize_with = "play::whole_where_possible")]
    cost: Option<f64>,
    pushes: Option<usize>,
    optimal: bool,
    leeway: Option<u8>,
    bypassed: Vec<Cell>,
    verdict: String,
    reason: Option<Reason>,
    assumes: Vec<Assumption>,
    #[serde(rename = "sameAs")]
    same_as: Option<Original>,
    /// It is proved impossible, even if a rule such as `dead-box` makes that an error.
    #[serde(skip)]
    is_lost: bool,
}

/// An earlier board with the same cells.
#[derive(Serialize)]
struct Original {
    path: String,
    board: usize,
}

impl Report {
    pub fn run(self, options: &Options, out: &mut dyn Write) -> Outcome {
        let projects = Projects::default();
        let read = |target: Result<walk::Target, String>| {
            let target = target.map_err(Checked::Trouble)?;
            check::read(&target, target.is_named, &projects, options).map(|(file, _)| file)
        };
        let (mut files, mut troubles) = (Vec::new(), indexmap::IndexSet::new());
        for read in walk::targets(&self.paths, &projects).into_par_iter().map(read).collect::<Vec<_>>() {
            match read {
                Ok(file) => files.push(file),
                Err(Checked::Trouble(message)) => _ = troubles.insert(format!("error: {message}")),
                Err(Checked::BadConfig(project, error)) => {
                    _ = troubles.insert(config_failure(&project, &error).to_string())
                }
                Err(_) => {}
            }
        }
        troubles.iter().for_each(|trouble| note(trouble));
        let is_picked = |board: &&Board| options.board.is_none_or(|number| number == board.index + 1);
        let boards =
            files.iter().flat_map(|file| file.document.boards.iter().filter(is_picked).map(move |board| (file, board)));
        let boards: Vec<_> = boards.collect();
        if self.stream {
            stream(out, &boards)?;
            return Ok(if troubles.is_empty() { Status::of(true) } else { Status::Trouble });
        }
        let progress = output::Progress::new("Judging", boards.len());
        let mut rows: Vec<Row> = boards
            .par_iter()
            .map(|(file, board)| row(file, board, Effort::Report))
            .inspect(|_| progress.step())
            .collect();
        drop(progress);
        let originals = likeness::originals(&Vec::from_iter(boards.iter().map(|&(_, board)| board)));
        for (index, original) in originals.into_iter().enumerate() {
            let listing = original.map(|original| &rows[original].listing);
            rows[index].same_as = listing.map(|listing| Original { path: listing.path.clone(), board: listing.board });
        }
        if self.sort.is_some() {
            let moves = |row: &Row| row.cost.unwrap_or(f64::INFINITY);
            rows.sort_by(|a, b| moves(a).total_cmp(&moves(b)));
        }
        match options.output_format {
            OutputFormat::Json => output::json(out, &json!({ "boards": rows }))?,
            _ => table(out, &rows)?,
        }
        let has_unread = files.iter().any(|file| !file.document.faults.unread.is_empty());
        let is_undecided = rows.is_empty() || has_unread || rows.iter().any(|row| row.reason.is_some());
        let is_denied =
            (self.deny_unsolvable && rows.iter().any(|row| row.is_lost)) || (self.deny_undecided && is_undecided);
        Ok(if troubles.is_empty() { Status::of(!is_denied) } else { Status::Trouble })
    }
}

/// A board's diagnostics, which are only counted, what is said of it, and whether it is proved impossible.
pub fn judged(file: &LevelFile, board: &Board, effort: Effort) -> (rules::Report, Statement, bool) {
    let disk = Beside { level: &absolute(&file.path), has_bom: Some(file.encoding.has_utf8_bom()) };
    let (document, mut found) = (&file.document, None);
    let report = rules::examine(document, board.index..board.index + 1, (0, Some(&disk), effort), |board, analysis| {
        let said = |budget: &Budget| rules::statement(document, board, analysis, Question::route(effort), budget);
        found = Some((Budget::unlimited_for(said), analysis.known_judgement().is_some_and(|known| known.is_lost())));
    });
    let (statement, is_lost) = found.expect("the board has been examined");
    (report, statement, is_lost)
}

/// The easy boards come first, so that none waits behind a hard one.
fn stream(out: &mut dyn Write, boards: &[(&LevelFile, &Board)]) -> io::Result<()> {
    for (file, board) in boards {
        output::json(out, &listing(file, board))?;
    }
    out.flush()?;
    let mut undecided = boards.to_vec();
    for effort in [Effort::Editor, Effort::Report] {
        let (sender, rows) = std::sync::mpsc::channel();
        let judging = std::mem::take(&mut undecided);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                judging.into_par_iter().try_for_each_with(sender, |to, it| to.send((it, row(it.0, it.1, effort))).ok())
            });
            for (board, row) in rows {
                if effort == Effort::Editor && row.reason == Some(Reason::TooManyPositions) {
                    undecided.push(board);
                } else {
                    output::json(out, &row)?;
                    out.flush()?;
                }
            }
            io::Result::Ok(())
        })?;
    }
    Ok(())
}

fn listing(file: &LevelFile, board: &Board) -> Listing {
    Listing {
        path: file.path.strip_prefix(".").unwrap_or(&file.path).to_string_lossy().into(),
        board: board.index + 1,
        line: board.rows.first().map_or(board.lines.start, |row| row.line()) + 1,
        title: board.title.clone(),
        format: board.format.name.clone(),
        width: board.width,
        height: board.height,
    }
}

fn row(file: &LevelFile, board: &Board, effort: Effort) -> Row {
    let (report, statement, is_lost) = judged(file, board, effort);
    let solution = &statement.solution;
    let passed: HashSet<Cell> = solution.path.iter().copied().collect();
    let barriers = board.tiles_where(|tile| matches!(tile.role, Role::Door | Role::Gate | Role::Teleporter));
    Row {
        listing: listing(file, board),
        errors: report.errors,
        warnings: report.others,
        outcome: board.format.has_movement().then(|| statement.verdict()),
        cost: solution.cost,
        pushes: solution.pushes,
        optimal: solution.optimal,
        leeway: solution.leeway(),
        bypassed: barriers.filter(|cell| !passed.is_empty() && !passed.contains(cell)).collect(),
        verdict: statement.summary(),
        reason: statement.reason,
        assumes: statement.assumes.clone(),
        same_as: None,
        is_lost,
    }
}

fn table(out: &mut dyn Write, rows: &[Row]) -> io::Result<()> {
    let line = |row: &Row| {
        let counts = [(row.errors, "error"), (row.warnings, "warning"), (row.bypassed.len(), "bypassed tile")];
        let mut notes =
            Vec::from_iter(counts.into_iter().filter(|&(found, _)| found > 0).map(|(found, what)| count(found, what)));
        notes.extend(row.same_as.iter().map(|Original { path, board }| format!("same as board {board} of {path}")));
        let Listing { path, board, title, width, height, .. } = &row.listing;
        [
            path,
            &board.to_string(),
            title.as_deref().unwrap_or_default(),
            &format!("{width}×{height}"),
            &row.verdict,
            &notes.join(", "),
        ]
        .map(|text| printable(text).into_owned())
    };
    let heading = ["File", "Board", "Title", "Size", "Verdict", "Notes"].map(String::from);
    let lines: Vec<[String; 6]> = [heading].into_iter().chain(rows.iter().map(line)).collect();
    let widths: [usize; 6] = std::array::from_fn(|at| lines.iter().map(|line| line[at].width()).max().unwrap_or(0));
    for line in &lines {
        let padded =
            line.iter().zip(widths).map(|(text, width)| format!("{text}{}", " ".repeat(width + 2 - text.width())));
        writeln!(out, "{}", String::from_iter(padded).trim_end())?;
    }
    let mut tally = Tally::default();
    rows.iter().for_each(|row| tally.add(row.outcome.unwrap_or(Verdict::Unknown)));
    writeln!(out, "\n{tally}")
}
