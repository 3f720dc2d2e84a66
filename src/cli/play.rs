//! `gridls play`: typed moves, the solution, or the maze game.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::file::{LevelFile, is_stdin};
use super::prompt::{Prompt, Stop, ended, takes_keys};
use super::{Failure, Options, Outcome, OutputFormat, Status, output};
use crate::board::{Cell, Document};
use crate::edit::Refusal;
use crate::format::{Movement, builtin};
use crate::play::push::Effort;
use crate::play::{self, Budget, Ending, Game, Move, Playback, StepOutcome};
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
        play::require_movement(board)?;
        play::require_start(board).map_err(Refusal)?;
        super::warn_if_unsound(board);
        self.write.then(|| file.require_storage(options)).transpose()?;
        let store = |moves: Vec<Move>| {
            file.store_solution(self.write.then(|| play::push::lurd(board, moves)).flatten(), options)
        };
        let is_json = options.output_format == OutputFormat::Json;
        let mut game = Game::new(board).map_err(Refusal)?;
        let playback = match self.moves {
            Some(moves) => game.play(&moves),
            None if self.solution || board.format.movement == Movement::Jump => {
                game.play_route(&Budget::unlimited_for(|budget| play::solve_with(board, Effort::ASKED, None, budget)))
            }
            None if is_stdin(&file.path) => {
                return Err(Failure::Trouble("standard input holds the level, so give the moves with --moves.".into()));
            }
            // Questions would spoil the JSON.
            None if is_json => game.play(&io::read_to_string(io::stdin())?),
            None => {
                let mut made = Vec::new();
                ended(converse(&mut game, &mut made, &mut Prompt { out }))?;
                store(made)?;
                return Ok(Status::of(game.ending == Ending::Won));
            }
        };
        let playback = playback.map_err(Refusal)?;
        store(
            playback.steps.iter().flat_map(|step| Move::parse(&step.word, board.format.movement).flatten()).collect(),
        )?;
        if is_json {
            output::json(out, &playback)?
        } else {
            narrate(out, &game, &playback)?
        }
        Ok(Status::of(playback.outcome == Ending::Won))
    }
}

/// `made` gets the moves that were made and not taken back.
fn converse(game: &mut Game, made: &mut Vec<Move>, prompt: &mut Prompt) -> Result<(), Stop> {
    writeln!(prompt.out, "[Maze Game]")?;
    if takes_keys() {
        writeln!(prompt.out, "Type moves or press the arrow keys. Undo takes a move back, and Esc leaves.")?;
    }
    draw(prompt.out, game)?;
    match game.ending {
        Ending::Won => writeln!(prompt.out, "You win!")?,
        Ending::Lost => writeln!(prompt.out, "You start on a hazard – Game Over!")?,
        Ending::Unfinished => {}
    }
    let (mut earlier, has_mechanics) = (Vec::new(), play::has_mechanics(game.board));
    while game.ending == Ending::Unfinished {
        let answer = prompt.moves("Which direction do you want to move?")?;
        for step in Move::parse(&answer, game.board.format.movement) {
            if step.is_err_and(|word| ["undo", "z"].contains(&&*word.to_lowercase())) {
                earlier.pop().into_iter().for_each(|earlier| *game = earlier);
                made.pop();
                draw(prompt.out, game)?;
                continue;
            }
            let before = game.clone();
            let (way, step) = (step.ok(), game.step(step));
            made.extend(way.filter(|_| matches!(step.outcome, StepOutcome::Moved | StepOutcome::Won)));
            match step.outcome {
                StepOutcome::Moved => {
                    earlier.push(before);
                    draw(prompt.out, game)?;
                }
                _ => writeln!(prompt.out, "{}", step.message.as_deref().unwrap_or("That way is blocked."))?,
            }
            if game.ending != Ending::Unfinished {
                return Ok(());
            }
        }
        let can_get_stuck = has_mechanics || game.board.format.movement == Movement::Push;
        if can_get_stuck && Budget::unlimited_for(|budget| game.can_still_be_won(budget)) == Some(false) {
            writeln!(prompt.out, "The game can no longer be won. Type Undo to take a move back.")?;
        }
    }
    Ok(())
}

/// The map, dotted, with the player as `O` and the boxes and items where they are now.
fn draw(out: &mut dyn Write, game: &Game) -> io::Result<()> {
    let (board, format) = (game.board, &game.board.format);
    // Where a dot is a tile, it cannot separate them too.
    let after = if format.tile(".").is_some() { " " } else { "." };
    for (y, row) in board.rows.iter().enumerate() {
        for (x, &value) in row.cells().iter().enumerate() {
            let cell = Cell::at(x, y);
            let shown = if cell == game.player() { Some("O".into()) } else { game.text_at(cell) };
            write!(out, "{}{after}", printable(shown.as_deref().unwrap_or(board.text_of(value))))?;
        }
        writeln!(out)?;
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

fn narrate(out: &mut dyn Write, game: &Game, playback: &Playback) -> io::Result<()> {
    writeln!(out, "{:<10}{}", "Start", playback.start)?;
    for step in &playback.steps {
        let remark = match step.outcome {
            StepOutcome::Blocked => step.message.as_deref().unwrap_or("Blocked."),
            StepOutcome::Won | StepOutcome::Lost => "",
            _ => step.message.as_deref().unwrap_or_default(),
        };
        writeln!(out, "{}", format!("{:<9} {} {remark}", clipped(&step.word), step.cell).trim_end())?;
    }
    draw(out, game)?;
    writeln!(out, "{}", playback.message)
}
