// What a reader must know before trusting the summary: faults of the plan, doors that pass too
// many, and what the scene assumes.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report_page.h"

#define MOST_IN_EXPERIMENTS 2.5 // People a metre a second, as in docs/validation.md.
enum { FEWEST_FOR_A_FLOW = 20, MOST_NAMED = 4 };

// ---- The plan ----

double floor_lost(const throng_scene *scene) {
    double lost = 0;
    for (uint32_t i = 0; i < scene->plan.note_count; i++)
        if (scene->plan.notes[i].kind == THRONG_NOTE_WARNING)
            lost += scene->plan.notes[i].lost_floor;
    return lost;
}

static void alert_open(page *p, bool *is_open) {
    put(p, *is_open ? "<p>" : "<div class=\"caution alert\"><p>");
    *is_open = true;
}

static void put_plan_counts(page *p, const finding *one) {
    uint32_t warnings = one->scene->plan.noted[THRONG_NOTE_WARNING];
    uint32_t repairs = one->scene->plan.noted[THRONG_NOTE_REPAIR];
    put(p, "Reading the plan");
    if (one > p->f->items) put(p, " of <q>%s</q>", one->variant->name);
    put(p, " gave <a href=\"#notes\">");
    if (warnings) put(p, "%u warning%s", warnings, warnings > 1 ? "s" : "");
    if (warnings && repairs) put(p, " and ");
    if (repairs) put(p, "%u repair%s", repairs, repairs > 1 ? "s" : "");
    put(p, "</a>. ");
}

static void put_plan_alerts(page *p, bool *is_open) {
    EACH_FINDING(one, p) {
        if (!one->scene->plan.noted[THRONG_NOTE_WARNING] || !has_own_notes(p, one)) continue;
        double lost = floor_lost(one->scene), kept = throng_scene_ground_size(one->scene);
        alert_open(p, is_open);
        if (lost > 0)
            put(p,
                "<b>%s&nbsp;m&sup2; of floor, %.0f%% of the plan, was left out.</b> The results "
                "are "
                "for the other %s&nbsp;m&sup2; only. ",
                count_phrase(fmax(lost, 1)).text, 100 * lost / (lost + kept),
                count_phrase(kept).text);
        else put(p, "<b>The plan may not be as it was meant.</b> ");
        put_plan_counts(p, one);
        put(p, "</p>");
    }
}

// ---- Doors ----

// An exit or a measured line.
typedef struct door {
    const char *name;
    double flow; // For each metre, in the variant where that is highest. NAN if few pass.
    bool is_early, is_open;
} door;

static door door_named(const page *p, bool is_exit, const char *name) {
    door d = {.name = name, .flow = NAN};
    EACH_FINDING(one, p) {
        const char *kind = is_exit ? "exit" : "line";
        double people = finding_estimate(one, kind, name, is_exit ? "arrived" : "crossed").mean;
        double flow = is_exit ? exit_flow_per_metre(p, one, name)
                              : finding_estimate(one, kind, name, "specific_flow").mean;
        if (people >= FEWEST_FOR_A_FLOW) d.flow = fmax(d.flow, flow);
        d.is_early |= is_exit && doorway_of(p, one, name).is_early;
        d.is_open |= is_exit && people >= FEWEST_FOR_A_FLOW && doorway_of(p, one, name).is_open;
    }
    d.flow = as_printed(d.flow);
    return d;
}

typedef struct doors {
    door quick[MOST_NAMED], early[MOST_NAMED], open[MOST_NAMED], busiest;
    uint32_t quick_count, early_count, open_count;
} doors;

static void add_door(page *p, const throng_figure *figure, void *context) {
    doors *all = context;
    door d = door_named(p, strcmp(figure->kind, "exit") == 0, figure->name);
    if (d.flow > MOST_IN_EXPERIMENTS && all->quick_count++ < MOST_NAMED)
        all->quick[all->quick_count - 1] = d;
    if (d.is_early && all->early_count++ < MOST_NAMED) all->early[all->early_count - 1] = d;
    if (d.is_open && all->open_count++ < MOST_NAMED) all->open[all->open_count - 1] = d;
    if (d.flow > all->busiest.flow) all->busiest = d;
}

static doors list_doors(page *p) {
    doors all = {.quick_count = 0};
    each_subject(p, "exit", "arrived", add_door, &all);
    each_subject(p, "line", "crossed", add_door, &all);
    return all;
}

static void put_doors(page *p, const door *list, uint32_t count, bool with_flows) {
    for (uint32_t i = 0; i < count && i < MOST_NAMED; i++) {
        put(p, "%s<q>%s</q>", !i ? "" : i + 1 == count ? " and " : ", ", list[i].name);
        if (with_flows) put(p, " (%.1f)", list[i].flow);
    }
    if (count > MOST_NAMED) put(p, " and %u more", count - MOST_NAMED);
}

