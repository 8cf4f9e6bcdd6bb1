"""Steps a state by one frame. See "A step" in docs/rules.md."""

from state import ARENA, FOOD, GHOST, GROW, NEVER, SHRINK, TRAILS, Snake, opposite


def step(state, turns, events):
    """Plays a tick. turns maps seats to directions; an event is a function and its arguments."""
    state.tick += 1
    if state.playing():
        moving = [snake for snake in state.living() if snake.start <= state.tick]
        state.items = {cell: kind for cell, kind in state.items.items() if not state.is_wall(cell)}
        for snake in moving:
            turn(snake, turns.get(snake.seat))
            advance(state, snake)
        feed(state, moving)
        kill(state, [snake for snake in moving if hits_wall_or_starves(state, snake)])
        kill(state, [snake for snake in moving if snake.alive and collide(state, snake)])
        if state.rules.mode == ARENA:
            judge_arena(state, dead=[snake for snake in moving if not snake.alive])
        else:
            judge_round(state)
    for event, *arguments in events:
        event(state, *arguments)


def turn(snake, direction):
    coiled = len(snake.body) == 1 or snake.body[0] == snake.body[1]
    if direction is not None and (coiled or direction != opposite(snake.heading)):
        snake.heading = direction


def advance(state, snake):
    if state.rules.mode == TRAILS:
        snake.grow(1)
    snake.body = [state.next_cell(snake.body[0], snake.heading)] + snake.body[:-1]
    snake.hunger = min(snake.hunger + 1, 100)


def feed(state, moving):
    for snake in moving:
        item = state.items.get(snake.body[0])
        if item == FOOD:
            snake.grow(1)
            snake.hunger = 0
            if not state.has_stand_in(snake):
                snake.score += 1
        elif item == GROW:
            snake.grow(5)
        elif item == SHRINK:
            del snake.body[max(3, len(snake.body) // 2) :]
        elif item == GHOST:
            snake.ghost_until = max(snake.ghost_until, state.tick + 41)
    for snake in moving:
        state.items.pop(snake.body[0], None)


def hits_wall_or_starves(state, snake):
    return state.is_wall(snake.body[0]) or (state.rules.hunger and snake.hunger == 100)


def collide(state, snake):
    """Says whether the snake dies, and credits its killers."""
    if state.is_ghost(snake):
        return False
    head = snake.body[0]
    if head in snake.body[1:]:
        return True
    others = [s for s in state.living() if s is not snake and not state.is_ghost(s)]
    killers = [s for s in others if head in s.body[1:]]
    if not killers:
        rivals = [s for s in others if s.body[0] == head]
        longest = max(len(s.body) for s in [snake, *rivals])
        killers = [s for s in rivals if len(s.body) == longest]
    for killer in killers:
        if not state.has_stand_in(killer) and state.side_of(killer) != state.side_of(snake):
            killer.kills += 1
            killer.score += 3
    return bool(killers)


def kill(state, snakes):
    for snake in snakes:
        snake.alive = False
        snake.death_tick = state.tick


def leader(state, measure):
    """Returns the members of the one side that has the most, or nobody."""
    most = max(map(measure, state.sides()), default=0)
    best = [side for side in state.sides() if measure(side) == most]
    return best[0] if len(best) == 1 and most > 0 else []


def seat_bits(snakes):
    return sum(1 << snake.seat for snake in snakes)


def end_match(state, measure):
    state.round_end = state.tick
    state.over = True
    state.winners = seat_bits(leader(state, measure))


def best_wins(side):
    return max(snake.wins for snake in side)


def judge_round(state):
    too_few = len(state.sides()) < 2
    if state.tick <= state.round_start and too_few:
        end_match(state, best_wins)
        return
    contested = len({state.side_of(snake) for snake in state.living()}) >= 2
    if state.tick < state.round_start or (contested and state.tick < state.deadline()):
        return
    winners = leader(state, lambda side: sum(len(s.body) for s in side if s.alive))
    if all(state.has_stand_in(snake) for snake in winners if snake.alive):
        winners = []
    state.round_end = state.tick
    state.winners = seat_bits(winners)
    for snake in winners:
        snake.wins += 1
    if any(snake.wins >= state.rules.rounds for snake in winners) or state.round >= 99 or too_few:
        end_match(state, best_wins)


def judge_arena(state, dead):
    for snake in dead:
        for cell in snake.body[2::2]:
            if not any(cell in other.body for other in state.living()):
                item_appears(state, cell, FOOD)
    if state.tick >= state.deadline():
        end_match(state, lambda side: sum(snake.score for snake in side))


def item_appears(state, cell, kind):
    if not state.is_wall(cell) and cell not in state.map.portals:
        state.items.setdefault(cell, kind)


def snake_spawns(state, seat, cell, heading, tick):
    snake = state.snakes.get(seat)
    if snake and not state.is_wall(cell):
        snake.alive, snake.body, snake.heading = True, [cell] * 3, heading
        snake.start, snake.hunger = tick, 0
        snake.ghost_until = tick + 15 if state.rules.mode == ARENA else 0


def player_joins(state, seat, team, bot):
    player_leaves(state, seat)
    state.snakes[seat] = Snake(seat, team, bot)


def player_leaves(state, seat):
    if state.snakes.pop(seat, None):
        state.winners &= ~(1 << seat)


def stand_in_steers(state, seat):
    hand_back(state, seat, NEVER)


def hand_back(state, seat, tick):
    if seat in state.snakes:
        state.snakes[seat].stand_in_until = tick


def round_begins(state, tick):
    if state.over:
        return
    for snake in state.snakes.values():
        snake.alive = False
    state.items = {}
    state.round += 1
    state.round_start, state.round_end, state.winners = tick, 0, 0
