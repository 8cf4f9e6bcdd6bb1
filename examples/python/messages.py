"""The messages that a small client needs. See "Messages" in docs/protocol.md."""

from collections import namedtuple

import rules
from state import Map, Rules, Snake, State
from wire import ProtocolError, Writer

WELCOME, REFUSED, BYE, MAP_DATA, ROOM, LEFT, SNAPSHOT, FRAME = 64, 65, 66, 68, 69, 70, 71, 72
WAITING, COUNTDOWN, PLAYING, RESULTS = range(4)

READY = Writer(9).bits(1, True).body()
KEEP_ALIVE = Writer(128).body()
REPORT_DESYNC = Writer(167).bits(1, True).body()  # AskSnapshot
GOODBYE = Writer(169).body()

Settings = namedtuple("Settings", "rules seats period brisk fill fill_level map")
Room = namedtuple("Room", "seat phase open")
Snapshot = namedtuple("Snapshot", "match map now next due period change more data")
Frame = namedtuple("Frame", "match tick hash feedback change turns events")


def hello(name):
    w = Writer(1).bits(16, 1).bits(32, 0).bits(8, 0).bits(128, 0)  # no features, a new session
    return w.bits(8, 255).text(name).text("").body()


def join(room):
    return Writer(4).text(room).text("").bits(3, 0).body()  # a party of one


def create_or_join(room, settings):
    w = Writer(3).text(room).bits(1, True).text("").bits(3, 0)
    r = settings.rules
    w.bits(4, r.mode).bits(4, r.rounds).bits(3, r.teams)
    w.bits(1, r.wrap).bits(1, r.hunger).bits(1, r.pickups).bits(2, r.food).bits(16, r.time_limit)
    w.bits(6, settings.seats).bits(10, settings.period).bits(2, settings.brisk)
    return w.bits(6, settings.fill).bits(4, settings.fill_level).text(settings.map).body()


def moves(match, through, seen, seat, turns):
    """turns maps ticks to directions."""
    w = Writer(160).bits(8, match).bits(32, through).bits(16, seen - through).bits(6, len(turns))
    for tick, direction in sorted(turns.items()):
        w.bits(5, seat).bits(2, direction).bits(8, tick - through)
    return w.body()


def read_welcome(r):
    """Returns the session id and the client's half of the key."""
    r.bits(16 + 32)  # version, features
    return r.bits(32), r.bytes(32)[:16]


def read_refusal(r):
    code, text = r.bits(8), r.text(16)
    return f"the server says: {text} (code {code})"


def read_map(r):
    """Returns the id and the map."""
    map_id, _name, width, height, _players = r.bits(16), r.text(), r.bits(8), r.bits(8), r.bits(6)
    r.list(7, r.cell)  # spawns
    pairs = r.list(5, lambda: (r.cell(), r.cell()))
    walls = {(x, y) for y in range(height) for x in range(width) if r.bits(1)}
    return map_id, Map(width, height, walls, dict(pairs + [(b, a) for a, b in pairs]))


def read_room(r):
    seats, _you, _map = r.bits(32), r.bits(32), r.bits(16)
    return Room(seats.bit_length() - 1 if seats else None, phase=r.bits(2), open=r.bits(1))


def read_change(r):
    return (r.bits(32), r.bits(10)) if r.bits(1) else None


def read_snapshot(r):
    timing = [r.bits(width) for width in (8, 16, 40, 32, 40, 10)]
    return Snapshot(*timing, read_change(r), more=r.bits(1), data=r.bytes(r.bits(16)))


def read_player(r):
    """Returns the team, and whether it is a bot."""
    _colour, team, bot, _name = r.bits(5), r.bits(2), r.bits(1), r.text()
    return team, bot


def read_position(r, board_map):
    match_rules = Rules(*(r.bits(width) for width in (4, 4, 3, 1, 1, 1, 2, 16)))
    state = State(board_map, match_rules, *(r.bits(width) for width in (32, 8, 32, 32, 32, 1)))
    for seat in range(r.bits(6)):
        if r.bits(1):
            state.snakes[seat] = read_snake(r, seat)
    state.items = dict(r.list(15, lambda: (r.cell(), r.bits(2))))
    return state


def read_snake(r, seat):
    snake = Snake(seat, *read_player(r), score=r.bits(32), kills=r.bits(16), wins=r.bits(8))
    _longest, snake.stand_in_until = r.bits(16), r.bits(32)
    if r.bits(1):
        snake.death_tick, _cause = r.bits(32), r.bits(3)
        if r.bits(1):
            r.bits(5)  # killer
    if r.bits(1):
        snake.alive, snake.heading, snake.start = True, r.bits(2), r.bits(32)
        snake.ghost_until, snake.hunger, snake.body = r.bits(32), r.bits(7), r.list(13, r.cell)
    return snake


def read_frame(r):
    match, tick, hash_byte = r.bits(8), r.bits(32), r.bits(8)
    feedback = (tick + r.signed(16), r.signed(16)) if r.bits(1) else None
    change = read_change(r)
    turns = {}
    while r.bits(1):
        seat = r.bits(5)
        turns[seat] = r.bits(2)
    events = r.list(9, lambda: read_event(r)) if r.bits(1) else []
    return Frame(match, tick, hash_byte, feedback, change, turns, events)


def read_event(r):
    kind = r.bits(4)
    if kind == 0:
        return rules.item_appears, r.cell(), r.bits(2)
    if kind == 1:
        return rules.snake_spawns, r.bits(5), r.cell(), r.bits(2), r.bits(32)
    if kind == 2:
        return rules.player_joins, r.bits(5), *read_player(r)
    if kind == 3:
        return rules.player_leaves, r.bits(5)
    if kind == 4:
        return rules.stand_in_steers, r.bits(5)
    if kind == 5:
        return rules.hand_back, r.bits(5), r.bits(32)
    if kind == 6:
        return rules.round_begins, r.bits(32)
    raise ProtocolError(f"an event of unknown kind {kind}")
