#include "clip_report.h"

#include <string.h>

#include "base/try.h"
#include "commands.h"
#include "formats/json.h"

static const char *const uses[] = {"as a walk or a run, by its stride", "as a loop, on the spot",
                                   "once, on the spot"};

typedef struct facts {
    uint32_t frames, dropped[2], contacts[2];
    double metres; // In a leg.
    double travel, turn;
    double stride_start, stride_seconds;
} facts;

static facts facts_of(const throng_clip *clip) {
    const throng_capture *c = &clip->capture;
    const throng_clip_row *end = &clip->rows[clip->whole.last];
    const float *shift = end->posture.legs.shift;
    facts f = {.frames = (uint32_t)lroundf(clip->take.seconds * clip->take.rate) + 1,
               .metres = c->leg * c->unit,
               .travel = c->leg * c->unit * length2d(shift[0], shift[1]),
               .turn = end->heading / DEGREE};
    for (int k = 0; k < 2; k++) {
        f.dropped[k] = (uint32_t)ceilf(c->dropped[k] * clip->take.rate - 0.01F);
        for (uint32_t i = clip->whole.first; i <= clip->whole.last; i++)
            f.contacts[k] +=
                clip->rows[i].down[k] && (i == clip->whole.first || !clip->rows[i - 1].down[k]);
    }
    throng_row_span rows = throng_stride_rows(&clip->stride);
    uint32_t period = clip->whole.first; // Of a cycle, whose stride may lie in another lap.
    f.stride_start = throng_clip_time_of(clip, period ? period + rows.first % period : rows.first);
    f.stride_seconds = (double)(rows.last - rows.first) / c->rate;
    return f;
}

// Why a clip that travels has no stride, or "".
static const char *wrong_way(const throng_clip *clip) {
    vec sum = {0};
    for (uint32_t i = clip->whole.first; i < clip->whole.last; i++) {
        const throng_clip_row *row = &clip->rows[i];
        vec step = subtract(vec_of(row[1].posture.legs.shift), vec_of(row->posture.legs.shift));
        sum = add(sum, unrotate(yaw(row->heading), step));
    }
    if (clip->use == THRONG_AS_STRIDE || length2d(sum.x, sum.y) < 0.8F || sum.x > fabsf(sum.y))
        return "";
    return -sum.x > fabsf(sum.y) ? ": it goes backwards, and a stride must go forwards"
                                 : ": it goes sideways, and a stride must go forwards";
}

static throng_excerpt shown(const char *name) {
    return throng_excerpt_of(*name ? name : "(unnamed)", *name ? strlen(name) : 9);
}

// NULL if the joint has no node.
static const char *node_name(const throng_clip *clip, int joint) {
    throng_humanoid body = clip->capture.performer.body;
    if (clip->capture.performer.mirrored != clip->options.mirror) throng_humanoid_turn_round(&body);
    return body.nodes[joint] == THRONG_NO_NODE ? NULL
                                               : clip->take.rig.nodes[body.nodes[joint]].name;
}

static void describe_take(const throng_clip *clip, const facts *f, FILE *to) {
    const throng_take *take = &clip->take;
    const throng_capture *c = &clip->capture;
    (void)fprintf(to, "%s: a clip, from %s\n", take->rig.path, take->format);
    for (uint32_t a = 0; take->animations && take->animations[a]; a++)
        (void)fprintf(to, "  animation %u: %s%s\n", a, shown(take->animations[a]).text,
                      a == take->animation && take->animations[1] ? " (this one)" : "");
    (void)fprintf(to, "  %u frame%s, %.4g a second, %.2f s\n", f->frames, f->frames == 1 ? "" : "s",
                  take->rate, take->seconds);
    for (int k = 0; k < 2; k++)
        if (f->dropped[k])
            (void)fprintf(to, "  %u frame%s of a T pose dropped at the %s\n", f->dropped[k],
                          f->dropped[k] == 1 ? "" : "s", k ? "end" : "start");
    (void)fprintf(to, "  %s is up; a unit is taken for %.3g m, so a leg is %.2f m long\n",
                  throng_clip_axes[c->up], c->unit, f->metres);
}

