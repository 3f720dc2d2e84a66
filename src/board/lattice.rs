//! The lines of a maze that is drawn with its walls between the cells: posts and dashes, then bars and rooms, in turn.

use crate::text::{Span, span_within};

/// Where the posts, walls and rooms of every line stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lattice {
    pub post: u8,
    /// How many dashes make a wall, and so how wide a room is.
    pub run: u8,
    pub indent: u16,
    pub columns: u32,
}

/// The walls that one line draws.
#[derive(Debug)]
pub struct Fence {
    pub has_posts: bool,
    /// From the left: above each room, or else left of each room and right of the last.
    pub walls: Box<[bool]>,
    pub slips: Vec<(Slip, Span)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    MissingPost,
    PartOfWall,
    /// Something else stands where a bar or a space belongs.
    NoBar,
    PastTheEnd,
}

fn take<'a>(rest: &mut &'a str, chars: usize) -> &'a str {
    let (taken, after) = rest.split_at(rest.char_indices().nth(chars).map_or(rest.len(), |(at, _)| at));
    *rest = after;
    taken
}

impl Lattice {
    pub fn usual(columns: usize) -> Self {
        Self { post: b'+', run: 3, indent: 0, columns: columns as u32 }
    }

    pub fn unindented(self, line: &str) -> &str {
        &line[line.bytes().take(self.indent.into()).take_while(|byte| b" \t".contains(byte)).count()..]
    }

    /// How many characters a whole line has.
    pub fn length(self) -> usize {
        self.columns as usize * (usize::from(self.run) + 1) + 1
    }

    /// Each post or bar, with the wall or room after it. What follows the last is the rest of the line.
    /// Past the end of a line whose spaces were trimmed, they are empty.
    pub fn pieces(self, mut row: &str) -> impl Iterator<Item = (&str, &str)> {
        (0..=self.columns).map(move |x| {
            let joint = take(&mut row, 1);
            (joint, if x < self.columns { take(&mut row, self.run.into()) } else { row })
        })
    }

    /// The text in each room, or else the space in its middle. A bar that has slipped into a room is no part of it.
    pub fn rooms(self, row: &str) -> impl Iterator<Item = &str> {
        let middle = usize::from(self.run - 1) / 2;
        self.pieces(row).take(self.columns as usize).map(move |(_, room)| match room.trim_matches([' ', '|']) {
            "" => room.get(middle..=middle).filter(|&text| text == " ").unwrap_or(&room[..0]),
            text => text,
        })
    }

    /// The room that a place in a line is in, or is the left wall of.
    pub fn column_after(self, before: &str) -> usize {
        (before.chars().count() / (usize::from(self.run) + 1)).min(self.columns as usize - 1)
    }

    pub fn fence(self, row: &str) -> Fence {
        let is_post = |joint: &str| joint == "+" || joint == "o";
        let bars = row.matches('|').count();
        let has_posts = self.pieces(row).filter(|(joint, _)| is_post(joint)).count() > bars
            || (bars == 0 && row.contains('-') && row.contains(char::from(self.post)));
        let (mut walls, mut slips) = (Vec::with_capacity(self.columns as usize + 1), Vec::new());
        for (x, (joint, body)) in (0..).zip(self.pieces(row)) {
            let mut note = |slip: Slip, text: &str| slips.push((slip, span_within(row, text)));
            if has_posts && !is_post(joint) {
                note(Slip::MissingPost, joint);
            } else if !has_posts && !matches!(joint, "|" | " " | "") {
                note(Slip::NoBar, joint);
            }
            let is_open = body.trim_matches([' ', '\t']).is_empty();
            let is_wall = body.len() == usize::from(self.run) && body.bytes().all(|byte| byte == b'-');
            if x == self.columns && !is_open {
                note(Slip::PastTheEnd, body.trim());
            } else if has_posts && !is_open && !is_wall {
                note(Slip::PartOfWall, body);
            } else if let Some(at) = body.find('|').filter(|_| !has_posts) {
                note(Slip::NoBar, &body[at..=at]);
            }
            if !has_posts {
                walls.push(!matches!(joint, " " | ""));
            } else if x < self.columns {
                walls.push(!is_open);
            }
        }
        Fence { has_posts, walls: walls.into(), slips }
    }

    pub fn line_of_posts(self, is_wall: impl Fn(usize) -> bool) -> String {
        let mut line = String::from(char::from(self.post));
        for x in 0..self.columns as usize {
            line.extend(std::iter::repeat_n(if is_wall(x) { '-' } else { ' ' }, self.run.into()));
            line.push(self.post.into());
        }
        line
    }

    /// A room's text that is too short is centred.
    pub fn line_of_rooms<T: AsRef<str>>(self, is_wall: impl Fn(usize) -> bool, room: impl Fn(usize) -> T) -> String {
        let mut line = String::with_capacity(self.length());
        for x in 0..=self.columns as usize {
            line.push(if is_wall(x) { '|' } else { ' ' });
            if x < self.columns as usize {
                line += &format!("{:^1$}", room(x).as_ref(), usize::from(self.run));
            }
        }
        line
    }
}
