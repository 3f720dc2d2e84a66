//! `gridls menu`: the Level Map Creator, and the menu for grids of any values.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::file::{self, LevelFile};
use super::prompt::{Prompt, Stop, ended};
use super::replace::Replaced;
use super::{Failure, Options, Outcome, Status, output};
use crate::board::{Board, Cell, Document};
use crate::edit::blank::blank;
use crate::edit::{Edit, Edited, Refusal, value_at};
use crate::format::Format;
use crate::text::wording::{existence, printable};

#[derive(Args)]
pub struct Menu {
    /// The level or grid; a new level if it is not there
    file: Option<PathBuf>,
    /// Write each change to the file
    #[arg(long, requires = "file")]
    save: bool,
}

impl Menu {
    pub fn run(self, options: &Options, out: &mut dyn Write) -> Outcome {
        let path = self.file.as_deref().unwrap_or(Path::new("untitled"));
        if file::is_stdin(path) {
            return Err(Failure::Trouble(
                "the menu reads its answers from standard input, so the level must be a file.".into(),
            ));
        }
        let is_new = self.file.is_none() || path.symlink_metadata().is_err();
        let file = if is_new {
            LevelFile::unsaved(path, Document::new("", file::format_for_new(path, options)?))
        } else {
            LevelFile::open(path, options)?
        };
        let (index, original) = (file.board(options)?.index, file.document.text.clone());
        let mut session = Session { file, options, index, prompt: Prompt { out }, saves: self.save, is_new };
        ended(session.converse())?;

        let Session { file, prompt, .. } = session;
        if file.document.text != original && !self.save {
            writeln!(prompt.out, "The changes were not saved. To keep them, name a file and pass --save.")?;
        }
        writeln!(prompt.out, "Goodbye!")?;
        Ok(Status::Fine)
    }
}

struct Session<'a> {
    file: LevelFile,
    options: &'a Options,
    index: usize,
    prompt: Prompt<'a>,
    saves: bool,
    is_new: bool,
}

impl Session<'_> {
    fn board(&self) -> &Board {
        &self.file.document.boards[self.index]
    }

    fn say(&mut self, text: &str) -> Result<(), Stop> {
        Ok(writeln!(self.prompt.out, "{text}")?)
    }

    fn print(&mut self) -> Result<(), Stop> {
        Ok(output::grid(self.prompt.out, &self.file.document.boards[self.index])?)
    }

    /// With `--save` each change is written at once, so that Ctrl+C loses none.
    fn edit(&mut self, edit: Edit) -> Result<(), Stop> {
        let file = &mut self.file;
        let done = match self.saves {
            true => file.edit(&edit, self.options),
            false => edit
                .apply(&file.document, &file.document.boards[self.index])
                .map(Edited::document)
                .and_then(|edited| file.encode(&edited.text).map(|_| file.document = edited))
                .map_err(Failure::from),
        };
        // Another writer may have taken the board away.
        file.board(self.options)?;
        match done {
            Err(Failure::Refused(refusal)) => self.say(&refusal.0),
            done => Ok(done?),
        }
    }

    /// Takes a new board for a file that is empty or not there.
    fn begin(&mut self, document: Document) -> Result<(), Stop> {
        let file = &mut self.file;
        if self.saves && self.is_new {
            file::create(&file.path, &file.encode(&document.text)?)?;
        } else if self.saves && file.save(&document.text)? == Replaced::Outdated {
            return Err(Refusal(format!("{} is no longer empty, and is left as it is.", file.path.display())).into());
        }
        file.document = document;
        Ok(())
    }

    fn converse(&mut self) -> Result<(), Stop> {
        let format = self.file.document.format.clone();
        if format.has_legend() {
            self.say("[Welcome to the Level Map Creator]")?;
        }
        if self.file.document.text.chars().all(char::is_whitespace) {
            let text = self.ask_size(&format)?;
            self.begin(Document::new(text, format.clone()))?;
        }
        self.print()?;
        if format.has_legend() { self.level_menu() } else { self.grid_menu() }
    }

    fn ask_size(&mut self, format: &Format) -> Result<String, Stop> {
        loop {
            match blank(
                format,
                self.prompt.number("Enter a level map width:")?,
                self.prompt.number("Enter a level map height:")?,
            ) {
                Ok(text) => return Ok(text),
                Err(refusal) => self.say(&refusal.0)?,
            }
        }
    }

    fn ask_cell(&mut self, heading: &str) -> Result<(i64, i64), Stop> {
        self.say(heading)?;
        Ok((self.prompt.number("Enter X Coordinate:")?, self.prompt.number("Enter Y Coordinate:")?))
    }

    fn level_menu(&mut self) -> Result<(), Stop> {
        loop {
            self.say("\nOptions\n1. Clear Level\n2. Add Platform\n3. Add Items\n4. Quit")?;
            match self.prompt.number("Enter a choice:")? {
                1 => {
                    self.say("[Clear Level]")?;
                    self.edit(Edit::Clear)?;
                }
                2 => {
                    let ((x, y), length) = (self.ask_cell("[Add Platform]")?, self.prompt.number("Enter Length:")?);
                    self.edit(Edit::Platform { x, y, length })?;
                }
                3 => {
                    let (x, y) = self.ask_cell("[Add Item]")?;
                    self.edit(Edit::Item { x, y })?;
                }
                4 => return self.print(),
                _ => self.say("The choices are 1, 2, 3 and 4.")?,
            }
            self.print()?;
        }
    }

    fn grid_menu(&mut self) -> Result<(), Stop> {
        loop {
            self.say("\n1. Set a row\n2. Get a value\n3. Print the grid\n4. Look for a value\nAnything else exits.")?;
            match self.prompt.text("Please enter an option:")?.as_str() {
                "1" => {
                    let (y, value) = (self.prompt.number("Which row?")?, self.prompt.text("What value?")?);
                    self.edit(Edit::SetRow { y, value })?;
                }
                "2" => {
                    let [x, y] = self.prompt.numbers("Please enter in an x and y:")?;
                    let answer = value_at(self.board(), Cell { x, y })
                        .map_or_else(|refusal| refusal.0, |value| format!("Value is: {}", printable(value)));
                    self.say(&answer)?;
                }
                "3" => self.print()?,
                "4" => {
                    let value = self.prompt.text("What value do you wish to check?")?;
                    self.say(&existence(&value, self.board().count_text(&value)))?;
                }
                _ => return Ok(()),
            }
        }
    }
}
