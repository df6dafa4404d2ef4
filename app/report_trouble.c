// The sections of a report on where jams formed, and on who never got out.
#include <math.h>
#include <string.h>

#include "report_page.h"

#define NEAR 8.0 // Metres within which a jam is named after an exit or a line.
enum { MOST_JAMS = 6, MOST_GROUPS = 12, MOST_CROSSES = 1500, IDS_LISTED = 5 };

// ---- Jams ----

phrase jam_place(const throng_measurements *m, const throng_jam *jam) {
    phrase place = jam->near && jam->distance <= NEAR
                       ? phrase_of("near \xe2\x80\x9c%.100s\xe2\x80\x9d", jam->near)
                       : phrase_of("at (%.100s)", point_phrase(jam->centre).text);
    if (jam->near && jam->distance > NEAR)
        place = phrase_of("%.0f\xc2\xa0m from \xe2\x80\x9c%.60s\xe2\x80\x9d, %.40s", jam->distance,
                          jam->near, place.text);
    if (m->storey_count == 1) return place;
    return phrase_of("%.130s, on %.60s", place.text, m->storey_names[jam->storey]);
}

// A storey with a jam in any variant is drawn for all, so that they stay side by side.
static bool has_jams(const page *p, const panel *at) {
    EACH_FINDING(one, p) {
        const throng_measurements *m = one->detail.results;
        for (uint32_t i = 0; i < m->jam_count; i++)
            if (m->jams[i].storey == at->storey) return true;
    }
    return false;
}

// At the jam's centre or, if a larger jam's number is there, at the nearest free spot around it.
static void place_pins(const page *p, const throng_measurements *m, const uint32_t *order,
                       uint32_t count, throng_point *pins) {
    static const throng_point ways[] = {{0, 1}, {0, -1}, {-1, 0}, {1, 0}};
    double room = 18 * plan_pixel(p);
    for (uint32_t i = 0; i < count; i++) {
        const throng_jam *jam = &m->jams[order[i]];
        pins[i] = jam->centre;
        for (uint32_t tries = 0, j = 0; j < i;) {
            bool hides = m->jams[order[j]].storey == jam->storey &&
                         hypot(pins[i].x - pins[j].x, pins[i].y - pins[j].y) < room;
            j = hides ? 0 : j + 1;
            if (!hides) continue;
            throng_point way = ways[tries % 4];
            uint32_t ring = 1 + tries++ / 4;
            pins[i] = (throng_point){jam->centre.x + way.x * ring * room / 2,
                                     jam->centre.y + way.y * ring * room / 2};
        }
    }
}

static void put_jam_grounds(page *p, const panel *at, const void *context) {
    (void)context;
    const throng_measurements *m = at->one->detail.results;
    uint32_t order[MOST_JAMS], count = largest_jams(m, order, MOST_JAMS);
    put(p, "<g clip-path=\"url(#clip%u)\">", at->ground);
    for (uint32_t i = 0; i < count; i++) {
        const throng_jam *jam = &m->jams[order[i]];
        throng_box b = jam->bounds;
        throng_point corner = plan_point(p, (throng_point){b.x0, b.y1});
        if (jam->storey == at->storey)
            put(p,
                "<rect class=\"jam\" x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" "
                "rx=\"1\"/>",
                corner.x, corner.y, b.x1 - b.x0, b.y1 - b.y0);
    }
    put(p, "</g>");
}

static void put_jam_numbers(page *p, const panel *at, const void *context) {
    (void)context;
    const throng_measurements *m = at->one->detail.results;
    uint32_t order[MOST_JAMS], count = largest_jams(m, order, MOST_JAMS);
    throng_point pins[MOST_JAMS];
    place_pins(p, m, order, count, pins);
    for (uint32_t i = count; i--;) {
        if (m->jams[order[i]].storey != at->storey) continue;
        plan_anchor(p, pins[i]);
        put(p, "<g class=\"pin\"><circle r=\"8\"/><text y=\"3.5\">%u</text></g></svg>", i + 1);
    }
}

