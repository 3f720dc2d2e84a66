//! From a tile to `gridls.toml`, and to its image.

use std::fs;

use serde_json::{Value, json};

use crate::editor::{Editor, at, column, range, uri_in};

const CONFIG: &str = "# Mine.\n[format.game]\nfiles = ['a.txt']\ncells = 'chars'\nmovement = '4-way'\n[format.game.tiles]\n'#' = { role = 'wall', image = 'wall.png' }  # stone\n'.' = {}\n";
const LEVEL: &str = "..k.#\n..#.#\n#####\n";

fn project(options: Value) -> (tempfile::TempDir, Editor) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("gridls.toml"), CONFIG).unwrap();
    paint(&folder, 4, [10, 200, 30, 255]);
    let mut editor = Editor::with(json!({ "capabilities": {}, "initializationOptions": options }));
    assert_eq!(column(&editor.open(&uri_in(&folder, "a.txt"), LEVEL), "/code"), ["unknown-tile"]);
    (folder, editor)
}

fn paint(folder: &tempfile::TempDir, side: u32, colour: [u8; 4]) {
    image::RgbaImage::from_pixel(side, side, image::Rgba(colour)).save(folder.path().join("next.png")).unwrap();
    fs::rename(folder.path().join("next.png"), folder.path().join("wall.png")).unwrap();
}

#[test]
fn an_action_gives_an_unknown_tile_a_role_and_a_tile_leads_to_its_line() {
    let (folder, mut editor) = project(json!({}));
    let config = uri_in(&folder, "gridls.toml");
    let action = editor.action(range((0, 2), (0, 2)), "Give 'k' the role hazard");
    let added = json!([{ "range": range((8, 0), (8, 0)), "newText": "k = { role = \"hazard\" }\n" }]);
    assert_eq!(action["edit"]["changes"][&config], added);

    let found = editor.ask("definition", json!({ "position": at(0, 4) }));
    assert_eq!(found, json!([{ "uri": config, "range": range((6, 0), (6, 3)) }]));
}

#[test]
fn a_level_that_no_glob_takes_in_gets_a_hint() {
    let (folder, mut editor) = project(json!({}));
    let found = editor.open(&uri_in(&folder, "b.txt"), &LEVEL.replace('k', "."));
    assert!(found[0]["message"].as_str().unwrap().contains("looks like a level of 'game'"), "{found}");
    assert_eq!(found[0]["severity"], 4);
    assert_eq!(editor.open(&uri_in(&folder, "notes.txt"), "# To do\nMore levels.\nSome music.\n"), json!([]));
}

#[test]
fn a_plugin_gets_an_images_main_colour_and_follows_its_changes() {
    let (folder, mut editor) = project(json!({ "prompts": true, "images": true }));
    let wall_colour = |editor: &mut Editor| {
        let runs = editor.request("gridls/internal/colours", json!({ "uri": editor.uri })).unwrap()["runs"].take();
        runs.as_array().unwrap().last().unwrap()["color"].clone()
    };
    assert_eq!(wall_colour(&mut editor), "#0ac81e");
    assert!(editor.hover(0, 4).contains("![](data:image/png;base64,"));

    paint(&folder, 40, [200, 10, 30, 255]);
    editor.notification("gridls/internal/configChanged");
    assert_eq!(wall_colour(&mut editor), "#c80a1e");
    let (other, _) = project(json!({}));
    let path = other.path().join("wall.png");
    let outside = editor.request("gridls/internal/sheet", json!({ "uri": editor.uri, "path": path }));
    assert!(outside.unwrap_err()["message"].as_str().unwrap().contains("is outside the folder"));
}
