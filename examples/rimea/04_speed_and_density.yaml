# RiMEA test 4: speed against density in a corridor 1000 m long and 10 m wide.
# The guideline sets no limit. It asks for the mean speed in three 2 x 2 m areas half-way along,
# from 10 s to 70 s, at 0.5, 1, 2, 3, 4, 5 and 6 people a square metre. This is 1; for 3:
#
#   throng run examples/rimea/04_speed_and_density.yaml --set crowds.0.count=30000 \
#       --trajectories dense.csv --sample 1
version: 1
duration: 70
place: {walkable: [0, 0, 1100, 10]} # The last 100 m are for those at the front to walk into.
crowds:
  - {count: 10000, start: [0, 0, 1000, 10], route: [[1099, 0, 1100, 10]]}
