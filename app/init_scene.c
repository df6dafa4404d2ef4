#include "init_scene.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "formats/number.h"

#define DENSITY 0.5 // People to a square metre, where the plan gives no number.
#define MOST_GUESSED 500
#define CLEARANCE 0.35 // Metres round a guessed exit or start.
enum { SAMPLES = 4000 };

// ---- YAML ----

// Whether every reader of YAML takes it for this text without quotes.
static bool is_plain(const char *text) {
    static const char *const reserved[] = {"null", "true", "false", "yes", "no",
                                           "on",   "off",  "y",     "n"};
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    for (size_t i = 0; i < sizeof reserved / sizeof *reserved; i++)
        if (strcasecmp(text, reserved[i]) == 0) return false;
    if (!strspn(text, letters) && strncmp(text, "../", 3) != 0 && *text != '/') return false;
    for (; *text; text++)
        if (!strchr(letters, *text) && !strchr("0123456789_-./", *text)) return false;
    return true;
}

// It is safe in a comment too, as it has no line break of any kind.
static void put_text(FILE *to, const char *text) {
    if (is_plain(text)) {
        (void)fputs(text, to);
        return;
    }
    (void)fputc('"', to);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at == '"' || *at == '\\') (void)fprintf(to, "\\%c", *at);
        else if (*at < ' ' || *at == 0x7f) (void)fprintf(to, "\\x%02x", *at);
        else if (*at == 0xc2 && at[1] >= 0x80 && at[1] <= 0xa0) (void)fprintf(to, "\\x%02x", *++at);
        else if (*at == 0xe2 && at[1] == 0x80 && (at[2] | 1) == 0xa9)
            (void)fprintf(to, "\\u202%c", *(at += 2) & 1 ? '9' : '8');
        else (void)fputc(*at, to);
    }
    (void)fputc('"', to);
}

static void put_node(FILE *to, const throng_node *node) {
    double number;
    if (node->kind == THRONG_NODE_NULL) {
        (void)fputs("null", to);
    } else if (node->kind == THRONG_NODE_TEXT) {
        if (throng_parse_number(node->text, node->count, &number)) (void)fputs(node->text, to);
        else put_text(to, node->text);
    } else {
        bool is_map = node->kind == THRONG_NODE_MAP;
        (void)fputc(is_map ? '{' : '[', to);
        for (uint32_t i = 0; i < node->count; i++) {
            if (i) (void)fputs(", ", to);
            if (is_map) put_text(to, node->entries[i].key->text);
            if (is_map) (void)fputs(": ", to);
            put_node(to, is_map ? node->entries[i].value : node->items[i]);
        }
        (void)fputc(is_map ? '}' : ']', to);
    }
}

// In a route, bare numbers would be a point, and `wander` is no place.
static void put_stop(FILE *to, const char *name) {
    double number;
    bool is_odd = throng_parse_number(name, strlen(name), &number) || strcmp(name, "wander") == 0;
    if (is_odd) (void)fputs("{area: ", to);
    put_text(to, name);
    if (is_odd) (void)fputc('}', to);
}

static void put_box(FILE *to, const char *name, throng_box b) {
    (void)fprintf(to, "  %s: [%.12g, %.12g, %.12g, %.12g]\n", name, floor(b.x0 * 10) / 10 + 0.0,
                  floor(b.y0 * 10) / 10 + 0.0, ceil(b.x1 * 10) / 10 + 0.0,
                  ceil(b.y1 * 10) / 10 + 0.0);
}

// ---- Guesses ----

static uint32_t count_zones(const throng_floor_plan *plan, throng_zone_kind kind) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->zone_count; i++)
        count += plan->zones[i].kind == kind && !plan->zones[i].is_off_ground;
    return count;
}

bool init_scene_guesses(const throng_floor_plan *plan) {
    return !count_zones(plan, THRONG_ZONE_EXIT);
}

// The spot of the first storey that is furthest along (x, y), of those with `clearance` if any.
static throng_point furthest(const throng_place *place, double x, double y, double clearance) {
    throng_point best = {0};
    double most = -INFINITY;
    for (uint64_t i = 0; i < SAMPLES; i++) {
        throng_point at = throng_area_random_point(throng_place_ground(place, 0), i);
        double room = fmin(throng_place_clearance(place, 0, at), clearance);
        double score = at.x * x + at.y * y + 1e6 * room;
        if (score > most) best = at;
        most = fmax(most, score);
    }
    return best;
}

static throng_box box_round(throng_point at, double reach) {
    return (throng_box){at.x - reach, at.y - reach, at.x + reach, at.y + reach};
}