static bool holds(throng_box b, throng_point at) {
    return at.x >= b.x0 && at.x <= b.x1 && at.y >= b.y0 && at.y <= b.y1;
}

static uint32_t runs_with_jam(const page *p, const finding *one, const throng_jam *jam) {
    uint32_t runs = 0;
    for (const trial *t = one->trials; t < one->trials + p->f->seeds; t++) {
        bool found = false;
        for (const throng_jam *other = t->jams; other < t->jams + t->jam_count; other++)
            found |= other->storey == jam->storey &&
                     (holds(jam->bounds, other->centre) || holds(other->bounds, jam->centre));
        runs += found;
    }
    return runs;
}

static void put_jam_table(page *p) {
    const char *columns[] = {"@Variant",
                             "#Jam",
                             "Where",
                             "~Time (s)",
                             "#Most people",
                             "#Person-minutes",
                             p->f->seeds > 1 ? "#Runs with a jam there" : NULL,
                             NULL};
    table_open(p, "jams", "The largest jams, by the time that people spent in them.", columns);
    EACH_FINDING(one, p) {
        const throng_measurements *m = one->detail.results;
        uint32_t order[MOST_JAMS], count = largest_jams(m, order, MOST_JAMS);
        for (uint32_t i = 0; i < count; i++) {
            const throng_jam *jam = &m->jams[order[i]];
            cell_variant(p, one);
            cell_number(p, i + 1, 0);
            cell_text(p, jam_place(m, jam).text);
            cell_range(p, jam->from, jam->to, 0);
            cell_number(p, jam->most_people, 0);
            cell_number(p, jam->person_seconds / 60, 1);
            if (p->f->seeds > 1)
                cell_text(p, phrase_of("%u of %u", runs_with_jam(p, one, jam), p->f->seeds).text);
        }
    }
    table_close(p);
}

void report_jams(page *p) {
    uint32_t most = 0;
    EACH_FINDING(one, p) most = (uint32_t)fmax(most, one->detail.results->jam_count);
    if (!most) {
        put(p, "<p>No jam formed%s.</p>", p->f->seeds > 1 ? " in the runs of the replay" : "");
        return;
    }
    put(p, "<figure class=\"map\">");
    put_plans(
        p, true,
        (plan_layers){.under = put_jam_grounds, .over = put_jam_numbers, .is_wanted = has_jams});
    caption_open(p);
    put(p, "Where jams formed. Each box bounds the ground that one took, and its number is at the "
           "jam's centre when it was largest, or beside it. Coordinates are those of <a "
           "href=\"#place\">the plan</a>. A jam is five or more people, close "
           "together, who each take over 3&nbsp;s to walk a metre, for at least 5&nbsp;s.");
    if (most > MOST_JAMS) put(p, " Only the %u largest of a run are shown.", MOST_JAMS);
    put(p, "</figcaption></figure>\n");
    put_jam_table(p);
}

// ---- Those who never got out ----

static bool has_stragglers(const page *p, const panel *at) {
    (void)p;
    const throng_measurements *m = at->one->detail.results;
    for (const throng_straggler *s = m->stragglers; s < m->stragglers + m->straggler_count; s++)
        if (s->reason != THRONG_NO_END && s->storey == at->storey) return true;
    return false;
}

static void put_crosses(page *p, const panel *at, const void *context) {
    (void)context;
    const throng_measurements *m = at->one->detail.results;
    double arm = fmax(0.25, (p->box.x1 - p->box.x0) / 160);
    uint32_t stride = m->straggler_count / MOST_CROSSES + 1;
    put(p, "<path class=\"stranded\" d=\"");
    for (uint32_t i = 0; i < m->straggler_count; i += stride) {
        const throng_straggler *s = &m->stragglers[i];
        throng_point c = plan_point(p, s->at);
        if (s->reason != THRONG_NO_END && s->storey == at->storey && !isnan(c.x))
            put(p, "M%.2f %.2fl%.2f %.2fm0-%.2fl-%.2f %.2f", c.x - arm, c.y - arm, 2 * arm, 2 * arm,
                2 * arm, 2 * arm, 2 * arm);
    }
    put(p, "\"/>");
}

