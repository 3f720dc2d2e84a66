"""The numbers that the game and gridls share. Raise GRAVITY, and see which levels break."""

TILE = 32
PLAYER_WIDTH, PLAYER_HEIGHT = 24, 30
RUN_SPEED = TILE / 8
GRAVITY = 0.5
JUMP_SPEED = -11
