"""Sets the areas that throng finds in plans beside those that ezdxf and Shapely find.

    pip install ezdxf shapely
    python validate/plans.py build/throng [PLAN.dxf|PLAN.wkt ...]

It also draws a floor with every kind of curve and block in each version of DXF, and checks those.
The exit status is 1 if any area is off by more than 0.5%.
"""

import importlib
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ezdxf = importlib.import_module("ezdxf")
paths = importlib.import_module("ezdxf.path")
shapely = importlib.import_module("shapely")

TOLERANCE = 0.005
VERSIONS = ["R12", "R2000", "R2004", "R2007", "R2010", "R2013", "R2018"]
IN_METRES = {"turns.dxf"}  # Whatever their headers say.


def flattened(entities: Any, inherited: str = "0") -> Iterator[tuple[str, Any]]:
    """Each entity with its layer, once ezdxf has expanded the blocks."""
    for entity in entities:
        layer = inherited if entity.dxf.layer == "0" else entity.dxf.layer
        if entity.dxftype() != "INSERT":
            yield layer, entity
            continue
        for insert in entity.multi_insert() if entity.mcount > 1 else [entity]:
            yield from flattened(insert.virtual_entities(), layer)


def region_of(entity: Any) -> Any:
    outlines = paths.from_hatch(entity) if entity.dxftype() == "HATCH" else [paths.make_path(entity)]
    region = shapely.Polygon()
    for outline in outlines:
        points = [(at.x, at.y) for at in outline.flattening(1e-4)]
        region = region.symmetric_difference(shapely.make_valid(shapely.Polygon(points)).buffer(0))
    return region


def reference_area(plan: Path) -> float:
    """The walkable layers less the obstacles, in the square of the file's unit."""
    if plan.suffix == ".wkt":
        return float(shapely.unary_union(shapely.from_wkt(plan.read_text())).area)
    entities = list(flattened(ezdxf.readfile(plan).modelspace()))
    floor, obstacles = (
        shapely.unary_union([region_of(entity) for layer, entity in entities if word in layer])
        for word in ("walkable", "obstacles")
    )
    return float(floor.difference(obstacles).area)


def our_area(program: str, plan: Path, in_metres: bool) -> float:
    command = [program, "check", str(plan), "--json", *(["--unit", "m"] if in_metres else [])]
    done = subprocess.run(command, check=True, capture_output=True, text=True)
    return float(json.loads(done.stdout)["walkable_area"])


def draw(version: str, case: str, file: Path) -> bool:
    """Half of each obstacle is off the floor, so that one in the wrong place changes the area."""
    drawing = ezdxf.new(version, units=0)
    space = drawing.modelspace()
    floor = [(0, 0, 0), (12, 0, 0.3), (12, 9, 0), (0, 9, -0.2)]
    space.add_polyline2d(floor, format="xyb", close=True, dxfattribs={"layer": "walkable"})
    solid = {"layer": "obstacles"}
    over = {**solid, "extrusion": (0, 0, -1)}
    wedge = drawing.blocks.new("wedge", base_point=(1, 1))
    wedge.add_polyline2d([(1, 1, 0), (4, 1, 0.4), (1, 3, 0)], format="xyb", close=True)
    pair = drawing.blocks.new("pair", base_point=(-1, 0))
    pair.add_blockref("wedge", (0, 0), dxfattribs={"rotation": 30, "xscale": -1})
    pair.add_blockref("wedge", (-1, 1), dxfattribs={"extrusion": (0, 0, -1)})
    if case == "circle":
        space.add_circle((-4, 1), 3, dxfattribs=over)
    elif case == "solid":
        space.add_solid([(-2, -1), (-8, -2), (-3, 4), (-7, 3)], dxfattribs=over)
    elif case == "blocks":
        scaled = {"rotation": -20, "xscale": 1.5, "yscale": 1.5}
        space.add_blockref("pair", (-8, 1), dxfattribs={**over, **scaled})
    elif case == "array":
        grid = {"column_count": 3, "row_count": 2, "column_spacing": 4, "row_spacing": 5}
        space.add_blockref("wedge", (3, -1), dxfattribs={**solid, **grid, "rotation": 25, "yscale": -1})
    elif version == "R12":
        return False
    elif case == "ellipse":
        space.add_ellipse((4, 1), (4, 2), 0.5, dxfattribs=over)
    elif case == "spline":
        controls = [(2, -2), (9, -1), (11, 6), (6, 3), (1, 7), (2, -2)]
        space.add_rational_spline(controls, [1, 2, 3, 1, 2, 1], dxfattribs=solid)
    else:
        hatch = space.add_hatch(dxfattribs=solid)
        edges = hatch.paths.add_edge_path()
        edges.add_line((2, -1), (10, -1))
        edges.add_ellipse((10, 2), (0, -3), 0.5, 0, 180)
        edges.add_line((10, 5), (8, 5))
        edges.add_arc((6, 5), 2, 180, 360, ccw=False)
        edges.add_spline(control_points=[(4, 5), (2, 8), (0, 3), (2, -1)], degree=3)
        hatch.paths.add_polyline_path([(4, 1, 1), (5.5, 1, 1)])
    drawing.saveas(file)
    return True


def agrees(program: str, plan: Path, in_metres: bool) -> bool:
    theirs, ours = reference_area(plan), our_area(program, plan, in_metres)
    print(f"{plan.name:36} {theirs:10.2f} {ours:10.2f} {100 * (ours / theirs - 1):+8.3f}%")
    return abs(ours / theirs - 1) <= TOLERANCE


def main(program: str, plans: list[Path]) -> int:
    print(f"{'':36} {'Shapely':>10} {'throng':>10}")
    results = [agrees(program, plan, plan.name in IN_METRES) for plan in plans]
    with tempfile.TemporaryDirectory() as folder:
        for version in VERSIONS:
            for case in ("circle", "solid", "blocks", "array", "ellipse", "spline", "hatch"):
                file = Path(folder, f"{version}-{case}.dxf")
                if draw(version, case, file):
                    results.append(agrees(program, file, True))
    print(f"{sum(results)} of {len(results)} agree")
    return int(not all(results))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1], [Path(name) for name in sys.argv[2:]]))
