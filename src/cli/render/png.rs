//! A scene as PNG.

use std::collections::HashMap;

use font8x8::legacy::BASIC_LEGACY;
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::marks::Shape;
use super::scene::Scene;
use super::sheet::{LETTER_WIDTH, Sheet};
use crate::board::Cell;
use crate::format::Colour;

fn colour(colour: Colour) -> Color {
    let [red, green, blue] = colour.rgb();
    Color::from_rgba8(red, green, blue, u8::MAX)
}

fn paint(of: Colour, anti_alias: bool) -> Paint<'static> {
    Paint { shader: tiny_skia::Shader::SolidColor(colour(of)), anti_alias, ..Paint::default() }
}

/// As many characters as fit in the cell. The font has only ASCII, and shows anything else as `?`.
fn label(pixmap: &mut Pixmap, side: usize, cell: Cell, text: &str) {
    const GLYPH: usize = LETTER_WIDTH;
    let length = text.chars().count().min(side / GLYPH);
    let zoom = if length * GLYPH * 2 <= side && side >= 3 * GLYPH { 2 } else { 1 };
    let size = GLYPH * zoom;
    let (left, top) = (cell.x as usize * side + (side - length * size) / 2, cell.y as usize * side + (side - size) / 2);
    write(pixmap, (left, top), zoom, text.chars().take(length));
}

fn write(pixmap: &mut Pixmap, (left, top): (usize, usize), zoom: usize, text: impl Iterator<Item = char>) {
    let size = LETTER_WIDTH * zoom;
    let (stride, ink) = (pixmap.width() as usize, Color::BLACK.premultiply().to_color_u8());
    for (nth, c) in text.enumerate() {
        let glyph = BASIC_LEGACY[if c.is_ascii() { c } else { '?' } as usize];
        for (x, y) in (0..size).flat_map(|y| (0..size).map(move |x| (x, y))) {
            if glyph[y / zoom] >> (x / zoom) & 1 == 1 {
                pixmap.pixels_mut()[(top + y) * stride + left + nth * size + x] = ink;
            }
        }
    }
}

pub fn draw(scene: &Scene) -> Option<Vec<u8>> {
    picture(scene)?.encode_png().ok()
}

pub fn draw_sheet(sheet: &Sheet) -> Option<Vec<u8>> {
    const MOST_PIXELS: usize = 64 << 20;
    let mut pixmap =
        (sheet.width * sheet.height <= MOST_PIXELS).then(|| Pixmap::new(sheet.width as u32, sheet.height as u32))??;
    pixmap.fill(Color::WHITE);
    for placed in &sheet.boards {
        let (left, top) = (placed.left as i32, placed.top as i32);
        pixmap.draw_pixmap(
            left,
            top,
            picture(&placed.scene)?.as_ref(),
            &Default::default(),
            Transform::identity(),
            None,
        );
        placed.lines().for_each(|(text, top)| write(&mut pixmap, (placed.left, top), 1, text.chars()));
    }
    pixmap.encode_png().ok()
}

/// Draws shapes at one scale, and scales each image once.
pub struct Painter {
    scale: usize,
    sprites: HashMap<u64, Option<Pixmap>>,
}

impl Painter {
    pub fn new(scale: usize) -> Self {
        Self { scale, sprites: HashMap::new() }
    }

    pub fn draw(&mut self, pixmap: &mut Pixmap, shape: Shape, fill: Colour) {
        let scale = self.scale as f32;
        let outline = match shape {
            Shape::Rectangle { x, y, width, height } => {
                if let Some(rectangle) = Rect::from_xywh(x * scale, y * scale, width * scale, height * scale) {
                    pixmap.fill_rect(rectangle, &paint(fill, false), Transform::identity(), None);
                }
                return;
            }
            Shape::Picture { x, y, sprite, .. } => {
                let scaled =
                    self.sprites.entry(sprite.key).or_insert_with(|| premultiplied(&sprite.scaled(self.scale as u32)));
                if let Some(scaled) = scaled {
                    let (left, top) = ((x * scale).round() as i32, (y * scale).round() as i32);
                    pixmap.draw_pixmap(left, top, scaled.as_ref(), &Default::default(), Transform::identity(), None);
                }
                return;
            }
            Shape::Triangle([first, others @ ..]) => {
                let mut path = PathBuilder::new();
                path.move_to(first.0 * scale, first.1 * scale);
                others.into_iter().for_each(|(x, y)| path.line_to(x * scale, y * scale));
                path.finish()
            }
            Shape::Disc { x, y, radius } => PathBuilder::from_circle(x * scale, y * scale, radius * scale),
        };
        if let Some(outline) = outline {
            pixmap.fill_path(&outline, &paint(fill, true), FillRule::Winding, Transform::identity(), None);
        }
    }
}

fn premultiplied(image: &image::RgbaImage) -> Option<Pixmap> {
    let mut pixmap = Pixmap::new(image.width(), image.height())?;
    for (target, &image::Rgba([red, green, blue, alpha])) in pixmap.pixels_mut().iter_mut().zip(image.pixels()) {
        *target = tiny_skia::ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Some(pixmap)
}

pub fn picture(scene: &Scene) -> Option<Pixmap> {
    let mut pixmap = Pixmap::new((scene.width * scene.scale) as u32, (scene.height * scene.scale) as u32)?;
    let (scale, mut painter) = (scene.scale as f32, Painter::new(scene.scale));
    pixmap.fill(colour(scene.background()));
    scene.shapes(|shape, fill| painter.draw(&mut pixmap, shape, fill));
    scene.labels().for_each(|(cell, text)| label(&mut pixmap, scene.scale, cell, text));
    let mut route = PathBuilder::new();
    for leg in scene.route() {
        route.move_to(leg[0].0 * scale, leg[0].1 * scale);
        leg[1..].iter().for_each(|(x, y)| route.line_to(x * scale, y * scale));
    }
    if let Some(route) = route.finish() {
        for (ink, width) in scene.route_strokes() {
            let stroke = Stroke {
                width: (width * scale).max(1.0),
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            pixmap.stroke_path(&route, &paint(ink, true), &stroke, Transform::identity(), None);
        }
    }
    Some(pixmap)
}
