# RiMEA test 16: speed against density in a lane 200 m long, too narrow to overtake in.
# Passes when speeds lie in the guideline's band for real people. This is 1 person a metre; for 2:
#
#   throng run examples/rimea/16_single_file.yaml --set crowds.0.count=400 --trajectories file.csv
version: 1
duration: 50
place: {walkable: [0, 0, 300, 0.6]} # The last 100 m are for those at the front to walk into.
crowds:
  - {count: 200, start: [0, 0, 200, 0.6], route: [[299, 0, 300, 0.6]]}
