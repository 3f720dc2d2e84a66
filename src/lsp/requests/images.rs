//! The plugins' private requests for the pixels of images, so that a plugin reads no file of the game's.

use serde::Deserialize;
use serde_json::{Map, Value, json};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::Url;

use crate::format::Image;
use crate::lsp::client::Work;
use crate::lsp::refusal;
use crate::lsp::session::Server;
use crate::project::art;
use crate::text::wording::quoted;

/// A larger sheet would take too long to send.
const MOST_PIXELS: u32 = 4096 * 2048;

#[derive(Deserialize)]
pub struct ImagesParams {
    uri: Url,
    keys: Vec<String>,
}

pub async fn images(server: &Server, ImagesParams { uri, keys }: ImagesParams) -> Result<Map<String, Value>> {
    let project = server.session.require(Some(&uri))?.project;
    let work = server.session.client.search(Work::Check, move |_| {
        let wanted = project.art().sprites().filter(|sprite| keys.contains(&sprite.key.to_string()));
        Ok(wanted.map(|sprite| (sprite.key.to_string(), art::encoded(&sprite.pixels).into())).collect())
    });
    work.await
}

#[derive(Deserialize)]
pub struct SheetParams {
    uri: Url,
    path: String,
}

/// A whole file, to pick a frame from.
pub async fn sheet(server: &Server, SheetParams { uri, path }: SheetParams) -> Result<Value> {
    let project = server.session.require(Some(&uri))?.project;
    let read = move || {
        let root = project.root().ok_or_else(|| Image::outside(&path))?;
        let whole = art::decode(root, &path).map_err(|reason| format!("{} {reason}", quoted(&path)))?;
        if whole.width() * whole.height() > MOST_PIXELS {
            return Err(format!(
                "{} is too large to show. Write its 'image' and 'crop' in gridls.toml.",
                quoted(&path)
            ));
        }
        Ok(json!({ "png": art::encoded(&whole.into_rgba8()) }))
    };
    server.session.client.search(Work::Edit, move |_| Ok(read())).await?.map_err(refusal)
}
