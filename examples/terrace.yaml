# Two blocks of home supporters beside one of visitors, with nothing happening until you say so.
# It is small enough to stay lively in the rule editor on a machine with no GPU.
#
#   throng serve examples/terrace.yaml --rules my_rules.sbml
version: 1
duration: 3600
place: {preset: stadium, seats: 50000}
camera: {from: [52, 29, 4.4], to: [61, 44.3, 3.9], fov: 22}

people:
  look: {bag: none}

spectators:
  set: {game_importance: 80, attitude_against_opponent: 75}

crowds:
  - {name: away, seats: [113], supports: away, dress_code: {base: fans, colours: {team: blue, trim: gold}}}
  - {name: home, seats: [111, 112], supports: home}
