# The firefly algorithm. Lengths are in widths of the field.
version: 1
name: firefly
moves:
  - name: flash                  # Fly towards each brighter firefly, and stray a little.
    update:
      only_if_better: true
      save_global_best: true
    particle:
      against: better
      sample: 64                 # In a larger swarm, look at only this many.
    next_position:
      attraction: 0.3            # beta0
      exponential: true
      use_distance: true
      distance_power: 2
      distance_multiplier: 1     # gamma
      random_vector: gaussian
      random_size: 0.2           # alpha
      random_fade: 0.00001       # The share of it that is left when the run ends,
      random_decay: 0.82         # but each iteration leaves at least this share.
