#!/usr/bin/python3
"""Record docs/media/demo.gif and game.png from the real programs.

It starts a server with bots on loopback, joins it in tmux with a bot steering, and draws
what the terminal shows. Needs Go, tmux, gifsicle, and what termshot.py needs.
"""

import contextlib
import os
import pathlib
import socket
import subprocess
import tempfile
import time

from PIL import Image

import termshot

ROOT = pathlib.Path(__file__).resolve().parent.parent
MEDIA = ROOT / "docs" / "media"
COLUMNS, ROWS = 192, 45
WARM_UP, RECORDED, KEPT = 10, 20, 6  # seconds
INTERVAL = 0.05  # half a tick, as the client draws
LARGEST_GIF = 600_000


def free_port():
    with socket.socket() as s:
        s.bind(("127.0.0.1", 0))
        return s.getsockname()[1]


def record(home):
    """Return the screens, INTERVAL apart."""
    subprocess.run(["go", "build", "-o", home + "/", "./cmd/snake-server", "./cmd/snake-client"], cwd=ROOT, check=True)
    env = {"PATH": os.environ["PATH"], "HOME": home, "LANG": "C.UTF-8", "COLORTERM": "truecolor"}
    address = f"127.0.0.1:{free_port()}"
    tmux = ["tmux", "-u", "-f", os.devnull, "-S", home + "/tmux"]
    with contextlib.ExitStack() as cleanup:
        server = cleanup.enter_context(subprocess.Popen(
            [home + "/snake-server", "--listen", address, "--bots", "7"],
            env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        cleanup.callback(server.kill)
        time.sleep(1)
        client = [home + "/snake-client", address, "--room", "arena", "--name", "ada", "--bot", "normal"]
        subprocess.run([*tmux, "new", "-d", "-x", str(COLUMNS), "-y", str(ROWS), *client], env=env, check=True)
        cleanup.callback(subprocess.run, [*tmux, "kill-server"], check=False)
        start, screens = time.monotonic() + WARM_UP, []
        for i in range(round(RECORDED / INTERVAL)):
            time.sleep(max(0, start + i * INTERVAL - time.monotonic()))
            screens.append(subprocess.check_output([*tmux, "capture-pane", "-epN"], encoding="utf-8"))
        return screens


def interest(screen):
    """Rate a screen by how much of it is snake, provided that the player's white head is there."""
    colours = [bg for row in termshot.parse(screen) for _, _, bg, _, _ in row[:158]]
    return ((255, 255, 255) in colours) * sum(max(c) > 120 for c in colours)


def save_gif(screens, path):
    pictures = [termshot.render(screen, 5) for screen in screens]
    # One palette for all, or the floor would shimmer and every frame would be whole.
    palette = termshot.sheet(pictures[::20], 3, gap=0).quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    frames = [picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures]
    while True:
        frames[0].save(path, save_all=True, append_images=frames[1:], duration=INTERVAL * 1000, loop=0)
        subprocess.run(["gifsicle", "--batch", "-O3", "--no-warnings", path], check=True)
        if path.stat().st_size < LARGEST_GIF:
            return
        frames = frames[: len(frames) * LARGEST_GIF // path.stat().st_size - 4]


def main():
    with tempfile.TemporaryDirectory() as home:
        screens = record(home)
    ratings, kept = [interest(screen) for screen in screens], round(KEPT / INTERVAL)
    if not any(ratings):
        raise SystemExit("the client never showed a match:\n" + screens[-1])
    termshot.render(screens[ratings.index(max(ratings))], 8).save(MEDIA / "game.png", optimize=True)
    first = max(range(len(screens) - kept), key=lambda i: sum(ratings[i : i + kept]))
    save_gif(screens[first : first + kept], MEDIA / "demo.gif")


if __name__ == "__main__":
    main()
