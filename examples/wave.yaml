# Three dozen people start a Mexican wave in a full stadium. It goes round until they tire of it.
#
#   throng run examples/wave.yaml --set duration=16 --video wave.mp4
#   throng run examples/wave.yaml --set events.0.wave=5               # Too few.
#   throng run examples/wave.yaml --set spectators.set.mood=30        # Too bored.
version: 1
duration: 110
place: {preset: stadium, seats: 50000}
camera: {from: [-30, -12, 1.8], to: [18, 62, 14], fov: 26}
light: dusk # Floodlights reach under the roof.

people:
  dress_code: {base: fans, colours: {team: navy, trim: blue}}
  # Bare arms show from far off, against shirts that are dark and plain.
  look: {top: {sports_shirt: 6, tee: 2, polo: 1}, top_colour: navy, top_pattern: plain,
         bag: none, right_hand: none}

spectators:
  set: {mood: 76}

crowds:
  - {seats: all, supports: home}

events:
  - {at: 0.5, wave: 36, near: [-85, 45]}
