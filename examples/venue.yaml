# From a CAD drawing to an evacuation: 1,000 people leave the hall that venue.dxf draws.
# Its layers give the walls, the exits and the two start areas.
#
#   throng check examples/venue.yaml --image venue.png
#   throng run examples/venue.yaml --summary venue.json
version: 1
duration: 600
place: {walkable: venue.dxf}

crowds:
  - &audience
    name: audience
    count: 900
    start: hall
    delay: {min: 0, max: 30}
    route: [{any: [main, north, south, side]}]
    choose: quickest
  - {<<: *audience, name: foyer, count: 100, start: foyer}
