//! Reading a level file, and saving it in the encoding that it came in.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ropey::Rope;

use super::replace::{self, Replaced};
use super::{Failure, Options};
use crate::board::detect::{self, Detection};
use crate::board::{Board, Document, MAX_BYTES};
use crate::edit::{Edit, Refusal};
use crate::format::Format;
use crate::format::config::ConfigError;
use crate::project::{Project, Projects};
use crate::rules;
use crate::text::encoding::{Decoder, FileEncoding, decode, decode_head};
use crate::text::wording::printable;

/// How many bytes are read at a time.
const PIECE: u64 = 1 << 16;
/// Each attempt that fails means that another writer has succeeded, so this is also how many may write at once.
const MOST_ATTEMPTS: usize = 1000;

pub struct LevelFile {
    pub path: PathBuf,
    pub document: Document,
    pub encoding: FileEncoding,
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn trouble(path: &Path, verb: &str, error: &io::Error) -> String {
    let reason = error.to_string();
    format!("cannot {verb} {}: {}.", path.display(), reason.split(" (os error").next().unwrap_or_default())
}

/// Line and column, from 1, in Unicode scalars.
pub fn place(text: &Rope, offset: usize) -> (usize, usize) {
    let line = text.byte_to_line(offset);
    (line + 1, text.byte_to_char(offset) - text.line_to_char(line) + 1)
}

pub fn config_failure(project: &Project, error: &ConfigError) -> Failure {
    let (line, column) = place(&Rope::from_str(&project.text), error.span.start);
    Failure::Trouble(format!(
        "bad-config in {}:{line}:{column}: {}",
        project.file.clone().unwrap_or_default().display(),
        error.message
    ))
}

/// A file whose start has been read, which is enough to tell whether the rest is wanted.
pub struct Opened {
    bytes: Vec<u8>,
    rest: Box<dyn Read>,
    length: u64,
}

impl Opened {
    pub fn new(path: &Path) -> io::Result<Self> {
        let (length, mut rest): (_, Box<dyn Read>) = match is_stdin(path) {
            true => (0, Box::new(io::stdin())),
            false => File::open(path).and_then(|file| Ok((file.metadata()?.len(), Box::new(file) as _)))?,
        };
        // Twice the sample, which is what it takes in UTF-16.
        let mut bytes = Vec::new();
        rest.by_ref().take(2 * detect::SAMPLE_BYTES as u64 + 8).read_to_end(&mut bytes)?;
        Ok(Self { bytes, rest, length })
    }

    pub fn detect(&self, project: &Project, place: &Path) -> Result<Detection, ConfigError> {
        project.detect(place, &decode_head(&self.bytes), true)
    }

    /// Where it looks like a level that the project does not list.
    pub fn hint(&self, project: &Project, place: &Path) -> Option<String> {
        project.hint(place, &decode_head(&self.bytes))
    }

    pub fn read(mut self, path: &Path, format: Arc<Format>) -> io::Result<LevelFile> {
        let oversized = |format| Ok(LevelFile::unsaved(path, Document::oversized(format)));
        if self.length > MAX_BYTES as u64 {
            return oversized(format);
        }
        // A pipe tells no length, so one byte too many is asked for.
        let mut rest = self.rest.take((MAX_BYTES + 1 - self.bytes.len()) as u64);
        let mut decoder = Decoder::default();
        while !self.bytes.is_empty() {
            decoder.push(&self.bytes);
            self.bytes.clear();
            rest.by_ref().take(PIECE).read_to_end(&mut self.bytes)?;
        }
        if rest.limit() == 0 {
            return oversized(format);
        }
        let (text, encoding) = decoder.finish();
        Ok(LevelFile { path: path.into(), document: Document::new(text, format), encoding })
    }
}

impl LevelFile {
    pub fn unsaved(path: &Path, document: Document) -> Self {
        Self { path: path.into(), document, encoding: FileEncoding::default() }
    }

    /// Reads a file that the user named. One of no format is read as plain.
    pub fn open(path: &Path, options: &Options) -> Result<Self, Failure> {
        let unreadable = |error: io::Error| trouble(path, "read", &error);
        let opened = Opened::new(path).map_err(unreadable)?;
        let projects = Projects::default();
        let place = projects.place(path);
        let project = projects.of_file(&place);
        let config = project.config().map_err(|error| config_failure(&project, &error))?;
        let chosen = options.format.as_deref().map(|name| config.format(name)).transpose()?;
        let detected = || opened.detect(&project, &place).map(|detection| detect::or_plain(config, detection));
        let format = project.asked_format(&place, chosen).and_then(|asked| asked.map_or_else(detected, Ok));
        let format = format.map_err(|error| config_failure(&project, &error))?;
        Ok(opened.read(path, project.overridden(format, &place)).map_err(unreadable)?)
    }

