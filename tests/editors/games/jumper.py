TILE_SIZE = 32
GRAVITY = 0.5
JUMP_SPEED = 10
PLAYER_SPEED = 4

LEVEL = [
    ".......Z......",
    ".......Z......",
    ".......Z......",
    ".......Z......",
    ".P.....Z....G.",
    "XXXX..XXXXXXXX",
]


class Player:
    def __init__(self, x, y):
        self.rect = pygame.Rect(x, y, 24, 30)

    def update(self, keys):
        if keys[pygame.K_RIGHT]:
            self.rect.x += PLAYER_SPEED
        if keys[pygame.K_SPACE] and self.on_ground:
            self.vel_y = -JUMP_SPEED
        self.vel_y += GRAVITY


for y, row in enumerate(LEVEL):
    for x, cell in enumerate(row):
        if cell == "X":
            walls.add(Wall(x * TILE_SIZE, y * TILE_SIZE))
        elif cell == "P":
            player = Player(x * TILE_SIZE, y * TILE_SIZE)
        elif cell == "G":
            goal = Goal(x * TILE_SIZE, y * TILE_SIZE)
        elif cell == "Z":
            others.add(Zorb(x * TILE_SIZE, y * TILE_SIZE))
