// Finds what the names in a machine mean in a troupe.
#include "base/def.h"
#include "base/memory.h"
#include "base/try.h"
#include "base/words.h"
#include "mind/troupe.h"

throng_destination throng_destination_in(const throng_troupe_def *def, uint32_t index) {
    throng_destination destination;
    throng_copy_sized(&destination, sizeof destination,
                      (const char *)def->destinations + (size_t)index * def->destination_size,
                      def->destination_size);
    return destination;
}

static bool has_labels(const throng_map *map) {
    return (map->kind == THRONG_MAP_LABELS || map->kind == THRONG_MAP_SIGNAL) && map->labels &&
           map->labels[0];
}

// What is wrong with using a map in this way, or NULL.
static const char *misuse_of(const throng_map *map, throng_use use) {
    bool labelled = has_labels(map);
    if (use == THRONG_USE_PAINT)
        return map->kind == THRONG_MAP_PAINT ? NULL : "cannot be painted; expected a paint map";
    if (use == THRONG_USE_STEER)
        return labelled || map->kind == THRONG_MAP_SIGNAL
                   ? "has no slope to steer by; expected a height, gradient or paint map"
                   : NULL;
    if (map->kind == THRONG_MAP_GRADIENT)
        return "holds directions; expected it only in <follow> or <avoid>";
    if (use == THRONG_USE_NUMBER && labelled)
        return "holds labels, not numbers; expected 'is' or 'is not' and a label";
    if (use == THRONG_USE_LABELS && !labelled)
        return "holds numbers, not labels; expected a number to compare it with";
    return NULL;
}

// A name that stands where a measure should may be something else that the user knows by it.
static throng_status refuse_mistaken(const throng_machine *machine, const throng_mention *mention,
                                     const throng_troupe_def *def, throng_error *err) {
    static const char *const functions[] = {"near", "ahead", "in", "time", NULL};
    static const char *const forms[] = {"near(METRES) or near(STATE, METRES)", "ahead(MAP, METRES)",
                                        "in(STATE)", "time(STATE)"};
    const char *name = mention->name.text;
    for (uint32_t i = 0; i < def->map_count; i++) {
        throng_map map = throng_map_in(def, i);
        if (has_labels(&map) && throng_word_index(map.labels, name) >= 0)
            return throng_fail_at(err, THRONG_BAD_INPUT, machine->file, mention->line,
                                  "the label '%s' stands alone; expected '%s is %s'", name,
                                  map.name, name);
    }
    for (int32_t i = 1; i <= machine->state_count; i++)
        if (strcmp(machine->state_names[i].text, name) == 0)
            return throng_fail_at(err, THRONG_BAD_INPUT, machine->file, mention->line,
                                  "the state '%s' stands alone; expected in(%s), time(%s) or "
                                  "near(%s, METRES)",
                                  name, name, name, name);
    int function = throng_word_index(functions, name);
    if (function < 0) return THRONG_OK;
    return throng_fail_at(err, THRONG_BAD_INPUT, machine->file, mention->line,
                          "'%s' has no brackets; expected %s", name, forms[function]);
}

static throng_status link_map(const throng_machine *machine, const throng_mention *mention,
                              const throng_troupe_def *def, int32_t *link, throng_error *err) {
    const char *known[THRONG_MAX_MAPS + THRONG_MAX_VALUES + 4] = {0};
    uint32_t count = 0;
    for (; count < def->map_count; count++) known[count] = throng_map_in(def, count).name;
    *link = throng_word_index(known, mention->name.text);
    if (*link >= 0) {
        throng_map map = throng_map_in(def, (uint32_t)*link);
        const char *misuse = misuse_of(&map, mention->use);
        if (!misuse) return THRONG_OK;
        return throng_fail_at(err, THRONG_BAD_INPUT, machine->file, mention->line, "'%s' %s",
                              mention->name.text, misuse);
    }
    if (mention->use >= THRONG_USE_STEER)
        return throng_refuse_name(machine->file, mention->line, "map", mention->name.text, known,
                                  err);
    RETURN_IF_FAILED(refuse_mistaken(machine, mention, def, err));
    for (int32_t i = 0; i < machine->table.value_count; i++)
        known[count++] = machine->value_names[i].text;
    known[count++] = "arrived";
    known[count++] = "stuck";
    known[count] = "speed";
    return throng_refuse_name(machine->file, mention->line, "map, signal or value",
                              mention->name.text, known, err);
}

