//! Platformers: gravity and jumps.

pub mod mover;
pub mod physics;
pub mod route;
