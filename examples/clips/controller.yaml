# One clip as a style and as an action. See them with
#   throng run examples/clips/parade.yaml --video parade.mp4
version: 1

styles:
  # It travels, so one stride of it is cut and fitted to each person's footsteps.
  march: {clip: march.bvh}

actions:
  # The same, kept on the spot.
  mark_time: {clip: march.bvh, as: loop}
