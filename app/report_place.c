// The section of a report that says what was simulated: the plan, the crowds and the variants.
#include <math.h>
#include <string.h>

#include "report_page.h"

enum { MOST_LISTED = 40 };

// Crowds may share a start, which is drawn once.
static bool is_first_start(const page *p, const throng_crowd *crowd, uint32_t storey) {
    if (!crowd->start || crowd->storey != storey) return false;
    for (const throng_crowd *other = p->f->items->scene->crowds; other < crowd; other++)
        if (other->start == crowd->start && other->storey == storey) return false;
    return crowd - p->f->items->scene->crowds < MOST_LISTED;
}

static void put_marks(page *p, const panel *at, const void *context) {
    (void)context;
    const throng_scene *scene = at->one->scene;
    const throng_measurements *m = at->one->detail.results;
    put(p, "<g clip-path=\"url(#clip%u)\">", at->ground);
    for (const throng_crowd *c = scene->crowds; c < scene->crowds + scene->crowd_count; c++)
        if (is_first_start(p, c, at->storey)) put_area_path(p, c->start, "start");
    put(p, "</g>");
    for (const throng_area_result *a = m->areas; a < m->areas + m->area_count; a++) {
        throng_point corner = plan_point(p, (throng_point){a->bounds.x0, a->bounds.y1});
        if (a->storey == at->storey)
            put(p, "<rect class=\"gauge\" x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\"/>",
                corner.x, corner.y, a->bounds.x1 - a->bounds.x0, a->bounds.y1 - a->bounds.y0);
    }
    for (const throng_line_result *l = m->lines; l < m->lines + m->line_count; l++) {
        throng_point from = plan_point(p, l->from), to = plan_point(p, l->to);
        if (l->storey == at->storey)
            put(p, "<path class=\"gauge\" d=\"M%.2f %.2f %.2f %.2f\"/>", from.x, from.y, to.x,
                to.y);
    }
}

static void put_name(page *p, throng_point at, const char *style, const char *text) {
    plan_anchor(p, at);
    put(p, "<text class=\"name %s\" y=\"4\">%s</text></svg>", style, text);
}

static void put_crowd_name(page *p, const throng_crowd *crowd, const char *name) {
    throng_box b = throng_area_bounds(crowd->start), all = p->box;
    put_name(p,
             (throng_point){(fmax(b.x0, all.x0) + fmin(b.x1, all.x1)) / 2,
                            (fmax(b.y0, all.y0) + fmin(b.y1, all.y1)) / 2},
             "of-start", name);
}

static bool needs_heed(const throng_note *note) {
    return note->kind == THRONG_NOTE_REPAIR || note->kind == THRONG_NOTE_WARNING;
}

// A note that has a place in the drawing is marked there, with its number in the list.
static void put_repairs(page *p, const panel *at) {
    const throng_floor_plan *plan = &at->one->scene->plan;
    for (uint32_t i = 0, number = 0; i < plan->note_count && number < MOST_LISTED; i++) {
        const throng_note *note = &plan->notes[i];
        number += needs_heed(note);
        if (!needs_heed(note) || !note->has_place || note->storey != at->storey ||
            note->at.x < p->box.x0 - 1 || note->at.x > p->box.x1 + 1 ||
            note->at.y < p->box.y0 - 1 || note->at.y > p->box.y1 + 1)
            continue;
        plan_anchor(p, note->at);
        put(p, "<g class=\"pin repair\"><circle r=\"8\"/><text y=\"3.5\">%u</text></g></svg>",
            number);
    }
}

static void put_names(page *p, const panel *at, const void *context) {
    (void)context;
    const throng_scene *scene = at->one->scene;
    const throng_measurements *m = at->one->detail.results;
    for (uint32_t i = 0; i < scene->crowd_count; i++)
        if (is_first_start(p, &scene->crowds[i], at->storey))
            put_crowd_name(p, &scene->crowds[i], m->crowds[i].name);
    for (uint32_t i = 0; i < m->area_count && i < MOST_LISTED; i++)
        if (m->areas[i].storey == at->storey)
            plan_label(p, m->areas[i].bounds, "of-gauge", m->areas[i].name);
    for (uint32_t i = 0; i < m->line_count && i < MOST_LISTED; i++) {
        throng_point a = m->lines[i].from, b = m->lines[i].to;
        if (m->lines[i].storey == at->storey)
            put_name(p, (throng_point){(a.x + b.x) / 2, (a.y + b.y) / 2}, "of-gauge beside",
                     m->lines[i].name);
    }
    throng_link_def link;
    for (uint32_t i = 0; i < MOST_LISTED && throng_place_link(scene->place, i, &link, sizeof link);
         i++)
        if (link.kind <= THRONG_LIFT &&
            (link.from_storey == at->storey || link.to_storey == at->storey))
            put_name(p,
                     (throng_point){(link.from.x + link.to.x) / 2, (link.from.y + link.to.y) / 2},
                     link.kind == THRONG_LIFT ? "of-link beside" : "of-link", scene->link_names[i]);
    put_repairs(p, at);
}

