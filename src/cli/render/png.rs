//! A scene as PNG.

use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::scene::{ROUTE, ROUTE_WIDTH, Scene, Shape};
use crate::format::Colour;

fn colour(colour: Colour) -> Color {
    let [red, green, blue] = colour.rgb();
    Color::from_rgba8(red, green, blue, u8::MAX)
}

fn paint(of: Colour, anti_alias: bool) -> Paint<'static> {
    Paint { shader: tiny_skia::Shader::SolidColor(colour(of)), anti_alias, ..Paint::default() }
}

pub fn draw(scene: &Scene) -> Option<Vec<u8>> {
    let mut pixmap = Pixmap::new((scene.width * scene.scale) as u32, (scene.height * scene.scale) as u32)?;
    let scale = scene.scale as f32;
    pixmap.fill(colour(scene.background()));
    scene.shapes(|shape, fill| match shape {
        Shape::Rectangle { x, y, width, height } => {
            if let Some(rectangle) = Rect::from_xywh(x * scale, y * scale, width * scale, height * scale) {
                pixmap.fill_rect(rectangle, &paint(fill, false), Transform::identity(), None);
            }
        }
        Shape::Disc { x, y, radius } => {
            if let Some(disc) = PathBuilder::from_circle(x * scale, y * scale, radius * scale) {
                pixmap.fill_path(&disc, &paint(fill, true), FillRule::Winding, Transform::identity(), None);
            }
        }
    });
    let mut route = PathBuilder::new();
    for (x, y) in scene.route() {
        if route.is_empty() { route.move_to(x * scale, y * scale) } else { route.line_to(x * scale, y * scale) }
    }
    if let Some(route) = route.finish() {
        let stroke = Stroke {
            width: (ROUTE_WIDTH * scale).max(1.0),
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        pixmap.stroke_path(&route, &paint(ROUTE, true), &stroke, Transform::identity(), None);
    }
    pixmap.encode_png().ok()
}
