//! The `gridls` program: a language server and command line for text level files.
//!
//! This crate is a program, not a library. Its contract is its commands and the Language Server Protocol.

mod board;
mod cli;
mod edit;
mod format;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod lsp;
mod play;
mod project;
#[cfg(test)]
mod properties;
mod rules;
mod setup;
mod text;

/// Runs `gridls` with the arguments of this process.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
