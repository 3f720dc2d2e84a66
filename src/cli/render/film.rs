//! A playback as a GIF that loops. After the first frame, each holds only the part of the picture that has changed.

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use tiny_skia::{IntRect, Pixmap, Rect};

use super::marks::Shape;
use super::png::{self, Painter};
use super::scene::{Look, ROUTE, Scene};
use crate::board::Cell;
use crate::format::{Colour, Role};
use crate::play::platformer::Corner;
use crate::play::{Change, Playback};

/// In pixels. A page shows no more.
const LONGEST_SIDE: usize = 1600;
/// A longer game is shown with steps left out.
const MOST_FRAMES: usize = 1500;
/// These are in hundredths of a second, as a GIF counts.
const STEP_TIME: u16 = 14;
const SHORTEST_TIME: f64 = 3.0;
const PAUSE: u16 = 100;
/// From 1, the best choice of a frame's 256 colours, to 30, the quickest.
const HASTE: i32 = 10;

struct Film<'a> {
    scene: &'a Scene<'a>,
    playback: &'a Playback,
    painter: Painter,
    /// The board as the game has left it, without the player.
    still: Pixmap,
    /// What differs from the last frame, in cells.
    changed: Option<Rect>,
    encoder: Encoder<Vec<u8>>,
}

pub fn draw(mut scene: Scene, playback: &Playback) -> Option<Vec<u8>> {
    scene.scale = scene.scale.min(LONGEST_SIDE / scene.width.max(scene.height)).max(1);
    let still = png::picture(&scene)?;
    let mut encoder =
        Encoder::new(Vec::new(), still.width().try_into().ok()?, still.height().try_into().ok()?, &[]).ok()?;
    encoder.set_repeat(Repeat::Infinite).ok()?;
    let changed = Rect::from_xywh(0.0, 0.0, scene.width as f32, scene.height as f32);
    let mut film = Film { scene: &scene, playback, painter: Painter::new(scene.scale), still, changed, encoder };
    film.apply(&playback.changes);
    film.add_frame(playback.start, playback.physics.as_ref().map(|staging| staging.start), PAUSE / 2)?;

    let fps = playback.physics.as_ref().map(|staging| staging.fps);
    let stride = fps
        .map_or(1, |fps| (fps * SHORTEST_TIME / 100.0).ceil() as usize)
        .max(playback.steps.len().div_ceil(MOST_FRAMES))
        .max(1);
    let time_at = |step: usize| {
        fps.map_or(step.div_ceil(stride) as f64 * f64::from(STEP_TIME), |fps| (step as f64 * 100.0 / fps).round())
    };
    for (nth, steps) in playback.steps.chunks(stride).enumerate() {
        steps.iter().for_each(|step| film.apply(&step.changes));
        let (last, end) = (steps.last()?, (nth + 1) * stride);
        let time = if end >= playback.steps.len() { PAUSE } else { (time_at(end) - time_at(end - stride)) as u16 };
        film.add_frame(last.cell, last.body, time)?;
    }
    film.encoder.into_inner().ok()
}

impl Film<'_> {
    fn mark(&mut self, area: Option<Rect>) {
        self.changed = self.changed.zip(area).and_then(|(old, new)| old.join(&new)).or(area).or(self.changed);
    }

    fn apply(&mut self, changes: &[Change]) {
        let scene = self.scene;
        for change in changes {
            let (x, y, format) = (change.cell.x as usize, change.cell.y as f32, &scene.board.format);
            self.mark(Rect::from_xywh(x as f32, y, 1.0, 1.0));
            let mut draw = |shape, fill| self.painter.draw(&mut self.still, shape, fill);
            draw(Shape::Rectangle { x: x as f32, y, width: 1.0, height: 1.0 }, scene.background());
            let look = if change.open == Some(true) {
                Look { role: Role::Floor, colour: scene.background(), tile: format.floor() }
            } else {
                Look {
                    role: change.role,
                    colour: Colour::parse(&change.color).unwrap_or(change.role.colour()),
                    tile: format.tile(&change.value),
                }
            };
            scene.run(x..x + 1, y, look, &mut draw);
        }
        if !changes.is_empty() {
            scene.walls(&mut |shape, fill| self.painter.draw(&mut self.still, shape, fill));
        }
    }

    /// The player, and the area that they cover.
    fn player(&self, cell: Cell, corner: Option<Corner>) -> (Shape, Option<Rect>) {
        let body = self.playback.physics.as_ref().zip(corner).map(|(staging, corner)| {
            [
                corner.x / staging.tile[0],
                corner.y / staging.tile[1],
                staging.body[0] / staging.tile[0],
                staging.body[1] / staging.tile[1],
            ]
        });
        let [x, y, width, height] =
            body.map_or([cell.x as f32, cell.y as f32, 1.0, 1.0], |body| body.map(|length| length as f32));
        let shape = match self.scene.player([x, y, width, height]) {
            Some(picture) => picture,
            None if body.is_some() => Shape::Rectangle { x, y, width, height },
            None => Shape::Disc { x: x + 0.5, y: y + 0.5, radius: 0.38 },
        };
        (shape, Rect::from_ltrb(x - 0.5, y - 1.0, x + width + 0.5, y + height + 0.5))
    }

    fn add_frame(&mut self, cell: Cell, corner: Option<Corner>, delay: u16) -> Option<()> {
        let ((player, area), scale) = (self.player(cell, corner), self.scene.scale as f32);
        self.mark(area);
        let whole = IntRect::from_xywh(0, 0, self.still.width(), self.still.height())?;
        let in_pixels =
            self.changed.and_then(|area| area.transform(tiny_skia::Transform::from_scale(scale, scale))?.round_out());
        // A player who is off the board changes nothing, but the time must still pass.
        let part = in_pixels.and_then(|part| part.intersect(&whole)).or(IntRect::from_xywh(0, 0, 1, 1))?;
        let mut pixels = self.still.clone_rect(part)?;
        self.painter.draw(&mut pixels, player.moved(-part.x() as f32 / scale, -part.y() as f32 / scale), ROUTE);
        self.changed = area;

        let frame = Frame::from_rgba_speed(part.width() as u16, part.height() as u16, pixels.data_mut(), HASTE);
        let frame =
            Frame { left: part.x() as u16, top: part.y() as u16, delay, dispose: DisposalMethod::Keep, ..frame };
        self.encoder.write_frame(&frame).ok()
    }
}
