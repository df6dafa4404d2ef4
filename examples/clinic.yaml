# A floor plan from a picture, in which green marks the exits and blue the starts.
version: 1
duration: 90
place:
  walkable: clinic.png
  image: {width: 36} # Metres across the whole picture.
crowds: # Marks are numbered from the bottom of the picture.
  - {count: 30, start: start_1, route: [exit_2]}
  - {count: 20, start: start_2, route: [exit_2]}
  - {count: 20, start: start_3, route: [exit_1]}
