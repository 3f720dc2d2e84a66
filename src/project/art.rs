//! The images of a project's tiles. Each file is decoded once, and only the parts that tiles show are kept.

use std::collections::HashMap;
use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::{BufReader, Cursor};
use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageError, ImageFormat, ImageReader, Limits, RgbaImage};
use indexmap::IndexMap;

use super::leaves_by_link;
use crate::format::config::{Config, ConfigError};
use crate::format::{Colour, Image, Severity, Tile};
use crate::text::wording::quoted;

const LARGEST_FILE: u64 = 16 << 20;
const LONGEST_SIDE: u32 = 8192;
/// With the file itself and the sprites, these two keep within 256 MiB.
const MOST_DECODED: u64 = 196 << 20;
const MOST_KEPT: usize = 24 << 20;
/// No cell is drawn larger.
const LARGEST_SPRITE: u32 = 128;

pub struct Sprite {
    pub pixels: RgbaImage,
    /// The same for two with the same pixels.
    pub key: u64,
    pub main_colour: Colour,
}

impl Sprite {
    fn new(pixels: RgbaImage) -> Self {
        let mut hasher = std::hash::DefaultHasher::new();
        (pixels.width(), pixels.as_raw()).hash(&mut hasher);
        Self { key: hasher.finish(), main_colour: main_colour(&pixels), pixels }
    }

    /// Its width and height in cells: as large as fits in one, and of its own shape.
    pub fn extent(&self) -> (f32, f32) {
        let (width, height) = (self.pixels.width() as f32, self.pixels.height() as f32);
        (width / width.max(height), height / width.max(height))
    }

    /// Not smoothed, and to fit a square of this side.
    pub fn scaled(&self, side: u32) -> RgbaImage {
        let length = |share: f32| ((share * side as f32).round() as u32).max(1);
        imageops::resize(&self.pixels, length(self.extent().0), length(self.extent().1), FilterType::Nearest)
    }
}

/// As a PNG in base64.
pub fn encoded(pixels: &RgbaImage) -> String {
    let mut png = Cursor::new(Vec::new());
    pixels.write_to(&mut png, ImageFormat::Png).expect("memory can be written to");
    base64::engine::general_purpose::STANDARD.encode(png.into_inner())
}

/// The mean of the largest group of like pixels. An outline does not count, unless it is all there is.
fn main_colour(pixels: &RgbaImage) -> Colour {
    let mut groups: HashMap<[u8; 3], (u32, [u32; 3])> = HashMap::new();
    for &image::Rgba([red, green, blue, _]) in pixels.pixels().filter(|pixel| pixel[3] >= 128) {
        let (count, sums) = groups.entry([red, green, blue].map(|channel| channel >> 6)).or_default();
        (*count, *sums) =
            (*count + 1, [sums[0] + u32::from(red), sums[1] + u32::from(green), sums[2] + u32::from(blue)]);
    }
    let largest = groups.into_iter().max_by_key(|&(group, (count, _))| (group != [0; 3], count, group));
    largest.map_or(Colour(0x808080), |(_, (count, sums))| {
        Colour(sums.into_iter().fold(0, |colour, sum| colour << 8 | (sum / count)))
    })
}

#[derive(Default)]
pub struct Art(HashMap<Image, Result<Arc<Sprite>, String>>);

impl std::fmt::Debug for Art {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

impl Art {
    pub fn load(root: &Path, config: &Config) -> Self {
        let mut by_file: IndexMap<&str, Vec<&Image>> = IndexMap::new();
        config.images.iter().for_each(|used| by_file.entry(&used.image.path).or_default().push(&used.image));
        let (mut art, mut kept) = (Self::default(), 0);
        for (path, images) in by_file {
            let whole = if kept > MOST_KEPT { Err(String::new()) } else { decode(root, path) };
            for image in images {
                let sprite = match &whole {
                    _ if kept > MOST_KEPT => {
                        Err("is left out, since the images before it fill the memory for them.".into())
                    }
                    Ok(whole) => cut(whole, image.crop),
                    Err(reason) => Err(reason.clone()),
                };
                kept += sprite.as_ref().map_or(0, |sprite| sprite.pixels.len());
                art.0.insert(image.clone(), sprite.map(Arc::new));
            }
        }
        art
    }

    pub fn of(&self, tile: &Tile) -> Option<&Arc<Sprite>> {
        self.0.get(tile.image.as_ref()?)?.as_ref().ok()
    }

    pub fn sprites(&self) -> impl Iterator<Item = &Arc<Sprite>> {
        self.0.values().flatten()
    }

    /// Each `missing-image`, and how severe it is. `config` may be a later version, which is not saved yet.
    pub fn faults(&self, config: &Config) -> Vec<(ConfigError, Severity)> {
        let reported = config.images.iter().filter(|used| used.severity != Severity::Off);
        let faults = reported.filter_map(|used| {
            let reason = self.0.get(&used.image)?.as_ref().err()?;
            Some((
                ConfigError { span: used.span.clone(), message: format!("{} {reason}", quoted(&used.image.path)) },
                used.severity,
            ))
        });
        faults.collect()
    }
}

/// Of an image that could be decoded.
pub fn size(root: &Path, path: &Path) -> Option<[u32; 2]> {
    open(root, path).ok()?.into_dimensions().ok().map(Into::into)
}

/// An error goes on from the file's name.
pub fn decode(root: &Path, path: &str) -> Result<DynamicImage, String> {
    open(root, Path::new(path))?.decode().map_err(|error| match error {
        ImageError::Limits(_) => {
            format!("is over {LONGEST_SIDE} pixels a side, or too large for the memory. Save a smaller copy.")
        }
        _ => "is no whole PNG, JPEG, GIF or BMP image. Save it again as one of those.".into(),
    })
}

fn open(root: &Path, path: &Path) -> Result<ImageReader<BufReader<File>>, String> {
    let path = root.join(path);
    if leaves_by_link(root, &path) {
        return Err("is outside the folder of gridls.toml.".into());
    }
    let file = path.metadata().ok().filter(std::fs::Metadata::is_file);
    if file.ok_or("is not there. The path is from the folder of gridls.toml.")?.len() > LARGEST_FILE {
        return Err("is larger than 16 MiB. Save a smaller copy.".into());
    }
    let unreadable = |error: std::io::Error| format!("cannot be read: {error}.");
    let mut reader = ImageReader::open(&path).and_then(ImageReader::with_guessed_format).map_err(unreadable)?;
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    limits.max_alloc = Some(MOST_DECODED);
    reader.limits(limits);
    Ok(reader)
}

fn cut(whole: &DynamicImage, crop: Option<[u32; 4]>) -> Result<Sprite, String> {
    let [left, top, width, height] = crop.unwrap_or([0, 0, whole.width(), whole.height()]);
    if left.saturating_add(width) > whole.width()
        || top.saturating_add(height) > whole.height()
        || width.min(height) == 0
    {
        return Err(format!("is {}×{} pixels, and the 'crop' goes outside it.", whole.width(), whole.height()));
    }
    let step = width.max(height).div_ceil(LARGEST_SPRITE);
    let pixel = |x: u32, y: u32| image::GenericImageView::get_pixel(whole, left + x * step, top + y * step);
    Ok(Sprite::new(RgbaImage::from_fn(width.div_ceil(step), height.div_ceil(step), pixel)))
}
