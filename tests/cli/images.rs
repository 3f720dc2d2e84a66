//! Tiles with images, and what `render` makes of them.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, ImageFormat, Rgba, RgbaImage};

use crate::Folder;

const RED: Rgba<u8> = Rgba([200, 0, 0, 255]);
const GREEN: Rgba<u8> = Rgba([0, 200, 0, 255]);
const BLUE: Rgba<u8> = Rgba([0, 0, 200, 255]);
const CONFIG: &str = r##"[format.game]
files = ["a.txt"]
cells = "chars"
movement = "4-way"
[format.game.tiles]
"." = { role = "floor", image = "sheet.png", crop = [16, 0, 16, 16] }
"#" = { role = "wall", image = "sheet.png", crop = [0, 0, 16, 16] }
"@" = { role = "start", image = "sheet.png", crop = [32, 0, 16, 8] }
"G" = { role = "goal" }
"##;

/// Three frames of 16 pixels: red, green and blue.
pub fn sheet() -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    RgbaImage::from_fn(48, 16, |x, _| [RED, GREEN, BLUE][x as usize / 16])
        .write_to(&mut png, ImageFormat::Png)
        .unwrap();
    png.into_inner()
}

fn game(config: &str) -> Folder {
    let folder = Folder::with(&[("gridls.toml", config), ("a.txt", "####\n@..G\n")]);
    folder.write("sheet.png", sheet());
    folder
}

fn rendered(folder: &Folder, flags: &str) -> RgbaImage {
    folder.run(format!("render a.txt -o a.png {flags}").trim()).prints(0, &[]);
    image::open(folder.path("a.png")).unwrap().into_rgba8()
}

#[test]
fn an_image_keeps_its_shape_and_stands_on_the_empty_tile() {
    let folder = game(CONFIG);
    let picture = rendered(&folder, "");
    assert_eq!([(0, 0), (127, 31), (40, 40)].map(|at| picture[at]), [RED, RED, GREEN]);
    assert_eq!([(16, 47), (0, 48), (31, 63)].map(|at| picture[at]), [GREEN, BLUE, BLUE]);
    assert_eq!(rendered(&folder, "--roles")[(0, 0)], Rgba([0x5b, 0x5f, 0x6b, 255]));
}

#[test]
fn an_svg_holds_each_image_once() {
    let folder = game(CONFIG);
    folder.run("render a.txt -o a.svg").prints(0, &[]);
    let svg = folder.read("a.svg");
    assert_eq!([svg.matches("data:image/png").count(), svg.matches("<use ").count()], [3, 13]);
}

#[test]
fn a_loop_has_a_frame_for_each_move() {
    let folder = game(CONFIG);
    let columns_of_player = |flags: &str| {
        folder.run(format!("render a.txt -o a.gif {flags}").trim()).prints(0, &[]);
        let bytes = std::fs::read(folder.path("a.gif")).unwrap();
        assert!(bytes.windows(11).any(|name| name == b"NETSCAPE2.0"), "it does not loop");
        let frames = GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames().collect_frames().unwrap();
        let columns =
            |frame: &image::Frame| Vec::from_iter((0..4).filter(|x| frame.buffer()[(x * 32 + 16, 56)] == BLUE));
        Vec::from_iter(frames.iter().map(columns))
    };
    assert_eq!(columns_of_player(""), [[0], [1], [2], [3]]);
    assert_eq!(columns_of_player("--moves rl"), [[0], [1], [0]]);
    folder.run("render a.txt -o a.gif --moves Dwon").prints(1, &["'Dwon' is not a move"]);

    folder.write("a.txt", "####\n@.#G\n");
    folder.run("render a.txt -o b.gif").prints(1, &["There is no solution to play"]);
    assert!(!folder.path("b.gif").exists());
}

#[test]
fn an_image_that_cannot_be_used_is_named_and_its_role_stands_in() {
    let mut huge = b"BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0".to_vec();
    huge.extend([20_000u32, 20_000, 0x18_0001, 0, 0, 0, 0, 0, 0].iter().flat_map(|number| number.to_le_bytes()));
    let whole = sheet();
    for (bytes, reason) in
        [(&whole[..whole.len() / 2], "is no whole PNG"), (b"text", "is no whole PNG"), (&huge, "pixels a side")]
    {
        let folder = game(CONFIG);
        folder.write("sheet.png", bytes);
        folder.run("check").prints(0, &["missing-image", reason]);
        assert_eq!(rendered(&folder, "")[(0, 0)], Rgba([0x5b, 0x5f, 0x6b, 255]));
    }
    game(&CONFIG.replace("[32, 0,", "[33, 0,"))
        .run("check")
        .prints(0, &["is 48×16 pixels, and the 'crop' goes outside it"]);
}

#[cfg(unix)]
#[test]
fn a_link_leads_to_no_image_outside_the_project() {
    let (folder, other) = (game(&CONFIG.replace("sheet.png", "art/sheet.png")), game(CONFIG));
    std::os::unix::fs::symlink(other.path(""), folder.path("art")).unwrap();
    folder.run("check").prints(1, &["bad-config", "is outside the folder"]);
}
