//! The diagnostic codes. They live here because a format sets their severities.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! codes {
    ($($variant:ident $name:literal $severity:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
        pub enum Code {
            $(#[serde(rename = $name)] $variant,)*
        }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Code::$variant => $name,)*
                }
            }

            pub fn default_severity(self) -> Severity {
                match self {
                    $(Code::$variant => Severity::$severity,)*
                }
            }
        }
    };
}

codes! {
    MalformedSize "malformed-size" Error,
    SizeMismatch "size-mismatch" Error,
    SwappedSize "swapped-size" Error,
    RaggedRow "ragged-row" Error,
    PlatformOutOfBounds "platform-out-of-bounds" Error,
    ItemOutOfBounds "item-out-of-bounds" Error,
    UnknownTile "unknown-tile" Error,
    TileCase "tile-case" Warning,
    StrayText "stray-text" Warning,
    StrayWhitespace "stray-whitespace" Error,
    ByteOrderMark "byte-order-mark" Warning,
    SplitBoard "split-board" Warning,
    EmptyGrid "empty-grid" Error,
    TileCount "tile-count" Error,
    BlockedStart "blocked-start" Error,
    OpenBorder "open-border" Error,
    BrokenWall "broken-wall" Error,
    MisplacedTile "misplaced-tile" Warning,
    UnreachableGoal "unreachable-goal" Error,
    UnreachableItem "unreachable-item" Error,
    NotWinnable "not-winnable" Error,
    SoftLock "soft-lock" Warning,
    TightJump "tight-jump" Warning,
    StrandedStart "stranded-start" Warning,
    NotDecided "not-decided" Off,
    MissingLink "missing-link" Error,
    UnreachableFloor "unreachable-floor" Off,
    UnusedRole "unused-role" Warning,
    BadHeader "bad-header" Error,
    MissingTexture "missing-texture" Warning,
    MissingImage "missing-image" Warning,
    DeadBox "dead-box" Warning,
    BadSolution "bad-solution" Warning,
    WrongPar "wrong-par" Warning,
    MergeConflict "merge-conflict" Error,
    UnreadBoard "unread-board" Warning,
    BadConfig "bad-config" Error,
    TooLarge "too-large" Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Off,
    Hint,
    Warning,
    Error,
}
