// What a state has people do: where to go, how fast, an action, and what to paint and steer by.
#include <string.h>

#include "base/angle.h"
#include "base/try.h"
#include "formats/machine_file.h"
#include "mind/troupe.h"
#include "people/colours.h"

#define STRONGEST 100.0

static throng_status read_ending(throng_machine_reader *r, const throng_xml *element,
                                 throng_journey *journey) {
    if (!throng_xml_value(element, "then")) return THRONG_OK;
    throng_phrase p = throng_phrase_of(r, element, "then");
    if (throng_phrase_take(&p, "leave")) journey->ending = THRONG_END_LEAVE;
    else if (throng_phrase_take(&p, "wander")) journey->ending = THRONG_END_WANDER;
    else if (!throng_phrase_take(&p, "stay"))
        return throng_phrase_refuse(&p, "stay, leave or wander");
    if (journey->ending == THRONG_END_WANDER && journey->count > 1)
        return throng_xml_refuse(
            element, r->err, "there are %d places to wander in; expected one area", journey->count);
    return throng_phrase_finish(&p);
}

// States that name the same journey share it, so that people go on with it from one to the other.
static throng_status read_journey(throng_phrase *p, int32_t *go) {
    throng_machine *machine = p->reader->machine;
    throng_journey journey = {.line = p->element->line};
    do {
        RETURN_IF_FAILED(throng_take_room(p->reader, p->element, "destinations in one go",
                                          THRONG_MAX_ALTERNATIVES, &journey.count));
        RETURN_IF_FAILED(throng_phrase_mention(p, THRONG_USE_DESTINATION, 0,
                                               "route, nowhere, maps, or a destination",
                                               &journey.destinations[journey.count - 1]));
    } while (throng_phrase_take(p, "or"));
    if (*p->word.text) return throng_phrase_refuse(p, "or, and another destination");
    RETURN_IF_FAILED(read_ending(p->reader, p->element, &journey));
    int32_t index = 0;
    while (index < machine->journey_count &&
           memcmp(&machine->journeys[index], &journey, offsetof(throng_journey, line)) != 0)
        index++;
    *go = THRONG_GO_JOURNEY + index;
    if (index < machine->journey_count) return THRONG_OK;
    RETURN_IF_FAILED(throng_take_room(p->reader, p->element, "different places to go",
                                      THRONG_MAX_JOURNEYS, &machine->journey_count));
    machine->journeys[index] = journey;
    return THRONG_OK;
}

static throng_status read_go(throng_machine_reader *r, const throng_xml *element, int32_t *go) {
    throng_phrase p = throng_phrase_of(r, element, "go");
    if (throng_phrase_take(&p, "route")) *go = THRONG_GO_ROUTE;
    else if (throng_phrase_take(&p, "maps")) *go = THRONG_GO_MAPS;
    else if (throng_phrase_take(&p, "nowhere")) *go = THRONG_GO_NOWHERE;
    else if (throng_xml_value(element, "go")) return read_journey(&p, go);
    if (!throng_xml_value(element, "then")) return throng_phrase_finish(&p);
    return throng_xml_refuse(
        element, r->err, "there is a then, but no destination; expected go=\"PLACE\" beside it");
}

static throng_status read_speed(throng_machine_reader *r, const throng_xml *element,
                                throng_conduct *out) {
    bool is_pace = throng_xml_value(element, "pace"), is_speed = throng_xml_value(element, "speed");
    if (is_pace && is_speed)
        return throng_xml_refuse(element, r->err,
                                 "both speed and pace are given; expected one or the other");
    if (!is_pace && !is_speed) return THRONG_OK;
    throng_phrase p = throng_phrase_of(r, element, is_pace ? "pace" : "speed");
    int32_t value = throng_machine_find_value(r->machine, p.word.text);
    double amount = 0;
    if (value >= 0) throng_phrase_advance(&p);
    else
        RETURN_IF_FAILED(throng_phrase_number(
            &p, is_pace ? "a value's name, or a multiple" : "a value's name, or metres a second", 0,
            THRONG_MAX_SPEED, &amount));
    out->speed_kind = is_pace ? THRONG_SPEED_PACE : THRONG_SPEED_METRES;
    out->speed = throng_thousandths(amount);
    out->speed_word = value >= 0 ? r->machine->table.first_value + value : 0;
    return throng_phrase_finish(&p);
}

