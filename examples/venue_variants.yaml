# Variants of venue.yaml. The others are compared with the first.
#
#   throng study examples/venue.yaml --variants examples/venue_variants.yaml --report venue.html
version: 1
seeds: 30
variants:
  All exits open:
  Main entrance shut: {shut: main}
  Both hall doors shut: {shut: [north, south]}
  Slow to react: {crowds.0.delay: {min: 30, max: 90}, crowds.1.delay: {min: 30, max: 90}}
