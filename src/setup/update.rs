//! Adding to a `gridls.toml` that is there already.
