// The names, numbers and chances in a machine's attributes.
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/decimal.h"
#include "base/random.h"
#include "base/try.h"
#include "formats/machine_file.h"
#include "mind/troupe.h"

#define SPACES " \t\r\n"
#define SIGNS "<>=!"
#define MARKS "(),:%"

throng_phrase throng_phrase_of(throng_machine_reader *r, const throng_xml *element,
                               const char *attribute) {
    const char *text = throng_xml_value(element, attribute);
    throng_phrase p = {.reader = r, .element = element, .attribute = attribute};
    p.next = text ? text : "";
    throng_phrase_advance(&p);
    return p;
}

void throng_phrase_advance(throng_phrase *p) {
    const char *start = p->next + strspn(p->next, SPACES), *dots = strstr(start, "..");
    size_t length = strcspn(start, SPACES SIGNS MARKS);
    if (dots && dots < start + length) length = dots > start ? (size_t)(dots - start) : 2;
    if (!length && *start) length = strchr(SIGNS, *start) ? strspn(start, SIGNS) : 1;
    p->next = start + length;
    p->is_cut = length >= THRONG_NAME_ROOM;
    p->word = (throng_name){""};
    memcpy(p->word.text, start, p->is_cut ? THRONG_NAME_ROOM - 1 : length);
}

bool throng_phrase_take(throng_phrase *p, const char *word) {
    if (strcasecmp(p->word.text, word) != 0) return false;
    throng_phrase_advance(p);
    return true;
}

throng_status throng_phrase_refuse(const throng_phrase *p, const char *expected) {
    const char *text = throng_xml_value(p->element, p->attribute);
    if (!text)
        return throng_xml_refuse(p->element, p->reader->err, "<%.40s> has no %s; expected %s",
                                 p->element->name, p->attribute, expected);
    // As they typed it: an attribute, or an entry in a scene.
    char quoted[2 * sizeof(throng_excerpt) + 16];
    const char *name = throng_xml_value(p->element, "name");
    throng_excerpt all = throng_excerpt_of(text, strlen(text));
    if (!p->reader->is_drafted)
        (void)snprintf(quoted, sizeof quoted, "%s=\"%s\"", p->attribute, all.text);
    else if (name && name != text)
        (void)snprintf(quoted, sizeof quoted, "'%s: %s'",
                       throng_excerpt_of(name, strlen(name)).text, all.text);
    else (void)snprintf(quoted, sizeof quoted, "'%s'", all.text);
    if (!*p->word.text)
        return throng_xml_refuse(p->element, p->reader->err, "%s ends early; expected %s", quoted,
                                 expected);
    return throng_xml_refuse(p->element, p->reader->err, "found '%s' in %s; expected %s",
                             throng_excerpt_of(p->word.text, strlen(p->word.text)).text, quoted,
                             expected);
}

throng_status throng_phrase_finish(const throng_phrase *p) {
    if (!*p->word.text) return THRONG_OK;
    bool splits_a_number = *p->word.text == ',' && *p->next >= '0' && *p->next <= '9';
    return throng_phrase_refuse(p,
                                splits_a_number ? "a point as the decimal mark" : "nothing more");
}

// Every byte of a letter beyond ASCII has its high bit set.
static bool is_letter(char c) {
    return c == '_' || c & 0x80 || ((c | 32) >= 'a' && (c | 32) <= 'z');
}

throng_status throng_phrase_name(throng_phrase *p, const char *expected, throng_name *out) {
    const char *text = p->word.text;
    if (!is_letter(*text)) return throng_phrase_refuse(p, expected);
    while (is_letter(*text) || *text == '-' || (*text >= '0' && *text <= '9')) text++;
    if (*text || p->is_cut)
        return throng_phrase_refuse(p, "a name of letters, digits, _ and -, in up to 63 bytes");
    *out = p->word;
    throng_phrase_advance(p);
    return THRONG_OK;
}

bool throng_phrase_is_number(const throng_phrase *p) {
    double number;
    return throng_parse_number(p->word.text, strlen(p->word.text), &number);
}

throng_status throng_phrase_number(throng_phrase *p, const char *unit, double low, double high,
                                   double *out) {
    if (throng_parse_number(p->word.text, strlen(p->word.text), out) && *out >= low &&
        *out <= high && !p->is_cut) {
        throng_phrase_advance(p);
        return THRONG_OK;
    }
    char expected[128];
    (void)snprintf(expected, sizeof expected, "%s from %.10g to %.10g", unit, low, high);
    return throng_phrase_refuse(p, expected);
}

