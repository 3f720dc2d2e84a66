//! What `init` makes of a game's code.

use crate::Folder;

const JUMPER: &str = include_str!("../editors/games/jumper.py");
const ROOM: &str = "aaaaaaa\nabccdca\nacacaca\naccccea\naaaaaaa\n";

fn drafted(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    folder.run("init").prints(0, &["Wrote gridls.toml"]);
    folder
}

fn tiles(folder: &Folder) -> toml::Table {
    let config: toml::Table = folder.read("gridls.toml").parse().unwrap();
    config["format"].as_table().unwrap().values().next().unwrap()["tiles"].as_table().unwrap().clone()
}

fn roles(folder: &Folder, values: &str) -> String {
    let tiles = tiles(folder);
    Vec::from_iter(values.chars().map(|value| tiles[&value.to_string()]["role"].as_str().unwrap())).join(" ")
}

fn verdict(folder: &Folder) -> String {
    folder.json("report")["boards"][0]["verdict"].as_str().unwrap().into()
}

#[test]
fn each_kind_of_loader_gives_the_roles() {
    let loaders = [
        (
            "main.py",
            "for cell in row:\n  if cell == 'a':\n    make(Wall())\n  elif cell == 'b':\n    make(Player())\n  elif cell == 'd':\n    make(Lava())\n  elif cell == 'e':\n    make(Exit())\n",
        ),
        (
            "Main.java",
            "switch (map[y][x]) {\n  case 'a': itemMap[y][x] = new Wall(); break;\n  case 'b': itemMap[y][x] = new Hero(); break;\n  case 'd': itemMap[y][x] = new Spikes(); break;\n  case 'e': itemMap[y][x] = new Goal(); break;\n}\n",
        ),
        ("game.js", "const chars = { 'a': 'wall', b: Player, d: 'lava', e: Exit };\n"),
        (
            "main.rs",
            "match cell {\n    'a' => Tile::Wall,\n    'b' => Tile::Player,\n    'd' => Tile::Trap,\n    'e' => Tile::Exit,\n}\n",
        ),
        ("jeu.c", "#define MUR 'a'\n#define JOUEUR 'b'\n#define PIEGE 'd'\n#define SORTIE 'e'\n"),
        ("main.lua", "-- a = wall\n-- b = player\n-- d = spikes\n-- e = exit\n"),
    ];
    for loader in loaders {
        let folder = drafted(&[("level1.txt", ROOM), loader]);
        assert_eq!(roles(&folder, "abcde"), "wall start floor hazard goal", "{}", loader.0);
        assert_eq!(verdict(&folder), "winnable in 6 moves", "{}", loader.0);
        assert!(folder.read("gridls.toml").contains(&format!("# guess: {}:", loader.0)));
    }
}

#[test]
fn a_platformer_follows_its_constants_once_the_question_is_answered() {
    let folder = drafted(&[("game.py", JUMPER)]);
    let draft = folder.read("gridls.toml");
    assert!(draft.contains("gravity = \"game.py:GRAVITY\"") && draft.contains("body = [24, 30]"), "{draft}");
    assert!(verdict(&folder).starts_with("not decided"));

    folder.answer("init --ask", "nonsense\nfl\n").prints(0, &["What is 'Z'?", "'nonsense' is not one of the choices"]);
    assert!(verdict(&folder).contains("leeway"), "{}", verdict(&folder));
    assert_eq!(folder.read("gridls.toml").lines().count(), draft.lines().count());
    folder.write("game.py", JUMPER.replace("GRAVITY = 0.5", "GRAVITY = 4"));
    assert_eq!(folder.json("report")["boards"][0]["outcome"], "unsolvable");
    folder.answer("init --ask", "").prints(0, &["There is nothing to ask"]);
}

#[test]
fn a_mistyped_name_or_owner_gives_no_other_number() {
    let folder = drafted(&[("game.py", JUMPER)]);
    let draft = folder.read("gridls.toml");
    for (name, advice) in [("plyer.GRAVITY", "has no 'plyer.GRAVITY'"), ("gravity", "Did you mean 'GRAVITY'?")] {
        folder.write("gridls.toml", draft.replace("game.py:GRAVITY", &format!("game.py:{name}")));
        folder.run("check").prints(1, &["bad-config", advice]);
    }
    folder.write("gridls.toml", draft.replace("\ngravity =", "\ngravty ="));
    folder.run("check").prints(1, &["Did you mean 'gravity'?\n"]);
}

