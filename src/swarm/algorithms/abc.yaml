# The artificial bee colony, with bees that also heed the best source. A particle is a food source.
version: 1
name: abc
moves:
  - name: employed               # Change one coordinate, by up to as much as another source differs.
    update:
      only_if_better: true
      save_global_best: true
    particle:
      against: random
    next_position: &forage
      one_coordinate: true
      either_way: true
      global_best: 1
      randomness: true
  - name: onlooker               # Where that failed, try again, more often at the richer sources.
    update:
      only_if_better: true
      save_global_best: true
      only_if_not_updated: true
      by_fitness: true
    particle:
      against: fitter
    next_position: *forage
  - name: scout                  # Give up a source that is spent, and start anywhere.
    update:
      save_global_best: true
      only_if_not_updated: true
      after_failures: 100        # For each dimension.
    particle:
      against: none
    next_position:
      random_vector: anywhere
