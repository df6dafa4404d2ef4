# People of every size take one clip as their walk, and two mark time with it.
#
#   throng run examples/clips/parade.yaml --video parade.mp4
version: 1
duration: 8
place: {walkable: [-14, -12, 14, 12]}
camera: {from: [0, -11, 3], to: [0, 0, 0.9], fov: 24}
motion: controller.yaml

people:
  look: {bag: none, left_hand: none, right_hand: none}

crowds:
  - {at: [[-3, -1]], to: [[13, -1]], speed: 1, styles: march, look: {age: 30, height: 2}}
  - {at: [[-4.6, -1]], to: [[13, -1]], speed: 1, styles: march, look: {age: 6}}
  - {at: [[-6.2, -1], [-7.8, -1]], to: [[13, -1], [12, -1]], speed: 1, styles: march, look: {age: 20..50}}
  - {at: [[-1.5, 2], [1.5, 2]], heading: -70, do: mark_time}
