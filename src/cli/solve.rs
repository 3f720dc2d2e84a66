//! `gridls solve`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::file::LevelFile;
use super::{Failure, Options, Outcome, OutputFormat, Status, output};
use crate::board::Cell;
use crate::edit::not_a_location;
use crate::play::push::Fewest;
use crate::play::{self, Budget, Effort, Grid, Verdict};
use crate::text::wording::{count, printable};

#[derive(Args)]
pub struct Solve {
    /// The level file, or - for standard input
    file: PathBuf,
    /// Start here, and not at the board's start
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    from: Option<Cell>,
    /// Find the shortest way to this cell, and not a win
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    to: Option<Cell>,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time: Duration,
    /// Prove the fewest moves or pushes, whatever is stored below the board
    #[arg(long, value_enum, conflicts_with = "to")]
    fewest: Option<Fewest>,
    /// Store the solution below the board
    #[arg(long, conflicts_with_all = ["from", "to"])]
    write: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("a time is a number of seconds, such as 2.5")
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    let cell =
        text.split_once(',').and_then(|(x, y)| Some(Cell { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? }));
    cell.ok_or("a cell is two whole numbers with a comma between, such as 3,4")
}

impl Solve {
    pub fn run(self, options: &Options, out: &mut dyn Write) -> Outcome {
        let file = LevelFile::open(&self.file, options)?;
        let board = file.board(options)?;
        play::require_movement(&board.format)?;
        if let Some(outside) = self.from.into_iter().chain(self.to).find(|&cell| !board.contains(cell)) {
            return Err(Failure::Trouble(not_a_location(board, outside).0));
        }
        self.write.then(|| file.require_storage(options)).transpose()?;
        let grid = Grid::of(board);
        let grid = self.from.map_or(grid.clone(), |from| grid.starting_at(from));
        play::require_fewest(&grid, self.fewest).map_err(|reason| Failure::Trouble(reason.into()))?;
        let is_sound = super::warn_if_unsound(&file, board);
        let effort = Effort::Time(self.time);
        let found = match (self.to, self.fewest) {
            (Some(to), _) => Budget::unlimited_for(|budget| play::route(&grid, to, effort, budget)),
            (None, Some(fewest)) => Budget::unlimited_for(|budget| play::fewest(&grid, fewest, effort, budget)),
            (None, None) => play::solve(&grid, effort),
        };
        let statement = if is_sound { found } else { found.with_errors() };
        let solution = &statement.solution;
        file.store_solution(solution.lurd.clone().filter(|_| self.write), options)?;
        if options.output_format == OutputFormat::Json {
            output::json(out, &statement)?;
        } else {
            writeln!(out, "{}", printable(&statement.message()))?;
            if let Some((lurd, pushes)) = solution.lurd.as_ref().zip(solution.pushes) {
                writeln!(out, "{}\n{}: {lurd}", solution.directions().join(" "), count(pushes, "push"))?;
            } else if solution.path.len() > 1 || solution.flight.is_some() {
                writeln!(out, "{}", solution.directions().join(" "))?;
            }
        }
        // The process is about to end, which frees a large map sooner than dropping it row by row.
        std::mem::forget((file, grid));
        Ok(match solution.outcome {
            Verdict::Solved => Status::Fine,
            Verdict::Unsolvable => Status::No,
            Verdict::Unknown => Status::Unknown,
        })
    }
}