// First the ends of the longer side and a third of the floor; later, smaller and more open places.
static void guess_ends(const init_request *r, throng_box *start, throng_box *way_out) {
    const throng_place *place = r->plan->place;
    throng_box all = throng_area_bounds(throng_place_ground(place, 0));
    double across = all.x1 - all.x0, up = all.y1 - all.y0, sign = r->guess % 2 ? -1 : 1;
    bool is_across = (across >= up) == (r->guess % 4 < 2);
    double x = is_across ? sign : 0, y = is_across ? 0 : sign;
    double clearance = r->guess < 8 ? CLEARANCE : 3 * CLEARANCE;
    *way_out = box_round(furthest(place, x, y, clearance), fmin(1, fmax(across, up) / 10));
    *start = all;
    if (r->guess >= 4)
        *start = box_round(furthest(place, -x, -y, clearance), fmax(across, up) / 10);
    else if (x > 0) start->x1 = all.x0 + across / 3;
    else if (x < 0) start->x0 = all.x1 - across / 3;
    else if (y > 0) start->y1 = all.y0 + up / 3;
    else start->y0 = all.y1 - up / 3;
}

// With no rings, the start is the whole storey.
static uint32_t guess_count(const init_request *r, uint32_t storey, const throng_ring *rings,
                            uint32_t ring_count) {
    const throng_area *ground = throng_place_ground(r->plan->place, storey);
    throng_area *start = NULL;
    if (rings && throng_area_create(rings, ring_count, NULL, &start, NULL) != THRONG_OK) return 1;
    double size = throng_area_size(start ? start : ground);
    uint32_t inside = 0;
    for (uint64_t i = 0; start && i < SAMPLES; i++)
        inside += throng_area_contains(ground, throng_area_random_point(start, i));
    if (start) size *= (double)inside / SAMPLES;
    throng_area_destroy(start);
    double count = fmin(size * DENSITY, MOST_GUESSED);
    return count >= 20 ? 10 * (uint32_t)(count / 10) : (uint32_t)fmax(count, 1);
}

// ---- The scene ----

static void put_exits(FILE *to, const throng_floor_plan *plan) {
    uint32_t count = count_zones(plan, THRONG_ZONE_EXIT), put = 0;
    if (!count) (void)fputs("guessed_exit", to);
    if (count > 1) (void)fputs("{any: [", to);
    for (uint32_t i = 0; i < plan->zone_count; i++) {
        if (plan->zones[i].kind != THRONG_ZONE_EXIT || plan->zones[i].is_off_ground) continue;
        if (put++) (void)fputs(", ", to);
        put_stop(to, plan->zones[i].name);
    }
    if (count > 1) (void)fputs("]}", to);
}

static void put_count(const init_request *r, FILE *to, uint32_t count, bool is_drawn) {
    uint32_t fewer = count >> r->halvings;
    (void)fprintf(to, "  - count: %u", fewer ? fewer : 1);
    if (!is_drawn) (void)fputs(" # A guess.", to);
    else if (r->halvings)
        (void)fprintf(to, " # The plan says %u, but there is no room for all.", count);
    (void)fputc('\n', to);
}

// `zone` may be NULL. Only the first crowd has the comments.
static void put_route(const init_request *r, FILE *to, const throng_zone *zone, bool is_first) {
    const throng_floor_plan *plan = &r->plan->plan;
    bool leaves = false;
    (void)fputs("    route: [", to);
    for (uint32_t i = 0; zone && i < zone->route_count; i++) {
        const throng_zone *stop = &plan->zones[zone->route[i]];
        put_stop(to, stop->name);
        leaves = i + 1 == zone->route_count && stop->kind == THRONG_ZONE_EXIT;
        if (!leaves) (void)fputs(", ", to);
    }
    if (!leaves) put_exits(to, plan);
    (void)fputs("]\n", to);
    if (!leaves && count_zones(plan, THRONG_ZONE_EXIT) > 1)
        (void)fprintf(to, "    choose: quickest%s\n",
                      is_first ? " # They weigh the queues. Or: nearest." : "");
    (void)fputs(is_first ? "    <<: &everybody # What is below holds for every crowd.\n"
                           "      then: leave\n"
                           "      # delay: {min: 10, max: 60} # Seconds before each sets off.\n"
                         : "    <<: *everybody\n",
                to);
}

