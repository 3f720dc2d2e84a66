//! `gridls play`: typed moves, the solution, or the maze game.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::file::{LevelFile, is_stdin};
use super::prompt::{Prompt, Stop, ended, takes_keys};
use super::{Failure, Options, Outcome, OutputFormat, Status, output};
use crate::board::{Board, Cell, Document};
use crate::edit::Refusal;
use crate::format::builtin;
use crate::play::platformer::Platformer;
use crate::play::{self, Budget, Effort, Ending, Grid, Live, Move, Playback, StepOutcome};
use crate::text::wording::{clipped, printable};

#[derive(Args)]
pub struct Play {
    /// The level file; without one, a small built-in maze
    file: Option<PathBuf>,
    /// The moves to make, such as "Down Down Right" or "ddr"
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    moves: Option<String>,
    /// Play the win that solve finds
    #[arg(long, conflicts_with = "moves")]
    solution: bool,
    /// After a win, store the moves below the board
    #[arg(long, requires = "file")]
    write: bool,
}

impl Play {
    pub fn run(self, options: &Options, out: &mut dyn Write) -> Outcome {
        let file = match &self.file {
            Some(path) => LevelFile::open(path, options)?,
            None => {
                let format = builtin::named(builtin::GAME).expect("the game's format is built in");
                LevelFile::unsaved(
                    Path::new(""),
                    Document::new(format.private.sample.as_deref().unwrap_or_default(), format.clone()),
                )
            }
        };
        let board = file.board(options)?;
        play::require_movement(&board.format)?;
        let grid = &Grid::of(board);
        play::require_start(grid).map_err(Refusal)?;
        super::warn_if_unsound(&file, board);
        self.write.then(|| file.require_storage(options)).transpose()?;
        let store = |moves: Vec<Move>| {
            let win = if self.write { play::replayed(grid, moves) } else { None };
            file.store_solution(win.and_then(|win| win.lurd), options)
        };
        let is_json = options.output_format == OutputFormat::Json;
        if let Some(physics) = &grid.format.physics {
            let mut game = Platformer::new(grid, physics).map_err(Refusal)?;
            let playback = match self.moves {
                Some(moves) => game.play(&moves, false),
                None if self.solution || is_stdin(&file.path) => {
                    game.play_route(&play::solve(grid, Effort::ASKED).solution, false).map_err(Refusal)?
                }
                None if takes_keys() && !is_json => return super::arcade::play(board, grid, &game, out),
                None => game.play(&io::read_to_string(io::stdin())?, false),
            };
            if is_json {
                output::json(out, &playback)?;
            } else {
                list_steps(out, &playback)?;
                writeln!(out, "{}", playback.message)?;
            }
            return Ok(Status::of(playback.outcome == Ending::Won));
        }
        let mut game = play::Play::new(grid).map_err(Refusal)?;
        let playback = match self.moves {
            Some(moves) => game.play(&moves),
            None if self.solution || play::require_inputs(grid).is_err() => {
                game.play_route(&play::solve(grid, Effort::ASKED).solution)
            }
            None if is_stdin(&file.path) => {
                return Err(Failure::Trouble("standard input holds the level, so give the moves with --moves.".into()));
            }
            // Questions would spoil the JSON.
            None if is_json => game.play(&io::read_to_string(io::stdin())?),
            None => {
                let (mut live, mut made) = (Live::new(game), Vec::new());
                ended(converse(board, &mut live, &mut made, &mut Prompt { out }))?;
                store(made)?;
                return Ok(Status::of(live.play.ending == Ending::Won));
            }
        };
        let playback = playback.map_err(Refusal)?;
        store(
            playback.steps.iter().flat_map(|step| Move::parse(&step.word, board.format.movement).flatten()).collect(),
        )?;
        if is_json {
            output::json(out, &playback)?
        } else {
            list_steps(out, &playback)?;
            draw(out, board, &game)?;
            writeln!(out, "{}", playback.message)?
        }
        Ok(Status::of(playback.outcome == Ending::Won))
    }
}

