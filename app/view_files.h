// The window's dealings with files: noticing edits, and naming screenshots.
#ifndef THRONG_APP_VIEW_FILES_H
#define THRONG_APP_VIEW_FILES_H

#include "view_paint.h"

typedef struct view_watch {
    uint64_t loaded, seen; // Digests of the files' times and sizes.
    double next_look;
} view_watch;

// `files` ends with NULL.
void view_watch_start(view_watch *watch, const char *const *files);
// After a load that may have named other files. An edit made during it is still noticed.
void view_watch_follow(view_watch *watch, const char *const *before, const char *const *files);
// True once for each change, when the files have been left alone for a moment: an editor may take
// several steps to save one.
bool view_watch_changed(view_watch *watch, const char *const *files, double now);

typedef struct view_path {
    char text[4096];
} view_path;

// Writes FOLDER/SCENE-001.png, or the first such name that is free. `folder` may be NULL.
throng_status view_save_screenshot(const view_image *image, const char *folder, const char *scene,
                                   view_path *path, throng_error *err);

#endif