static void put_drawn_crowds(const init_request *r, FILE *to) {
    const throng_floor_plan *plan = &r->plan->plan;
    for (uint32_t i = 0, put = 0; i < plan->zone_count; i++) {
        const throng_zone *zone = &plan->zones[i];
        if (zone->kind != THRONG_ZONE_START || zone->is_off_ground) continue;
        put_count(r, to,
                  zone->people
                      ? zone->people
                      : guess_count(r, zone->storey, zone->shape.rings, zone->shape.ring_count),
                  zone->people);
        for (int key = 0; key < 2; key++) {
            (void)fputs(key ? "\n    start: " : "    name: ", to);
            put_text(to, zone->name);
        }
        (void)fputc('\n', to);
        if (zone->radius > 0) (void)fprintf(to, "    radius: %g\n", zone->radius);
        if (zone->speed > 0) (void)fprintf(to, "    speed: %g\n", zone->speed);
        put_route(r, to, zone, !put++);
    }
}

// With no `start`, the first storey is filled as the others are.
static void put_guessed_crowds(const init_request *r, FILE *to, const throng_box *start) {
    for (uint32_t i = 0; i < r->plan->storey_count; i++) {
        if (start && !i) {
            throng_point corners[] = {{start->x0, start->y0},
                                      {start->x1, start->y0},
                                      {start->x1, start->y1},
                                      {start->x0, start->y1}};
            put_count(r, to, guess_count(r, 0, &(throng_ring){corners, 4, THRONG_OUTLINE}, 1),
                      false);
            (void)fputs("    start: guessed_start\n", to);
        } else {
            put_count(r, to, guess_count(r, i, NULL, 0), false);
            (void)fputs("    storey: ", to);
            put_text(to, r->plan->storey_names[i]);
            (void)fputs(" # With no start, they are anywhere on it.\n", to);
        }
        put_route(r, to, NULL, !i);
    }
}

static void put_head(const init_request *r, FILE *to) {
    const throng_floor_plan *plan = &r->plan->plan;
    const char *const commands[][2] = {{"check", "--image plan.png"},
                                       {"run", "--summary summary.json"}};
    (void)fputs(
        "# A first scene for this plan, to edit. Lengths are in metres, and times in seconds.\n#\n",
        to);
    for (int i = 0; i < 2; i++) {
        (void)fprintf(to, "#   throng %s ", commands[i][0]);
        put_text(to, r->scene_path);
        (void)fprintf(to, " %s\n", commands[i][1]);
    }
    throng_box box = throng_scene_bounds(r->plan);
    double seconds = 300 + 4 * hypot(box.x1 - box.x0, box.y1 - box.y0);
    for (uint32_t i = 0; i < plan->zone_count; i++) seconds += plan->zones[i].people;
    (void)fprintf(
        to,
        "version: 1\nseed: 1 # Another gives other people, in other spots.\n"
        "duration: %.0f # At most. The run ends once everybody has left.\n\nplace:\n  walkable: ",
        fmin(600 * ceil(seconds / 600), 1e7));
    put_text(to, r->plan_path);
    (void)fprintf(to, " # %.1f square metres\n", throng_scene_ground_size(r->plan));
    for (uint32_t i = 0; r->keys && i < r->keys->count; i++) {
        (void)fprintf(to, "  %s: ", r->keys->entries[i].key->text);
        put_node(to, r->keys->entries[i].value);
        (void)fputc('\n', to);
    }
}

static void put_barrier(const throng_floor_plan *plan, FILE *to) {
    if (count_zones(plan, THRONG_ZONE_EXIT) < 2) return;
    const throng_zone *zone = plan->zones;
    while (zone->kind != THRONG_ZONE_EXIT || zone->is_off_ground) zone++;
    (void)fputs(
        "\n# To see what happens when an exit is shut, as throng study --shut does:\n# shut: ", to);
    put_text(to, zone->name);
    (void)fputs("\n", to);
}

void init_scene_write(const init_request *r, FILE *to) {
    const throng_floor_plan *plan = &r->plan->plan;
    bool has_starts = count_zones(plan, THRONG_ZONE_START), guesses = init_scene_guesses(plan);
    put_head(r, to);
    throng_box start, way_out;
    if (guesses) {
        guess_ends(r, &start, &way_out);
        (void)fputs("\n# The plan marks no exit, so move these. Each is [x0, y0, x1, y1], as the "
                    "picture's rulers show.\nareas:\n",
                    to);
        put_box(to, "guessed_exit", way_out);
        if (!has_starts) put_box(to, "guessed_start", start);
    }
    (void)fprintf(to, "\n%scrowds:\n",
                  plan->zone_count ? "# The plan's exits and starts are areas here. throng check "
                                     "lists them for the plan.\n"
                                   : "");
    if (has_starts) put_drawn_crowds(r, to);
    else put_guessed_crowds(r, to, guesses ? &start : NULL);
    put_barrier(plan, to);
}
