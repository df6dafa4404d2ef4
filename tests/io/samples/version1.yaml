# A scene of format version 1 that uses every key of its first release. Every later throng must
# read it with the same meaning, so never edit it: add another sample instead.
version: 1
seed: 7
duration: 90
dt: 0.05
place:
  walkable: version1.wkt
  obstacles:
    - [14, 1, 15, 2]
    - POLYGON ((20 6, 22 6, 22 7, 20 6))
    - desk
steering: {model: orca, neighbours: 8, range: 2.5, horizon: 1.5, max_speed: 2.2}
areas:
  exit: [28, 0, 30, 4]
  lobby: POLYGON ((0 0, 8 0, 8 8, 0 8, 0 0))
  desk: [24, 7, 26, 8]
crowds:
  - count: 12
    start: lobby
    rate: 2.5
    route: [[12, 4], exit]
    then: leave
    speed: {mean: 1.34, sd: 0.26}
    radius: 0.2
  - {at: [[10, 7], [11, 7]], to: [[18, 7], [17, 7]], then: stay, speed: 1, heading: 90}
  - {count: 3, start: [16, 0, 20, 2], route: {wander: [16, 0, 20, 2]}, radius: {mean: 0.25, sd: 0.02}}
  - {at: [[27, 7]], face: [27, 0]}
  - {count: 2, route: wander}
camera: {from: [15, -20, 8], to: [15, 4, 1], fov: 40}
video: {start: 2}
