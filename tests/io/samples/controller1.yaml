# A controller of version 1. Every later throng must read it.
version: 1
motions:
  marching:
    like: walk
    steps: {stride: 0.1}
    arms: {forwards: {mean: 0, swing: 45, peak: 0.5}, elbow: 5}
  salute:
    right_arm: {forwards: 40, out: 80, twist: -30, elbow: 140, fist: -1}
styles:
  march: {with: {walk: marching}}
actions:
  salute: {play: salute}
