"""The state of a match, its terms and its hash. See "The state" in docs/rules.md."""

from dataclasses import dataclass, field

CLASSIC, ARENA, ROYALE, TRAILS = range(4)
DIRECTIONS = UP, RIGHT, DOWN, LEFT = range(4)
FOOD, GROW, SHRINK, GHOST = range(4)
NEVER = 2**32 - 1


def opposite(direction):
    return (direction + 2) % 4


@dataclass
class Rules:
    mode: int
    rounds: int
    teams: int
    wrap: bool
    hunger: bool
    pickups: bool
    food: int
    time_limit: int


@dataclass
class Map:
    width: int
    height: int
    walls: set
    portals: dict  # from each end to the other


@dataclass(eq=False)
class Snake:
    """A seated player. What is only for display is left out."""

    seat: int
    team: int
    bot: bool
    score: int = 0
    kills: int = 0
    wins: int = 0
    stand_in_until: int = 0
    death_tick: int = 0
    alive: bool = False
    heading: int = UP
    start: int = 0
    ghost_until: int = 0
    hunger: int = 0
    body: list = field(default_factory=list)

    def grow(self, cells):
        self.body += self.body[-1:] * min(cells, 4096 - len(self.body))


@dataclass
class State:
    map: Map
    rules: Rules
    tick: int
    round: int
    round_start: int
    round_end: int
    winners: int
    over: bool
    snakes: dict = field(default_factory=dict)  # by seat
    items: dict = field(default_factory=dict)  # by cell

    def playing(self):
        return self.round > 0 and self.round_end == 0

    def living(self):
        return [snake for snake in self.snakes.values() if snake.alive]

    def is_ghost(self, snake):
        return self.tick < snake.ghost_until

    def has_stand_in(self, snake):
        return self.tick < snake.stand_in_until

    def side_of(self, snake):
        return snake.team if self.rules.teams else snake.seat

    def sides(self):
        sides = {}
        for snake in self.snakes.values():
            sides.setdefault(self.side_of(snake), []).append(snake)
        return list(sides.values())

    def rings(self):
        if self.rules.mode != ROYALE or self.round == 0:
            return 0
        closing = min(self.tick, self.round_end or NEVER) - self.round_start - 100
        return 0 if closing < 0 else min(1 + closing // 50, 128)

    def is_wall(self, cell):
        x, y = cell
        from_edge = min(x, y, self.map.width - 1 - x, self.map.height - 1 - y)
        return from_edge < self.rings() or cell in self.map.walls  # negative is off the map

    def next_cell(self, cell, direction):
        dx, dy = ((0, -1), (1, 0), (0, 1), (-1, 0))[direction]
        x, y = cell[0] + dx, cell[1] + dy
        if self.rules.wrap:
            x, y = x % self.map.width, y % self.map.height
        return self.map.portals.get((x, y), (x, y))

    def deadline(self):
        limit = self.rules.time_limit
        if self.rules.mode == ARENA:
            return self.round_start + limit - 1 if limit else NEVER
        deadline = self.round_start + (limit or 1800) - 1
        people = [snake for snake in self.snakes.values() if not snake.bot]
        if people and not any(snake.alive for snake in people):
            latest = max(self.round_start, *(snake.death_tick for snake in people))
            return min(deadline, latest + 80)
        return deadline

    def hash_byte(self):
        h = 2166136261
        for word in self._words():
            h = (h ^ word) * 16777619 % 2**32
        return (h ^ h >> 8 ^ h >> 16 ^ h >> 24) & 0xFF

    def _words(self):
        yield from (self.tick, self.round, self.round_start, self.round_end, self.winners, self.over)
        for seat, s in sorted(self.snakes.items()):
            yield from (seat, s.score, s.kills % 2**16, s.wins, s.stand_in_until, s.alive)
            if s.alive:
                yield from (s.heading, s.start, s.ghost_until, s.hunger, len(s.body))
                yield from (256 * y + x for x, y in s.body)
        for item in sorted((256 * y + x, kind) for (x, y), kind in self.items.items()):
            yield from item