throng_status throng_phrase_chance(throng_phrase *p, double *out) {
    throng_phrase after = *p;
    throng_phrase_advance(&after);
    bool is_percentage = throng_phrase_take(&after, "%");
    if (!throng_parse_number(p->word.text, strlen(p->word.text), out) || *out <= 0 ||
        *out > (is_percentage ? 100 : 1))
        return throng_phrase_refuse(p, "a probability above 0 and up to 1, such as 0.25 or 25%");
    if (is_percentage) *out /= 100;
    *p = after;
    return THRONG_OK;
}

throng_status throng_phrase_state(throng_phrase *p, int32_t *out) {
    throng_name name;
    RETURN_IF_FAILED(throng_phrase_name(p, "the name of a state", &name));
    const char *const *known = p->reader->state_names + 1;
    *out = throng_word_index(known, name.text) + 1;
    if (*out) return THRONG_OK;
    // Layers are left out of the suggestions.
    const char *states[THRONG_MAX_STATES + 1] = {0};
    for (int32_t i = 0, count = 0; known[i]; i++)
        if (p->reader->machine->table.states[i + 1].depth) states[count++] = known[i];
    return throng_refuse_name(p->element->file, p->element->line, "state", name.text, states,
                              p->reader->err);
}

void throng_machine_digest_text(throng_machine *machine, const char *text) {
    for (; *text; text++)
        if (!strchr(SPACES, *text))
            machine->digest = throng_mix(machine->digest ^ (unsigned char)*text);
}

throng_status throng_take_room(const throng_machine_reader *r, const throng_xml *element,
                               const char *things, int32_t most, int32_t *count) {
    if (*count >= most)
        return throng_xml_refuse(element, r->err,
                                 "the machine has too many %s; expected at most %d", things, most);
    ++*count;
    return THRONG_OK;
}

throng_status throng_mention_name(const throng_phrase *p, throng_name name, throng_use use,
                                  int32_t of, int32_t *out) {
    throng_machine *machine = p->reader->machine;
    for (*out = 0; *out < machine->mention_count; ++*out) {
        const throng_mention *m = &machine->mentions[*out];
        if (m->use == use && m->of == of && strcmp(m->name.text, name.text) == 0) return THRONG_OK;
    }
    RETURN_IF_FAILED(throng_take_room(p->reader, p->element, "names from outside it",
                                      THRONG_MAX_MENTIONS, &machine->mention_count));
    machine->mentions[*out] = (throng_mention){name, use, of, p->element->line};
    return THRONG_OK;
}

throng_status throng_phrase_mention(throng_phrase *p, throng_use use, int32_t of,
                                    const char *expected, int32_t *out) {
    throng_name name;
    RETURN_IF_FAILED(throng_phrase_name(p, expected, &name));
    return throng_mention_name(p, name, use, of, out);
}

throng_status throng_read_attribute(throng_machine_reader *r, const throng_xml *element,
                                    const char *attribute, const char *unit, double low,
                                    double high, double *out) {
    if (!throng_xml_value(element, attribute)) return THRONG_OK;
    throng_phrase p = throng_phrase_of(r, element, attribute);
    RETURN_IF_FAILED(throng_phrase_number(&p, unit, low, high, out));
    return throng_phrase_finish(&p);
}

throng_status throng_read_span(throng_machine_reader *r, const throng_xml *element,
                               const char *attribute, const char *unit, double low, double high,
                               throng_range *out) {
    if (!throng_xml_value(element, attribute)) return THRONG_OK;
    throng_phrase p = throng_phrase_of(r, element, attribute);
    double least, most;
    char either[64];
    (void)snprintf(either, sizeof either, "%s, or a span such as 2..5,", unit);
    RETURN_IF_FAILED(throng_phrase_number(&p, either, low, high, &least));
    most = least;
    if (throng_phrase_take(&p, ".."))
        RETURN_IF_FAILED(throng_phrase_number(&p, unit, least, high, &most));
    *out = (throng_range){throng_thousandths(least), throng_thousandths(most)};
    return throng_phrase_finish(&p);
}
