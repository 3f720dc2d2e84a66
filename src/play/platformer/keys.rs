//! The keys of a platformer, and the words for holding them.

use crate::play::game::Input;

const NAMES: [&str; 5] = ["Left", "Right", "Up", "Down", "Jump"];

pub const INPUTS: &[Input] = &[
    Input { name: "Left", keys: &["Left", "h"] },
    Input { name: "Right", keys: &["Right", "l"] },
    Input { name: "Up", keys: &["Up", "k"] },
    Input { name: "Down", keys: &["Down", "j"] },
    Input { name: "Jump", keys: &["Space"] },
];

/// What is held during one frame. Opposite keys have cancelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    /// For both, 1 is right or down, and -1 the other way.
    pub side: i8,
    pub vertical: i8,
    pub jump: bool,
}

/// A move, such as `Right+Jump*20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hold {
    pub keys: Keys,
    pub frames: usize,
}

impl Hold {
    pub fn parse(word: &str) -> Option<Self> {
        let (names, frames) = match word.split_once('*') {
            Some((names, frames)) => (names, frames.parse().ok().filter(|&frames| frames > 0)?),
            None => (word, 1),
        };
        let mut is_held = [false; NAMES.len()];
        for name in names.split('+').filter(|name| !name.eq_ignore_ascii_case("Wait")) {
            is_held[NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))?] = true;
        }
        let [left, right, up, down, jump] = is_held.map(i8::from);
        Some(Self { keys: Keys { side: right - left, vertical: down - up, jump: jump > 0 }, frames })
    }

    /// The moves that hold these keys, one for each frame.
    pub fn of_frames(frames: &[Keys]) -> Vec<Self> {
        frames.chunk_by(|a, b| a == b).map(|run| Self { keys: run[0], frames: run.len() }).collect()
    }
}

impl std::fmt::Display for Hold {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Keys { side, vertical, jump } = self.keys;
        let held = NAMES.into_iter().zip([side < 0, side > 0, vertical < 0, vertical > 0, jump]);
        let names = Vec::from_iter(held.filter(|&(_, is_held)| is_held).map(|(name, _)| name)).join("+");
        f.write_str(if names.is_empty() { "Wait" } else { &names })?;
        if self.frames > 1 { write!(f, "*{}", self.frames) } else { Ok(()) }
    }
}
