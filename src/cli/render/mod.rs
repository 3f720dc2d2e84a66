//! `gridls render`.

mod marks;
mod png;
mod scene;
mod svg;

use std::path::PathBuf;

use clap::Args;

use super::file::{self, LevelFile};
use super::replace::{create, replace};
use super::{Failure, Options, Outcome, Status, note};
use crate::edit::Refusal;
use crate::play::{self, Budget, Verdict};
use scene::Scene;

#[derive(Args)]
pub struct Render {
    /// The level file, or - for standard input
    file: PathBuf,
    /// The picture to write: a .png or an .svg
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Draw the shortest win
    #[arg(long)]
    route: bool,
}

impl Render {
    pub fn run(self, options: &Options) -> Outcome {
        let draw: fn(&Scene) -> Option<Vec<u8>> =
            match self.output.extension().map(|extension| extension.to_ascii_lowercase()) {
                Some(extension) if extension == "png" => png::draw,
                Some(extension) if extension == "svg" => svg::draw,
                _ => return Err(Failure::Trouble(format!("{} must end in .png or .svg.", self.output.display()))),
            };
        let file = LevelFile::open(&self.file, options)?;
        let board = file.board(options)?;
        let solution = self
            .route
            .then(|| play::require_movement(board).map(|()| Budget::unlimited_for(|budget| play::solve(board, budget))))
            .transpose()?;
        let scene = Scene::new(board, solution.as_ref().map_or(&[], |solution| &solution.path))?;
        let picture = draw(&scene).ok_or_else(|| Refusal("The picture is too large to draw.".into()))?;
        let written = match self.output.exists() {
            true => replace(&self.output, &picture, |_| true).map(drop),
            false => create(&self.output, &picture),
        };
        written.map_err(|error| file::trouble(&self.output, "write", &error))?;
        let missing = solution.filter(|solution| solution.outcome != Verdict::Solved);
        missing.iter().for_each(|solution| note(&format!("The picture has no route. {}", solution.message)));
        Ok(Status::of(missing.is_none()))
    }
}
