# RiMEA test 5: ten people in a room react to the alarm after 10 to 100 s.
# Passes when each sets off at their own time. To draw the times at random instead:
#
#   throng run examples/rimea/05_reaction_time.yaml --trajectories drawn.csv \
#       --set 'crowds=[{count: 10, start: room, route: [exit], delay: {min: 10, max: 100}}]'
version: 1
duration: 130
place:
  walkable: [0, 0, 10, 5]
  obstacles: [[8, 0, 8.2, 2], [8, 3, 8.2, 5]] # A wall with a 1 m door.

areas:
  room: [0, 0, 8, 5]
  exit: [9.5, 0, 10, 5]

crowds:
  - {at: [[1, 1]], route: [exit], delay: 40}
  - {at: [[1, 4]], route: [exit], delay: 100}
  - {at: [[2.5, 1.5]], route: [exit], delay: 10}
  - {at: [[2.5, 3.5]], route: [exit], delay: 70}
  - {at: [[4, 0.7]], route: [exit], delay: 90}
  - {at: [[4, 4.3]], route: [exit], delay: 30}
  - {at: [[5.5, 0.7]], route: [exit], delay: 60}
  - {at: [[5.5, 4.3]], route: [exit], delay: 20}
  - {at: [[7, 0.7]], route: [exit], delay: 80}
  - {at: [[7, 4.3]], route: [exit], delay: 50}
