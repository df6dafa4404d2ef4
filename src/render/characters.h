// Draws the people whose family comes from a file. Every call needs the renderer's context.
#ifndef THRONG_RENDER_CHARACTERS_H
#define THRONG_RENDER_CHARACTERS_H

#include "render/character_list.h"
#include "render/cubicles.h"

typedef struct throng_character_drawer throng_character_drawer;

// With no families `*out` is NULL, and the calls below do nothing.
throng_status throng_character_drawer_create(const throng_character *const *families,
                                             uint32_t count, throng_character_drawer **out,
                                             throng_error *err);
void throng_character_drawer_destroy(throng_character_drawer *drawer);

// Once a picture: empties the list and returns it for filling; then sorts and uploads it.
throng_character_list *throng_characters_begin(throng_character_drawer *drawer);
throng_status throng_characters_upload(throng_character_drawer *drawer, throng_error *err);
// It may leave culling on or off. `apart` may be NULL.
void throng_characters_draw(const throng_character_drawer *drawer, throng_pass pass,
                            const throng_cubicles *apart);

#endif