void put_alerts(page *p) {
    bool is_open = false;
    put_plan_alerts(p, &is_open);
    doors all = list_doors(p);
    if (all.early_count) {
        alert_open(p, &is_open);
        put(p, "<b>People vanish before the door</b> at ");
        put_doors(p, all.early, all.early_count, false);
        put(p, ", so its width holds nobody back and the times may be too short. An exit belongs "
               "beyond its door.</p>");
    }
    if (all.open_count) {
        alert_open(p, &is_open);
        put(p, "<b>No one door limits the flow</b> to ");
        put_doors(p, all.open, all.open_count, false);
        put(p,
            ", so no width is given. If a door is meant to be there, people vanish before it.</p>");
    }
    if (all.quick_count) {
        alert_open(p, &is_open);
        put(p, "<b>Flow is above the %g people a metre a second of experiments</b> at ",
            MOST_IN_EXPERIMENTS);
        put_doors(p, all.quick, all.quick_count, true);
        put(p, ". Real queues there would last longer.</p>");
    }
    if (is_open) put(p, "</div>\n");
}

void put_door_flows(page *p) {
    door busiest = list_doors(p).busiest;
    if (busiest.name)
        put(p,
            "Here the busiest opening, <q>%s</q>, passes %.1f people a metre a second, where the "
            "SFPE handbook designs for 1.3. ",
            busiest.name, busiest.flow);
    else put(p, "The SFPE handbook designs for 1.3 people a metre a second at a door. ");
}

// ---- The people ----

typedef struct assumed {
    double people, undelayed, less_mobile;
} assumed;

static assumed assumed_in(const throng_scene *scene) {
    assumed a = {0, 0, 0};
    for (uint32_t i = 0; i < scene->crowd_count; i++) {
        const throng_crowd *crowd = &scene->crowds[i];
        if (crowd->playback) continue;
        a.people += crowd->count;
        if (crowd->delay.mean <= 0 && crowd->delay.high <= 0) a.undelayed += crowd->count;
        a.less_mobile += crowd->count * (crowd->impaired + crowd->wheelchairs);
    }
    return a;
}

static void put_people_assumed(page *p) {
    const finding *hastiest = p->f->items;
    assumed most = assumed_in(hastiest->scene);
    uint32_t all_mobile = 0;
    bool differ = false;
    EACH_FINDING(one, p) {
        assumed a = assumed_in(one->scene);
        all_mobile += a.less_mobile == 0;
        differ |= a.undelayed != most.undelayed;
        if (a.undelayed <= most.undelayed) continue;
        most = a;
        hastiest = one;
    }
    if (most.undelayed > 0) {
        if (differ) put(p, "<q>%s</q> allows ", hastiest->variant->name);
        else put(p, "The scene allows ");
        if (most.undelayed < most.people)
            put(p, "%s of its %s ", count_phrase(most.undelayed).text,
                people_phrase(most.people).text);
        put(p, "no time to notice an alarm and react. ");
    }
    if (all_mobile == p->f->count) put(p, "Nobody is assumed to have reduced mobility. ");
    else if (all_mobile)
        put(p, "In %u of the variants nobody is assumed to have reduced mobility. ", all_mobile);
}

void put_caution(page *p) {
    bool all_walk = true, is_simulated = false;
    EACH_FINDING(one, p)
    for (uint32_t i = 0; i < one->scene->crowd_count; i++) {
        const throng_crowd *crowd = &one->scene->crowds[i];
        is_simulated |= !crowd->playback;
        all_walk &= crowd->playback || (crowd->model == THRONG_WALK && !crowd->carried);
    }
    if (!is_simulated) return;
    put(p, "<p class=\"caution\"><b>These are the results of a model.</b> ");
    put(p, all_walk ? "Its doors are quicker than handbooks allow, so the times are on the hopeful "
                      "side. "
                    : "Some people here do not use the default model, <code>walk</code>, which is "
                      "the only one that has been compared with real crowds. ");
    if (list_doors(p).busiest.name) put_door_flows(p);
    put_people_assumed(p);
    const uint32_t *noted = p->f->items->scene->plan.noted;
    if (noted[THRONG_NOTE_REPAIR] && !noted[THRONG_NOTE_WARNING]) put_plan_counts(p, p->f->items);
    if (p->f->seeds == 1) put(p, "One run says nothing of how much the result varies by chance. ");
    else if (p->f->seeds < 10) put(p, "So few as %u seeds give only a rough guide. ", p->f->seeds);
    put(p, "See <a href=\"#assumptions\">assumptions and limits</a>.</p>\n");
}
