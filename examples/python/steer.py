"""A trivial way to survive. Put your own here."""

from state import DIRECTIONS, opposite


def choose_turn(state, snake, tick, turns):
    """Returns a direction for that tick, or None. turns are ours that no frame has played yet."""
    head, heading = snake.body[0], snake.heading
    for unseen in range(state.tick + 1, tick):  # our moves run ahead of the frames
        heading = turns.get(unseen, heading)
        head = state.next_cell(head, heading)
    bodies = {cell for other in state.living() for cell in other.body}

    def cost(direction):
        x, y = cell = state.next_cell(head, direction)
        to_item = min((abs(x - ix) + abs(y - iy) for ix, iy in state.items), default=0)
        return state.is_wall(cell) or cell in bodies, to_item, direction != heading

    best = min((d for d in DIRECTIONS if d != opposite(heading)), key=cost)
    return None if best == heading else best