/// `made` gets the moves that were made and not taken back.
fn converse(board: &Board, live: &mut Live, made: &mut Vec<Move>, prompt: &mut Prompt) -> Result<(), Stop> {
    writeln!(prompt.out, "[Maze Game]")?;
    if takes_keys() {
        writeln!(prompt.out, "Type moves or press the arrow keys. Undo takes a move back, and Esc leaves.")?;
    }
    draw(prompt.out, board, &live.play)?;
    match live.play.ending {
        Ending::Won => writeln!(prompt.out, "You win!")?,
        Ending::Lost => writeln!(prompt.out, "You start on a hazard – Game Over!")?,
        Ending::Unfinished => {}
    }
    let can_get_stuck = live.play.grid().has_mechanics() || !live.play.grid().can_undo_every_move();
    while live.play.ending == Ending::Unfinished {
        let answer = prompt.moves("Which direction do you want to move?")?;
        for input in Move::parse(&answer, board.format.movement) {
            if input.is_err_and(|word| ["undo", "z"].contains(&&*word.to_lowercase())) {
                live.undo();
                made.pop();
                draw(prompt.out, board, &live.play)?;
                continue;
            }
            let Some(step) = live.input(input) else { break };
            if step.outcome == StepOutcome::Moved {
                draw(prompt.out, board, &live.play)?;
            } else {
                writeln!(prompt.out, "{}", step.message.as_deref().unwrap_or("That way is blocked."))?;
            }
            match step.outcome {
                StepOutcome::Moved | StepOutcome::Won => made.extend(input),
                StepOutcome::Lost => {}
                // A move that was not made is none to take back.
                StepOutcome::Blocked | StepOutcome::OutOfBounds | StepOutcome::Invalid => drop(live.undo()),
            }
            if live.play.ending != Ending::Unfinished {
                return Ok(());
            }
        }
        if can_get_stuck && Budget::unlimited_for(|budget| live.play.position().can_be_won(budget)) == Some(false) {
            writeln!(prompt.out, "The game can no longer be won. Type Undo to take a move back.")?;
        }
    }
    Ok(())
}

/// The map, dotted, with the player as `O` and the boxes and items where they are now.
fn draw(out: &mut dyn Write, board: &Board, game: &play::Play) -> io::Result<()> {
    let format = &board.format;
    // Where a dot is a tile, it cannot separate them too.
    let after = if format.tile(".").is_some() { " " } else { "." };
    let shown = |cell: Cell| {
        let text = if cell == game.player() { Some("O".into()) } else { game.text_at(cell) };
        printable(text.as_deref().or(board.written(cell).map(|value| board.text_of(value))).unwrap_or_default())
            .into_owned()
    };
    if let Some(walls) = &board.walls {
        walls.drawn(shown).try_for_each(|line| writeln!(out, "{line}"))?;
    } else {
        for (y, row) in board.rows.iter().enumerate() {
            (0..row.len()).try_for_each(|x| write!(out, "{}{after}", shown(Cell::at(x, y))))?;
            writeln!(out)?;
        }
    }
    let held = game
        .held()
        .into_iter()
        .map(|key| if key.count > 1 { format!("{} ×{}", key.name, key.count) } else { key.name });
    match held.collect::<Vec<_>>().join(", ") {
        held if held.is_empty() => Ok(()),
        held => writeln!(out, "Holding: {}", printable(&held)),
    }
}

fn list_steps(out: &mut dyn Write, playback: &Playback) -> io::Result<()> {
    let width = if playback.physics.is_some() { 15 } else { 9 };
    writeln!(out, "{:<width$} {}", "Start", playback.start)?;
    for step in &playback.steps {
        let remark = match step.outcome {
            StepOutcome::Blocked => step.message.as_deref().unwrap_or("Blocked."),
            StepOutcome::Won | StepOutcome::Lost => "",
            _ => step.message.as_deref().unwrap_or_default(),
        };
        writeln!(out, "{}", format!("{:<width$} {} {remark}", clipped(&step.word), step.cell).trim_end())?;
    }
    Ok(())
}
