//! The server's log, on standard error.

use std::sync::{PoisonError, RwLock};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::dynamic_filter_fn;
use tracing_subscriber::layer::SubscriberExt;

static LEVEL: RwLock<LevelFilter> = RwLock::new(LevelFilter::WARN);

pub fn start() {
    let is_wanted =
        dynamic_filter_fn(|event, _| *LEVEL.read().unwrap_or_else(PoisonError::into_inner) >= *event.level());
    let log = tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_max_level(LevelFilter::DEBUG)
        .log_internal_errors(false);
    // It fails only where the program already has a log.
    let _ = tracing::subscriber::set_global_default(log.finish().with(is_wanted));
}

/// Takes the setting `logLevel`.
pub fn set_level(name: &str) {
    match name.parse() {
        Ok(level) => *LEVEL.write().unwrap_or_else(PoisonError::into_inner) = level,
        Err(_) => tracing::warn!("{name:?} is no log level. Use off, error, warn, info or debug."),
    }
}
