//! `gridls solve`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::file::LevelFile;
use super::{Failure, Options, Outcome, OutputFormat, Status, output};
use crate::board::Cell;
use crate::edit::not_a_location;
use crate::play::{self, Budget, Verdict};

#[derive(Args)]
pub struct Solve {
    /// The level file, or - for standard input
    file: PathBuf,
    /// Start here, and not at the board's start
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    from: Option<Cell>,
    /// Find the shortest way to this cell, and not the shortest win
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    to: Option<Cell>,
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    let cell =
        text.split_once(',').and_then(|(x, y)| Some(Cell { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? }));
    cell.ok_or("a cell is two whole numbers with a comma between, such as 3,4")
}

impl Solve {
    pub fn run(self, options: &Options, out: &mut dyn Write) -> Outcome {
        let file = LevelFile::open(&self.file, options)?;
        let mut board = file.board(options)?.clone();
        play::require_movement(&board)?;
        if let Some(outside) = self.from.into_iter().chain(self.to).find(|&cell| !board.contains(cell)) {
            return Err(Failure::Trouble(not_a_location(&board, outside).0));
        }
        super::warn_if_unsound(&board);
        board.header.start = self.from.map(|from| (from, 0..0)).or(board.header.start);
        let solution = Budget::unlimited_for(|budget| match self.to {
            Some(to) => play::route(&board, play::start(&board), to, budget),
            None => play::solve(&board, budget),
        });
        if options.output_format == OutputFormat::Json {
            output::json(out, &solution)?;
        } else {
            writeln!(out, "{}", solution.message)?;
            if solution.path.len() > 1 {
                writeln!(out, "{}", solution.directions().collect::<Vec<_>>().join(" "))?;
            }
        }
        // The process is about to end, which frees a large map sooner than dropping it row by row.
        std::mem::forget((file, board));
        Ok(match solution.outcome {
            Verdict::Solved => Status::Fine,
            Verdict::Unsolvable => Status::No,
            Verdict::Unknown => Status::Unknown,
        })
    }
}
