#!/usr/bin/env python3
"""Measure the tables of docs/fairness.md with snake-lab fairness, and draw their chart.

    go build -o bin/ ./cmd/snake-lab && scripts/fairness.py bin/snake-lab results docs/media/fairness.svg

It takes about 60 minutes of CPU time. Each result is kept in the folder, so a run that is
interrupted goes on where it stopped. Empty the folder to measure again.
"""

import json
import pathlib
import subprocess
import sys

LINKS = ["broadband", "wifi", "far", "awful"]
REACTIONS = {"instant reactions": [], "200 ms reactions": ["--reaction", "200ms"]}
# Each remedy's flags, rounds and colour in the chart.
REMEDIES = {
    "guess and mercy (the default)": ([], 1000, "#2f7fbf"),
    "guess only": (["--without", "mercy"], 100, "#8fb8d8"),
    "mercy only": (["--without", "guess"], 100, "#e0b08a"),
    "neither": (["--without", "mercy,guess"], 100, "#d1743f"),
}


def measure(link, rounds, *flags):
    arguments = ["--profile", link, "--rounds", str(rounds), "--seed", "1", *flags]
    kept = results / " ".join(arguments)
    if not kept.exists():
        kept.write_bytes(subprocess.check_output([lab, "fairness", "--json", *arguments]))
    return json.loads(kept.read_text())


def share(result):
    return 100 * result["wins"][1] / (sum(result["wins"]) + result["draws"])


def cell(link, rounds, *flags):
    return f"{share(measure(link, rounds, *flags)):.1f}%"


def table(columns, rows):
    print("| " + " | ".join(columns) + " |\n" + "|---" * len(columns) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()


def chart():
    scale, bar, top, base = 4, 20, 60, 300
    parts = ['<rect width="900" height="360" fill="#ffffff"/>']

    def text(x, y, words, attributes='text-anchor="middle"'):
        parts.append(f'<text x="{x}" y="{y}" {attributes}>{words}</text>')

    text(20, 24, "Share of classic rounds won against lan", 'font-size="15" font-weight="bold"')
    for panel, (title, reaction) in enumerate(REACTIONS.items()):
        left = 50 + 430 * panel
        text(left + 195, top - 8, title, 'text-anchor="middle" font-weight="bold"')
        parts.append(f'<path d="M{left - 5} {base - 50 * scale}h400" stroke="#57606a" stroke-dasharray="4"/>')
        for column, link in enumerate(LINKS):
            text(left + 100 * column + 2 * bar, base + 16, link)
            for i, (flags, rounds, colour) in enumerate(REMEDIES.values()):
                value, x = share(measure(link, rounds, *reaction, *flags)), left + 100 * column + bar * i
                parts.append(f'<rect x="{x}" y="{base - value * scale:.0f}" width="{bar - 2}" height="{value * scale:.0f}" fill="{colour}"/>')
                text(x + bar // 2 - 1, round(base - value * scale) - 3, f"{value:.0f}", 'text-anchor="middle" font-size="10"')
    text(24, base - 50 * scale + 4, "50%")
    for x, (name, (_, _, colour)) in zip((50, 280, 400, 520), REMEDIES.items()):
        parts.append(f'<rect x="{x}" y="333" width="12" height="12" fill="{colour}"/>')
        text(x + 17, 344, name, "")
    head = '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="360" font-family="sans-serif" font-size="12" fill="#24292f">'
    return "\n".join([head, *parts, "</svg>\n"])


if len(sys.argv) != 4:
    sys.exit(__doc__)
lab, results, picture = sys.argv[1], pathlib.Path(sys.argv[2]), pathlib.Path(sys.argv[3])
results.mkdir(exist_ok=True)
names = [f"`{link}`" for link in LINKS]

table(["Remedies", "Reactions", "Rounds", *names], (
    [name, title.removesuffix(" reactions"), rounds, *(cell(link, rounds, *reaction, *flags) for link in LINKS)]
    for name, (flags, rounds, _) in REMEDIES.items() for title, reaction in REACTIONS.items()))
picture.write_text(chart())

table(["Case", "Rounds", "Share"], (
    [name, rounds, cell(link, rounds, *flags)] for name, link, rounds, flags in [
        ("`far` in a level room", "far", 1000, ["--level"]),
        ("the same, with 200 ms reactions", "far", 1000, ["--level", "--reaction", "200ms"]),
        ("`lan`, holding back its acks", "lan", 300, ["--fake", "acks"]),
        ("`lan`, holding back its moves", "lan", 300, ["--fake", "moves"]),
    ]))

table(["Mode", "Reactions", "Rounds", *names[1:]], (
    [f"`{mode}`", title.removesuffix(" reactions"), rounds, *(cell(link, rounds, "--mode", mode, *reaction) for link in LINKS[1:])]
    for mode, rounds in [("royale", 200), ("trails", 200), ("arena", 60)] for title, reaction in REACTIONS.items()))
print("Deaths in arena, lan and far:", measure("far", 60, "--mode", "arena")["deaths"])
print()

table(["Reactions", "Rounds", *names, "`far`, level"], (
    [title.removesuffix(" reactions"), 1000, *(cell(link, 1000, "--boost", *reaction) for link in LINKS), cell("far", 1000, "--boost", "--level", *reaction)]
    for title, reaction in REACTIONS.items()))
print("With boost, lan that holds back its acks, or its moves:", *(cell("lan", 300, "--boost", "--fake", what) for what in ("acks", "moves")))
print("With boost, deaths in arena, lan and far:", measure("far", 30, "--boost", "--mode", "arena")["deaths"])
