# A hybrid: particles fly as in pso, and those that find nothing better then forage as bees do.
#   throng swarm run --algorithm hybrid.yaml --function rastrigin --dimensions 10 --bounds -5,5
version: 1
name: hybrid
moves:
  - name: fly
    update: {only_if_better: true, save_global_best: true}
    next_position:
      use_velocity: true
      velocity_multiplier: 0.5
      damping: 0.3
      global_best: 0.6
      randomness: true
  - name: forage
    update: {only_if_better: true, save_global_best: true, only_if_not_updated: true}
    particle: {against: random}
    next_position: {one_coordinate: true, either_way: true}
  - name: drift                  # Now and then, towards two brighter fireflies or so.
    update: {only_if_better: true, save_global_best: true, only_if_not_updated: true, chance: 0.2}
    particle: {against: better, sample: 4}
    next_position:
      attraction: 0.5
      exponential: true
      use_distance: true
      random_vector: gaussian
      random_size: 0.05
      random_fade: 0.001
