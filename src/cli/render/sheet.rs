//! Where each board of a pack goes on one sheet, above its title and verdict.

use super::scene::Scene;

/// In pixels.
const GAP: usize = 16;
pub const LINE_HEIGHT: usize = 14;
pub const LETTER_WIDTH: usize = 8;
const LARGEST_CELL: usize = 16;
const LARGEST_BOARD: usize = 480;
const LONGEST_CAPTION: usize = 40;

pub struct Placed<'a> {
    pub scene: Scene<'a>,
    pub left: usize,
    pub top: usize,
    pub captions: [String; 2],
}

pub struct Sheet<'a> {
    pub boards: Vec<Placed<'a>>,
    pub width: usize,
    pub height: usize,
}

impl Placed<'_> {
    /// Each caption, and the top of its line.
    pub fn lines(&self) -> impl Iterator<Item = (&String, usize)> {
        self.captions.iter().zip((self.top + self.scene.height * self.scene.scale + 4..).step_by(LINE_HEIGHT))
    }
}

impl<'a> Sheet<'a> {
    /// Each scene comes with its verdict.
    pub fn new(scenes: Vec<(Scene<'a>, String)>) -> Self {
        let place = |(mut scene, verdict): (Scene<'a>, String)| {
            scene.scale = (LARGEST_BOARD / scene.width.max(scene.height)).clamp(1, LARGEST_CELL);
            let title = scene.board.title.clone().unwrap_or_else(|| format!("Board {}", scene.board.index + 1));
            let captions = [title, verdict].map(|text| text.chars().take(LONGEST_CAPTION).collect::<String>());
            Placed { scene, left: 0, top: 0, captions }
        };
        let mut boards: Vec<Placed> = scenes.into_iter().map(place).collect();
        let width_of = |placed: &Placed| {
            let captions = placed.captions.iter().map(|text| text.chars().count() * LETTER_WIDTH);
            captions.fold(placed.scene.width * placed.scene.scale, usize::max)
        };
        let (columns, pitch) =
            (boards.len().isqrt().max(3).min(boards.len()), boards.iter().map(width_of).max().unwrap_or(0) + GAP);
        let mut top = GAP;
        for row in boards.chunks_mut(columns.max(1)) {
            row.iter_mut().enumerate().for_each(|(nth, placed)| (placed.left, placed.top) = (GAP + nth * pitch, top));
            top += row.iter().map(|placed| placed.scene.height * placed.scene.scale).max().unwrap_or(0)
                + 2 * LINE_HEIGHT
                + GAP;
        }
        Self { boards, width: GAP + columns * pitch, height: top }
    }
}
