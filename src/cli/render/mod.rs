//! `gridls render`.

mod film;
mod marks;
mod png;
mod scene;
mod sheet;
mod svg;

use std::path::PathBuf;

use clap::Args;
use rayon::prelude::*;

use super::file::{self, LevelFile};
use super::replace::{create, replace};
use super::{Failure, Options, Outcome, Status, note};
use crate::edit::Refusal;
use crate::play::platformer::Platformer;
use crate::play::{self, Effort, Grid, Play, Playback, Solution, StepOutcome, Verdict};
use crate::project::art::Art;
use crate::project::{Projects, absolute};
use scene::Scene;
use sheet::Sheet;

#[derive(Args)]
pub struct Render {
    /// The level file, or - for standard input
    file: PathBuf,
    /// The picture to write: a .png, an .svg, or a .gif that plays a win
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Draw the win that solve finds
    #[arg(long)]
    route: bool,
    /// Draw every board of the file on one sheet, with titles and verdicts
    #[arg(long)]
    all: bool,
    /// Show each tile's role, and not its image
    #[arg(long)]
    roles: bool,
    /// In a .gif, play these moves
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    moves: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Png,
    Svg,
    Gif,
}

impl Render {
    pub fn run(self, options: &Options) -> Outcome {
        let kind = self.kind()?;
        let file = LevelFile::open(&self.file, options)?;
        let board = file.board(options)?;
        let project = Projects::default().of_file(&absolute(&self.file));
        let art = if self.roles { None } else { Some(project.art()) };
        for (fault, _) in art.zip(project.config().ok()).map(|(art, config)| art.faults(config)).unwrap_or_default() {
            note(&format!("warning: {}", fault.message));
        }
        if self.all {
            return self.draw_all(&file, art, kind);
        }
        if self.route || kind == Kind::Gif {
            play::require_movement(&board.format)?;
        }
        let grid = &Grid::of(board);
        let is_solved = self.route || (kind == Kind::Gif && self.moves.is_none());
        let solution = is_solved.then(|| play::solve(grid, Effort::ASKED).solution);
        let scene = Scene::new(board, if self.route { solution.as_deref() } else { None }, art)?;
        self.write(match kind {
            Kind::Png => png::draw(&scene),
            Kind::Svg => svg::draw(&scene),
            Kind::Gif => film::draw(scene, &self.playback(grid, solution.as_deref()).map_err(Refusal)?),
        })?;
        let missing = solution.filter(|solution| solution.outcome != Verdict::Solved);
        missing.iter().for_each(|solution| note(&format!("The picture has no route. {}", solution.message)));
        Ok(Status::of(missing.is_none()))
    }

    fn kind(&self) -> Result<Kind, String> {
        match self.output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gif") if self.all => {
                Err("a .gif plays one board. Leave out --all, and pick one with --board.".into())
            }
            Some("gif") => Ok(Kind::Gif),
            Some("png" | "svg") if self.moves.is_some() => Err("--moves is for a .gif.".into()),
            Some("png") => Ok(Kind::Png),
            Some("svg") => Ok(Kind::Svg),
            _ => Err(format!("{} must end in .png, .svg or .gif.", self.output.display())),
        }
    }

    fn playback(&self, grid: &Grid, solution: Option<&Solution>) -> Result<Playback, String> {
        let (moves, solution) = match &self.moves {
            Some(moves) => (moves.as_str(), None),
            None => ("", solution),
        };
        let playback = match (&grid.format.physics, solution) {
            (Some(physics), Some(solution)) => Platformer::new(grid, physics)?.play_route(solution, true),
            (Some(physics), None) => Ok(Platformer::new(grid, physics)?.play(moves, true)),
            (None, Some(solution)) => Play::new(grid)?.play_route(solution),
            (None, None) => Play::new(grid)?.play(moves),
        }?;
        match playback.steps.iter().find(|step| step.outcome == StepOutcome::Invalid) {
            Some(mistyped) => Err(mistyped.message.clone().unwrap_or_default()),
            None => Ok(playback),
        }
    }

    fn draw_all(&self, file: &LevelFile, art: Option<&Art>, kind: Kind) -> Outcome {
        let boards = Vec::from_iter(file.document.boards.iter().filter(|board| !board.rows.is_empty()));
        let statements: Vec<_> =
            boards.par_iter().map(|board| super::report::judged(file, board, Effort::Report).1).collect();
        let scenes = boards.iter().zip(&statements).map(|(board, statement)| {
            let route = self.route.then_some(&*statement.solution);
            let caption = if board.format.has_aim() { statement.summary() } else { String::new() };
            Ok((Scene::new(board, route, art)?, caption))
        });
        let sheet = &Sheet::new(scenes.collect::<Result<_, Refusal>>()?);
        self.write(if kind == Kind::Png { png::draw_sheet(sheet) } else { svg::draw_sheet(sheet) })?;
        Ok(Status::Fine)
    }

    fn write(&self, picture: Option<Vec<u8>>) -> Result<(), Failure> {
        let picture = picture.ok_or_else(|| Refusal("The picture is too large to draw.".into()))?;
        let written = match self.output.exists() {
            true => replace(&self.output, &picture, |_| true).map(drop),
            false => create(&self.output, &picture),
        };
        Ok(written.map_err(|error| file::trouble(&self.output, "write", &error))?)
    }
}
