// A machine's generated shader runs beside the kernel, and keeps its own minds from step to step.
#include <string.h>
#include <throng/scene.h>

#include "base/memory.h"
#include "check.h"
#include "formats/machine_glsl.h"
#include "mind/troupe.h"
#include "render/gl.h"

enum { BEAT, LINKS, GRIDS, CELLS, BUCKETS, ACTORS, MINDS, BUFFERS };

typedef struct rig {
    const throng_troupe *troupe;
    GLuint buffers[BUFFERS];
    int32_t *minds;
    throng_actor *actors;
    uint32_t *cells;
    bool seen[THRONG_MAX_STATES + 1];
} rig;

static void use_shader(const throng_machine *machine) {
    char *text, log[2048] = "";
    assert_ok(throng_machine_to_glsl(machine, &text, &err));
    GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, (const char *const *)&text);
    throng_release(NULL, text);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!linked) fail_now("%s\n", log);
    glUseProgram(program);
    glUniform1i(1, 1);
}

static void send(const rig *r, int buffer, const void *data, size_t bytes) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, buffer, r->buffers[buffer]);
    glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)bytes, data, GL_STREAM_COPY);
}

static void fetch(const rig *r, int buffer, void *data, size_t bytes) {
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, r->buffers[buffer]);
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, (GLsizeiptr)bytes, data);
}

// The shader gets only what a host would give it: where people are, the maps and the signals.
static void run_shader(const rig *r) {
    static const uint32_t no_buckets[1 << 10];
    const throng_troupe *troupe = r->troupe;
    const throng_board *board = &troupe->board;
    size_t count = (size_t)board->beat.count, cells = troupe->cell_count * sizeof(uint32_t);
    size_t minds = (size_t)troupe->capacity * troupe->stride * sizeof(int32_t);
    for (size_t i = 0; i < count; i++) {
        r->actors[i] = (throng_actor){0};
        memcpy(&r->actors[i], &board->actors[i], offsetof(throng_actor, states));
        if (r->actors[i].machine && !board->actors[i].states)
            memset(r->minds + r->actors[i].mind, 0, troupe->stride * sizeof(int32_t));
    }
    memcpy(r->cells, board->cells, cells);
    memset(r->cells + troupe->signal_count, 0, troupe->paint_count * sizeof(uint32_t));
    send(r, BEAT, &board->beat, sizeof board->beat);
    send(r, LINKS, troupe->tables->links, sizeof troupe->tables->links);
    send(r, GRIDS, troupe->grids, troupe->map_count * sizeof(throng_grid));
    send(r, CELLS, r->cells, cells);
    send(r, BUCKETS, no_buckets, sizeof no_buckets);
    send(r, ACTORS, r->actors, count * sizeof(throng_actor));
    send(r, MINDS, r->minds, minds);
    for (int pass = 0; pass < 2; pass++) {
        glUniform1i(0, pass);
        glDispatchCompute((GLuint)(count + 63) / 64, 1, 1);
        glMemoryBarrier(GL_ALL_BARRIER_BITS);
    }
    fetch(r, CELLS, r->cells, cells);
    fetch(r, ACTORS, r->actors, count * sizeof(throng_actor));
    fetch(r, MINDS, r->minds, minds);
    assert_ok(throng_gl_check("running a machine", &err));
}

static void compare(rig *r) {
    const throng_troupe *troupe = r->troupe;
    const throng_machine *machine = troupe->machines[0];
    assert_memory_equal(r->cells, troupe->board.cells, troupe->cell_count * sizeof(uint32_t));
    for (int32_t i = 0; i < troupe->board.beat.count; i++) {
        const throng_actor *ours = &troupe->board.actors[i], *theirs = &r->actors[i];
        if (!ours->machine) continue;
        const int32_t *kernel = troupe->board.minds + ours->mind;
        int32_t *shader = r->minds + ours->mind;
        // The rules are the host's part.
        for (int32_t k = 0; theirs->infers && k < machine->table.value_count; k++)
            if (machine->value_variables[k] != THRONG_FUZZY_NONE)
                shader[machine->table.first_value + k] = kernel[machine->table.first_value + k];
        assert_int_equal(shader[MIND_STATES], kernel[MIND_STATES]);
        assert_memory_equal(shader + THRONG_MIND_HEADER, kernel + THRONG_MIND_HEADER,
                            (troupe->stride - THRONG_MIND_HEADER) * sizeof(int32_t));
        assert_int_equal(theirs->outcome, ours->outcome);
        assert_int_equal(theirs->pull_x, ours->pull_x);
        assert_int_equal(theirs->pull_y, ours->pull_y);
        assert_int_equal(theirs->infers, ours->infers);
        for (uint32_t states = (uint32_t)shader[MIND_STATES]; states; states >>= 8)
            r->seen[states & 255] = true;
    }
}

static void test_the_shader_gives_the_kernels_states(void **state) {
    (void)state;
    throng_scene_def def;
    throng_scene_def_init(&def);
    def.path = THRONG_SOURCE_DIR "/tests/io/samples/machine1.yaml";
    throng_scene *scene;
    throng_run *run;
    throng_gl *gl;
    assert_ok(throng_scene_load(&def, &scene, &err));
    assert_ok(throng_run_create(scene, NULL, &run, &err));
    assert_ok(throng_gl_create(&gl, &err));
    const throng_troupe *troupe = throng_run_troupe(run);
    rig r = {.troupe = troupe,
             .minds = calloc(troupe->capacity, troupe->stride * sizeof(int32_t)),
             .actors = calloc(troupe->capacity, sizeof(throng_actor)),
             .cells = calloc(troupe->cell_count, sizeof(uint32_t))};
    if (!r.minds || !r.actors || !r.cells) fail_now("out of memory\n");
    glGenBuffers(BUFFERS, r.buffers);
    const throng_machine *machine = troupe->machines[0];
    use_shader(machine);
    for (int tick = 0; tick < 300; tick++) {
        run_shader(&r);
        compare(&r);
        assert_ok(throng_run_step(run, &err));
    }
    for (int32_t i = 1; i <= machine->state_count; i++)
        assert_true(r.seen[i] || machine->table.states[i].last > i);
    free(r.minds);
    free(r.actors);
    free(r.cells);
    throng_gl_destroy(gl);
    throng_run_destroy(run);
    throng_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_the_shader_gives_the_kernels_states)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
