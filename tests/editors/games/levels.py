"""Three mazes, the second with a short row."""

LEVELS = [
    [
        "O__X_",
        "XX_X_",
        "____W",
    ],
    [
        "O_X___",
        "X_X_X_",
        "X___X",
        "XXXXXW",
    ],
    [
        "W___X",
        "XXX_X",
        "O___X",
    ],
]


def first():
    return LEVELS[0]
