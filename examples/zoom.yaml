# From one face to a million people. The distance doubles about every three seconds, so each rung of
# detail gives way to the next at the same pace.
#
#   throng run examples/zoom.yaml --video zoom.mp4
#   throng run examples/zoom.yaml --video rungs.mp4 --show-rungs --video-start 12 --video-end 16
version: 1
seed: 3
place: {preset: open, size: 1200}
duration: 36
steering: {focus: {at: [0, 0], range: 120}} # Further off, nobody can see who avoids whom.

camera:
  fov: 32
  keys:
    - {at: 0, from: [-0.2, -0.62, 1.62], to: [0, 0, 1.58]}
    - {at: 36, from: [-560, -1500, 820], to: [-30, -110, 0]}

crowds:
  - at: [[0, 0]]
    heading: -100
    rank: pinned
    look: {sex: female, age: 30, height: 1.7, hat: none, left_hand: none, right_hand: none}
  # Those round her stand, and leave the camera room to back away.
  - count: 500
    start: POLYGON ((-15 -15, 15 -15, 15 15, -15 15, -15 -15), (-3 -4, 1.5 -4, 1.5 1.2, -3 1.2, -3 -4))
    face: [-8, -40]
  - count: 999499
    start: POLYGON ((-600 -600, 600 -600, 600 600, -600 600, -600 -600), (-15 -15, 15 -15, 15 15, -15 15, -15 -15))
    route: wander
