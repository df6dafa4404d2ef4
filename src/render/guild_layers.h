// Joins what the members of a guild have drawn.
#ifndef THRONG_RENDER_GUILD_LAYERS_H
#define THRONG_RENDER_GUILD_LAYERS_H

#include "render/canvas.h"
#include "render/guild.h"
#include "render/lighting.h"

// Gives every member's map the shadows of all.
void throng_guild_join_shadows(throng_guild *guild, const throng_shadow_map *map);

// Lays everybody's people on the leader's crowd layer, each sample by its depth. The others' layers
// must hold nothing but people, and those only within `touched`.
throng_status throng_guild_join_crowds(throng_guild *guild, const throng_canvas *canvas,
                                       const throng_tiles *touched, throng_error *err);

// Gives the leader the tiles that any member has touched.
void throng_guild_join_tiles(throng_guild *guild, throng_tiles *touched);

#endif
