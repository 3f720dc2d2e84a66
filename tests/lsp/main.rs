//! The real server, over standard input and output.

mod actions;
mod clients;
mod commands;
mod editor;
mod features;
mod legend;
mod playing;
mod plugins;
mod projects;
mod races;
mod soak;
mod sync;
mod transport;
#[path = "../support/wire.rs"]
mod wire;
