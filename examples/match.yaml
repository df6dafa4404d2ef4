# Three minutes of a derby. The events say only what happens on the pitch; the spectators' rules
# decide what each of them does about it.
#
#   throng run examples/match.yaml --video goal.mp4 --video-start 41 --video-end 52
version: 1
duration: 180
place: {preset: stadium, seats: 50000}
camera: {from: [51, 27, 4.2], to: [63, 43, 4.6], fov: 32}

people:
  look: {bag: none}

spectators:
  rules: rules/football.sbml # The same as the built-in ones, to copy and change.
  set: {game_importance: 80, attitude_against_opponent: 75}

crowds:
  - name: away
    seats: [113..119, 213..219]
    supports: away
    dress_code: {base: fans, colours: {team: blue, trim: gold}}
  - {name: home, seats: all, supports: home}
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
  # The visitors are having a bad season.
  - {at: 0, team: away, set: {current_attitude: 25}}
  - {at: 4, match: spectacular_move, team: home}
  - {at: 13, match: miss, team: home}
  - {at: 24, match: foul, team: away}
  - {at: 28, match: decision, team: home}
  - {at: 42, match: [goal, spectacular_move], team: home}
  - {at: 42, team: home, set: {current_attitude: 90}}
  - {at: 78, wave: 40, near: [-30, 58]}
  - {at: 105, match: foul, team: home, strength: 0.5}
  - {at: 109, match: decision, team: away}
  - {at: 112, team: home, set: {attitude_against_referee: 90}}
  - {at: 124, match: decision, team: away}
  - {at: 138, match: miss, team: away}
  - {at: 152, match: goal, team: away}
