//! The picture of a tile, as `gridls.toml` names it.

use super::resolve::{Mistake, mistake};
use super::schema::TileTable;
use crate::text::wording::quoted;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    /// From the folder of `gridls.toml`, which it does not leave by name.
    pub path: String,
    /// x, y, width and height.
    pub crop: Option<[u32; 4]>,
}

impl Image {
    /// `old` is that of the tile which the table adjusts.
    pub(super) fn of(value: &str, table: &TileTable, old: Option<Self>) -> Result<Option<Self>, Mistake> {
        let at = |key: &str, message: String| mistake(&["tiles", value, key], message);
        if table.crop.is_some_and(|[.., width, height]| width == 0 || height == 0) {
            return at("crop", "'crop' is [x, y, width, height], with a size above 0.".into());
        }
        match (&table.image, old) {
            (Some(path), _) if leads_out(path) => at("image", Self::outside(path)),
            (Some(path), _) => Ok(Some(Self { path: path.replace('\\', "/"), crop: table.crop })),
            (None, Some(old)) => Ok(Some(Self { crop: table.crop.or(old.crop), ..old })),
            (None, None) if table.crop.is_some() => at("crop", "'crop' is a part of an 'image'. Add that.".into()),
            (None, None) => Ok(None),
        }
    }

    pub fn outside(path: &str) -> String {
        format!("{} is outside the folder of gridls.toml. Copy the image in, or move gridls.toml up.", quoted(path))
    }
}

/// On any system, so that a project means the same everywhere.
fn leads_out(path: &str) -> bool {
    let mut depth = 0;
    let climbs_out = path.split(['/', '\\']).any(|part| {
        depth += match part {
            ".." => -1,
            "." | "" => 0,
            _ => 1,
        };
        depth < 0
    });
    climbs_out || path.starts_with(['/', '\\']) || path.get(1..2) == Some(":")
}
