# A festival crowd gathers in a field. For a million people:
#
#   throng run examples/open.yaml --image open.png --set place.size=1200 --set crowds.0.count=1000000
version: 1
duration: 10
place: {preset: open, size: 160}

crowds:
  - {count: 6000, route: wander}
  - {count: 4000, start: centre, face: [0, 0]}