#[test]
fn code_reads_the_same_with_any_line_ends() {
    let draft = |line_end: &str| drafted(&[("game.py", &JUMPER.replace('\n', line_end))]).read("gridls.toml");
    assert_eq!([draft("\r\n"), draft("\r")], [draft("\n"), draft("\n")]);
}

#[test]
fn the_word_sokoban_makes_no_walker_of_a_platformer() {
    let folder = drafted(&[("game.py", &format!("TITLE = 'Sokoban'\n{JUMPER}"))]);
    assert!(folder.read("gridls.toml").contains("\nmovement = \"jump\""));
}

#[test]
fn a_game_with_gravity_and_no_word_for_jumping_gets_no_walker() {
    let level = "..........\n.@......F.\n##########\n";
    let folder =
        drafted(&[("level1.txt", level), ("move.js", "var gravity = -1\nfunction tick() { yAcc = gravity }\n")]);
    assert!(!folder.read("gridls.toml").contains("\nmovement = \"4-way\""));
}

#[test]
fn a_win_that_waits_for_the_items_requires_them() {
    let loader = "for cell in row:\n  if cell == 'a':\n    make(Wall())\n  elif cell == 'b':\n    make(Player())\n  elif cell == 'd':\n    make(Chest())\n  elif cell == 'e':\n    make(Exit())\n";
    for (win, is_required) in [
        ("if at(goal_pos) and self.allAnswered():\n  return 'WIN'\n", true),
        ("if touches_finish:\n  if self.player.key:\n    won = True\n", true),
        ("if touches_finish and event.key == K_UP:\n  won = True\n", false),
    ] {
        let folder = drafted(&[("level1.txt", ROOM), ("main.py", &format!("{loader}{win}"))]);
        assert_eq!(tiles(&folder)["d"].get("required").is_some(), is_required, "{win}");
    }
}

#[test]
fn the_frame_rate_is_read_and_a_mark_that_turns_enemies_is_no_wall() {
    let code =
        JUMPER.replace("others.add(Zorb(", "boundaries.add(Boundary(") + "enemy.update(boundaries)\nclock.tick(80)\n";
    let folder = drafted(&[("game.py", &code)]);
    assert_eq!(roles(&folder, "XZ"), "wall floor");
    assert!(folder.read("gridls.toml").contains("fps = 80"));
}

#[test]
fn a_start_and_a_goal_beside_each_board_are_taken() {
    let level = |goal: &str| {
        format!(
            "{{ map: [\n[0,0,0,1],\n[1,1,0,1],\n[0,0,0,0],\n[0,1,1,0],\n], player: {{ x: 0, y: 0 }}, goal: {goal} }}"
        )
    };
    let code = format!(
        "const tileTypes = ['floor', 'wall'];\nconst levels = [{}, {}];\n",
        level("{ x: 0, y: 3 }"),
        level("{ x: 3, y: 3 }")
    );
    let folder = drafted(&[("game.js", &code)]);
    folder.run("report").prints(0, &["winnable in 7 moves", "winnable in 6 moves"]);
}

#[test]
fn a_count_of_lives_is_no_loader() {
    let code = "def draw():\n  if grid[y][x] == 1:\n    blit(wall)\n  if grid[y][x] == 2:\n    blit(hero)\n  if grid[y][x] == 3:\n    blit(exit_door)\n  if lives == 1:\n    blit(heart)\n  if lives == 2:\n    blit(heart)\n  if lives == 3:\n    blit(heart)\n";
    let folder = drafted(&[("level1.txt", "1111111\n1200001\n1011101\n1000031\n1111111\n"), ("main.py", code)]);
    assert_eq!(roles(&folder, "0123"), "floor wall start goal");
}

