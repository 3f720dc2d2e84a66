//! The real command line.

mod check;
mod commands;
#[cfg(unix)]
mod git;
mod hosts;
mod images;
mod init;
#[cfg(unix)]
mod languages;
mod limits;
mod menus;
mod packs;
mod reading_games;
mod verdicts;
mod writing;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

const GRIDLS: &str = env!("CARGO_BIN_EXE_gridls");

/// A scratch folder to run `gridls` in.
struct Folder(tempfile::TempDir);

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `line` is split at spaces.
    fn run(&self, line: &str) -> Run {
        self.answer(line, "")
    }

    fn answer(&self, line: &str, input: &str) -> Run {
        self.finish(Command::new(GRIDLS).args(line.split(' ')), input)
    }

    /// Leaves gridls running, with pipes to it.
    fn start(&self, line: &str) -> Child {
        self.spawn(Command::new(GRIDLS).args(line.split(' ')))
    }

    /// A shell script in which `$0` is gridls.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> Run {
        self.finish(Command::new("bash").args(["-c", script, GRIDLS]), "")
    }

    fn spawn(&self, command: &mut Command) -> Child {
        command
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    fn finish(&self, command: &mut Command, input: &str) -> Run {
        let mut child = self.spawn(command);
        // A command that ends early has no use for the rest of its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap_or(-1), out, err }
    }

    fn json(&self, line: &str) -> serde_json::Value {
        let run = self.run(&format!("{line} --output-format json"));
        serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{run:?}"))
    }
}

impl Run {
    /// Checks the status, and that the texts are printed in this order: standard output, then standard error.
    #[track_caller]
    fn prints(self, status: i32, texts: &[&str]) -> Self {
        assert_eq!(self.status, status, "{self:?}");
        let all = format!("{}{}", self.out, self.err);
        texts.iter().fold(all.as_str(), |rest, text| {
            rest.split_once(text).unwrap_or_else(|| panic!("no {text:?} in:\n{all}")).1
        });
        self
    }
}
