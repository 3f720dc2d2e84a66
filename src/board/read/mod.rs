//! The parts that syntaxes read with: lines, headers, rows and literals. None of them fails on any text.
//!
//! No file here imports one that imports it, which a test checks.

mod array;
pub mod between;
pub mod blocks;
pub mod body;
mod flow;
pub mod guess;
pub mod header;
pub mod host;
pub mod openings;
pub mod pack;
pub mod slips;
pub mod source;
pub mod table;
pub mod unformatted;
pub mod width;
