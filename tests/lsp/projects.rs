use std::fs;

use serde_json::json;
use tower_lsp::lsp_types::Url;

use crate::editor::{Editor, column};

#[test]
fn open_files_follow_gridls_toml_as_it_comes_changes_and_goes() {
    let folder = tempfile::tempdir().unwrap();
    let uri = |name: &str| Url::from_file_path(folder.path().join(name)).unwrap().to_string();
    let config = folder.path().join("gridls.toml");
    // Written whole, so that the server cannot see it half done.
    let write = |text: &str| {
        fs::write(folder.path().join("next"), format!("[format.mine]\nfiles = ['maps/*.txt']\n{text}")).unwrap();
        fs::rename(folder.path().join("next"), &config).unwrap();
    };
    let mut editor = Editor::new();
    assert_eq!(editor.open(&uri("maps/one.txt"), "ab\nac\n"), json!([]));

    write("tiles = { a = {}, b = {} }");
    assert_eq!(column(&editor.diagnostics(), "/code"), ["unknown-tile"]);

    write("tils = {}");
    let found = editor.diagnostics();
    assert_eq!(
        (&found[0]["code"], &found[0]["relatedInformation"][0]["location"]["uri"]),
        (&json!("bad-config"), &json!(uri("gridls.toml")))
    );
    let on_config = |editor: &mut Editor| {
        editor.wait(|message| message["params"]["uri"] == uri("gridls.toml"))["params"]["diagnostics"].take()
    };
    assert_eq!(on_config(&mut editor)[0]["message"], "'tils' is not a key here. Did you mean 'tiles'?");
    assert_eq!(editor.command("clear", json!({})).unwrap_err()["code"], -32803);

    fs::remove_file(&config).unwrap();
    assert_eq!((editor.diagnostics(), on_config(&mut editor)), (json!([]), json!([])));
    assert_eq!(editor.hover(0, 0), "");
}

#[test]
fn textures_are_looked_for_above_the_map() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("wall.xpm"), "").unwrap();
    let scene = "NO wall.xpm\nSO ./wall.xpm\nWE wall.xpm\nEA gone.xpm\nF 0,0,0\nC 0,0,0\n111\n1N1\n111\n";
    let found = Editor::new().open(Url::from_file_path(folder.path().join("maps/a.cub")).unwrap().as_str(), scene);
    assert_eq!(column(&found, "/range/start/line"), [3]);
}
