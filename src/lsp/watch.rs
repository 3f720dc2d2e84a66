//! Looking at the disk from time to time. Not every client watches files, and none watches above its workspace.

use std::sync::Arc;
use std::time::Duration;

use super::session::Session;
use super::{config_watch, textures};

const INTERVAL: Duration = Duration::from_millis(500);
/// A glob that matched nothing is tried again after this many polls, since a file for it may have come.
const POLLS_PER_WALK: usize = 10;

pub async fn poll(session: Arc<Session>) {
    for round in 0.. {
        config_watch::try_globs(&session, round % POLLS_PER_WALK == 0).await;
        tokio::time::sleep(INTERVAL).await;
        config_watch::follow(&session).await;
        textures::follow(&session).await;
    }
}
