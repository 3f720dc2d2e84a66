//! Playing a platformer in the terminal, at its own speed.

use std::collections::HashSet;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, KeyboardEnhancementFlags};
use crossterm::{cursor, execute, queue, style, terminal};

use super::{Outcome, Status};
use crate::board::{Board, Cell};
use crate::play::platformer::Platformer;
use crate::play::{Ending, Grid, game};
use crate::text::wording::printable;

/// Where no release is reported, Jump is held for this long.
const JUMP_TIME: Duration = Duration::from_millis(450);

/// The terminal as it was is given back when this is dropped.
struct Screen {
    reports_releases: bool,
}

impl Screen {
    fn open() -> io::Result<Self> {
        let screen = Self { reports_releases: terminal::supports_keyboard_enhancement().unwrap_or(false) };
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide, terminal::DisableLineWrap)?;
        if screen.reports_releases {
            let flags = KeyboardEnhancementFlags::REPORT_EVENT_TYPES
                | KeyboardEnhancementFlags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
            execute!(io::stdout(), event::PushKeyboardEnhancementFlags(flags))?;
        }
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if self.reports_releases {
            _ = execute!(io::stdout(), event::PopKeyboardEnhancementFlags);
        }
        _ = execute!(io::stdout(), terminal::EnableLineWrap, cursor::Show, terminal::LeaveAlternateScreen);
        _ = terminal::disable_raw_mode();
    }
}

#[derive(Default)]
struct Keyboard {
    held: Vec<&'static str>,
    /// Pressed since the last frame, though perhaps let go again.
    tapped: Vec<&'static str>,
    jump_ends: Option<Instant>,
    /// Jump was pressed while it was held, so it is let go for a frame.
    jumps_again: bool,
}

impl Keyboard {
    /// Where no release is reported, a direction stays held until another is pressed.
    fn press(&mut self, input: &'static str, reports_releases: bool) {
        if !reports_releases && input == "Jump" {
            self.jumps_again = self.jump_ends.is_some();
            self.jump_ends = Some(Instant::now() + JUMP_TIME);
        } else if !reports_releases {
            self.held.retain(|&held| held == "Jump");
        }
        self.held.push(input);
        self.tapped.push(input);
    }

    fn next_move(&mut self) -> String {
        if self.jump_ends.take_if(|end| *end <= Instant::now()).is_some() {
            self.held.retain(|&held| held != "Jump");
        }
        let lets_go = std::mem::take(&mut self.jumps_again);
        let keys = self.held.iter().copied().chain(self.tapped.drain(..)).filter(|&key| !(lets_go && key == "Jump"));
        Vec::from_iter(keys.chain(["Wait"])).join("+")
    }
}

pub fn play(board: &Board, grid: &Grid, fresh: &Platformer, out: &mut dyn Write) -> Outcome {
    let (screen, mut game, mut keyboard) = (Screen::open()?, fresh.clone(), Keyboard::default());
    let help = if screen.reports_releases {
        "Arrows move, Space jumps, R starts again, Esc leaves."
    } else {
        "An arrow stays held, and Down stops. Space jumps, R starts again, Esc leaves."
    };
    let (frame, mut next_frame, mut message) = (game.frame_time(), Instant::now(), String::new());
    'playing: loop {
        while event::poll(next_frame.saturating_duration_since(Instant::now()))? {
            let Event::Key(key) = event::read()? else { continue };
            let input = game::inputs(&grid.format).iter().find(|input| input.keys.contains(&&*name_of(key)));
            match (input, key.code) {
                (Some(input), _) if key.kind == KeyEventKind::Release => {
                    keyboard.held.retain(|&held| held != input.name)
                }
                _ if key.kind != KeyEventKind::Press => {}
                (Some(input), _) => keyboard.press(input.name, screen.reports_releases),
                (_, KeyCode::Char('r' | 'R')) => {
                    (game, keyboard, message) = (fresh.clone(), Keyboard::default(), String::new())
                }
                (_, KeyCode::Char('c')) if key.modifiers == KeyModifiers::CONTROL => break 'playing,
                (_, KeyCode::Esc | KeyCode::Char('q')) => break 'playing,
                _ => {}
            }
        }
        next_frame = (next_frame + frame).max(Instant::now());
        if let Some(step) = game.step(&keyboard.next_move()) {
            message = step.message.unwrap_or_default();
        }
        draw(board, &game, &[help, &message])?;
    }
    drop(screen);
    writeln!(out, "{}", if message.is_empty() { "Not won." } else { &message })?;
    Ok(Status::of(game.ending() == Ending::Won))
}

fn name_of(key: KeyEvent) -> String {
    match key.code {
        KeyCode::Char(' ') => "Space".into(),
        KeyCode::Char(letter) => letter.into(),
        code => format!("{code:?}"),
    }
}

/// The part of the board around the player, a character a cell.
fn draw(board: &Board, game: &Platformer, notes: &[&str]) -> io::Result<()> {
    let (columns, lines) = terminal::size()?;
    let window = |centre: i64, shown: usize, size: usize| {
        let first = (centre as usize).saturating_sub(shown / 2).min(size.saturating_sub(shown));
        first..size.min(first + shown)
    };
    let (player, emptied) = (game.player(), HashSet::<Cell>::from_iter(game.emptied()));
    let mut screen = Vec::new();
    queue!(screen, cursor::MoveTo(0, 0))?;
    for y in window(player.y, usize::from(lines).saturating_sub(notes.len() + 1), board.rows.len()) {
        for cell in window(player.x, columns.into(), board.width).map(|x| Cell::at(x, y)) {
            let value = board.written(cell).filter(|_| !emptied.contains(&cell));
            let text = value
                .filter(|&value| board.format.empty() != Some(board.text_of(value)))
                .map(|value| board.text_of(value));
            if cell == player {
                queue!(screen, style::PrintStyledContent(style::Stylize::reverse("@")))?;
            } else {
                queue!(screen, style::Print(printable(text.unwrap_or(" ")).chars().next().unwrap_or(' ')))?;
            }
        }
        queue!(screen, terminal::Clear(terminal::ClearType::UntilNewLine), cursor::MoveToNextLine(1))?;
    }
    for note in notes {
        queue!(
            screen,
            style::Print(note),
            terminal::Clear(terminal::ClearType::UntilNewLine),
            cursor::MoveToNextLine(1)
        )?;
    }
    io::stdout().write_all(&screen)?;
    io::stdout().flush()
}
