//! Seeded boards, each with an edit that breaks it.

#[derive(Clone)]
pub struct Sample {
    pub extension: &'static str,
    pub text: String,
    /// Where the edit is, as a line and a column.
    pub place: (usize, usize),
    /// What stands there when the board is sound, and when it is broken.
    pub sound: String,
    pub broken: String,
    /// The diagnostic that the broken board must get.
    pub code: &'static str,
}

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }
}

/// Random cells. The edit takes one out of the middle row.
fn table(
    extension: &'static str,
    side: usize,
    tiles: &str,
    separator: &str,
    has_size: bool,
    code: &'static str,
) -> Sample {
    let mut random = Random(1);
    let mut tile = || random.below(tiles.len());
    let rows: Vec<String> = (0..side)
        .map(|_| (0..side).map(|_| tile()).map(|at| &tiles[at..=at]).collect::<Vec<_>>().join(separator))
        .collect();
    let step = 1 + separator.len();
    let sound = rows[side / 2][side / 2 * step..][..step].to_string();
    let size = if has_size { format!("{side} {side}\n") } else { String::new() };
    Sample {
        extension,
        text: size + &rows.join("\n") + "\n",
        place: (side / 2 + usize::from(has_size), side / 2 * step),
        sound,
        broken: String::new(),
        code,
    }
}

/// With no size line, as `gridls new` writes it.
pub fn level(side: usize) -> Sample {
    table("level", side, "______===P", "", false, "ragged-row")
}

pub fn sized_level(side: usize) -> Sample {
    with_size_line(&level(side), side)
}

pub fn with_size_line(sample: &Sample, side: usize) -> Sample {
    let (line, column) = sample.place;
    Sample { text: format!("{side} {side}\n{}", sample.text), place: (line + 1, column), ..sample.clone() }
}

pub fn grid(side: usize) -> Sample {
    table("grid", side, "ABCDEFGHXY", " ", true, "ragged-row")
}

pub fn csv(side: usize) -> Sample {
    table("csv", side, "ABCDEFGHXY", ",", false, "row-missing-cells")
}

/// A perfect maze, dug depth first, and the rooms on its route.
fn dug(side: usize) -> (Vec<Vec<u8>>, Vec<(usize, usize)>) {
    let (corner, mut route) = ((side - 3) / 2 * 2, Vec::new());
    let mut rows = vec![vec![b'X'; side]; side];
    let (mut random, mut trail) = (Random(2), vec![(0usize, 0usize)]);
    rows[0][0] = b'O';
    while let Some(&(x, y)) = trail.last() {
        let ways = [(x + 2, y), (x.wrapping_sub(2), y), (x, y + 2), (x, y.wrapping_sub(2))];
        let ways: Vec<_> =
            ways.into_iter().filter(|&(x, y)| x < side - 2 && y < side - 2 && rows[y][x] == b'X').collect();
        if ways.is_empty() {
            trail.pop();
            continue;
        }
        let (next_x, next_y) = ways[random.below(ways.len())];
        (rows[(y + next_y) / 2][(x + next_x) / 2], rows[next_y][next_x]) = (b'_', b'_');
        trail.push((next_x, next_y));
        if (next_x, next_y) == (corner, corner) {
            route = trail[1..].to_vec();
        }
    }
    (rows, route)
}

/// The edit walls the only route, this many percent of the way along.
pub fn maze(side: usize, percent: usize) -> Sample {
    let (mut rows, route) = dug(side);
    let ((x, y), corner) = (route[(route.len() - 1) * percent / 100], (side - 3) / 2 * 2);
    (rows[corner + 1][corner], rows[corner + 2][corner]) = (b'_', b'W');
    let text = String::from_utf8(rows.join(&b'\n')).unwrap() + "\n";
    Sample { extension: "maze", text, place: (y, x), sound: "_".into(), broken: "X".into(), code: "unreachable-goal" }
}

/// The same kind of maze, with its walls between the rooms. The edit closes the route just after its middle room.
pub fn walled(rooms: usize) -> Sample {
    let (rows, route) = dug(2 * rooms + 1);
    let mut text = format!("{}+\n", "+---".repeat(rooms));
    for y in 0..rooms {
        text.push('|');
        for x in 0..rooms {
            text += if (x, y) == (0, 0) {
                " S "
            } else if (x + 1, y + 1) == (rooms, rooms) {
                " G "
            } else {
                "   "
            };
            text.push(if rows[2 * y][2 * x + 1] == b'X' { '|' } else { ' ' });
        }
        text += "\n+";
        text.extend((0..rooms).map(|x| if rows[2 * y + 1][2 * x] == b'X' { "---+" } else { "   +" }));
        text.push('\n');
    }
    let step = route[route.len() / 2..].windows(2).find(|pair| pair[0].1 == pair[1].1).unwrap();
    let place = (step[0].1 + 1, 2 * step[0].0.max(step[1].0));
    Sample { extension: "txt", text, place, sound: " ".into(), broken: "|".into(), code: "unreachable-goal" }
}

/// The same board, with an edit that takes the cell out instead.
pub fn with_short_row(sample: &Sample) -> Sample {
    Sample { broken: String::new(), code: "ragged-row", ..sample.clone() }
}

/// Streets with buildings and walled yards between them. About a quarter of it is blocked.
pub fn city(side: usize) -> Vec<Vec<u8>> {
    let mut rows = vec![vec![b'.'; side]; side];
    let mut random = Random(3);
    for _ in 0..side * side / 3000 {
        let (width, height) = if random.below(2) == 0 {
            (6 + random.below(130), 4 + random.below(20))
        } else {
            (4 + random.below(20), 6 + random.below(130))
        };
        let (x, y) = (random.below(side - width), random.below(side - height));
        rows[y..y + height].iter_mut().for_each(|row| row[x..x + width].fill(b'@'));
    }
    rows
}

/// A Sokoban collection. The edit takes the box out of the middle board.
pub fn collection(boards: usize) -> Sample {
    let text = (0..boards).map(|nth| format!("; {nth}\n#######\n#     #\n# @$. #\n#     #\n#######\n\n")).collect();
    Sample {
        extension: "xsb",
        text,
        place: (boards / 2 * 7 + 3, 3),
        sound: "$".into(),
        broken: " ".into(),
        code: "tile-count",
    }
}

/// Python with a maze of 20 rows in every 50 lines. The edit takes a cell out of the middle maze.
pub fn source(boards: usize) -> Sample {
    let rows = format!(
        "    \"O_______________________\",\n{}    \"XXXXXXXXXXXXXXXXXXXXXXXW\",\n",
        "    \"X_XX_XXX__XXXX_X_XX__XX_\",\n".repeat(18)
    );
    let code = |nth: usize| {
        format!(
            "def step_{nth}(player, keys):\n    \"\"\"Moves the player.\"\"\"\n    if keys[LEFT] and player.x > 0:  # not at the edge\n        player.move(-1, 0, speed=2.5)\n    log(\"moved\", player.x, player.y)\n    return player\n\n"
        )
    };
    let text = (0..boards)
        .map(|nth| format!("LEVEL_{nth} = [\n{rows}]\n{}", (0..4).map(|part| code(4 * nth + part)).collect::<String>()))
        .collect();
    Sample {
        extension: "py",
        text,
        place: (boards / 2 * 50 + 5, 6),
        sound: "_".into(),
        broken: String::new(),
        code: "ragged-row",
    }
}
