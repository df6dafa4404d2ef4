#!/usr/bin/env python3
"""Writes bandstand.glb beside this file. It needs only the standard library."""

import json
import math
import random
import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

Point = tuple[float, float, float]
Pixel = tuple[int, int, int, int]
Profile = list[tuple[float, float]]

SIDE = 64  # Of a texture.
FLOAT = 5126


def png(colour_at: Callable[[int, int], Pixel]) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    rows = b"".join(
        b"\0" + b"".join(bytes(colour_at(x, y)) for x in range(SIDE)) for y in range(SIDE)
    )
    header = b"IHDR" + struct.pack(">IIBBBBB", SIDE, SIDE, 8, 6, 0, 0, 0)
    chunks = [header, b"IDAT" + zlib.compress(rows, 9), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


def brick(x: int, y: int) -> Pixel:
    x = (x + 8 * (y // 8)) % SIDE
    if x % 16 == 0 or y % 8 == 0:
        return (205, 196, 180, 255)
    tone = random.Random(x // 16 + 7 * (y // 8)).uniform(0.8, 1.15)
    return (int(168 * tone), int(84 * tone), int(62 * tone), 255)


def lattice(x: int, y: int) -> Pixel:
    solid = (x + y) % 32 < 6 or (x - y) % 32 < 6 or y < 6 or y >= SIDE - 6
    return (240, 236, 224, 255 * solid)


def stripes(x: int, _y: int) -> Pixel:
    return (36, 110, 104, 255) if x < SIDE // 2 else (238, 230, 208, 255)


@dataclass
class Shape:
    """Flat triangles in one material, with y up."""

    positions: list[float] = field(default_factory=list)
    uvs: list[float] = field(default_factory=list)

    def lathe(self, profile: Profile, repeats: tuple[float, float] = (1, 1)) -> None:
        """Turns (radius, height) pairs into eight sides, each with its repeats of the texture."""
        for side in range(8):
            for step in range(len(profile) - 1):
                for across, up in [(0, 0), (0, 1), (1, 0), (1, 0), (0, 1), (1, 1)]:
                    radius, height = profile[step + up]
                    self.positions += corner(side + across, radius, height)
                    # Stripes stay parallel on a face that narrows.
                    along = 0.5 + (across - 0.5) * radius / max(r for r, _ in profile)
                    self.uvs += [along * repeats[0], (1 - up) * repeats[1]]


def corner(index: int, radius: float, height: float) -> Point:
    angle = (index + 0.5) * math.pi / 4
    return (radius * math.cos(angle), height, radius * math.sin(angle))


def model() -> list[Shape]:
    """In the order of the materials. The last is a column, which eight nodes share."""
    plinth, rails, roof, stone, gilt, column = shapes = [Shape() for _ in range(6)]
    plinth.lathe([(3.6, 0), (3.6, 1.15)], (3, 1.5))
    stone.lathe([(3.68, 0), (3.68, 0.18), (3.6, 0.22)])
    stone.lathe([(3.6, 1.1), (3.78, 1.18), (3.78, 1.3), (0, 1.3)])
    stone.lathe([(3.3, 4.2), (3.5, 4.2), (3.5, 4.45)])
    rails.lathe([(3.4, 1.3), (3.4, 2.1)], (3, 1))
    rails.lathe([(3.4, 3.8), (3.4, 4.2)], (6, 1))
    roof.lathe([(4.2, 4.1), (4.2, 4.35), (2.4, 4.95), (1.0, 5.75), (0.15, 6.7)], (4.5, 1))
    gilt.lathe([(0.2, 6.6), (0.06, 6.85), (0.2, 7.05), (0.04, 7.25), (0, 7.8)])
    column.lathe([(0.16, 0), (0.16, 0.85), (0.09, 0.95), (0.07, 2.7), (0.17, 2.9)])
    return shapes


def material(texture: int | None, colour: Point = (1, 1, 1)) -> dict[str, object]:
    surface: dict[str, object] = {"baseColorFactor": [*colour, 1], "metallicFactor": 0}
    if texture is not None:
        surface["baseColorTexture"] = {"index": texture}
    return {"pbrMetallicRoughness": surface, "doubleSided": True}


def glb() -> bytes:
    blob = bytearray()
    views: list[dict[str, int]] = []
    accessors: list[dict[str, object]] = []

    def view(data: bytes) -> int:
        views.append({"buffer": 0, "byteOffset": len(blob), "byteLength": len(data)})
        blob.extend(data + bytes(-len(data) % 4))
        return len(views) - 1

    def accessor(numbers: list[float], width: int) -> int:
        data = struct.pack(f"<{len(numbers)}f", *numbers)
        stored = struct.unpack(f"<{len(numbers)}f", data)
        accessors.append(
            {
                "bufferView": view(data),
                "componentType": FLOAT,
                "count": len(numbers) // width,
                "type": f"VEC{width}",
                "min": [min(stored[c::width]) for c in range(width)],
                "max": [max(stored[c::width]) for c in range(width)],
            }
        )
        return len(accessors) - 1

    primitives = [
        {
            "attributes": {"POSITION": accessor(s.positions, 3), "TEXCOORD_0": accessor(s.uvs, 2)},
            "material": i,
        }
        for i, s in enumerate(model())
    ]
    images = [png(pattern) for pattern in (brick, lattice, stripes)]
    columns = [{"mesh": 1, "translation": corner(i, 3.4, 1.3)} for i in range(8)]
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "children": list(range(1, 9))}, *columns],
        "meshes": [{"primitives": primitives[:-1]}, {"primitives": primitives[-1:]}],
        "materials": [
            material(0),
            material(1) | {"alphaMode": "MASK"},
            material(2),
            material(None, (0.62, 0.58, 0.5)),
            material(None, (0.85, 0.55, 0.1)),
            material(None, (0.02, 0.15, 0.14)),
        ],
        "images": [{"bufferView": view(image), "mimeType": "image/png"} for image in images],
        "textures": [{"source": i} for i in range(len(images))],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(blob)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text
    body += struct.pack("<I4s", len(blob), b"BIN") + blob
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


if __name__ == "__main__":
    Path(__file__).with_name("bandstand.glb").write_bytes(glb())
