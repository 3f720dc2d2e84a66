//! Mazes with their walls between the cells, against a model that is the picture of their walls and rooms.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::plain_search::{Next, Rules, assert_agrees, search};
use super::seeded;
use crate::board::Document;
use crate::edit::{Edit, WallState};
use crate::format::{Code, Direction};
use crate::rules::testing::reference::{Place, WAYS};
use crate::rules::testing::{document, made};
use crate::rules::{diagnose_once, fixes};

/// A room is at an odd column of an odd row. Between two rooms, `#` is a wall.
#[derive(Clone, Debug, PartialEq)]
struct Maze(Vec<Vec<char>>);

/// A post, the length of a wall, the indentation, and the line end.
type Style = (char, usize, &'static str, &'static str);

const STYLES: [Style; 4] = [('+', 3, "", "\n"), ('+', 1, "", "\r\n"), ('o', 3, "  ", "\n"), ('+', 2, "", "\n")];

fn maze() -> impl Strategy<Value = Maze> {
    let walls = prop::collection::vec(any::<bool>(), 13 * 11);
    (2..7usize, 2..6usize, walls, any::<[Index; 2]>()).prop_map(|(width, height, walls, places)| {
        let slot = |x: usize, y: usize| {
            let is_outer = x == 0 || y == 0 || x == 2 * width || y == 2 * height;
            if x % 2 != y % 2 && (is_outer || walls[y * 13 + x]) { '#' } else { ' ' }
        };
        let mut maze = Maze((0..=2 * height).map(|y| (0..=2 * width).map(|x| slot(x, y)).collect()).collect());
        let mut free = Vec::from_iter(0..width * height);
        for (tile, place) in ['S', 'G'].into_iter().zip(places) {
            let room = free.swap_remove(place.index(free.len()));
            maze.0[room / width * 2 + 1][room % width * 2 + 1] = tile;
        }
        maze
    })
}

impl Maze {
    fn written(&self, (post, run, indent, line_end): Style) -> String {
        let mut text = String::new();
        for (y, row) in self.0.iter().enumerate() {
            text += indent;
            for (x, &slot) in row.iter().enumerate() {
                match (x % 2, y % 2) {
                    (0, 0) => text.push(post),
                    (0, _) => text.push(if slot == '#' { '|' } else { ' ' }),
                    _ if slot == '#' => text += &"-".repeat(run),
                    _ => text += &format!("{slot:^run$}"),
                }
            }
            text += line_end;
        }
        text
    }

    fn flipped(&self) -> Self {
        Self(self.0.iter().map(|row| row.iter().rev().copied().collect()).collect())
    }

    fn transposed(&self) -> Self {
        Self((0..self.0[0].len()).map(|x| self.0.iter().map(|row| row[x]).collect()).collect())
    }

    fn at(&self, (x, y): Place) -> char {
        self.0[y as usize][x as usize]
    }
}

impl Rules for Maze {
    type State = Place;

    fn first(&self) -> Place {
        let y = self.0.iter().position(|row| row.contains(&'S')).unwrap();
        (self.0[y].iter().position(|&slot| slot == 'S').unwrap() as i32, y as i32)
    }

    fn wins(&self, room: Place) -> bool {
        self.at(room) == 'G'
    }

    fn ways(&self, (x, y): Place) -> Vec<Next<Place>> {
        let open = WAYS.iter().filter(|(dx, dy)| self.at((x + dx, y + dy)) != '#');
        open.map(|(dx, dy)| Next::At((x + 2 * dx, y + 2 * dy), 1.0)).collect()
    }

    fn resting_place(&self, (x, y): Place) -> Option<Place> {
        Some((x / 2, y / 2))
    }
}

fn after(document: &Document, edit: &Edit) -> String {
    edit.apply(document, &document.boards[0]).unwrap().document().text.to_string()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn verdicts_agree_with_a_plain_search_and_a_repair_wins(maze in maze(), style in select(&STYLES[..])) {
        let before = document("walled", &maze.written(style));
        let is_won = assert_agrees(&before, &search(&maze)).solution().is_win();
        let found = diagnose_once(&before, 9, None).diagnostics;
        prop_assert_eq!(Vec::from_iter(found.iter().map(|found| found.code)), vec![Code::UnreachableGoal; usize::from(!is_won)]);
        for found in &found {
            let repaired = before.edited(&made(&fixes(&before, found, None)[0]).unwrap());
            prop_assert_eq!(diagnose_once(&repaired, 9, None).diagnostics, []);
        }
    }

    #[test]
    fn edits_move_walls_with_their_rooms_and_keep_the_style(maze in maze(), style in select(&STYLES[..]), x: Index, y: Index) {
        let before = document("walled", &maze.written(style));
        let (x, y) = (x.index(maze.0[0].len() / 2 - 1), y.index(maze.0.len() / 2));
        let wall = |state| Edit::Wall { x: x as i64, y: y as i64, side: Direction::Right, state };
        let with_wall = |slot: char| {
            let mut maze = maze.clone();
            maze.0[2 * y + 1][2 * x + 2] = slot;
            maze
        };
        let edits = [
            (Edit::FlipX, maze.flipped()),
            (Edit::FlipY, maze.transposed().flipped().transposed()),
            (Edit::Transpose, maze.transposed()),
            (Edit::Rotate, maze.transposed().flipped()),
            (wall(WallState::On), with_wall('#')),
            (wall(WallState::Off), with_wall(' ')),
        ];
        for (edit, expected) in edits {
            prop_assert_eq!(after(&before, &edit), expected.written(style), "{:?}", edit);
        }
        let wider = document("walled", &after(&before, &Edit::InsertColumn { x: x as i64 + 1, keep_border: false }));
        prop_assert_eq!(after(&wider, &Edit::DeleteColumn { x: x as i64 + 1 }), maze.written(style));
    }
}
