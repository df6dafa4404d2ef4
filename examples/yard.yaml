# A game's level: its floors, its landing and its three flights are all found in the mesh.
version: 1
duration: 90
place: {walkable: yard.glb}
areas:
  gate: [11, 0, 15, 1]
  gallery: {area: [8, 14, 18, 17], storey: level_2}
crowds:
  - {count: 40, start: [5, 0.5, 20, 5], route: [gallery, gate]}
