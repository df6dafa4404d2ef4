# Particle swarm optimisation, with an inertia that falls. Lengths are in widths of the field.
version: 1
name: pso
moves:
  - name: fly                    # Keep going, and turn towards your own best and the swarm's.
    update:
      save_global_best: true
    particle:
      against: none
    next_position:
      use_velocity: true
      velocity_multiplier: 0.8   # Inertia.
      velocity_fade: 0.55        # The share of it that is left when the run ends.
      damping: 0.3               # The greatest speed.
      personal_best: 1.9
      global_best: 1.4
      randomness: true
