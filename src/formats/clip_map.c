// Writes what was guessed about a clip as a mapping file, for a user to edit.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "formats/clip.h"
#include "formats/text.h"

typedef struct writer {
    throng_output *output;
    throng_status status;
    throng_error *err;
} writer;

THRONG_PRINTF(2, 3) static void put(writer *w, const char *format, ...) {
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (w->status == THRONG_OK)
        w->status = throng_output_write(w->output, line, strlen(line), w->err);
}

// Whether it can stand between quotes as it is.
static bool is_plain(const char *name) {
    for (const char *at = name; *at; at++)
        if (*at < ' ' || *at > '~' || *at == '\'') return false;
    return *name != '\0';
}

static void put_node(writer *w, const throng_rigged *rig, uint32_t node) {
    const char *name = rig->nodes[node].name;
    bool first = true;
    for (uint32_t n = 0; n < node; n++) first &= strcmp(rig->nodes[n].name, name) != 0;
    if (first && is_plain(name)) put(w, "'%s'\n", name);
    else put(w, "node %u\n", node);
}

static void put_joints(writer *w, const throng_clip *clip) {
    throng_humanoid body = clip->capture.performer.body;
    if (clip->capture.performer.mirrored) throng_humanoid_turn_round(&body);
    put(w,
        "\n# The node at which each joint lies. The back and the balls of the feet may be null.\n"
        "joints:\n");
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) {
        put(w, "  %s: ", throng_joint_name(j));
        if (body.nodes[j] == THRONG_NO_NODE) put(w, "null\n");
        else put_node(w, &clip->take.rig, body.nodes[j]);
    }
}

throng_status throng_clip_write_map(const throng_clip *clip, throng_output *output,
                                    throng_error *err) {
    const throng_take *take = &clip->take;
    const throng_capture *c = &clip->capture;
    const char *name = throng_file_name(take->rig.path);
    writer w = {.output = output, .err = err};
    put(&w, "# How throng reads %s. Whatever is left out here is guessed.\nversion: 1\n",
        throng_excerpt_of(name, strlen(name)).text);
    if (take->animations && is_plain(take->animations[take->animation]))
        put(&w, "animation: '%s'\n", take->animations[take->animation]);
    else if (take->animations) put(&w, "animation: %u\n", take->animation);
    put(&w, "up: %s\nunit: %.4g # Metres.\nmirror: %s\n", throng_clip_axes[c->up], c->unit,
        clip->options.mirror ? "true" : "false");
    put(&w, "\n# Seconds, or such as 'frame 12', from 0. The clip has %.4g frames a second.\n",
        take->rate);
    put(&w, "from: %.4f\nto: %.4f\n", c->start,
        least(throng_clip_time_of(clip, clip->whole.last), take->seconds));
    throng_row_span loop = clip->loop;
    // The stride of a cycle may run across its ends, and is then the only one.
    if (clip->use == THRONG_AS_STRIDE && clip->whole.first == 0)
        loop = throng_stride_rows(&clip->stride);
    if (loop.last > loop.first)
        put(&w, "loop: [%.4f, %.4f] # Or for a stride, the one that starts nearest.\n",
            throng_clip_time_of(clip, loop.first), throng_clip_time_of(clip, loop.last));
    put(&w, "as: %s # stride, loop or once.\n", throng_clip_uses[clip->use]);
    put_joints(&w, clip);
    return w.status;
}
