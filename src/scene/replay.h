// Recorded crowds: what a scene keeps of their files, and how a run plays them.
#ifndef THRONG_SCENE_REPLAY_H
#define THRONG_SCENE_REPLAY_H

#include <throng/scene.h>

#include "formats/recording.h"
#include "scene/discs.h"

// One crowd's file.
typedef struct throng_reel {
    throng_recording recording;
    double skip; // The file's time at the scene's 0.
    uint32_t crowd;
} throng_reel;

// A spell, on the scene's clock. Two of one person never share a tick.
typedef struct throng_appearance {
    const throng_reel *playback;
    throng_stint spell;
    uint32_t serial;
    uint64_t first, last; // Ticks.
} throng_appearance;

typedef struct throng_replay {
    throng_reel *playbacks;
    throng_appearance *appearances; // In order of first tick, and then of serial.
    uint32_t playback_count, appearance_count;
    uint32_t unused_ids; // Among the scene's serials, as files leave gaps between theirs.
} throng_replay;

typedef struct throng_replayer {
    const throng_appearance *appearance;
    throng_person_id id;
} throng_replayer;

// All of it follows from the tick and the world, so snapshots hold none of it.
typedef struct throng_replay_run {
    throng_replayer *players; // Those who are there.
    uint32_t player_count;
    uint32_t begun; // Appearances.
} throng_replay_run;

void throng_replay_clear(throng_replay *replay);
uint64_t throng_reel_digest(const throng_reel *playback, uint64_t digest);
// The middle of the first span of ticks in which the most recorded people are there.
throng_status throng_replay_busiest(const throng_replay *replay, uint64_t *tick, throng_error *err);
// Marks the ground that is taken at time 0. `discs` has room for every appearance.
void throng_replay_take_spots(const throng_scene *scene, throng_discs *discs);

// Before a tick: says where it takes everybody.
throng_status throng_replay_place(throng_run *run, throng_error *err);
// At the start and after a tick: adds those who are due, and has those whose track ends leave.
throng_status throng_replay_come_and_go(throng_run *run, throng_error *err);
// After loading a snapshot.
throng_status throng_replay_resume(throng_run *run, throng_error *err);
uint32_t throng_replay_still_to_come(const throng_run *run);

#endif
