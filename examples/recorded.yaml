# Simulated people cross a square while a recorded crowd goes through it. The recording is throng's
# own; the first lines of recorded_source.yaml say how it was made.
#
#   throng run examples/recorded.yaml --video recorded.mp4
#   throng run examples/recorded.yaml --set people.tell_apart=false --image recorded.png
#   throng run examples/recorded.csv --video alone.mp4
version: 1
duration: 30
place: {preset: open, size: [20, 14]}

crowds:
  - recorded: recorded.csv # First, so that its people keep their ids.
  - {count: 24, start: [-5, -7, 5, -6], rate: 1, route: [north]}
  - {count: 24, start: [-5, 6, 5, 7], rate: 1, route: [south]}

people: {tell_apart: true} # The recorded in blue, and the simulated in orange.
camera: {from: [5, -12, 6], to: [0, -0.5, 0.4], fov: 35}
