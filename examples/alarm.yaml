# An alarm that spreads from person to person. Only those by the fire can notice it themselves.
#   throng run examples/alarm.yaml --overlay states --video alarm.mp4
version: 1
duration: 90
place:
  walkable: 'POLYGON ((0 0, 40 0, 40 4, 44 4, 44 8, 40 8, 40 24, 30 24, 30 28, 26 28, 26 24, 0 24, 0 0))'
areas:
  hall: [0, 0, 40, 24]
  north_door: [26, 27, 30, 28]
  east_door: [43, 4, 44, 8]
maps:
  stands: {kind: obstacles, image: machines/stands.png, box: hall}
  smoke:
    kind: height
    areas: [{area: [3, 3, 5, 5], value: 1, fade: 6}]
signals:
  fire: [off, on]
events:
  - {at: 5, signal: {fire: on}}
crowds:
  - {count: 220, start: hall, machine: &m machines/visitor.xml}
  - {count: 60, start: hall, route: {wander: hall, wait: 8}, machine: *m}
scenery:
  - {file: machines/flames.glb, at: [4, 4], while: {fire: on}}
camera: {from: [20, -8, 27], to: [21, 10.5, 0], fov: 50}