#[test]
fn blocks_in_a_sokoban_are_boxes() {
    let code = "switch (state[y][x]) {\n  case 'w': drawWall(); break;\n  case 'b': drawBlock(); break;\n  case 'g': drawGoal(); break;\n  case 'p': drawPlayer(); break;\n}\n";
    let level = "wwwwwww\nwp.b.gw\nw..b.gw\nw.....w\nwwwwwww\n";
    let folder = drafted(&[("level1.txt", level), ("src/Sokoban.java", code)]);
    assert_eq!(roles(&folder, "wbgp"), "wall box target start");
    assert_eq!(folder.json("solve level1.txt")["pushes"], 4);
}

#[test]
fn the_code_gives_the_width_of_a_cell() {
    let level = "[][][][][][]\n[]P1....[][]\n[][][]..[][]\n[]EX......[]\n[][][][][][]\n";
    let code = "for x in range(0, len(line), 2):\n  cell = line[x:x + 2]\n  if cell == '[]':\n    make(Wall())\n  elif cell == 'P1':\n    make(Player())\n  elif cell == 'EX':\n    make(Exit())\n";
    let folder = drafted(&[("level1.txt", level), ("main.py", code)]);
    assert_eq!(folder.json("show level1.txt")["boards"][0]["width"], 6);
    assert_eq!(verdict(&folder), "winnable in 6 moves");
}

#[test]
fn comments_below_a_maze_do_not_hide_it_and_a_build_does_not_double_it() {
    let maze =
        format!("#######\n#S    #\n##### #\n#F    #\n#######\n\n{}", "; Each mark is a wall here.\n;\n".repeat(8));
    let folder = drafted(&[("maze.txt", &maze), ("bin/Debug/maze.txt", &maze)]);
    assert_eq!(folder.json("report")["boards"].as_array().unwrap().len(), 1);
    assert_eq!(verdict(&folder), "winnable in 10 moves");
}

#[test]
fn an_update_only_adds() {
    let config = "# Mine.\r\n[format.game]\r\nfiles = [\"one.txt\"]  # so far\r\ncells = \"chars\"\r\n\r\n[format.game.tiles]\r\n\"a\" = { role = \"wall\" }  # stone\r\nc = {}\r\nb = {}\r\ne = {}\r\n";
    let folder = Folder::with(&[("gridls.toml", config), ("one.txt", &ROOM.replace('d', "c")), ("level2.txt", ROOM)]);
    folder.run("check").prints(0, &["level2.txt: This looks like a level of 'game'"]);
    folder.run("init --update").prints(0, &["game: added level2.txt", "game: added 'd' to its tiles"]);
    let added = config.replace("\"one.txt\"", "\"one.txt\", \"level2.txt\"")
        + "d = { role = \"unmodelled\" }  # not known: give it a role\r\n";
    assert_eq!(folder.read("gridls.toml"), added);
    folder.run("init --update").prints(0, &["has all that was found"]);
    assert_eq!(folder.read("gridls.toml"), added);
}

#[test]
fn pictures_and_colours_come_from_the_code_that_draws() {
    let code = "Texture m;\nm.loadFromFile(\"art/sheet.png\");\nSprite tile(m);\nif (map[i][j] == 'a') tile.setTextureRect(IntRect(16, 0, 16, 16));\nif (map[i][j] == 'd') tile.setTextureRect(IntRect(16, 0, 64, 64));\n";
    let folder = Folder::with(&[("level1.txt", ROOM), ("main.cpp", code)]);
    folder.write("art/sheet.png", crate::images::sheet());
    folder.run("init").prints(0, &[]);
    assert!(folder.read("gridls.toml").contains("image = \"art/sheet.png\", crop = [16, 0, 16, 16]"));
    assert_eq!(tiles(&folder)["d"].get("image"), None, "its crop is outside the sheet");

    let code = "const chars = { 'a': 'wall', b: Player, d: 'lava', e: Exit };\n";
    let folder = drafted(&[
        ("level1.txt", ROOM),
        ("game.js", code),
        ("game.css", ".lava { background: rgb(255, 100, 100); }\n"),
    ]);
    assert_eq!(tiles(&folder)["d"]["color"].as_str(), Some("#ff6464"));
}
