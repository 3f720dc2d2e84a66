//! Reading a level file, and replacing it so that it is never half written.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ropey::Rope;

use super::{Failure, Options};
use crate::board::detect::{self, Detection};
use crate::board::{Board, Document, MAX_BYTES};
use crate::edit::Refusal;
use crate::format::Format;
use crate::format::config::ConfigError;
use crate::project::{Project, Projects, absolute};
use crate::text::encoding::{Decoder, FileEncoding, decode_head};
use crate::text::wording::printable;

/// How many bytes are read at a time.
const PIECE: u64 = 1 << 16;

pub struct LevelFile {
    pub path: PathBuf,
    pub document: Document,
    encoding: FileEncoding,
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

fn config_failure(project: &Project, error: &ConfigError) -> Failure {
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

    pub fn detect(&self, project: &Project, path: &Path) -> Result<Detection, ConfigError> {
        project.detect(&absolute(path), &decode_head(&self.bytes), true)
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
        let project = Projects::default().of_file(&absolute(path));
        let config = project.config().map_err(|error| config_failure(&project, &error))?;
        let format = match &options.format {
            Some(name) => config.format(name)?.clone(),
            None => detect::insisted(
                config,
                opened.detect(&project, path).map_err(|error| config_failure(&project, &error))?,
            ),
        };
        Ok(opened.read(path, format).map_err(unreadable)?)
    }

    /// The board that `--board` picks, or else the first.
    pub fn board(&self, options: &Options) -> Result<&Board, Failure> {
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

    /// Replaces the file with `text`. What came from standard input goes to standard output.
    pub fn save(&self, text: &Rope) -> Result<(), Failure> {
        let bytes = self.encode(text)?;
        match is_stdin(&self.path) {
            true if io::stdout().is_terminal() => {
                Ok(String::from(text).lines().try_for_each(|line| writeln!(io::stdout(), "{}", printable(line)))?)
            }
            true => Ok(io::stdout().write_all(&bytes)?),
            false => Ok(replace(&self.path, &bytes).map_err(|error| trouble(&self.path, "write", &error))?),
        }
    }
}

/// The format for a file that is not there yet.
pub fn format_for_new(path: &Path, options: &Options) -> Result<Arc<Format>, Failure> {
    let path = absolute(path);
    let project = Projects::default().of_file(&path);
    let config = project.config().map_err(|error| config_failure(&project, &error))?;
    Ok(detect::for_new_file(config, project.relative(&path), options.format.as_deref())?)
}

/// A whole copy beside `path`, ready to take its name. It is hidden, so a folder walk passes one that a kill left behind.
fn staged(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let folder = absolute(path).parent().map(Path::to_path_buf).unwrap_or_default();
    fs::metadata(&folder)?;
    let mut file = builder.prefix(".gridls-").tempfile_in(folder)?;
    if let Ok(old) = fs::metadata(path) {
        // Only root may give a file away; for anyone else the owner is right already, or cannot be kept.
        #[cfg(unix)]
        let _ = {
            use std::os::unix::fs::MetadataExt;
            std::os::unix::fs::fchown(file.as_file(), Some(old.uid()), Some(old.gid()))
        };
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming onto a symlink would replace the link, and renaming ignores the file's own permissions.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    match fs::metadata(&target) {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not a regular file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        _ => staged(&target, bytes)?.persist(&target).map(drop).map_err(|error| error.error),
    }
}

pub fn create(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    match staged(path, bytes).and_then(|file| file.persist_noclobber(path).map_err(|error| error.error)) {
        Ok(_) => Ok(()),
        Err(_) if path.symlink_metadata().is_ok() => {
            Err(Refusal(format!("{} is there already, and is left as it is.", path.display())).into())
        }
        Err(error) => Err(trouble(path, "write", &error).into()),
    }
}
