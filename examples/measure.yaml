# 75 people press through a gate 0.5 m wide, measured as in an experiment at Juelich
# (doi:10.34735/ped.2018.1) and in its coordinates.
#
#   throng run examples/measure.yaml --measurements run.json --trajectories run.txt
#
# To set a recording beside the run, put it in place of the crowd. It may be that run.txt, or the
# experiment's own 040_c_56_h-.txt:
#
#   throng run examples/measure.yaml --set 'crowds=[{recorded: run.txt}]' --measurements real.json
version: 1
duration: 120
place:
  walkable: >
    POLYGON ((-2.8 8, -2.8 0, -0.4 0, -0.25 -0.15, -0.25 -1.1, -2.8 -1.1, -2.8 -3,
              2.8 -3, 2.8 -1.1, 0.25 -1.1, 0.25 -0.15, 0.4 0, 2.8 0, 2.8 8, -2.8 8))
areas: {beyond: [-2.8, -3, 2.8, -1.8]}

crowds:
  - {name: visitors, count: 75, start: [-2.8, 0.3, 2.8, 5], route: [beyond]}

measure:
  lines:
    gate: {from: [-0.4, 0], to: [0.4, 0], width: 0.5}
  areas:
    front: {area: [-0.4, 0.5, 0.4, 1.3], during: gate} # While the flow through the gate is steady.
  density_limit: 4 # People a square metre.
