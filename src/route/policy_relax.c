// The order of value iteration. The CPU takes the tile that is nearest to a goal first, so that
// most tiles are visited only once or twice. A GPU takes all the tiles that are due at once.
#include <string.h>

#include "base/try.h"
#include "route/policy.h"

enum { TILE = THRONG_POLICY_TILE, PASSES_BETWEEN_LOOKS = 32 };

// ---- The tiles that are due ----

static void put(throng_policy *p, uint32_t place, uint32_t tile) {
    p->heap[place] = tile;
    p->tiles[tile].place = place + 1;
}

static float key_at(const throng_policy *p, uint32_t place) { return p->tiles[p->heap[place]].key; }

static void make_due(throng_policy *p, uint32_t tile, uint32_t rows, float key) {
    throng_policy_tile *t = &p->tiles[tile];
    if (!t->holds_cells) return;
    t->due |= (uint16_t)rows;
    if (t->place && t->key <= key) return;
    t->key = key;
    uint32_t place = t->place ? t->place - 1 : p->heap_count++;
    for (; place && key_at(p, (place - 1) / 2) > key; place = (place - 1) / 2)
        put(p, place, p->heap[(place - 1) / 2]);
    put(p, place, tile);
}

static uint32_t take_first(throng_policy *p) {
    uint32_t first = p->heap[0], last = p->heap[--p->heap_count], place = 0;
    for (uint32_t child; (child = 2 * place + 1) < p->heap_count; place = child) {
        child += child + 1 < p->heap_count && key_at(p, child + 1) < key_at(p, child);
        if (key_at(p, child) >= p->tiles[last].key) break;
        put(p, place, p->heap[child]);
    }
    put(p, place, last);
    p->tiles[first].place = 0;
    return first;
}

void throng_policy_wake(throng_policy *p, uint32_t cell, float to_go) {
    uint32_t x = cell % (uint32_t)p->rules.stride, y = cell / (uint32_t)p->rules.stride;
    for (uint32_t row = y - 1; row <= y + 1; row++)
        for (uint32_t column = (x - 1) / TILE; column <= (x + 1) / TILE; column++) {
            uint32_t tile = row / TILE * p->across + column;
            if (!p->marks || p->tiles[tile].in_window) make_due(p, tile, 1U << row % TILE, to_go);
        }
}

// ---- On the CPU ----

static float least_along(const float *to_go, size_t step, uint32_t cells) {
    float least = INFINITY;
    for (size_t i = 0; i < TILE; i++) {
        float here = cells >> i & 1 ? to_go[i * step] : INFINITY;
        least = here < least ? here : least;
    }
    return least;
}

static void wake_beside(throng_policy *p, const float *to_go, uint32_t tile,
                        const throng_policy_visit *v) {
    size_t stride = (size_t)p->rules.stride;
    const float *bottom = to_go + v->corner, *top = bottom + (TILE - 1) * stride;
    if (v->left)
        make_due(p, tile - 1, v->left | v->left << 1 | v->left >> 1,
                 least_along(bottom, stride, v->left));
    if (v->right)
        make_due(p, tile + 1, v->right | v->right << 1 | v->right >> 1,
                 least_along(bottom + TILE - 1, stride, v->right));
    for (int up = 0; up < 2; up++) {
        uint32_t cells = up ? v->top : v->bottom, row = up ? 1 : 1U << (TILE - 1);
        uint32_t next = up ? tile + p->across : tile - p->across;
        const float *edge = up ? top : bottom;
        if (cells) make_due(p, next, row, least_along(edge, 1, cells));
        if (cells & 1) make_due(p, next - 1, row, edge[0]);
        if (cells >> (TILE - 1)) make_due(p, next + 1, row, edge[TILE - 1]);
    }
}

