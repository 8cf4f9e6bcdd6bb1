"""One session, from Hello to Goodbye. See "The least that a client must do" in docs/protocol.md."""

from dataclasses import dataclass

import messages
import rules
from clock import Clock
from steer import choose_turn
from wire import Connection, Datagrams, ProtocolError, Reader, now

SILENCE_LIMIT = 15_000  # ms
BLIND_LIMIT = 20  # ticks that we steer past the last frame


@dataclass
class Report:
    ticks: int = 0
    turns_sent: int = 0
    turns_played: int = 0  # in the very tick that we named
    hashes_matched: int = 0
    mismatches: int = 0


class Client:
    def __init__(self, host, port, name):
        self.report = Report()
        self.maps = {}
        self.room = None
        self.match = None
        self.snapshot_data = b""
        self.state = None  # None while we wait for a snapshot
        self.seen = 0  # the last tick that we have played
        self.clock = None  # None outside a match
        self.turns = {}  # the directions that we still repeat, by tick

        self.connection = Connection(host, port)
        self.connection.send(messages.hello(name))
        r = Reader(self.connection.receive(until=now() + SILENCE_LIMIT) or b"")
        self.rtt = now() - self.connection.last_sent
        if r.bits(8) != messages.WELCOME:
            raise ProtocolError(messages.read_refusal(r))
        self.datagrams = Datagrams(self.connection, *messages.read_welcome(r))

    def play(self, join_command, ticks):
        self.connection.send(join_command)
        heard = now()
        while self.report.ticks < ticks:
            keep_alive = self.connection.last_sent + 1000
            commit = self.clock.next_commit() if self.clock else keep_alive
            body = self.connection.receive(until=min(keep_alive, commit))
            if body is not None:
                heard = now()
                self.handle(Reader(body))
            elif now() > heard + SILENCE_LIMIT:
                raise ProtocolError("the server has gone silent")
            if self.clock:
                self.send_moves()
            if now() >= keep_alive:
                self.connection.send(messages.KEEP_ALIVE)

    def say_goodbye(self):
        self.connection.send(messages.GOODBYE)
        until = now() + SILENCE_LIMIT
        try:
            while now() < until:
                self.connection.receive(until)
        except (EOFError, ConnectionResetError):
            return
        raise ProtocolError("the server did not close after Goodbye")

    def handle(self, r):
        kind = r.bits(8)
        if kind in (messages.REFUSED, messages.BYE, messages.LEFT):
            raise ProtocolError(messages.read_refusal(r))
        if kind == messages.MAP_DATA:
            map_id, board_map = messages.read_map(r)
            self.maps[map_id] = board_map
        elif kind == messages.ROOM:
            self.on_room(messages.read_room(r))
        elif kind == messages.SNAPSHOT:
            self.on_snapshot(messages.read_snapshot(r))
        elif kind == messages.FRAME:
            self.on_frame(messages.read_frame(r))

    def on_room(self, room):
        if room.phase != messages.PLAYING:
            self.state = self.clock = None
            if not room.open and (self.room is None or self.room.phase == messages.PLAYING):
                self.connection.send(messages.READY)
        self.room = room

    def on_snapshot(self, snapshot):
        self.snapshot_data += snapshot.data
        if snapshot.more:
            return
        self.state = messages.read_position(Reader(self.snapshot_data), self.maps[snapshot.map])
        self.snapshot_data, self.seen = b"", self.state.tick
        if self.clock and snapshot.match == self.match:
            self.clock.set_timing(snapshot)
        else:
            self.match, self.clock, self.turns = snapshot.match, Clock(snapshot, now(), self.rtt), {}

    def on_frame(self, frame):
        if not self.state or frame.match != self.match or frame.tick != self.state.tick + 1:
            return
        if frame.change:
            self.clock.change_pace(*frame.change)
        if frame.feedback:
            self.clock.feedback(*frame.feedback)
        self.retire_turns(frame)
        rules.step(self.state, frame.turns, frame.events)
        self.seen = frame.tick
        self.report.ticks += 1
        if self.state.hash_byte() == frame.hash:
            self.report.hashes_matched += 1
        else:
            self.report.mismatches += 1
            self.state = None
            self.connection.send(messages.REPORT_DESYNC)

    def retire_turns(self, frame):
        oldest = min(self.turns, default=None)
        if oldest is None or oldest > frame.tick:
            return
        # A stand-in's turns are listed under our seat too.
        listed = frame.turns.get(self.room.seat) if self.steered_snake(frame.tick) else None
        played = listed == self.turns[oldest]
        if played and oldest == frame.tick:
            self.report.turns_played += 1
        if played or oldest + 3 <= frame.tick:
            del self.turns[oldest]

    def steered_snake(self, tick):
        """Returns our snake, if a turn for that tick would steer it."""
        snake = self.state and self.state.snakes.get(self.room.seat)
        if snake and snake.alive and snake.start <= tick and self.state.playing():
            return None if snake.stand_in_until > tick else snake
        return None

    def send_moves(self):
        tick = self.clock.commit(now())
        if tick is None or self.room.seat is None:
            return
        snake = self.steered_snake(tick)
        if snake and self.seen < tick <= self.seen + BLIND_LIMIT:
            direction = choose_turn(self.state, snake, tick, self.turns)
            if direction is not None:
                self.turns[tick] = direction
                self.report.turns_sent += 1
        # However long the frames stall, the turns must fit in one Moves.
        self.turns = {at: direction for at, direction in self.turns.items() if at > tick - 60}
        self.datagrams.send(messages.moves(self.match, tick, self.seen, self.room.seat, self.turns))