static void put_plan(page *p) {
    const finding *first = p->f->items;
    const throng_measurements *m = first->detail.results;
    put(p, "<figure>");
    put_plans(p, false, (plan_layers){.under = put_marks, .over = put_names, .has_axes = true});
    put(p, "<p class=\"legend\"><span><i class=\"key solid\"></i>Wall or obstacle</span>"
           "<span><i class=\"key start\"></i>Where people start</span>"
           "<span><i class=\"key exit\"></i>Exit or goal</span>");
    if (first->scene->barrier_count)
        put(p, "<span><i class=\"key barrier\"></i>Open barrier</span>"
               "<span><i class=\"key shut\"></i>Shut at the start</span>");
    if (first->scene->link_count)
        put(p, "<span><i class=\"key link\"></i>Stair, lift or turnstile</span>");
    if (m->line_count || m->area_count) put(p, "<span><i class=\"key gauge\"></i>Measured</span>");
    put(p, "</p>");
    caption_open(p);
    put(p, "The plan as it was simulated");
    if (p->f->count > 1) put(p, " in <q>%s</q>", first->variant->name);
    put(p, ", with %s&nbsp;m&sup2; of floor to walk on. The axes give x and y in metres.",
        count_phrase(throng_scene_ground_size(first->scene)).text);
    if (first->scene->plan.noted[THRONG_NOTE_REPAIR] +
        first->scene->plan.noted[THRONG_NOTE_WARNING])
        put(p, " Numbers mark the repairs and warnings below.");
    if (first->scene->storey_count > MOST_DRAWN_STOREYS)
        put(p, " Only the first %u storeys are drawn in this report.", MOST_DRAWN_STOREYS);
    put(p, "</figcaption></figure>\n");
}

static bool is_plan_note(const throng_scene *scene, const char *warning) {
    for (uint32_t i = 0; i < scene->plan.note_count; i++)
        if (strstr(warning, scene->plan.notes[i].text)) return true;
    return false;
}

static void put_reading(page *p, const throng_floor_plan *plan, throng_note_kind kind,
                        const char *heading) {
    uint32_t listed = 0;
    for (const throng_note *n = plan->notes; n < plan->notes + plan->note_count; n++) {
        if (n->kind != kind || listed++ >= MOST_LISTED) continue;
        if (listed == 1) put(p, "<p class=\"note\"><b>%s</b> %s", heading, n->text);
        else put(p, "; %s", n->text);
    }
    if (listed) put(p, listed > MOST_LISTED ? "; and more.</p>" : ".</p>");
}

static void put_warnings(page *p) {
    put(p, "<ul class=\"notes\">");
    EACH_FINDING(one, p) {
        for (const char *const *warning = one->scene->warnings.items; *warning; warning++) {
            bool is_new = !is_plan_note(p->f->items->scene, *warning);
            for (const finding *other = p->f->items; other < one && is_new; other++)
                is_new = throng_word_index(other->scene->warnings.items, *warning) < 0;
            if (is_new) put(p, "<li>%s</li>", *warning);
        }
    }
    put(p, "</ul>\n");
}

static bool have_same_notes(const throng_floor_plan *a, const throng_floor_plan *b) {
    bool are_same = a->note_count == b->note_count;
    for (uint32_t i = 0; i < a->note_count && are_same; i++)
        are_same = !needs_heed(&a->notes[i]) || strcmp(a->notes[i].text, b->notes[i].text) == 0;
    return are_same;
}

bool has_own_notes(const page *p, const finding *one) {
    for (const finding *other = p->f->items; other < one; other++)
        if (have_same_notes(&one->scene->plan, &other->scene->plan)) return false;
    return true;
}