static throng_status read_appearance(throng_machine_reader *r, const throng_xml *element,
                                     throng_conduct *out) {
    throng_phrase p = throng_phrase_of(r, element, "do");
    if (throng_phrase_take(&p, "none")) out->action = THRONG_MAX_MENTIONS;
    else if (throng_xml_value(element, "do"))
        RETURN_IF_FAILED(
            throng_phrase_mention(&p, THRONG_USE_ACTION, 0, "an action", &out->action));
    RETURN_IF_FAILED(throng_phrase_finish(&p));
    if (!throng_xml_value(element, "colour")) return THRONG_OK;
    uint32_t colour;
    p = throng_phrase_of(r, element, "colour");
    if (!throng_colour_parse(p.word.text, &colour))
        return throng_phrase_refuse(&p, "a colour, such as red or #d03020");
    out->colour = (int32_t)colour;
    throng_phrase_advance(&p);
    return throng_phrase_finish(&p);
}

static throng_status read_map_name(throng_machine_reader *r, const throng_xml *element,
                                   throng_use use, int32_t *out) {
    throng_phrase p = throng_phrase_of(r, element, "map");
    RETURN_IF_FAILED(throng_phrase_mention(&p, use, 0, "the name of a map", out));
    return throng_phrase_finish(&p);
}

static throng_status read_brush(throng_machine_reader *r, const throng_xml *element) {
    static const char *const attributes[] = {"map", "radius", "strength", "cone", NULL};
    throng_machine_table *table = &r->machine->table;
    throng_brush brush;
    double radius = 2, strength = 1, degrees = 360;
    RETURN_IF_FAILED(throng_xml_check(element, attributes, NULL, r->err));
    RETURN_IF_FAILED(read_map_name(r, element, THRONG_USE_PAINT, &brush.map));
    RETURN_IF_FAILED(
        throng_read_attribute(r, element, "radius", "metres", 0.25, THRONG_MAX_SENSING, &radius));
    RETURN_IF_FAILED(throng_read_attribute(r, element, "strength", "a number", -STRONGEST,
                                           STRONGEST, &strength));
    RETURN_IF_FAILED(throng_read_attribute(r, element, "cone", "degrees", 10, 360, &degrees));
    double cosine = throng_direction_of(degrees / 2 * THRONG_DEGREE).x;
    brush.radius = throng_round(radius * 64);
    brush.fade = (1 << 30) / (brush.radius * brush.radius);
    brush.cone = throng_round(256 * cosine * fabs(cosine));
    brush.strength = throng_thousandths(strength);
    RETURN_IF_FAILED(
        throng_take_room(r, element, "<paint>", THRONG_MAX_BRUSHES, &table->brush_count));
    table->brushes[table->brush_count - 1] = brush;
    return THRONG_OK;
}

static throng_status read_pull(throng_machine_reader *r, const throng_xml *element) {
    static const char *const attributes[] = {"map", "weight", NULL};
    throng_machine_table *table = &r->machine->table;
    throng_pull pull;
    double weight = 1;
    RETURN_IF_FAILED(throng_xml_check(element, attributes, NULL, r->err));
    RETURN_IF_FAILED(read_map_name(r, element, THRONG_USE_STEER, &pull.map));
    RETURN_IF_FAILED(
        throng_read_attribute(r, element, "weight", "a number", 0, STRONGEST, &weight));
    pull.weight = throng_thousandths(throng_xml_is(element, "avoid") ? -weight : weight);
    RETURN_IF_FAILED(
        throng_take_room(r, element, "<follow> and <avoid>", THRONG_MAX_PULLS, &table->pull_count));
    table->pulls[table->pull_count - 1] = pull;
    return THRONG_OK;
}

throng_status throng_read_conduct(throng_machine_reader *r, int32_t state) {
    static const throng_conduct unsaid = {THRONG_UNSAID, THRONG_UNSAID, 0, 0,
                                          THRONG_UNSAID, THRONG_UNSAID};
    const throng_xml *element = r->elements[state];
    throng_machine_table *table = &r->machine->table;
    throng_state *own = &table->states[state];
    throng_conduct *conduct = &r->machine->conducts[state];
    *conduct = own->depth ? r->machine->conducts[own->path[own->depth - 1]] : unsaid;
    RETURN_IF_FAILED(read_go(r, element, &conduct->go));
    RETURN_IF_FAILED(read_speed(r, element, conduct));
    RETURN_IF_FAILED(read_appearance(r, element, conduct));
    own->brushes.first = table->brush_count;
    own->pulls.first = table->pull_count;
    for (const throng_xml *child = element->first_child; child; child = child->next)
        if (throng_xml_is(child, "paint")) RETURN_IF_FAILED(read_brush(r, child));
        else if (throng_xml_is(child, "follow") || throng_xml_is(child, "avoid"))
            RETURN_IF_FAILED(read_pull(r, child));
    own->brushes.end = table->brush_count;
    own->pulls.end = table->pull_count;
    for (int32_t i = state; i <= own->last; i++)
        table->states[i].habits |= (own->brushes.end > own->brushes.first ? THRONG_PAINTS : 0) |
                                   (own->pulls.end > own->pulls.first ? THRONG_STEERS : 0);
    return THRONG_OK;
}
