# A swarm leads a crowd over a walled garden, in search of the best spot. Lesser ones lie all
# about, and a lodge and two walls are in the way.
#
#   throng run examples/best_spot.yaml --video best_spot.mp4
#   throng run examples/best_spot.yaml --set crowds.0.swarm.algorithm=firefly --image firefly.png
version: 1
duration: 80
place:
  walkable: [-22, -14, 22, 14]
  obstacles: [[-4, -3, 1, 2], [5, -14, 5.6, -5], [-12, 5, -11.4, 14]]

overlays: {show: landscape}
camera: {from: [0, -34, 36], to: [0, -2, 0], fov: 37}

crowds:
  - count: 80
    swarm: {algorithm: pso, function: ackley, offset: [12, 4], scale: 7, period: 5, iterations: 10}
