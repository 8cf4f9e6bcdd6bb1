#!/usr/bin/python3
"""Draw captured terminal screens as a picture.

    tmux capture-pane -epN | scripts/termshot.py out.png
    scripts/termshot.py sheet.png --across 2 a.ans b.ans c.ans

Needs Pillow and DejaVu Sans Mono (Debian: python3-pil, fonts-dejavu-core). Block and line
characters are drawn as exact shapes, as terminals draw them, so that no seams show.
"""

import argparse
import functools
import re
import sys
import unicodedata

from PIL import Image, ImageDraw, ImageFont

BASIC = [
    (0, 0, 0), (205, 49, 49), (13, 188, 121), (229, 229, 16),
    (36, 114, 200), (188, 63, 188), (17, 168, 205), (229, 229, 229),
    (102, 102, 102), (241, 76, 76), (35, 209, 139), (245, 245, 67),
    (59, 142, 234), (214, 112, 214), (41, 184, 219), (255, 255, 255),
]
FOREGROUND, BACKGROUND = (204, 204, 204), (0, 0, 0)
ESCAPE = re.compile(r"\x1b\[([0-9;:]*)m|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|(.)", re.S)

# Left, top, right and bottom, in eighths of a cell.
BLOCKS = {"▀": (0, 0, 8, 4), "▐": (4, 0, 8, 8), "▔": (0, 0, 8, 1), "▕": (7, 0, 8, 8), "▖": (0, 4, 4, 8), "▘": (0, 0, 4, 4)}
BLOCKS.update({chr(0x2580 + n): (0, 8 - n, 8, 8) for n in range(1, 9)})
BLOCKS.update({chr(0x2590 - n): (0, 0, n, 8) for n in range(1, 8)})
SHADES = {"░": 64, "▒": 128, "▓": 192}
LINES = {
    "─": "lr", "│": "ud", "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu",
    "├": "udr", "┤": "udl", "┬": "lrd", "┴": "lru", "┼": "lrud",
}
ARCS = {"╭": (1, 1), "╮": (-1, 1), "╰": (1, -1), "╯": (-1, -1)}


def indexed(n):
    if n < 16:
        return BASIC[n]
    if n >= 232:
        return (8 + 10 * (n - 232),) * 3
    return tuple(55 + 40 * v if v else 0 for v in ((n - 16) // 36, (n - 16) // 6 % 6, (n - 16) % 6))


def mix(a, b):
    return tuple((x + y) // 2 for x, y in zip(a, b))


def select_graphics(pen, parameters):
    codes = iter(int(p.split(":")[0] or 0) for p in parameters.split(";"))
    for code in codes:
        layer = "fg" if code // 10 in (3, 9) else "bg"
        if code == 0:
            pen.clear()
        elif code in (1, 2, 4, 7):
            pen[code] = True
        elif code in (22, 24, 27):
            for attribute in (1, 2) if code == 22 else (code - 20,):
                pen.pop(attribute, None)
        elif code in (38, 48):
            pen[layer] = indexed(next(codes)) if next(codes) == 5 else (next(codes), next(codes), next(codes))
        elif code in (39, 49):
            pen.pop(layer, None)
        elif code // 10 in (3, 4, 9, 10):
            pen[layer] = BASIC[code % 10 + 8 * (code >= 90)]


def parse(capture):
    """Return rows of (text, foreground, background, bold, underlined), one for each column."""
    rows, pen = [[]], {}
    for match in ESCAPE.finditer(capture.removesuffix("\n")):
        parameters, char = match.groups()
        if parameters is not None:
            select_graphics(pen, parameters)
        elif char == "\n":
            rows.append([])
        elif char and unicodedata.category(char) not in ("Cc", "Cf", "Mn"):
            fg, bg = pen.get("fg", FOREGROUND), pen.get("bg", BACKGROUND)
            fg = mix(fg, bg) if 2 in pen else fg
            fg, bg = (bg, fg) if 7 in pen else (fg, bg)
            rows[-1].append((char, fg, bg, 1 in pen, 4 in pen))
            if unicodedata.east_asian_width(char) in "WF":
                rows[-1].append((" ", fg, bg, False, False))
    return rows


@functools.cache
def font(bold, w):
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", round(w / 0.6))


@functools.cache
def shape(char, bold, underlined, w):
    h = 2 * w
    mask = Image.new("L", (w, h), SHADES.get(char, 0))
    draw, x, y = ImageDraw.Draw(mask), w // 2, h // 2
    if char in BLOCKS:
        left, top, right, bottom = BLOCKS[char]
        mask.paste(255, (left * w // 8, top * h // 8, right * w // 8, bottom * h // 8))
    elif char in LINES:
        for side in LINES[char]:
            draw.line([(x, y), {"l": (0, y), "r": (w, y), "u": (x, 0), "d": (x, h)}[side]], 255)
    elif char in ARCS:
        far_x, far_y = x + 4 * w * ARCS[char][0], y + 4 * h * ARCS[char][1]
        draw.rounded_rectangle([min(x, far_x), min(y, far_y), max(x, far_x), max(y, far_y)], x - 1, outline=255)
    elif char not in SHADES:
        draw.text((0, round(h * 0.78)), char, 255, font(bold, w), anchor="ls")
    if underlined:
        draw.line([(0, h - 2), (w, h - 2)], 255)
    return mask


def render(capture, w=9):
    """Return a picture of one screen, whose cells are w pixels wide and twice that high."""
    rows = parse(capture)
    picture = Image.new("RGB", (max(1, *map(len, rows)) * w, len(rows) * 2 * w), BACKGROUND)
    for y, row in enumerate(rows):
        for x, (char, fg, bg, bold, underlined) in enumerate(row):
            box = (x * w, y * 2 * w, (x + 1) * w, (y + 1) * 2 * w)
            picture.paste(bg, box)
            picture.paste(fg, box, shape(char, bold, underlined, w))
    return picture


def sheet(pictures, across, gap=8):
    w, h = max(p.width for p in pictures) + gap, max(p.height for p in pictures) + gap
    across = min(across, len(pictures))
    page = Image.new("RGB", (across * w - gap, -(-len(pictures) // across) * h - gap), (90, 90, 90))
    for i, picture in enumerate(pictures):
        page.paste(picture, (i % across * w, i // across * h))
    return page


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("picture", help="the file to write")
    parser.add_argument("captures", nargs="*", type=argparse.FileType(encoding="utf-8"), default=[sys.stdin])
    parser.add_argument("--across", type=int, default=2, help="screens in a row")
    parser.add_argument("--cell", type=int, default=9, help="a cell's width in pixels")
    args = parser.parse_intermixed_args()
    sheet([render(f.read(), args.cell) for f in args.captures], args.across).save(args.picture, optimize=True)


if __name__ == "__main__":
    main()