static void put_notes(page *p) {
    const throng_floor_plan *plan = &p->f->items->scene->plan;
    uint32_t all = plan->noted[THRONG_NOTE_REPAIR] + plan->noted[THRONG_NOTE_WARNING], listed = 0;
    put(p, "<h3 id=\"notes\">Repairs and warnings</h3>");
    if (!all) put(p, "<p>The plan needed no repairs.</p>");
    put(p, "<ol class=\"notes\">");
    for (const throng_note *n = plan->notes; n < plan->notes + plan->note_count; n++)
        if (needs_heed(n) && listed++ < MOST_LISTED)
            put(p, "<li><b>%s</b> in %s: %s.</li>",
                n->kind == THRONG_NOTE_REPAIR ? "Repair" : "Warning", throng_file_name(n->file),
                n->text);
    put(p, "</ol>");
    if (all > MOST_LISTED)
        put(p, "<p>There are %u more, which <code>throng check</code> lists.</p>",
            all - MOST_LISTED);
    put_warnings(p);
    put_reading(p, plan, THRONG_NOTE_READING, "Read:");
    put_reading(p, plan, THRONG_NOTE_IGNORED, "Ignored:");
}

static phrase spread_phrase(throng_spread s, const char *if_zero) {
    if (s.mean == 0 && s.high == 0) return phrase_of("%s", if_zero);
    if (s.sd > 0) return phrase_of("mean %.3g, sd %.3g", s.mean, s.sd);
    return s.high > s.low ? phrase_of("%.4g to %.4g", s.low, s.high) : phrase_of("%.4g", s.mean);
}

// Those that were drawn for the first seed.
static phrase speeds_phrase(const throng_scene *scene, const throng_crowd *crowd) {
    double least = INFINITY, most = 0, sum = 0;
    for (uint32_t i = 0; i < crowd->count; i++) {
        double speed = throng_crowd_person(crowd, &scene->world, i, (throng_point){0, 0}).speed;
        least = fmin(least, speed);
        most = fmax(most, speed);
        sum += speed;
    }
    if (!crowd->count) return phrase_of("By age and build");
    return phrase_of("By age and build: %.2f (%.2f to %.2f)", sum / crowd->count, least, most);
}

static const char *choice_of(const throng_crowd *crowd) {
    if (crowd->playback) return "As recorded";
    if (!throng_crowd_has_end(crowd)) return "None";
    if (!throng_crowd_has_choice(crowd)) return "Assigned";
    return crowd->weighs_queues ? "Quickest" : "Nearest";
}

static void put_crowds(page *p) {
    const finding *first = p->f->items;
    if (!first->scene->crowd_count) return;
    const char *const *columns = COLUMNS("Crowd", "#People", "Delay to start (s)", "Speed (m/s)",
                                         "#Reduced mobility (%)", "Exit");
    table_open(p, "crowds",
               first->scene->crowd_count > MOST_LISTED ? "The first 40 crowds."
               : p->f->count > 1                       ? "The people, in the first variant."
                                                       : "The people.",
               columns);
    for (uint32_t i = 0; i < first->scene->crowd_count && i < MOST_LISTED; i++) {
        const throng_crowd *crowd = &first->scene->crowds[i];
        cell_text(p, first->detail.results->crowds[i].name);
        cell_number(p, crowd->count, 0);
        cell_text(p, spread_phrase(crowd->delay, "None").text);
        cell_text(p, crowd->playback         ? "As recorded"
                     : crowd->speed.mean > 0 ? spread_phrase(crowd->speed, "").text
                                             : speeds_phrase(first->scene, crowd).text);
        cell_number(p, 100 * (crowd->impaired + crowd->wheelchairs), 1);
        cell_text(p, choice_of(crowd));
    }
    table_close(p);
    put(p,
        "<p class=\"note\">Delays and shares with reduced mobility are the scene's assumptions. "
        "Speeds are on a clear, level floor; those by age and build are the mean and range for "
        "seed %s.</p>",
        seed_phrase(p->f->first_seed).text);
}

static void put_variants(page *p) {
    if (p->f->count == 1 && !p->f->items->variant->setting_count && !p->f->common->count) return;
    put(p, "<h3>Changes to the scene</h3><dl class=\"changes\">");
    if (p->f->common->count) put(p, "<dt>Throughout</dt><dd>");
    for (uint32_t i = 0; i < p->f->common->count; i++)
        put(p, "<code>%s</code> ", p->f->common->items[i]);
    EACH_FINDING(one, p) {
        if (p->f->count == 1 && !one->variant->setting_count) continue;
        put(p, "<dt>");
        put_variant(p, one);
        put(p, "</dt><dd>%s", one->variant->setting_count ? "" : "None");
        for (uint32_t i = 0; i < one->variant->setting_count; i++)
            put(p, "<code>%s</code> ", one->variant->settings[i]);
    }
    put(p, "</dl>\n");
}

void report_place(page *p) {
    put_plan(p);
    put_crowds(p);
    put_variants(p);
    put_notes(p);
}
