//! Platformers: gravity and jumps.

pub mod physics;
pub mod route;
