"""Compares the walkable area of a GeoJSON square and its buildings with Shapely's and pyproj's.

    python validate/map_area.py build/throng MAP.geojson

Areas are measured on the ellipsoid, so throng's projection plays no part in the reference.
"""

# mypy: disable-error-code="import-not-found, import-untyped"
import json
import subprocess
import sys
from pathlib import Path

from pyproj import Geod
from shapely import Geometry, box, get_parts, union_all
from shapely.geometry import shape
from shapely.geometry.polygon import orient

TOLERANCE = 0.005


def largest_piece(geometry: Geometry) -> float:
    geod = Geod(ellps="WGS84")
    return max(float(geod.geometry_area_perimeter(orient(p))[0]) for p in get_parts(geometry))


def reference_areas(path: Path) -> dict[str, float]:
    features = json.loads(path.read_text(encoding="utf-8"))["features"]
    tagged = [(feature["properties"], shape(feature["geometry"])) for feature in features]
    squares = union_all([s for tags, s in tagged if tags.get("place") == "square"])
    solid = union_all([s for tags, s in tagged if tags.get("building") not in (None, "roof")])
    everything = box(*union_all([s for _, s in tagged]).bounds)
    return {"squares": largest_piece(squares - solid), "open": largest_piece(everything - solid)}


def our_area(program: str, path: Path, walk: str) -> float:
    command = [program, "check", str(path), "--json", "--set", f"place.map.walk={walk}"]
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return float(report["walkable_area"])


def main() -> int:
    if len(sys.argv) != 3:
        print(__doc__, file=sys.stderr)
        return 2
    program, path = sys.argv[1], Path(sys.argv[2])
    worst = 0.0
    for walk, expected in reference_areas(path).items():
        found = our_area(program, path, walk)
        error = found / expected - 1
        worst = max(worst, abs(error))
        print(f"{walk}: throng {found:.2f} m2, reference {expected:.2f} m2, {error:+.4%}")
    return int(worst > TOLERANCE)


if __name__ == "__main__":
    sys.exit(main())