typedef struct group {
    const throng_straggler *first;
    uint32_t count;
    phrase ids;
} group;

static bool go_together(const throng_straggler *a, const throng_straggler *b) {
    return a->crowd == b->crowd && a->reason == b->reason &&
           (a->barrier && b->barrier ? !strcmp(a->barrier, b->barrier) : a->barrier == b->barrier);
}

// Returns how many people fitted in no row.
static uint32_t put_groups(page *p, const finding *one) {
    const throng_measurements *m = one->detail.results;
    group groups[MOST_GROUPS];
    uint32_t count = 0, unlisted = 0;
    for (const throng_straggler *s = m->stragglers; s < m->stragglers + m->straggler_count; s++) {
        if (s->reason == THRONG_NO_END) continue;
        group *g = groups;
        while (g < groups + count && !go_together(g->first, s)) g++;
        if (g == groups + MOST_GROUPS) unlisted++;
        else if (g == groups + count) groups[count++] = (group){s, 1, phrase_of("%u", s->id)};
        else if (++g->count <= IDS_LISTED) g->ids = phrase_of("%.100s, %u", g->ids.text, s->id);
    }
    for (const group *g = groups; g < groups + count; g++) {
        const char *why = throng_reason_words(g->first->reason);
        cell_variant(p, one);
        cell_text(p, m->crowds[g->first->crowd].name);
        cell_text(p,
                  g->first->barrier ? phrase_of("%s by %.120s", why, g->first->barrier).text : why);
        cell_number(p, g->count, 0);
        cell_text(
            p, phrase_of("%.100s%s", g->ids.text, g->count > IDS_LISTED ? " and others" : "").text);
    }
    return unlisted;
}

static void put_uncleared_runs(page *p) {
    const char *const *columns = COLUMNS("@Variant", "Reason", "#Runs", "#Most people in a run");
    table_open(p, "reasons", "Why people never got out, over all the runs.", columns);
    EACH_FINDING(one, p)
    for (throng_reason why = 0; why < THRONG_NO_END; why++) {
        uint32_t runs = 0, most = 0;
        for (const trial *t = one->trials; t < one->trials + p->f->seeds; t++) {
            runs += t->reasons[why] > 0;
            most = t->reasons[why] > most ? t->reasons[why] : most;
        }
        if (!runs) continue;
        cell_variant(p, one);
        cell_text(p, throng_reason_words(why));
        cell_text(p, phrase_of("%u of %u", runs, p->f->seeds).text);
        cell_number(p, most, 0);
    }
    table_close(p);
}

void report_stragglers(page *p) {
    uint32_t uncleared = 0, endless = 0, unlisted = 0;
    EACH_FINDING(one, p) {
        uncleared += one->uncleared;
        endless = (uint32_t)fmax(endless, one->trials->reasons[THRONG_NO_END]);
    }
    if (endless)
        put(p, "<p>The scene gives %s no last stop. They are left out of every time.</p>",
            people_phrase(endless).text);
    if (!uncleared) {
        put(p, "<p>Nobody%s was left behind%s.</p>", endless ? " else" : "",
            p->f->seeds * p->f->count > 1 ? ", in any run" : "");
        return;
    }
    put(p, "<figure class=\"map\">");
    put_plans(p, true, (plan_layers){.under = put_crosses, .is_wanted = has_stragglers});
    caption_open(p);
    put(p,
        "A cross marks where each of them was at the end of the %srun, if they had "
        "entered.</figcaption></figure>\n",
        p->f->seeds > 1 ? "worst " : "");
    if (p->f->seeds > 1) put_uncleared_runs(p);
    const char *const *columns = COLUMNS("@Variant", "Crowd", "Reason", "#People", "Ids");
    table_open(p, "stragglers",
               p->f->seeds > 1 ? "Who they were, in the worst run." : "Who they were.", columns);
    EACH_FINDING(one, p) unlisted += put_groups(p, one);
    table_close(p);
    if (unlisted)
        put(p, "<p class=\"note\">%s more are not listed.</p>", count_phrase(unlisted).text);
    put_file(p, "reasons.html");
}
