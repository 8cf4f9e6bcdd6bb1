#!/usr/bin/env python3
"""Plays Snakewire for a number of ticks, checks every frame's hash, and prints a report."""

import argparse
import dataclasses
import json
import sys
from urllib.parse import urlsplit

import messages
from client import Client
from state import Rules
from wire import ProtocolError

MODES = ["classic", "arena", "royale", "trails"]
FOODS = ["normal", "scarce", "plenty", "none"]
LEVELS = ["easy", "normal", "hard"]


def number(least, most):
    def whole_number(text):
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text} is not from {least} to {most}")
        return int(text)

    return whole_number


def address(text):
    parts = urlsplit("//" + text)
    if not parts.hostname:
        raise ValueError(text)
    return parts.hostname, parts.port or 7777


def parse_flags():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server", type=address, help="HOST or HOST:PORT")
    parser.add_argument("--name", default="python")
    parser.add_argument("--room", help="join this room, or make it (default: any open room)")
    parser.add_argument("--ticks", type=number(1, 10**9), default=300, help="frames to play")
    room = parser.add_argument_group("for a room that --room makes")
    room.add_argument("--mode", choices=MODES, default="classic")
    room.add_argument("--map", default="open")
    room.add_argument("--tick", type=number(40, 500), default=100, help="in milliseconds")
    room.add_argument("--brisk", action="store_true", help="let the server shorten the tick")
    room.add_argument("--bots", type=number(0, 31), default=1, help="as many as the map has room for")
    room.add_argument("--level", choices=LEVELS, default="normal", help="of the bots")
    room.add_argument("--rounds", type=number(1, 15), default=3)
    room.add_argument("--teams", type=int, choices=[0, 2, 3, 4], default=0)
    room.add_argument("--food", choices=FOODS, default="normal")
    room.add_argument("--time-limit", type=number(0, 36000), default=0, help="in ticks")
    for option in ("--wrap", "--hunger", "--pickups"):
        room.add_argument(option, action="store_true")
    return parser.parse_args()


def join_command(flags):
    if not flags.room:
        return messages.join("")
    rules = Rules(
        MODES.index(flags.mode), flags.rounds, flags.teams, flags.wrap,
        flags.hunger, flags.pickups, FOODS.index(flags.food), flags.time_limit,
    )
    fill = flags.bots + 1
    level = LEVELS.index(flags.level) + 1
    settings = messages.Settings(rules, max(fill, 8), flags.tick, flags.brisk, fill, level, flags.map)
    return messages.create_or_join(flags.room, settings)


def main():
    flags = parse_flags()
    try:
        client = Client(*flags.server, flags.name)
        client.play(join_command(flags), flags.ticks)
        client.say_goodbye()
    except (OSError, EOFError, ValueError, ProtocolError) as error:
        print(f"play.py: {error}", file=sys.stderr)
        return 2
    print(json.dumps(dataclasses.asdict(client.report)))
    return 1 if client.report.mismatches else 0


if __name__ == "__main__":
    sys.exit(main())
