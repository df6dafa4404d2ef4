#include "serve_ranks.h"

#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "interrupt.h"
#include "serve.h"
#include "serve_local.h"
#include "serve_options.h"

typedef enum order_kind {
    ORDER_STEP,
    ORDER_RESTART,
    ORDER_COUNT,
    ORDER_BARRIER,
    ORDER_TELL,
    ORDER_RULES, // Their text follows it.
    ORDER_DRAW,
    ORDER_PICK,
    ORDER_PORTRAY,
    ORDER_END,
} order_kind;

typedef struct order {
    order_kind kind;
    union {
        serve_barrier_change barrier;
        serve_match_event event;
        serve_view view;
        serve_pick pick;
        uint32_t serial;
    };
} order;

typedef struct answer {
    uint8_t *pixels; // The caller's, on rank 0.
    serve_clock clock;
    serve_counts counts;
    serve_camera seen;
    serve_hit hit;
    view_portrait portrait;
} answer;

typedef struct shared_stage {
    serve_stage stage; // First, so that a pointer to either is one to both.
    throng_peers *peers;
    serve_stage *own;
    throng_parcel letter, found;
} shared_stage;

// ---- On every rank ----

static throng_status keep_nearer(void *context, throng_parcel *mine, const throng_parcel *theirs,
                                 throng_error *err) {
    (void)context;
    (void)err;
    serve_hit *a = (void *)mine->bytes;
    const serve_hit *b = (const void *)theirs->bytes;
    if (b->serial && (!a->serial || b->distance < a->distance)) *a = *b;
    return THRONG_OK;
}

static throng_status keep_present(void *context, throng_parcel *mine, const throng_parcel *theirs,
                                  throng_error *err) {
    (void)context;
    (void)err;
    const view_portrait *other = (const void *)theirs->bytes;
    if (other->mark.serial) memcpy(mine->bytes, other, sizeof *other);
    return THRONG_OK;
}

static throng_status merge(shared_stage *s, void *item, size_t size, throng_merge_fn *keep,
                           throng_error *err) {
    s->found.size = 0;
    if (!throng_parcel_add(&s->found, item, size)) return throng_fail_memory(err);
    RETURN_IF_FAILED(throng_peers_merge(s->peers, &s->found, keep, NULL, err));
    memcpy(item, s->found.bytes, size);
    return THRONG_OK;
}

static throng_status obey(shared_stage *s, answer *a, throng_error *err) {
    const order *o = (const void *)s->letter.bytes;
    serve_stage *own = s->own;
    switch (o->kind) {
    case ORDER_STEP: return own->step(own, &a->clock, err);
    case ORDER_RESTART: return own->restart(own, err);
    case ORDER_COUNT:
        RETURN_IF_FAILED(own->count(own, &a->counts, err));
        // The rest are the same on every rank.
        uint64_t sums[] = {a->counts.present, a->counts.left, a->counts.unreachable};
        RETURN_IF_FAILED(throng_peers_sum(s->peers, sums, 3, err));
        a->counts.present = sums[0];
        a->counts.left = sums[1];
        a->counts.unreachable = sums[2];
        return THRONG_OK;
    case ORDER_BARRIER: return own->set_barrier(own, &o->barrier, err);
    case ORDER_TELL: return own->tell(own, &o->event, err);
    case ORDER_RULES: return own->set_rules(own, (const char *)(o + 1), err);
    case ORDER_DRAW: return own->draw(own, &o->view, a->pixels, &a->seen, err);
    case ORDER_PICK:
        RETURN_IF_FAILED(own->pick(own, &o->pick, &a->hit, err));
        return merge(s, &a->hit, sizeof a->hit, keep_nearer, err);
    case ORDER_PORTRAY:
        RETURN_IF_FAILED(own->portray(own, o->serial, &a->portrait, err));
        return merge(s, &a->portrait, sizeof a->portrait, keep_present, err);
    default: return THRONG_OK;
    }
}

// Every rank refuses a bad request alike, and goes on. After any other failure they are out of
// step.
static bool is_fatal(throng_status status) {
    return status != THRONG_OK && status != THRONG_BAD_ARGUMENT && status != THRONG_BAD_INPUT;
}

// ---- On rank 0 ----

static throng_status pass_on(shared_stage *s, order o, const char *text, answer *a,
                             throng_error *err) {
    s->letter.size = 0;
    if (!throng_parcel_add(&s->letter, &o, sizeof o) ||
        (text && !throng_parcel_add(&s->letter, text, strlen(text) + 1)))
        return throng_fail_memory(err);
    RETURN_IF_FAILED(throng_peers_share(s->peers, &s->letter, err));
    return obey(s, a, err);
}

static throng_status give(serve_stage *stage, order o, const char *text, answer *a,
                          throng_error *err) {
    shared_stage *s = (shared_stage *)stage;
    throng_error why = stage->ruin;
    if (why.status == THRONG_OK) why.status = pass_on(s, o, text, a, &why);
    if (is_fatal(why.status)) stage->ruin = why;
    if (why.status != THRONG_OK && err) *err = why;
    stage->rules = s->own->rules;
    return why.status;
}

