// The files of src/render/shaders, which the build turns into this table.
#ifndef THRONG_RENDER_SHADERS_H
#define THRONG_RENDER_SHADERS_H

typedef struct throng_shader_file {
    const char *name; // NULL in the last row.
    const char *text;
} throng_shader_file;

extern const throng_shader_file throng_shader_files[];

#endif