static void relax_on_cpu(throng_policy *p, throng_policy_planes planes) {
    throng_policy_visit visit;
    const throng_mind_buffers buffers = {{[THRONG_POLICY_RULES] = &p->rules,
                                          [THRONG_POLICY_TO_GO] = planes.to_go,
                                          [THRONG_POLICY_COSTS] = planes.costs,
                                          [THRONG_POLICY_WORK] = &visit}};
    const throng_mind_call call = {.buffers = &buffers};
    while (p->heap_count) {
        uint32_t tile = take_first(p);
        visit = (throng_policy_visit){.corner = throng_policy_corner(p, tile),
                                      .due = p->tiles[tile].due};
        p->tiles[tile].due = 0;
        p->run(THRONG_MIND_relax, &call);
        wake_beside(p, planes.to_go, tile, &visit);
    }
}

// ---- On a GPU ----

throng_status throng_policy_open_engine(throng_device device, uint32_t number,
                                        const throng_allocator *allocator, throng_engine **out,
                                        throng_error *err) {
    const throng_engine_def def = {
        .device = device, .device_number = number, .threads = 1, .allocator = *allocator};
    RETURN_IF_FAILED(throng_engine_open(&def, out, err));
    for (uint32_t i = 0, buffer; i < THRONG_POLICY_BUFFERS; i++)
        RETURN_IF_FAILED(throng_engine_add(*out, 1, &buffer, err));
    return THRONG_OK;
}

// Policies may share an engine, so a buffer holds nothing from one call to the next.
static throng_status send(throng_engine *engine, uint32_t buffer, size_t room, size_t offset,
                          const void *from, size_t bytes, throng_error *err) {
    if (throng_engine_size(engine, buffer) < room)
        RETURN_IF_FAILED(throng_engine_resize(engine, buffer, room, err));
    return throng_engine_write(engine, buffer, offset, from, bytes, err);
}

static throng_status relax_on_device(throng_policy *p, throng_policy_planes planes, uint32_t first,
                                     uint32_t count, throng_error *err) {
    throng_engine *engine = p->engine;
    size_t plane = p->rules.cells * sizeof(float),
           stamps = (2 * p->rules.stamps + 1) * sizeof(uint32_t);
    size_t start = first * sizeof(float), bytes = count * sizeof(float);
    memset(p->stamps, 0, stamps);
    while (p->heap_count) {
        uint32_t tile = take_first(p);
        p->tiles[tile].due = 0;
        p->stamps[p->rules.stamps + tile] = 1;
    }
    RETURN_IF_FAILED(
        send(engine, THRONG_POLICY_RULES, sizeof p->rules, 0, &p->rules, sizeof p->rules, err));
    RETURN_IF_FAILED(send(engine, THRONG_POLICY_WORK, stamps, 0, p->stamps, stamps, err));
    RETURN_IF_FAILED(
        send(engine, THRONG_POLICY_COSTS, plane, start, planes.costs + first, bytes, err));
    size_t margin = (size_t)p->rules.stride + 1; // The outermost cells' neighbours.
    for (size_t i = 0; i < 2; i++)
        RETURN_IF_FAILED(
            send(engine, THRONG_POLICY_TO_GO, 2 * plane, i * plane + start - margin * sizeof(float),
                 planes.to_go + first - margin, bytes + 2 * margin * sizeof(float), err));
    for (uint32_t pass = 0, last_change = 0; last_change == pass;) {
        for (int i = 0; i < PASSES_BETWEEN_LOOKS; i++)
            RETURN_IF_FAILED(throng_engine_launch(engine, THRONG_MIND_relax, count,
                                                  (throng_mind_words){{first, ++pass}}, err));
        RETURN_IF_FAILED(throng_engine_read(engine, THRONG_POLICY_WORK, stamps - sizeof last_change,
                                            &last_change, sizeof last_change, err));
    }
    return throng_engine_read(engine, THRONG_POLICY_TO_GO, start, planes.to_go + first, bytes, err);
}

throng_status throng_policy_relax(throng_policy *p, throng_policy_planes planes, uint32_t first,
                                  uint32_t end, throng_error *err) {
    uint32_t band = TILE * (uint32_t)p->rules.stride;
    if (!p->heap_count) return THRONG_OK;
    if (p->engine) return relax_on_device(p, planes, first * band, (end - first) * band, err);
    relax_on_cpu(p, planes);
    return THRONG_OK;
}
