// Character files: throng_character_load, and what `throng check` needs besides.
#ifndef THRONG_FORMATS_CHARACTER_FILE_H
#define THRONG_FORMATS_CHARACTER_FILE_H

#include "people/character.h"

// Whether this is meant as a character: a folder, or a file with the name or first bytes of one.
bool throng_character_recognise(const char *path);

// How a file's rig was understood. For a folder, `method` is NULL.
typedef struct throng_rig_report {
    const char *format, *method;
    char nodes[THRONG_JOINT_COUNT][64]; // The name of each joint's node; "" if it has none.
    bool has_no_mesh;                   // It was read, and then refused for that. It may be a clip.
} throng_rig_report;

// As throng_character_load. `report` may be NULL.
throng_status throng_character_read(const char *path, throng_character **out,
                                    throng_rig_report *report, throng_error *err);

#endif
