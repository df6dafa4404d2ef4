# People cross a green by a policy. They keep off the mud and prefer the paving, which leads to the
# north gate. When that jams, some turn to the south gate, and later a van parks in their way.
#
#   throng run examples/policy.yaml --video policy.mp4
version: 1
duration: 120
place:
  walkable: [0, 0, 36, 20]
  obstacles: [[22, 0, 22.5, 7], [22, 8.5, 22.5, 12.4], [22, 13.6, 22.5, 20]]
maps:
  ground:
    kind: height
    cell: 0.25
    areas:
      - {area: [8, 6, 14, 11], value: 2, fade: 1.5}     # Mud: a metre costs three.
      - {area: [0, 12.5, 22, 15], value: -0.3, fade: 0.5}   # Paving.
barriers:
  van: {area: [26, 9, 28, 15]}
events:
  - {at: 15, close: van}
crowds:
  - count: 200
    rate: 4
    start: [0, 5, 2, 15]
    route: [[35, 8, 36, 14]]
    navigation: {method: mdp, costs: ground, slip: 0.1, radius: 5}
overlays: {policy: {colour: cost}}
camera: {from: [18, -6, 31], to: [18, 8.6, 0], fov: 38}
