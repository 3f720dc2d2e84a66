//! One text of an open document, and whether an edit has been sent for it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub struct Revision {
    /// A later text has a higher one. The editor's own version starts again when a file is reopened.
    pub id: u64,
    /// How many edits the editor had answered when one was sent for this text.
    edit_sent_at: Mutex<Option<u64>>,
}

impl Revision {
    pub fn next() -> Arc<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Arc::new(Self { id: NEXT_ID.fetch_add(1, Relaxed), edit_sent_at: Mutex::default() })
    }

    pub fn edit_sent_at(&self) -> MutexGuard<'_, Option<u64>> {
        self.edit_sent_at.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
