# The crowd that recorded.yaml plays back:
#
#   throng run examples/recorded_source.yaml --trajectories examples/recorded.csv --sample 0.5
version: 1
duration: 30
place: {preset: open, size: [20, 14]}
crowds:
  - {count: 12, start: [-10, -2.5, -9, 2.5], rate: 0.8, route: [east], group: {min: 1, max: 2}}
  - {count: 12, start: [9, -2.5, 10, 2.5], rate: 0.8, route: [west], group: {min: 1, max: 2}}
