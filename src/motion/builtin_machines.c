// The actions, and the state machines that play them.
#include "motion/builtin.h"

// clang-format off
const throng_builtin_entry throng_builtin_machines[] = {
ACTION(jump, "`lasts` is the seconds that one takes; 0 if it has no end. Give an action a motion, and it gets a state of its own.",
    lasts: 1.9)
ACTION(dance, "", lasts: 0)
ACTION(sit, "", lasts: 0)
ACTION(sit_down, "", lasts: 0)
ACTION(stand_up, "", lasts: 1.4)
ACTION(cheer, "", lasts: 0)
ACTION(applaud, "", lasts: 0)
ACTION(protest, "", lasts: 0)
ACTION(wave, "", lasts: 0)
ACTION(mexican_wave, "", lasts: 2.2)

LAYER(body, "Of sibling states, the last whose `when` holds is played, and otherwise the first.",
    states: {
        move: {play: moving, fade: 0.3},
        idle: {play: idle, fade: 0.5, when: {stepping: ..0.02, speed: ..0.05},
               until: {speed: 0.1..}, to: {move: {speed: 0.1..}}},
        seated: {when: {action: [sit, sit_down], speed: ..0.15}, delay: 0.35,
                 until: {action: [stand_up, jump, dance]}, to: {move: {speed: 0.35..}}, leave: rising,
                 states: {sinking: {play: sit_down, next: sitting},
                          sitting: {play: sit, fade: 1, to: {shifting: {dwell: 16..}}},
                          shifting: {play: sit, fade: 1.2, to: {sitting: {dwell: 22..}}},
                          rising: {play: stand_up, fade: 0.45, delay: 0.25}}},
        dance: {play: dance, when: {action: dance, speed: ..0.2}, to: {move: {speed: 0.35..}},
                fade: 0.6, delay: 0.3},
        jump: {play: jump, when: {action: jump, speed: ..0.3}, to: {move: {speed: 0.6.., time: ..0.2}},
               fade: 0.15, delay: 0.4},
        leap: {play: leap, when: {action: jump, speed: 0.3..}, fade: 0.22},
        wheelchair: {when: {wheelchair: yes},
                     states: {pushing: {play: {blend: speed, at: {0.02: wheel_ready, 0.6: wheel}}, fade: 0.4},
                              parked: {play: wheel_rest, when: {settled: 0.7.., speed: ..0.02}, fade: 0.7}}}})
LAYER(arms, "Later layers lie over earlier ones, in the parts that their motions name.",
    fade: 0.5,
    states: {
        free: {play: nothing},
        resting: {play: {vary: {nothing: 9, arms_behind: 4, arms_clasped: 4, arms_folded: 4, arms_akimbo: 1}}, fade: 1.1, delay: 1,
                  when: {settled: 0.6.., seated: ..0, acting: no, girth: ..0.9, bagged: no,
                         left_hand: none, right_hand: none},
                  until: [{settled: ..0.4}, {turning: 0.8..}, {turning: ..-0.8}, {seated: 0.001..}, {acting: yes}, {dwell: 40..}]},
        talk: {play: talk, when: {speaking: 0.5.., acting: no}, fade: 0.6},
        wave: {play: wave, when: {action: wave}, delay: 0.3},
        applaud: {play: applaud, when: {action: applaud}, delay: 0.5},
        cheer: {play: cheer, when: [{action: cheer}, {action: [jump, dance], wheelchair: yes}],
                fade: 0.45, delay: 0.35},
        protest: {play: protest, when: {action: protest}, delay: 0.6},
        mexican_wave: {when: {action: mexican_wave}, delay: 0.1,
                       states: {arms_only: {play: mexican_wave_standing, fade: 0.3},
                                from_seat: {play: mexican_wave_seated, fade: 0.25,
                                            when: {seated: 0.5.., wheelchair: no}}}}})
LAYER(head, "",
    states: {
        still: {play: nothing},
        listen: {play: {add: [nothing, listen]}, when: {partners: 1.., speaking: ..0.5, action: none}}})
{0}};
// clang-format on
