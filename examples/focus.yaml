# A game's shortcut: only people within about 25 m of the hero avoid each other. The rest follow their
# routes and keep out of walls, but pass through one another where nobody is looking.
#
#   throng run examples/focus.yaml --video focus.mp4
#   throng run examples/focus.yaml --summary - --set steering.focus=null    # to compare the time
version: 1
duration: 30
place: {preset: open, size: 300}
steering:
  focus: {person: 1, range: 25}
camera: {kind: follow, person: 1, offset: [-6, -1, 4]}

crowds:
  - {at: [[-20, 0]], to: [[40, 0]], then: stay, rank: priority, look: {age: 25..45}}
  - {count: 30000, route: wander}