static throng_status link_word(const throng_machine *machine, const throng_mention *mention,
                               const char *noun, const char *const *known, int32_t *link,
                               throng_error *err) {
    *link = throng_word_index(known, mention->name.text);
    if (*link >= 0) return THRONG_OK;
    return throng_refuse_name(machine->file, mention->line, noun, mention->name.text, known, err);
}

static throng_status check_wandering(const throng_machine *machine, const throng_troupe_def *def,
                                     const int32_t *links, throng_error *err) {
    for (const throng_journey *j = machine->journeys;
         j < machine->journeys + machine->journey_count; j++)
        if (j->ending == THRONG_END_WANDER &&
            !throng_destination_in(def, (uint32_t)links[j->destinations[0]]).area)
            return throng_fail_at(err, THRONG_BAD_INPUT, machine->file, j->line,
                                  "'%s' is a point; expected an area to wander in",
                                  machine->mentions[j->destinations[0]].name.text);
    return THRONG_OK;
}

throng_status throng_link_machine(const throng_machine *machine, const throng_troupe_def *def,
                                  int32_t *links, throng_error *err) {
    const char **places = throng_allocate(NULL, (size_t)def->destination_count + 1, sizeof *places);
    if (!places) return throng_fail_memory(err);
    for (uint32_t i = 0; i < def->destination_count; i++)
        places[i] = throng_destination_in(def, i).name;
    throng_status status = THRONG_OK;
    for (int32_t i = 0; i < machine->mention_count && status == THRONG_OK; i++) {
        const throng_mention *m = &machine->mentions[i];
        if (m->use == THRONG_USE_DESTINATION)
            status = link_word(machine, m, "destination", places, &links[i], err);
        else if (m->use == THRONG_USE_LABEL)
            status = link_word(machine, m, "label",
                               throng_map_in(def, (uint32_t)links[m->of]).labels, &links[i], err);
        else if (m->use != THRONG_USE_ACTION) status = link_map(machine, m, def, &links[i], err);
    }
    throng_release(NULL, places);
    return status == THRONG_OK ? check_wandering(machine, def, links, err) : status;
}

static throng_status add_journey(throng_troupe *troupe, const throng_troupe_def *def,
                                 uint32_t machine, int32_t index, throng_error *err) {
    static const throng_then thens[] = {THRONG_STAY, THRONG_LEAVE, THRONG_REPEAT};
    const throng_journey *journey = &troupe->machines[machine]->journeys[index];
    throng_stop stops[THRONG_MAX_ALTERNATIVES];
    for (int32_t i = 0; i < journey->count; i++) {
        throng_destination to = throng_destination_in(
            def, (uint32_t)troupe->tables[machine].links[journey->destinations[i]]);
        throng_stop_kind kind = journey->ending == THRONG_END_WANDER ? THRONG_STOP_RANDOM
                                : to.area                            ? THRONG_STOP_AREA
                                                                     : THRONG_STOP_POINT;
        stops[i] = (throng_stop){kind, to.storey, to.point, to.area, .alternative = i > 0};
    }
    throng_route_def route;
    throng_route_def_init(&route);
    route.stops = stops;
    route.stop_count = (uint32_t)journey->count;
    route.then = thens[journey->ending];
    throng_error cause;
    throng_status status =
        throng_route_add(troupe->world, &route, &troupe->routes[machine][index], &cause);
    if (status == THRONG_OK) return status;
    return throng_fail_at(err, status == THRONG_BAD_ARGUMENT ? THRONG_BAD_INPUT : status,
                          troupe->machines[machine]->file, journey->line, "%.400s", cause.message);
}

throng_status throng_add_journeys(throng_troupe *troupe, const throng_troupe_def *def,
                                  throng_error *err) {
    throng_status status = THRONG_OK;
    for (uint32_t m = 0; m < troupe->machine_count; m++)
        for (int32_t i = 0; i < troupe->machines[m]->journey_count && status == THRONG_OK; i++)
            status = add_journey(troupe, def, m, i, err);
    for (uint32_t m = 0; status != THRONG_OK && m < troupe->machine_count; m++)
        for (int32_t i = 0; i < THRONG_MAX_JOURNEYS && troupe->routes[m][i].generation; i++)
            (void)throng_route_remove(troupe->world, troupe->routes[m][i], NULL);
    return status;
}
