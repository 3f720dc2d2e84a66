//! How the player gets about.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Movement {
    /// No playback and no reachability check.
    #[default]
    None,
    /// Up, down, left and right.
    #[serde(rename = "4-way")]
    FourWay,
    /// Diagonals too. They cost √2 and cut no corner.
    #[serde(rename = "8-way")]
    EightWay,
    /// A platformer: gravity and jumps.
    Jump,
    /// Four ways, pushing boxes.
    Push,
}

impl Movement {
    /// As in `gridls.toml`.
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().into()
    }
}
