#!/usr/bin/env python3
"""Writes the models and the map beside this file. It needs only the standard library."""

import json
import math
import random
import struct
import zlib
from pathlib import Path

Point = tuple[float, float, float]  # East, north and up.
Model = dict[Point, list[Point]]  # Triangles, by their linear colour.

ASPHALT, PAINT, STONE = (0.07, 0.072, 0.08), (0.8, 0.8, 0.76), (0.5, 0.49, 0.46)
IRON, WOOD, UNLIT = (0.02, 0.022, 0.025), (0.3, 0.17, 0.08), (0.045, 0.045, 0.045)
POSTS = [(x, y) for x in (-3.3, 3.3) for y in (-4.5, 4.5)]


def quad(model: Model, colour: Point, a: Point, b: Point, c: Point, d: Point) -> None:
    model.setdefault(colour, []).extend([a, b, c, a, c, d])


def block(model: Model, colour: Point, foot: Point, size: Point, taper: float = 1) -> None:
    """A box that stands on `foot`. Its top is `taper` times as wide."""
    low, high = (
        [
            (foot[0] + x * size[0] * part / 2, foot[1] + y * size[1] * part / 2, foot[2] + z)
            for x, y in [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        ]
        for part, z in [(1, 0), (taper, size[2])]
    )
    quad(model, colour, *high)
    for i in range(4):
        quad(model, colour, low[i - 1], low[i], high[i], high[i - 1])


def lamps(colour: Point, height: float, proud: float = 0.01) -> Model:
    """A disc on the north and south faces of every post's head."""
    model: Model = {colour: []}
    for x, y in POSTS:
        for face in (y - 0.13 - proud, y + 0.13 + proud):
            rim = [
                (
                    x + 0.19 * math.cos(i * math.pi / 7),
                    face,
                    height + 0.19 * math.sin(i * math.pi / 7),
                )
                for i in range(14)
            ]
            for i in range(14):
                model[colour] += [(x, face, height), rim[i - 1], rim[i]]
    return model


def street() -> Model:
    model: Model = {UNLIT: lamps(UNLIT, 3.2, 0.004)[UNLIT] + lamps(UNLIT, 2.74, 0.004)[UNLIT]}
    block(model, ASPHALT, (0, 0, 0), (48, 8, 0.012))
    for stripe in range(8):
        block(model, PAINT, (0, stripe - 3.5, 0), (6, 0.5, 0.02))
    for side in (-1, 1):
        block(model, STONE, (0, side * 4.1, 0), (48, 0.2, 0.03))
        block(model, PAINT, (side * 5, side * 2, 0), (0.3, 3.8, 0.02))
        for dash in range(7, 23, 3):
            block(model, PAINT, (side * dash, 0, 0), (1.5, 0.12, 0.02))
    for x, y in POSTS:
        block(model, IRON, (x, y, 0), (0.11, 0.11, 2.5))
        block(model, IRON, (x, y, 2.48), (0.48, 0.26, 0.98))
        block(model, STONE, (math.copysign(13.8, x), y, 0), (20.5, 0.62, 0.35))
        for bush in range(20):
            green = (0.035, 0.1 + 0.015 * (bush * 7 % 3), 0.025)
            foot = (math.copysign(4.1 + 1.02 * bush, x), y, 0.35)
            block(model, green, foot, (1.16, 0.56, 0.83 + 0.03 * (bush % 2)), 0.94)
    return model


def stall() -> Model:
    model: Model = {}
    block(model, WOOD, (0, 0, 0), (2.7, 0.6, 1.17))
    for x in (-1.35, 1.35):
        for y, height in ((-0.3, 2.6), (1.6, 3.0)):
            block(model, WOOD, (x, y, 0), (0.07, 0.07, height))
    for i in range(10):
        cloth, left, right = (0.55, 0.04, 0.03) if i % 2 else PAINT, 0.3 * i - 1.5, 0.3 * i - 1.2
        quad(
            model,
            cloth,
            (left, -0.5, 2.58),
            (right, -0.5, 2.58),
            (right, 1.7, 3.04),
            (left, 1.7, 3.04),
        )
        quad(
            model,
            cloth,
            (left, -0.5, 2.4),
            (right, -0.5, 2.4),
            (right, -0.5, 2.58),
            (left, -0.5, 2.58),
        )
    fruits = [(0.8, 0.25, 0.01), (0.2, 0.45, 0.03), (0.55, 0.02, 0.02), (0.8, 0.62, 0.04)]
    for i in range(48):
        foot = (0.16 * (i // 3) - 1.2, 0.16 * (i % 3) - 0.16, 1.17)
        block(model, fruits[i // 12], foot, (0.14, 0.14, 0.09 + 0.04 * (i % 3)), 0.5)
    return model


def flames() -> Model:
    model: Model = {}
    dice = random.Random(1)
    for i in range(24):
        foot = (dice.uniform(-0.7, 0.7), dice.uniform(-0.7, 0.7), 0)
        height = dice.uniform(1.6, 3.2) - math.hypot(foot[0], foot[1])
        block(model, (1, 0.1 + 0.25 * (i % 3), 0.01), foot, (0.7, 0.7, height), 0.02)
    return model


def glb(model: Model) -> bytes:
    blob = b""
    views, accessors, materials, primitives = [], [], [], []
    for i, (colour, points) in enumerate(model.items()):
        data = b"".join(struct.pack("<3f", x, z, -y) for x, y, z in points)
        axes = list(zip(*struct.iter_unpack("<3f", data), strict=True))
        views.append({"buffer": 0, "byteOffset": len(blob), "byteLength": len(data)})
        bounds = {"min": [min(a) for a in axes], "max": [max(a) for a in axes]}
        accessors.append(
            {"bufferView": i, "componentType": 5126, "count": len(points), "type": "VEC3", **bounds}
        )
        surface = {"baseColorFactor": [*colour, 1], "metallicFactor": 0}
        materials.append({"pbrMetallicRoughness": surface, "doubleSided": True})
        primitives.append({"attributes": {"POSITION": i}, "material": i})
        blob += data
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": primitives}],
        "materials": materials,
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(blob)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text
    body += struct.pack("<I4s", len(blob), b"BIN") + blob
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def stands() -> bytes:
    """The hall's obstacles, black on white, at two pixels to a metre."""

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    def is_solid(x: int, y: int) -> bool:
        stand = 18 <= x < 70 and 2 <= x % 16 < 8 and y % 14 in (9, 10, 11) and y < 42
        return stand or (7 <= x < 9 and 39 <= y < 41)

    rows = b"".join(b"\0" + bytes(255 * (not is_solid(x, y)) for x in range(80)) for y in range(48))
    header = b"IHDR" + struct.pack(">IIBBBBB", 80, 48, 8, 0, 0, 0, 0)
    chunks = [header, b"IDAT" + zlib.compress(rows, 9), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


if __name__ == "__main__":
    files = {
        "street.glb": glb(street()),
        "red_lamps.glb": glb(lamps((1, 0.01, 0.01), 3.2)),
        "green_lamps.glb": glb(lamps((0.02, 1, 0.15), 2.74)),
        "stall.glb": glb(stall()),
        "flames.glb": glb(flames()),
        "stands.png": stands(),
    }
    for name, contents in files.items():
        Path(__file__).with_name(name).write_bytes(contents)
