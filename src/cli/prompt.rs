//! Asking questions on the terminal, or of whatever is piped in.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal;

use super::Failure;
use crate::play::Move;
use crate::text::wording::quoted;

const LONGEST_ANSWER: u64 = 1 << 20;

/// Why a dialogue stops before its end.
pub enum Stop {
    EndOfInput,
    Failed(Failure),
}

impl<T: Into<Failure>> From<T> for Stop {
    fn from(error: T) -> Self {
        Stop::Failed(error.into())
    }
}

/// The end of input is an ordinary end.
pub fn ended(result: Result<(), Stop>) -> Result<(), Failure> {
    match result {
        Err(Stop::Failed(error)) => Err(error),
        _ => Ok(()),
    }
}

pub fn takes_keys() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub struct Prompt<'a> {
    pub out: &'a mut dyn Write,
}

impl Prompt<'_> {
    pub fn text(&mut self, question: &str) -> Result<String, Stop> {
        write!(self.out, "{question} ")?;
        self.out.flush()?;
        let mut answer = Vec::new();
        let length = io::stdin().lock().take(LONGEST_ANSWER).read_until(b'\n', &mut answer)?;
        // A terminal echoes the newline that was typed; a pipe does not.
        if length == 0 || !io::stdin().is_terminal() {
            writeln!(self.out)?;
        }
        if length == 0 {
            Err(Stop::EndOfInput)
        } else {
            Ok(String::from_utf8_lossy(&answer).trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').into())
        }
    }

    /// Asks until it has `N` whole numbers, on one line or several.
    pub fn numbers<const N: usize>(&mut self, question: &str) -> Result<[i64; N], Stop> {
        let mut numbers = Vec::new();
        loop {
            let answer = self.text(question)?;
            let words =
                answer.split(|c: char| c.is_whitespace() || (c == ',' && N > 1)).filter(|word| !word.is_empty());
            match words.map(whole_number).collect::<Option<Vec<i64>>>().filter(|more| numbers.len() + more.len() <= N) {
                Some(more) => numbers.extend(more),
                None => {
                    numbers.clear();
                    writeln!(
                        self.out,
                        "{} is not {}.",
                        quoted(&answer),
                        if N == 1 { "a whole number" } else { "a pair of whole numbers" }
                    )?;
                }
            }
            if let Ok(numbers) = numbers[..].try_into() {
                return Ok(numbers);
            }
        }
    }

    pub fn number(&mut self, question: &str) -> Result<i64, Stop> {
        self.numbers(question).map(|[number]| number)
    }

    /// Typed words, or on a terminal an arrow key.
    pub fn moves(&mut self, question: &str) -> Result<String, Stop> {
        if !takes_keys() {
            return self.text(question);
        }
        // In raw mode a newline does not return to the margin.
        self.out.flush()?;
        terminal::enable_raw_mode()?;
        let answer = self.keys(question);
        terminal::disable_raw_mode()?;
        writeln!(self.out)?;
        answer
    }

    fn keys(&mut self, question: &str) -> Result<String, Stop> {
        write!(self.out, "{question} ")?;
        let mut typed = String::new();
        loop {
            self.out.flush()?;
            let Event::Key(key) = event::read()? else { continue };
            let arrow = match key.code {
                _ if key.kind == KeyEventKind::Release => continue,
                KeyCode::Up => Move::Up,
                KeyCode::Down => Move::Down,
                KeyCode::Left => Move::Left,
                KeyCode::Right => Move::Right,
                KeyCode::Enter => return Ok(typed),
                KeyCode::Char('j') if key.modifiers.contains(KeyModifiers::CONTROL) => return Ok(typed),
                KeyCode::Esc => return Err(Stop::EndOfInput),
                KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                    return Err(Stop::EndOfInput);
                }
                KeyCode::Backspace if typed.pop().is_some() => {
                    write!(self.out, "\x08 \x08")?;
                    continue;
                }
                KeyCode::Char(c) if !c.is_control() => {
                    typed.push(c);
                    write!(self.out, "{c}")?;
                    continue;
                }
                _ => continue,
            };
            write!(self.out, "{}{}", "\x08 \x08".repeat(typed.chars().count()), arrow.name())?;
            return Ok(arrow.name().into());
        }
    }
}

/// A number too long for any integer is still a number, and outside every board.
fn whole_number(word: &str) -> Option<i64> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    word.parse().map_or_else(
        |error: std::num::ParseIntError| matches!(error.kind(), PosOverflow | NegOverflow).then_some(i64::MAX),
        Some,
    )
}
