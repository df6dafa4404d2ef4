# A crowd that starts in one corner and spreads over the ground, so the ranks' regions have to move.
#   mpirun -n 4 throng-mpi run examples/corner.yaml --rank-report ranks.json --image corner.png
version: 1
duration: 60
place: {walkable: [0, 0, 300, 300]}
crowds:
  - {count: 20000, start: [0, 0, 110, 110], route: wander}
