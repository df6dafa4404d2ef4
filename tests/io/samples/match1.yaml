# match1.bin is this at 1.5 s.
version: 1
duration: 4
place: {preset: stadium, seats: 35544}
spectators: {set: {mood: 80}}
crowds:
  - {seats: 205..207, count: 330, supports: home}
  - {seats: 215, count: 30, supports: away}
events:
  - {at: 0.5, wave: 30, near: [-15, 80]}
  - {at: 1.2, match: foul, team: away}
  - {at: 2.5, match: goal, team: away}