static throng_status step(serve_stage *stage, serve_clock *clock, throng_error *err) {
    answer a = {0};
    RETURN_IF_FAILED(give(stage, (order){.kind = ORDER_STEP}, NULL, &a, err));
    *clock = a.clock;
    return THRONG_OK;
}

static throng_status restart(serve_stage *stage, throng_error *err) {
    return give(stage, (order){.kind = ORDER_RESTART}, NULL, &(answer){0}, err);
}

static throng_status count(serve_stage *stage, serve_counts *counts, throng_error *err) {
    answer a = {0};
    RETURN_IF_FAILED(give(stage, (order){.kind = ORDER_COUNT}, NULL, &a, err));
    *counts = a.counts;
    return THRONG_OK;
}

static void read_barriers(serve_stage *stage, uint8_t *states) {
    serve_stage *own = ((shared_stage *)stage)->own;
    own->read_barriers(own, states);
}

static throng_status set_barrier(serve_stage *stage, const serve_barrier_change *change,
                                 throng_error *err) {
    return give(stage, (order){.kind = ORDER_BARRIER, .barrier = *change}, NULL, &(answer){0}, err);
}

static throng_status tell(serve_stage *stage, const serve_match_event *event, throng_error *err) {
    return give(stage, (order){.kind = ORDER_TELL, .event = *event}, NULL, &(answer){0}, err);
}

static throng_status set_rules(serve_stage *stage, const char *text, throng_error *err) {
    return give(stage, (order){.kind = ORDER_RULES}, text, &(answer){0}, err);
}

static throng_status draw(serve_stage *stage, const serve_view *view, uint8_t *pixels,
                          serve_camera *seen, throng_error *err) {
    answer a = {0};
    a.pixels = pixels;
    RETURN_IF_FAILED(give(stage, (order){.kind = ORDER_DRAW, .view = *view}, NULL, &a, err));
    *seen = a.seen;
    return THRONG_OK;
}

static throng_status pick(serve_stage *stage, const serve_pick *where, serve_hit *hit,
                          throng_error *err) {
    answer a = {0};
    RETURN_IF_FAILED(give(stage, (order){.kind = ORDER_PICK, .pick = *where}, NULL, &a, err));
    *hit = a.hit;
    return THRONG_OK;
}

static throng_status portray(serve_stage *stage, uint32_t serial, view_portrait *portrait,
                             throng_error *err) {
    answer a = {0};
    RETURN_IF_FAILED(give(stage, (order){.kind = ORDER_PORTRAY, .serial = serial}, NULL, &a, err));
    *portrait = a.portrait;
    return THRONG_OK;
}

// The command owns it.
static void keep(serve_stage *stage) { (void)stage; }

// ---- The command ----

typedef struct launch {
    const ranks *all;
    shared_stage shared;
} launch;

static throng_status make(const serve_source *source, void *context, serve_stage **out,
                          throng_error *err) {
    launch *l = context;
    shared_stage *s = &l->shared;
    RETURN_IF_FAILED(serve_local_create_on(l->all, source, &s->own, err));
    s->stage = (serve_stage){.scene = s->own->scene,
                             .rules = s->own->rules,
                             .step = step,
                             .restart = restart,
                             .count = count,
                             .read_barriers = read_barriers,
                             .set_barrier = set_barrier,
                             .tell = tell,
                             .set_rules = set_rules,
                             .draw = draw,
                             .pick = pick,
                             .portray = portray,
                             .destroy = keep};
    *out = &s->stage;
    return THRONG_OK;
}

static throng_status lead(launch *l, char **arguments, throng_error *err) {
    RETURN_IF_FAILED(serve_main(arguments, make, l, err));
    if (!l->shared.own) return THRONG_OK; // It only gave help.
    return give(&l->shared.stage, (order){.kind = ORDER_END}, NULL, &(answer){0}, err);
}

static throng_status follow(launch *l, const serve_source *source, throng_error *err) {
    shared_stage *s = &l->shared;
    RETURN_IF_FAILED(serve_local_create_on(l->all, source, &s->own, err));
    interrupt_catch(); // Rank 0 says when to end.
    do {
        RETURN_IF_FAILED(throng_peers_share(s->peers, &s->letter, err));
        throng_status status = obey(s, &(answer){0}, err);
        if (is_fatal(status)) return status;
    } while (((const order *)(const void *)s->letter.bytes)->kind != ORDER_END);
    return THRONG_OK;
}

throng_status command_serve_on(const ranks *all, char **arguments, throng_error *err) {
    launch l = {all, {.peers = all->peers}};
    serve_options options = {.viewers = 0};
    throng_status status = ranks_lead(all) ? lead(&l, arguments, err)
                                           : serve_options_parse(arguments, false, &options, err);
    if (!ranks_lead(all) && status == THRONG_OK && !options.line.helped)
        status = follow(&l, &options.source, err);
    if (l.shared.own) l.shared.own->destroy(l.shared.own);
    serve_options_release(&options);
    throng_release(NULL, l.shared.letter.bytes);
    throng_release(NULL, l.shared.found.bytes);
    return status;
}
