# A hall empties. Everybody is nearer the west exit, but some give up its queue for the east one.
# Compare the time with that of people who only go to the nearest:
#
#   throng run examples/exit_choice.yaml
#   throng run examples/exit_choice.yaml --set crowds.0.choose=nearest
version: 1
duration: 240
place:
  walkable: [0, -2, 24, 14]
  obstacles: [[0, -2, 6, 0], [7, -2, 16, 0], [17, -2, 24, 0]] # They leave two passages, 1 m wide.

areas:
  west: [6, -2, 7, -1]
  east: [16, -2, 17, -1]

crowds:
  - count: 200
    start: [0, 1, 11, 14]
    delay: {min: 0, max: 15} # Seconds to react to the alarm.
    route: [{any: [west, east]}]
    choose: quickest
