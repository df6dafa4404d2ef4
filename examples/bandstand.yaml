# Scenery of your own, as the sun goes down. scenery/make.py wrote the model.
#
#   throng run examples/bandstand.yaml --video bandstand.mp4
version: 1
duration: 12
place:
  walkable: [-18, -14, 18, 12]
  # Scenery is only drawn. This is what keeps people out of it.
  obstacles:
    - >-
      POLYGON ((3.3 1.37, 1.37 3.3, -1.37 3.3, -3.3 1.37, -3.3 -1.37, -1.37 -3.3, 1.37 -3.3,
      3.3 -1.37, 3.3 1.37))

scenery:
  - {file: scenery/bandstand.glb}
  - {file: scenery/bandstand.glb, at: [-13, 18], turn: 20, scale: 0.7}
  - {file: scenery/bandstand.glb, at: [20, 19], turn: -10, scale: 0.7}

light:
  time: 17:00
  until: 20:30
  lights:
    - {at: [0, 0, 3.6], colour: [9, 5.5, 2.2], reach: 5}

camera: {from: [-7, -19, 4.2], to: [0.5, 0, 2.7], fov: 38}

crowds:
  - {count: 70, start: [-7, -7, 7, 7], face: [0, 0]}
  - {count: 110, route: wander}
