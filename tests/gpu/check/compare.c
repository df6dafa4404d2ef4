// Finds the first way in which a world on the device differs from the CPU's, and puts it in words.
#include <stdlib.h>

#include "trial.h"

enum { TICKS_TO_SHOW = 100, NEAR_QUESTIONS = 3 };

static int by_serial(const void *a, const void *b) {
    uint32_t first = ((const throng_person *)a)->serial,
             second = ((const throng_person *)b)->serial;
    return (first > second) - (first < second);
}

uint32_t read_in_order(const trial *t, role of, throng_person *people) {
    uint32_t count =
        throng_world_read(t->replicas[of].world, people, t->def.capacity, sizeof *people);
    qsort(people, count, sizeof *people, by_serial);
    return count;
}

typedef struct field {
    const char *name;
    double ours, theirs;
} field;

#define FIELD(name)                                                                                \
    { #name, (double)ours->name, (double)theirs->name }

static const field *first_different(const field *fields, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (fields[i].ours != fields[i].theirs) return &fields[i];
    return NULL;
}

bool compare_people(trial *t, role with, const char *what, const throng_person *ours,
                    const throng_person *theirs) {
    const field fields[] = {FIELD(serial),  FIELD(id.slot), FIELD(id.generation),
                            FIELD(status),  FIELD(link),    FIELD(storey),
                            FIELD(x),       FIELD(y),       FIELD(z),
                            FIELD(vx),      FIELD(vy),      FIELD(vz),
                            FIELD(heading), FIELD(radius),  FIELD(carried),
                            FIELD(aim_x),   FIELD(aim_y),   FIELD(wheelchair)};
    const field *f = first_different(fields, LENGTH(fields));
    if (f)
        fail_in(t, with,
                "%s: person %u (slot %u, status %d, at %.3f %.3f, storey %u, link %u) has %s "
                "%.10g; the CPU has %.10g",
                what, ours->serial, ours->id.slot, ours->status, ours->x, ours->y, ours->storey,
                ours->link, f->name, f->theirs, f->ours);
    return !f;
}

static void compare_lists(trial *t, role with, const char *what, const throng_person *ours,
                          uint32_t our_count, const throng_person *theirs, uint32_t their_count) {
    if (their_count != our_count)
        fail_in(t, with, "%s: %u people; the CPU has %u", what, their_count, our_count);
    for (uint32_t i = 0; i < our_count && !t->check->failed; i++)
        compare_people(t, with, what, &ours[i], &theirs[i]);
}

static void compare_all(trial *t, role with, const char *what) {
    throng_person *theirs = allocate(t->def.capacity, sizeof *theirs);
    trial_look(t);
    compare_lists(t, with, what, t->people, t->count, theirs, read_in_order(t, with, theirs));
    free(theirs);
}

void compare_everybody(trial *t, role with) { compare_all(t, with, "throng_world_read"); }

void compare_events(trial *t, role with) {
    const replica *ours = &t->replicas[REFERENCE], *theirs = &t->replicas[with];
    for (uint32_t i = 0; i < ours->event_count && i < theirs->event_count; i++) {
        const event *a = &ours->events[i], *b = &theirs->events[i];
        if (!compare_people(t, with, "an event", &a->person, &b->person)) return;
        if (a->kind != b->kind)
            fail_in(t, with, "person %u has an event of kind %d; the CPU has %d", a->person.serial,
                    b->kind, a->kind);
        if (a->answers != b->answers)
            fail_in(t, with, "the handler of person %u's event got other answers than on the CPU",
                    a->person.serial);
    }
    if (ours->event_count == theirs->event_count) return;
    const event *extra = ours->event_count > theirs->event_count
                             ? &ours->events[theirs->event_count]
                             : &theirs->events[ours->event_count];
    fail_in(t, with, "%u events; the CPU has %u. The first odd one is of kind %d, for person %u",
            theirs->event_count, ours->event_count, extra->kind, extra->person.serial);
}

// The hash covers more than can be read, so it may take some ticks for anybody to show a
// difference.
void compare_hashes(trial *t, role with) {
    throng_world *worlds[] = {t->replicas[REFERENCE].world, t->replicas[with].world};
    if (throng_world_hash(worlds[0]) == throng_world_hash(worlds[1])) return;
    compare_all(t, with, "the hash differs");
    for (int later = 1; later <= TICKS_TO_SHOW && !t->check->failed; later++) {
        t->replicas[REFERENCE].event_count = t->replicas[with].event_count = 0;
        if (throng_world_step(worlds[0], NULL) != THRONG_OK ||
            throng_world_step(worlds[1], NULL) != THRONG_OK)
            break;
        char what[80];
        (void)snprintf(what, sizeof what, "the hash differs, and it shows %d ticks later", later);
        compare_all(t, with, what);
    }
    fail_in(t, with, "the hash differs, though nobody shows it within %d ticks", TICKS_TO_SHOW);
}

// ---- Questions ----

static void compare_descriptions(trial *t, role with) {
    throng_world_info infos[2], *ours = &infos[0], *theirs = &infos[1];
    throng_world_describe(t->replicas[REFERENCE].world, ours, sizeof *ours);
    throng_world_describe(t->replicas[with].world, theirs, sizeof *theirs);
    const field fields[] = {FIELD(ticks), FIELD(time),    FIELD(remainder), FIELD(added),
                            FIELD(left),  FIELD(removed), FIELD(count),     FIELD(unreachable)};
    const field *f = first_different(fields, LENGTH(fields));
    if (f)
        fail_in(t, with, "throng_world_describe: %s is %.10g; the CPU has %.10g", f->name,
                f->theirs, f->ours);
}

static void compare_person(trial *t, role with, throng_person_id id) {
    throng_person ours, theirs;
    throng_status status =
        throng_person_read(t->replicas[REFERENCE].world, id, &ours, sizeof ours, NULL);
    throng_status got =
        throng_person_read(t->replicas[with].world, id, &theirs, sizeof theirs, NULL);
    if (got != status)
        fail_in(t, with, "throng_person_read of slot %u gives status %d; the CPU gives %d", id.slot,
                got, status);
    else if (status == THRONG_OK) compare_people(t, with, "throng_person_read", &ours, &theirs);
}

static void compare_near(trial *t, role with, const throng_person *about, double range) {
    const throng_world *worlds[] = {t->replicas[REFERENCE].world, t->replicas[with].world};
    throng_point centre = {about->x + 0.3, about->y - 0.2};
    throng_person *lists[2], one;
    uint32_t counts[2], room = t->def.capacity;
    // With too little room it still counts them all.
    uint32_t total = throng_world_read_near(worlds[1], about->storey, centre, range, &one,
                                            t->tick % 2, sizeof one);
    for (int i = 0; i < 2; i++) {
        lists[i] = allocate(room, sizeof one);
        counts[i] = throng_world_read_near(worlds[i], about->storey, centre, range, lists[i], room,
                                           sizeof one);
        qsort(lists[i], counts[i] < room ? counts[i] : room, sizeof one, by_serial);
    }
    compare_lists(t, with, "throng_world_read_near", lists[0], counts[0], lists[1], counts[1]);
    if (total != counts[0])
        fail_in(t, with, "throng_world_read_near with room for %u counts %u; the CPU counts %u",
                t->tick % 2, total, counts[0]);
    for (int i = 0; i < 2; i++) free(lists[i]);
}

// The order turns with the tick, so that each question is sometimes the first after a change.
void compare_answers(trial *t, role with) {
    static const double ranges[NEAR_QUESTIONS] = {0.2, 3, 5000};
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t question = (t->tick + i) % 3;
        if (question == 0) compare_descriptions(t, with);
        if (!t->count) continue;
        const throng_person *somebody = &t->people[(t->tick * 37 + i) % t->count];
        if (question == 1) {
            compare_person(t, with, somebody->id);
            compare_person(t, with, t->people[t->count - 1].id);
            compare_person(t, with, (throng_person_id){somebody->id.slot, 1}); // Often stale.
        }
        if (question == 2) compare_near(t, with, somebody, ranges[t->tick / 3 % NEAR_QUESTIONS]);
    }
}
