# A full house. The home side scores, and the visitors' corner objects.
#
#   throng run examples/stadium.yaml --image stadium.png
version: 1
duration: 12
place: {preset: stadium}

people:
  look: {bag: none}

crowds:
  # Each crowd takes those of its seats that are still free.
  - name: away
    seats: [113..119, 213..219]
    dress_code: {base: fans, colours: {team: blue, trim: gold}}
  - {name: home, seats: all}
  - count: 11
    dress_code: {base: fans, colours: {team: red, trim: white}}
    look: &player
      {sex: male, age: 19..33, build: average, top: sports_shirt, bottom: sports_shorts, hat: none,
       scarf: none, right_hand: none}
    speed: {min: 1.5, max: 4}
    route: {wander: pitch}
  - count: 11
    dress_code: {base: fans, colours: {team: blue, trim: gold}}
    look: *player
    speed: {min: 1.5, max: 4}
    route: {wander: pitch}

events:
  - {at: 1, do: applaud, for: 3, share: 0.7, spread: 0.8, crowd: [home, away]}
  - {at: 5, crowd: home, do: stand_up, spread: 0.7}
  - {at: 7, crowd: home, do: cheer, for: 8, spread: 0.6}
  - {at: 8, crowd: home, do: jump, for: 5, share: 0.4, spread: 1.5}
  - {at: 9, crowd: away, do: protest, for: 4.5, share: 0.6, spread: 1}
