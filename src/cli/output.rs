//! Writing to standard output, where a level's control characters must not arrive raw.

use std::io::{self, Write};

use std::time::{Duration, Instant};

use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::board::Board;
use crate::text::wording::{is_unprintable, printable};

pub fn uses_colour(choice: ColorChoice) -> bool {
    match choice {
        ColorChoice::Auto => anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
        choice => choice == ColorChoice::Always,
    }
}

/// Colour codes are written only where they are wanted, so the stream's work is to make a Windows console obey them.
pub fn stdout(choice: ColorChoice) -> Box<dyn Write> {
    if uses_colour(choice) { Box::new(anstream::AutoStream::always(io::stdout())) } else { Box::new(io::stdout()) }
}

/// A bar on standard error, which appears only once the work has taken a while.
pub struct Progress {
    bar: ProgressBar,
    started: Instant,
}

impl Progress {
    pub fn new(verb: &str, steps: usize) -> Self {
        let bar = ProgressBar::with_draw_target(Some(steps as u64), ProgressDrawTarget::hidden());
        bar.set_style(
            ProgressStyle::with_template(&format!("{verb} {{bar:30}} {{pos}}/{{len}}"))
                .unwrap_or(ProgressStyle::default_bar()),
        );
        Self { bar, started: Instant::now() }
    }

    pub fn step(&self) {
        self.bar.inc(1);
        if self.started.elapsed() > Duration::from_millis(500) && self.bar.is_hidden() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// JSON leaves DEL, the C1 controls and direction overrides as they are; this escapes them too.
struct Escaping;

impl Formatter for Escaping {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        if !fragment.contains(is_unprintable) {
            return writer.write_all(fragment.as_bytes());
        }
        fragment.chars().try_for_each(|c| {
            if is_unprintable(c) { write!(writer, "\\u{:04x}", c as u32) } else { write!(writer, "{c}") }
        })
    }
}

pub fn json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut *out, Escaping))?;
    writeln!(out)
}

/// A JSON array that is written as its items are made.
pub struct Each<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Each<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

pub fn grid(out: &mut dyn Write, board: &Board) -> io::Result<()> {
    if let Some(walls) = &board.walls {
        let mut lines = walls.drawn(|room| board.get(room).map_or("", |value| board.text_of(value)));
        return lines.try_for_each(|line| writeln!(out, "{}", printable(&line)));
    }
    let between = if board.spelling().is_one_character() { "" } else { " " };
    (0..board.rows.len())
        .try_for_each(|y| writeln!(out, "{}", printable(&board.texts(y).collect::<Vec<_>>().join(between))))
}
