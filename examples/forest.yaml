# Walkers on woodland paths, which go up and down with the hills.
#
#   throng run examples/forest.yaml --video forest.mp4
version: 1
duration: 20
place: {preset: forest}

crowds:
  - {count: 160, group: {min: 1, max: 4}, route: wander}
  - {count: 30, start: clearing, route: {wander: clearing, wait: 12}}
  - {count: 20, rate: 0.6, start: west_end, route: [glade, east_end]}