    fn why_no_board(&self) -> String {
        let path = self.path.display();
        if !self.document.faults.is_empty()
            && let Some(fault) = rules::diagnose_once(&self.document, 1, None).diagnostics.first()
        {
            return format!("{path}:{}: {}", self.document.text.byte_to_line(fault.span.start) + 1, fault.message);
        }
        format!(
            "no board was found in {path}. One is a list of strings, a string of several lines, or a list of lists."
        )
    }

    /// The board that `--board` picks, or else the first.
    pub fn board(&self, options: &Options) -> Result<&Board, Failure> {
        if !self.document.is_level() && self.document.boards[0].too_large().is_none() {
            return Err(Failure::Trouble(self.why_no_board()));
        }
        let board = self.document.numbered(options.board.unwrap_or(1))?;
        board.too_large().map_or(Ok(board), |message| {
            Err(Failure::Trouble(format!("too-large: {}: {message}", self.path.display())))
        })
    }

    pub fn encode(&self, text: &Rope) -> Result<Vec<u8>, Refusal> {
        let bytes = self.encoding.encode(&String::from(text)).map_err(|error| Refusal(error.to_string()))?;
        if bytes.len() > MAX_BYTES {
            Err(Refusal(crate::board::too_large("The file would be too large")))
        } else {
            Ok(bytes)
        }
    }

    /// Replaces the file with `text`, unless it has changed since it was read. What came from standard input goes to standard output.
    pub fn save(&self, text: &Rope) -> Result<Replaced, Failure> {
        let bytes = self.encode(text)?;
        if !is_stdin(&self.path) {
            let is_unchanged = |now: &[u8]| self.document.text == *decode(now).0;
            return Ok(replace::replace(&self.path, &bytes, is_unchanged)
                .map_err(|error| trouble(&self.path, "write", &error))?);
        }
        match io::stdout().is_terminal() {
            true => String::from(text).lines().try_for_each(|line| writeln!(io::stdout(), "{}", printable(line)))?,
            false => io::stdout().write_all(&bytes)?,
        }
        Ok(Replaced::Done)
    }

    /// Stores moves that win. They are for the text that was read, so a file that has changed since is left alone.
    pub fn store_solution(&self, lurd: Option<String>, options: &Options) -> Result<(), Failure> {
        let Some(lurd) = lurd else { return Ok(()) };
        let board = self.board(options)?;
        let replaced = crate::edit::solution::replaced_moves(&self.document, board, &lurd);
        let edited = Edit::StoreSolution { lurd }.apply(&self.document, board)?.document();
        match self.save(&edited.text)? {
            Replaced::Done => {
                if let Some(moves) = replaced {
                    super::note(&format!("note: this replaces the stored solution {}", printable(&moves)));
                }
                Ok(())
            }
            Replaced::Outdated => {
                Err(Refusal(format!("{} has changed in the meantime, so nothing is stored.", self.path.display()))
                    .into())
            }
        }
    }

    /// Fails, before any search or game, where `--write` could store nothing.
    pub fn require_storage(&self, options: &Options) -> Result<(), Failure> {
        match !is_stdin(&self.path) && crate::edit::solution::can_be_stored(self.board(options)?) {
            true => Ok(()),
            false => Err(Failure::Trouble(
                "--write needs a Sokoban collection in a file, which has a place for solutions. For a legend of your own, set extends = \"sokoban\" in gridls.toml.".into(),
            )),
        }
    }

    /// Makes an edit and saves it. If somebody else has written the file in the meantime, it is made again on their text.
    pub fn edit(&mut self, edit: &Edit, options: &Options) -> Result<(), Failure> {
        for _ in 0..MOST_ATTEMPTS {
            if !self.document.is_level() {
                self.board(options)?;
            }
            let usual = if matches!(edit, Edit::AddBoard { .. }) { self.document.boards.len() } else { 1 };
            let edited =
                edit.apply(&self.document, self.document.numbered(options.board.unwrap_or(usual))?)?.document();
            let is_saved = match edited.text == self.document.text && !is_stdin(&self.path) {
                true => std::fs::read(&self.path).is_ok_and(|now| edited.text == *decode(&now).0),
                false => self.save(&edited.text)? == Replaced::Done,
            };
            if is_saved {
                self.document = edited;
                return Ok(());
            }
            *self = Self::open(&self.path, options)?;
        }
        Err(Refusal(format!("{} keeps changing, so it is left as it is. Try again.", self.path.display())).into())
    }
}

/// The format for a file that is not there yet.
pub fn format_for_new(path: &Path, options: &Options) -> Result<Arc<Format>, Failure> {
    let projects = Projects::default();
    let path = projects.place(path);
    let project = projects.of_file(&path);
    let config = project.config().map_err(|error| config_failure(&project, &error))?;
    Ok(detect::for_new_file(config, project.relative(&path), options.format.as_deref())?)
}

pub fn create(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    match replace::create(path, bytes) {
        Ok(()) => Ok(()),
        Err(_) if path.symlink_metadata().is_ok() => {
            Err(Refusal(format!("{} is there already, and is left as it is.", path.display())).into())
        }
        Err(error) => Err(trouble(path, "write", &error).into()),
    }
}
