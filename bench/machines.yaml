# The cost of state machines for 100,000 people, at one to a square metre: see machine_seconds.
#   throng run bench/machines.yaml --threads 1 --summary -
# It has all that pedestrian.xml, shopper.xml and visitor.xml need. For the last two, add:
#   --set crowds.0.machine=../examples/machines/visitor.xml
version: 1
duration: 10
place: {walkable: [0, 0, 316, 316]}
areas: {north_door: [0, 315, 316, 316], east_door: [315, 0, 316, 316]}
maps:
  zone: {labels: {kerb: [0, 145, 316, 171], road: [0, 154, 316, 162], counter: [0, 50, 316, 51]}}
  roadward: {kind: height, areas: [{area: [0, 157.9, 316, 158.1], value: 2, fade: 11}]}
  smoke: {kind: height, areas: [{area: [100, 100, 200, 200], value: 1, fade: 6}]}
  elbows: {kind: paint, cell: 0.25, box: [0, 140, 316, 176]}
  lure: {kind: paint}
signals: {lights: {cycle: {red: 6, green: 4}}, fire: [off, on]}
events: [{at: 1, signal: {fire: on}}]
crowds: [{count: 100000, route: wander, machine: ../examples/machines/pedestrian.xml}]
