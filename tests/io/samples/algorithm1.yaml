# Version 1, with every switch. It must load, and give the same run, in every release.
version: 1
name: sample
moves:
  - name: first
    update: {only_if_better: false, save_global_best: true, chance: 0.9}
    particle: {against: better, sample: 5}
    next_position:
      attraction: 0.4
      exponential: true
      use_distance: true
      distance_power: 1.5
      distance_multiplier: 0.3
      use_velocity: true
      velocity_multiplier: 0.6
      velocity_fade: 0.5
      damping: 0.8
      global_best: 0.7
      personal_best: 0.9
      randomness: true
      random_vector: gaussian
      random_size: 0.1
      random_decay: 0.9
      random_fade: 0.01
      plain_units: true
  - update: {only_if_better: true, only_if_not_updated: true, by_fitness: true}
    particle: {against: fitter}
    next_position: {either_way: true, one_coordinate: true, random_vector: uniform}
  - update: {after_failures: 1}
    next_position: {random_vector: anywhere}
