# Two teams' supporters sit in rows. The home side scores, and the visitors object.
#
#   throng run examples/spectators.yaml --video spectators.mp4
version: 1
duration: 22
place: {walkable: [-16, -12, 16, 16]}
camera: {from: [0.6, -10, 5.6], to: [0, 1.9, 0.8], fov: 31.5}
video: {start: 2}

people:
  look: {age: {child: 1, teenager: 2, adult: 10, older: 1}, bag: none, left_hand: none, right_hand: none}

crowds:
  - name: home
    dress_code: fans
    heading: -90
    rank: pinned
    do: sit
    at: [
      [-4.9, 0], [-4.2, 0], [-3.5, 0], [-2.8, 0], [-2.1, 0], [-1.4, 0], [-0.7, 0],
      [-5.2, 1.4], [-4.5, 1.4], [-3.8, 1.4], [-3.1, 1.4], [-2.4, 1.4], [-1.7, 1.4], [-1, 1.4],
      [-4.9, 2.8], [-4.2, 2.8], [-3.5, 2.8], [-2.8, 2.8], [-2.1, 2.8], [-1.4, 2.8], [-0.7, 2.8],
      [-5.2, 4.2], [-4.5, 4.2], [-3.8, 4.2], [-3.1, 4.2], [-2.4, 4.2], [-1.7, 4.2], [-1, 4.2]]
  - name: away
    dress_code: {base: fans, colours: {team: blue, trim: gold}}
    heading: -90
    rank: pinned
    do: sit
    at: [
      [0.7, 0], [1.4, 0], [2.1, 0], [2.8, 0], [3.5, 0], [4.2, 0], [4.9, 0],
      [1, 1.4], [1.7, 1.4], [2.4, 1.4], [3.1, 1.4], [3.8, 1.4], [4.5, 1.4], [5.2, 1.4],
      [0.7, 2.8], [1.4, 2.8], [2.1, 2.8], [2.8, 2.8], [3.5, 2.8], [4.2, 2.8], [4.9, 2.8],
      [1, 4.2], [1.7, 4.2], [2.4, 4.2], [3.1, 4.2], [3.8, 4.2], [4.5, 4.2], [5.2, 4.2]]

events:
  # With `for`, people go back to what they were doing. Without it, the change lasts.
  - {at: 3, do: applaud, for: 3, share: 0.85, spread: 0.8}
  - {at: 7, crowd: home, do: stand_up, spread: 0.7}
  - {at: 9, crowd: home, do: cheer, for: 6, spread: 0.6}
  - {at: 10, crowd: home, do: jump, for: 3, share: 0.4, spread: 1.5}
  - {at: 11, crowd: away, do: stand_up, spread: 1.5}
  - {at: 13.5, crowd: away, do: protest, for: 4.5, share: 0.8, spread: 1}
  - {at: 15.5, crowd: home, do: applaud, for: 2.5, spread: 0.5}
  - {at: 18.5, do: sit, spread: 1.5}
