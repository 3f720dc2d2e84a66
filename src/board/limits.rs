//! How large a file may be. Each limit is far above any real level, and keeps the worst case under 512 MiB.

pub const MAX_CELLS: usize = 25_000_000;
pub const MAX_BYTES: usize = 64 << 20;
pub const MAX_LINES: usize = 1_000_000;
pub const MAX_VALUES: usize = 1_000_000;

pub fn too_large(what: &str) -> String {
    format!("{what}. The limits are 25,000,000 cells and 64 MiB, in 1,000,000 lines and as many different values.")
}
