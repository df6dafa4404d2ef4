# RiMEA test 15: 500 people round a right-angle bend in a street 20 m wide.
# Passes when their time lies between those for straight streets of 44 m, which is the way along
# the inside of the bend, and of 75.4 m, which is the way along the outside. For the first:
#
#   throng run examples/rimea/15_crowd_at_a_corner.yaml --summary short.json \
#       --set 'place.walkable=[0, -6, 20, 45]' --set 'areas.goal=[0, 44, 20, 45]'
version: 1
duration: 400
place:
  # Along its middle, the street runs 34 m north from y = 0 and then 30 m east to the goal.
  walkable: 'POLYGON ((0 -6, 20 -6, 20 24, 41 24, 41 44, 0 44, 0 -6))'
areas:
  goal: [40, 24, 41, 44]
crowds:
  - {count: 500, start: [0, -6, 20, 0], route: [goal]}
