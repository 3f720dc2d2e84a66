//! The look of each mechanic, within one cell.

use std::sync::Arc;

use crate::format::{Colour, Role, Tile};
use crate::project::art::Sprite;

pub enum Shape {
    Rectangle {
        x: f32,
        y: f32,
        width: f32,
        height: f32,
    },
    Disc {
        x: f32,
        y: f32,
        radius: f32,
    },
    Triangle([(f32, f32); 3]),
    /// Its top left, and its size.
    Picture {
        x: f32,
        y: f32,
        width: f32,
        height: f32,
        sprite: Arc<Sprite>,
    },
}

impl Shape {
    pub fn moved(self, dx: f32, dy: f32) -> Self {
        match self {
            Shape::Rectangle { x, y, width, height } => Shape::Rectangle { x: x + dx, y: y + dy, width, height },
            Shape::Disc { x, y, radius } => Shape::Disc { x: x + dx, y: y + dy, radius },
            Shape::Triangle(corners) => Shape::Triangle(corners.map(|(x, y)| (x + dx, y + dy))),
            Shape::Picture { x, y, width, height, sprite } => {
                Shape::Picture { x: x + dx, y: y + dy, width, height, sprite }
            }
        }
    }

    /// At the bottom centre of a cell, in its own shape.
    pub fn picture(sprite: &Arc<Sprite>, x: f32, y: f32) -> Self {
        let (width, height) = sprite.extent();
        Shape::Picture { x: x + (1.0 - width) / 2.0, y: y + 1.0 - height, width, height, sprite: sprite.clone() }
    }
}

pub fn draw(tile: &Tile, background: Colour, draw: &mut dyn FnMut(Shape, Colour)) {
    let rectangle = |x, y, width, height| Shape::Rectangle { x, y, width, height };
    let square = |inset: f32| rectangle(inset, inset, 1.0 - 2.0 * inset, 1.0 - 2.0 * inset);
    let disc = |x, y, radius| Shape::Disc { x, y, radius };
    let pointer = || {
        let (dx, dy) = tile.direction.map_or((0, -1), |direction| direction.offset());
        Shape::Triangle([(0.3, 0.0), (-0.22, 0.28), (-0.22, -0.28)].map(|(along, across)| {
            (0.5 + along * dx as f32 + across * dy as f32, 0.5 + along * dy as f32 + across * dx as f32)
        }))
    };
    let bar = |x: f32, height: f32| rectangle(x, 0.0, 0.14, height);
    // What is drawn in the tile's colour, and what is then cut out of it.
    let (shapes, holes) = match tile.role {
        Role::Key => (
            vec![disc(0.3, 0.5, 0.19), rectangle(0.4, 0.45, 0.48, 0.1), rectangle(0.72, 0.5, 0.1, 0.2)],
            vec![disc(0.3, 0.5, 0.08)],
        ),
        Role::Door => (vec![square(0.04)], vec![disc(0.5, 0.4, 0.12), rectangle(0.45, 0.4, 0.1, 0.32)]),
        Role::Teleporter => (vec![disc(0.5, 0.5, 0.42)], vec![disc(0.5, 0.5, 0.24)]),
        Role::Landing => (vec![rectangle(0.2, 0.44, 0.6, 0.12), rectangle(0.44, 0.2, 0.12, 0.6)], vec![]),
        Role::Arrow => (vec![pointer()], vec![]),
        Role::Conveyor | Role::Spring => (vec![square(0.0)], vec![pointer()]),
        Role::Switch => {
            (vec![rectangle(0.2, 0.68, 0.6, 0.14), rectangle(0.45, 0.3, 0.1, 0.4), disc(0.5, 0.28, 0.14)], vec![])
        }
        Role::Plate => (vec![square(0.12)], vec![square(0.24)]),
        Role::Gate => ([0.07, 0.31, 0.55, 0.79].map(|x| bar(x, if tile.open { 0.25 } else { 1.0 })).into(), vec![]),
        Role::Pit => (vec![square(0.08)], vec![]),
        Role::Crumbling => (
            vec![square(0.03)],
            vec![rectangle(0.0, 0.46, 1.0, 0.06), rectangle(0.3, 0.0, 0.06, 0.5), rectangle(0.64, 0.5, 0.06, 0.5)],
        ),
        _ => (vec![square(0.0)], vec![]),
    };
    shapes.into_iter().for_each(|shape| draw(shape, tile.colour));
    holes.into_iter().for_each(|shape| draw(shape, background));
}
