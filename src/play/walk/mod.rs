//! Walking, 4-way and 8-way.

pub mod flood;
pub mod mover;
pub mod octile_search;
pub mod regions;
pub mod route;
pub mod router;
