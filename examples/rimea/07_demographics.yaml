# RiMEA test 7: fifty adults walk freely, at speeds drawn by age from Weidmann's curve.
# Passes when the speeds at which they do walk match the curve.
#
#   throng run examples/rimea/07_demographics.yaml --trajectories ages.csv
version: 1
duration: 120
place: {walkable: [0, 0, 40, 200]} # So wide that nobody is in anybody's way.

areas:
  west: [0, 0, 2, 200]
  east: [39, 0, 40, 200]

crowds:
  - {count: 8, start: west, route: [east], speed: {mean: 1.62, sd: 0.26}} # 20 years old.
  - {count: 9, start: west, route: [east], speed: {mean: 1.54, sd: 0.26}} # 30
  - {count: 9, start: west, route: [east], speed: {mean: 1.48, sd: 0.26}} # 40
  - {count: 8, start: west, route: [east], speed: {mean: 1.41, sd: 0.26}} # 50
  - {count: 8, start: west, route: [east], speed: {mean: 1.27, sd: 0.26}} # 60
  - {count: 8, start: west, route: [east], speed: {mean: 1.07, sd: 0.26}} # 70
