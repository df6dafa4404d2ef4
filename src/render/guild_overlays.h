// Brings the leader of a guild what its overlays and lifts need of the others' people.
#ifndef THRONG_RENDER_GUILD_OVERLAYS_H
#define THRONG_RENDER_GUILD_OVERLAYS_H

#include "render/guild.h"
#include "render/overlays.h"

// Refuses those that need the whole crowd.
throng_status throng_guild_check_overlays(const throng_overlay_def *def, throng_error *err);

// A frame of those who are marked. It is empty for all but the leader.
const throng_frame *throng_guild_marked(throng_guild *guild, const throng_overlay_def *def,
                                        const throng_frame *frame);
// Gathers the density, the routes and the badges. Returns the frame that the leader draws them for.
const throng_frame *throng_guild_gather_overlays(throng_guild *guild, throng_overlays *overlays,
                                                 const throng_place *place,
                                                 const throng_frame *frame);
// A frame with the first rider of each lift.
const throng_frame *throng_guild_riders(throng_guild *guild, const throng_place *place,
                                        const throng_frame *frame);

#endif
