//! The command line: a file for each subcommand, or for a few that are alike.

mod arcade;
mod check;
mod edit;
mod explain;
mod file;
mod init;
mod inspect;
mod menu;
mod new;
mod output;
mod play;
mod prompt;
mod render;
mod replace;
mod report;
mod solve;
mod tally;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Args, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};

use crate::board::Board;
use crate::edit::Refusal;
use crate::project::{Beside, absolute};
use crate::text::wording::printable;

const EXIT_STATUSES: &str = "Exit status: 0 fine; 1 errors found, edit refused, value absent, game not won or no solution; \
2 wrong call or unreadable file; 3 solve does not know.";

/// Checks, edits and plays text level files
#[derive(Parser)]
#[command(name = "gridls", version, after_help = EXIT_STATUSES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
struct Options {
    /// Read the file in this format, whatever its name and content
    #[arg(long = "as", value_name = "FORMAT", global = true)]
    format: Option<String>,
    /// Pick one of the file's boards, counted from 1
    #[arg(long, value_name = "N", global = true)]
    board: Option<usize>,
    /// How to print the result; github is for check
    #[arg(long, value_enum, value_name = "KIND", default_value_t, global = true)]
    output_format: OutputFormat,
    /// When to use colour
    #[arg(long, value_enum, value_name = "WHEN", default_value_t, global = true)]
    color: ColorChoice,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum OutputFormat {
    #[default]
    Text,
    Json,
    Github,
}

#[derive(Subcommand)]
enum Command {
    /// Run the language server on standard input and output
    Lsp {
        /// Accepted because editors pass it; there is no other transport
        #[arg(long)]
        stdio: bool,
    },
    /// Report the mistakes in files or folders
    Check(check::Check),
    /// List every board with its verdict
    Report(report::Report),
    /// Print the grid
    Show(inspect::Show),
    /// Print the value of a cell
    Get(inspect::Get),
    /// Print "x y" for each cell that holds a value
    Find(inspect::Find),
    /// Write an empty board to a new file
    New(new::New),
    /// Change a file in place
    Edit(edit::EditFile),
    /// Play a board, with typed moves or step by step
    Play(play::Play),
    /// Find a win, the shortest where that can be proved, or the shortest way to a cell
    Solve(solve::Solve),
    /// Edit a level or a grid through numbered menus
    Menu(menu::Menu),
    /// Draw a board as a PNG or SVG picture, or play its win as a GIF
    Render(render::Render),
    /// Find the levels in this folder, and draft a gridls.toml for them
    Init(init::Init),
    /// Print the page of a diagnostic code, or list the codes
    Explain { code: Option<String> },
    /// Print the JSON Schema of gridls.toml
    Schema,
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

/// How a command ends when it has said all it has to say.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    No = 1,
    Trouble = 2,
    Unknown = 3,
}

impl Status {
    fn of(is_fine: bool) -> Self {
        if is_fine { Status::Fine } else { Status::No }
    }
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("error: {0}")]
    Trouble(String),
    #[error("error: {0}")]
    Output(#[from] io::Error),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Failure::Trouble(message)
    }
}

type Outcome = Result<Status, Failure>;

/// Coordinates and values such as `-1` are arguments everywhere, never flags.
fn command() -> clap::Command {
    fn with_negative_numbers(command: clap::Command) -> clap::Command {
        command.allow_negative_numbers(true).mut_subcommands(with_negative_numbers)
    }
    with_negative_numbers(Cli::command())
}

pub fn run() -> ExitCode {
    // Editors wait for the first reply, so the usual call skips building the parser.
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    if arguments == ["lsp"] || arguments == ["lsp", "--stdio"] {
        return crate::lsp::serve();
    }
    let Cli { command, options } = Cli::from_arg_matches(&command().get_matches()).unwrap_or_else(|error| error.exit());
    if let Command::Lsp { .. } = command {
        return crate::lsp::serve();
    }
    let mut out = io::BufWriter::new(output::stdout(options.color));
    let outcome = dispatch(command, &options, &mut out);
    let status = match (outcome, out.flush()) {
        (Ok(status), Ok(())) => status,
        (Ok(status), Err(error)) if error.kind() == io::ErrorKind::BrokenPipe => status,
        (Ok(_), Err(error)) => complain(&Failure::Output(error)),
        (Err(failure), _) => complain(&failure),
    };
    ExitCode::from(status as u8)
}

fn complain(failure: &Failure) -> Status {
    if matches!(failure, Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe) {
        return Status::Fine;
    }
    note(&failure.to_string());
    if matches!(failure, Failure::Refused(_)) { Status::No } else { Status::Trouble }
}

/// A line on standard error. There is nowhere to report that this failed.
fn note(message: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

/// A verdict on a board with errors may not be its game's.
/// Returns whether the board is sound.
fn warn_if_unsound(file: &file::LevelFile, board: &Board) -> bool {
    let disk = Beside { level: &absolute(&file.path), has_bom: Some(file.encoding.has_utf8_bom()) };
    let is_sound = crate::rules::is_sound(&file.document, board, Some(&disk));
    if !is_sound {
        note("warning: this board has errors, so it may not play as it is meant to. 'gridls check' lists them.");
    }
    is_sound
}

fn dispatch(command: Command, options: &Options, out: &mut dyn Write) -> Outcome {
    if options.output_format == OutputFormat::Github && !matches!(command, Command::Check(_)) {
        return Err(Failure::Trouble("--output-format github is only for check.".into()));
    }
    match command {
        Command::Lsp { .. } => unreachable!("the server owns standard output, so it is started before this"),
        Command::Check(check) => check.run(options, out),
        Command::Report(report) => report.run(options, out),
        Command::Show(show) => show.run(options, out),
        Command::Get(get) => get.run(options, out),
        Command::Find(find) => find.run(options, out),
        Command::New(new) => new.run(options, out),
        Command::Edit(edit) => edit.run(options),
        Command::Play(play) => play.run(options, out),
        Command::Solve(solve) => solve.run(options, out),
        Command::Menu(menu) => menu.run(options, out),
        Command::Render(render) => render.run(options),
        Command::Init(init) => init.run(options, out),
        Command::Explain { code } => explain::run(code.as_deref(), out),
        Command::Schema => Ok(out.write_all(crate::format::schema::json_schema().as_bytes()).map(|()| Status::Fine)?),
        Command::Completions { shell } => {
            // The generator panics when a write fails, as it does into a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut self::command(), "gridls", &mut script);
            Ok(out.write_all(&script).map(|()| Status::Fine)?)
        }
    }
}
