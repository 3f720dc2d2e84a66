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
use super::{Options, Outcome, OutputFormat, Status, note, output};
use crate::board::{Board, Cell};
use crate::format::{Movement, Role};
use crate::play::push::Effort;
use crate::play::{self, Budget, Solution, Verdict};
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
}

#[derive(Clone, Copy, ValueEnum)]
enum Order {
    Moves,
}

#[derive(Serialize)]
struct Row {
    path: String,
    board: usize,
    line: usize,
    title: Option<String>,
    format: String,
    width: usize,
    height: usize,
    errors: usize,
    warnings: usize,
    outcome: Option<Verdict>,
    #[serde(serialize_with = "play::whole_where_possible")]
    cost: Option<f64>,
    pushes: Option<usize>,
    optimal: bool,
    bypassed: Vec<Cell>,
    verdict: String,
    /// The outcome, unless the board has nothing to win, or errors that make its game a guess.
    #[serde(skip)]
    judged: Option<Verdict>,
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
        let progress = output::Progress::new("Judging", boards.len());
        let mut rows: Vec<Row> =
            boards.into_par_iter().map(|(file, board)| row(file, board)).inspect(|_| progress.step()).collect();
        drop(progress);
        if self.sort.is_some() {
            let moves = |row: &Row| row.cost.unwrap_or(f64::INFINITY);
            rows.sort_by(|a, b| moves(a).total_cmp(&moves(b)));
        }
        match options.output_format {
            OutputFormat::Json => output::json(out, &json!({ "boards": rows }))?,
            _ => table(out, &rows)?,
        }
        let is_denied = self.deny_unsolvable && rows.iter().any(|row| row.judged == Some(Verdict::Unsolvable));
        Ok(if troubles.is_empty() { Status::of(!is_denied) } else { Status::Trouble })
    }
}

/// `None` with no movement.
pub fn judged(board: &Board) -> Option<Solution> {
    let solve = |budget: &Budget| play::solve_with(board, Effort::REPORT, None, budget);
    (board.format.movement != Movement::None).then(|| Budget::unlimited_for(solve))
}

/// In a few words, as the lens gives it. `None` where there is nothing to win.
pub fn verdict(board: &Board, solution: &Solution) -> Option<String> {
    solution.summary().map(|summary| if rules::is_sound(board) { summary } else { play::NOT_JUDGED.into() })
}

fn row(file: &LevelFile, board: &Board) -> Row {
    let disk = Beside { level: &absolute(&file.path), has_bom: Some(file.encoding.has_utf8_bom()) };
    let report = rules::diagnose_boards(&file.document, board.index..board.index + 1, 0, Some(&disk));
    let solution = judged(board);
    let mut verdict = solution.as_ref().and_then(|solution| verdict(board, solution));
    if rules::is_hidden_by_fault(&file.document, board) {
        verdict = verdict.map(|_| play::NOT_JUDGED.into());
    }
    let is_judged = verdict.as_ref().is_some_and(|verdict| verdict != play::NOT_JUDGED);
    let passed: HashSet<Cell> = solution.iter().flat_map(|solution| &solution.path).copied().collect();
    let barriers = board.tiles_where(|tile| matches!(tile.role, Role::Door | Role::Gate | Role::Teleporter));
    Row {
        path: file.path.strip_prefix(".").unwrap_or(&file.path).to_string_lossy().into(),
        board: board.index + 1,
        line: board.rows.first().map_or(board.lines.start, |row| row.line()) + 1,
        title: board.title.clone(),
        format: board.format.name.clone(),
        width: board.width,
        height: board.height,
        errors: report.errors,
        warnings: report.others,
        outcome: solution.as_ref().map(|solution| solution.outcome),
        cost: solution.as_ref().and_then(|solution| solution.cost),
        pushes: solution.as_ref().and_then(|solution| solution.pushes),
        optimal: solution.as_ref().is_some_and(|solution| solution.optimal),
        bypassed: barriers.filter(|cell| !passed.is_empty() && !passed.contains(cell)).collect(),
        verdict: verdict.unwrap_or_default(),
        judged: solution.filter(|_| is_judged).map(|solution| solution.outcome),
    }
}

fn table(out: &mut dyn Write, rows: &[Row]) -> io::Result<()> {
    let line = |row: &Row| {
        let counts = [(row.errors, "error"), (row.warnings, "warning"), (row.bypassed.len(), "bypassed tile")];
        let notes =
            Vec::from_iter(counts.into_iter().filter(|&(found, _)| found > 0).map(|(found, what)| count(found, what)));
        let (title, size) = (row.title.as_deref().unwrap_or_default(), format!("{}×{}", row.width, row.height));
        [&row.path, &row.board.to_string(), title, &size, &row.verdict, &notes.join(", ")]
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
    let with = |outcome: Verdict| rows.iter().filter(|row| row.judged == Some(outcome)).count();
    let [won, lost, open] = [Verdict::Solved, Verdict::Unsolvable, Verdict::Unknown].map(with);
    writeln!(out, "\n{}: {won} winnable, {lost} cannot be won, {open} not decided.", count(rows.len(), "board"))
}
