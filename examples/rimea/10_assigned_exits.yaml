# RiMEA test 10: 23 people leave twelve rooms along a corridor 1 m wide.
# Passes when rooms 1-4 and 7-10 use the main exit, and the rest use the second.
#
#   throng run examples/rimea/10_assigned_exits.yaml --video rooms.mp4
version: 1
duration: 120
place: {walkable: 10_assigned_exits.wkt}

areas:
  main_exit: [8.2, 12.5, 9.4, 13]
  second_exit: [20.5, 5.2, 21, 6.2]

crowds:
  - {count: 2, start: [0, 6.4, 3, 11.4], route: [main_exit]} # Room 1
  - {count: 2, start: [3.2, 6.4, 6.2, 11.4], route: [main_exit]} # 2
  - {count: 1, start: [6.4, 6.4, 8, 11.4], route: [main_exit]} # 3
  - {count: 2, start: [9.6, 6.4, 12.6, 11.4], route: [main_exit]} # 4
  - {count: 2, start: [12.8, 6.4, 15.8, 11.4], route: [second_exit]} # 5
  - {count: 2, start: [16, 6.4, 19, 11.4], route: [second_exit]} # 6
  - {count: 2, start: [0, 0, 3, 5], route: [main_exit]} # 7
  - {count: 2, start: [3.2, 0, 6.2, 5], route: [main_exit]} # 8
  - {count: 2, start: [6.4, 0, 9.4, 5], route: [main_exit]} # 9
  - {count: 2, start: [9.6, 0, 12.6, 5], route: [main_exit]} # 10
  - {count: 2, start: [12.8, 0, 15.8, 5], route: [second_exit]} # 11
  - {count: 2, start: [16, 0, 19, 5], route: [second_exit]} # 12
