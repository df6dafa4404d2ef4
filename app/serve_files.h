// The files of app/web, which the build embeds. The server has no others.
#ifndef THRONG_APP_SERVE_FILES_H
#define THRONG_APP_SERVE_FILES_H

typedef struct serve_file {
    const char *name, *text;
} serve_file;

extern const serve_file serve_files[]; // The last has no name.

#endif
