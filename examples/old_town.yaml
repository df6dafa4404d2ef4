# A town square from a map in OpenStreetMap's format, whose buildings are drawn at their heights.
version: 1
duration: 240
place: {walkable: old_town.osm}
areas:
  square: [-32, -32, 32, 12] # Metres east and north of the origin, which `throng check` gives.
crowds:
  # The map names four exits. The way west leads through a house.
  - {count: 90, start: square, route: [west]}
  - {count: 90, start: square, route: [east]}
  - {count: 90, start: square, route: [north]}
  - {count: 90, start: square, route: [bridge]}