void clip_describe(const throng_clip *clip, FILE *to) {
    const facts f = facts_of(clip);
    describe_take(clip, &f, to);
    (void)fprintf(to, "  it travels %.2f m and turns %ld degrees to the %s%s\n", f.travel,
                  lround(fabs(f.turn)), f.turn < 0 ? "right" : "left",
                  clip->in_place > 0 ? ", going by its feet: it was made on the spot" : "");
    (void)fprintf(to, "  contacts with the floor: %u left, %u right\n", f.contacts[0],
                  f.contacts[1]);
    if (clip->stride.found)
        (void)fprintf(to,
                      "  stride: %.2f m in %.2f s, from %.2f s; a foot is down for %.0f%% of it\n",
                      clip->stride.length * f.metres, f.stride_seconds, f.stride_start,
                      100 * clip->stride.duty);
    (void)fprintf(to, "  loop: %.2f to %.2f s, whose ends differ by %.1f cm\n",
                  throng_clip_time_of(clip, clip->loop.first),
                  throng_clip_time_of(clip, clip->loop.last), 100 * clip->seam * f.metres);
    (void)fprintf(to, "  a controller plays it %s%s\n  joints, found by the rig's %s:\n",
                  uses[clip->use], wrong_way(clip), clip->capture.performer.body.method);
    for (int j = 0; j < THRONG_JOINT_COUNT; j++)
        (void)fprintf(to, "    %-15s %s\n", throng_joint_name(j),
                      node_name(clip, j) ? shown(node_name(clip, j)).text : "-");
}

json_t *clip_as_json(const throng_clip *clip) {
    const throng_take *take = &clip->take;
    const throng_capture *c = &clip->capture;
    const facts f = facts_of(clip);
    json_t *joints = json_object(), *animations = json_array(), *stride = json_null();
    for (int j = 0; j < THRONG_JOINT_COUNT; j++)
        if (node_name(clip, j))
            json_object_set_new(joints, throng_joint_name(j), throng_json_text(node_name(clip, j)));
    for (uint32_t a = 0; take->animations && take->animations[a]; a++)
        json_array_append_new(animations, throng_json_text(take->animations[a]));
    if (clip->stride.found)
        stride = json_pack("{sf sf sf sf}", "start", f.stride_start, "seconds", f.stride_seconds,
                           "length", clip->stride.length * f.metres, "duty", clip->stride.duty);
    return json_pack(
        "{ss ss so si sf sf s[ii] ss sf sf sf sf sb s[ii] so s[ff] sf ss ss so}", "kind", "clip",
        "format", take->format, "animations", animations, "frames", (int)f.frames, "frame_rate",
        take->rate, "seconds", take->seconds, "frames_dropped", (int)f.dropped[0],
        (int)f.dropped[1], "up", throng_clip_axes[c->up], "unit", c->unit, "leg", f.metres,
        "travel", f.travel, "turn", f.turn, "on_the_spot", clip->in_place > 0, "contacts",
        (int)f.contacts[0], (int)f.contacts[1], "stride", stride, "loop",
        throng_clip_time_of(clip, clip->loop.first), throng_clip_time_of(clip, clip->loop.last),
        "seam", clip->seam * f.metres, "as", throng_clip_uses[clip->use], "joints_found_by",
        c->performer.body.method, "joints", joints);
}

void clip_list(void *list, const throng_clip *clip) {
    const throng_take *take = &clip->take;
    json_t *entry = clip_as_json(clip);
    json_object_set_new(entry, "path", throng_json_text(take->rig.path));
    json_object_set_new(entry, "animation", json_integer(take->animation));
    char animation[sizeof(throng_excerpt) + 32] = "", stride[64] = "", line[sizeof animation + 256];
    if (take->animations && take->animations[1])
        (void)snprintf(animation, sizeof animation, "animation %u, %s, ", take->animation,
                       shown(take->animations[take->animation]).text);
    const facts f = facts_of(clip);
    if (clip->use == THRONG_AS_STRIDE)
        (void)snprintf(stride, sizeof stride, " of %.2f m in %.2f s",
                       clip->stride.length * f.metres, f.stride_seconds);
    (void)snprintf(line, sizeof line, "%s%.2f s long; it plays %s%s%s", animation,
                   throng_clip_seconds(clip), uses[clip->use], stride, wrong_way(clip));
    json_object_set_new(entry, "summary", throng_json_text(line));
    json_array_append_new(list, entry);
}

void clip_print_list(const json_t *list, FILE *to) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        const char *path = json_string_value(json_object_get(entry, "path"));
        const char *summary = json_string_value(json_object_get(entry, "summary"));
        if (path && summary) (void)fprintf(to, "  clip %s: %s\n", path, summary);
    }
}

throng_status check_clip(const char *path, bool as_json, throng_error *err) {
    const throng_node key = throng_text_node("clip"), value = throng_text_node(path);
    const throng_node entry = {
        .kind = THRONG_NODE_MAP, .count = 1, .entries = &(throng_entry){&key, &value}};
    throng_clip *clip;
    RETURN_IF_FAILED(throng_clip_load(&entry, &clip, err));
    throng_status status = THRONG_OK;
    if (as_json) status = print_json(clip_as_json(clip), err);
    else clip_describe(clip, stdout);
    throng_clip_destroy(clip);
    return status;
}
