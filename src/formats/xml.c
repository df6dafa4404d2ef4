#include "formats/xml.h"

// Expat declares its limits on entities only for those who say that they know of them.
#define XML_DTD 1
#define XML_GE 1
#include <expat.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

#define SPACES " \t\r\n"

typedef struct open_element {
    throng_xml *element, *last_child;
    size_t text_start; // In the reader's `text`.
} open_element;

typedef struct reader {
    XML_Parser parser;
    const char *file;
    throng_arena *arena;
    throng_error *err;
    throng_status status;
    open_element open[THRONG_MAX_XML_DEPTH];
    uint32_t depth, elements, entities, skipped_lines;
    const throng_xml *root;
    char *text; // Of all the open elements, outermost first.
    size_t text_length, bytes_kept;
} reader;

static uint32_t line_now(const reader *r) {
    return (uint32_t)XML_GetCurrentLineNumber(r->parser) + r->skipped_lines;
}

// Expat may call a handler or two more after it is told to stop, so each looks at the status.
static void stop(reader *r, throng_status status) {
    r->status = status;
    XML_StopParser(r->parser, XML_FALSE);
}
#define refuse(r, ...)                                                                             \
    stop((r), throng_fail_at((r)->err, THRONG_BAD_INPUT, (r)->file, line_now(r), __VA_ARGS__))

static const char *keep(reader *r, const char *text, size_t length) {
    if (r->status != THRONG_OK) return "";
    r->bytes_kept += length + 1;
    if (r->bytes_kept > THRONG_MAX_XML_BYTES) {
        refuse(r, "the XML expands too far; expected at most %zu MB", THRONG_MAX_XML_BYTES >> 20);
        return "";
    }
    const char *kept = throng_arena_text(r->arena, text, length);
    if (!kept) stop(r, throng_fail_memory(r->err));
    return kept ? kept : "";
}

static void keep_attributes(reader *r, throng_xml *element, const char **pairs) {
    size_t count = 0;
    while (pairs[2 * count]) count++;
    if (!count) return;
    throng_xml_attribute *kept = throng_arena_take(r->arena, count, sizeof *kept);
    if (!kept) {
        stop(r, throng_fail_memory(r->err));
        return;
    }
    element->attributes = kept;
    for (; *pairs; pairs += 2)
        if (strcmp(pairs[0], "xmlns") != 0 && !strchr(pairs[0], ':'))
            kept[element->attribute_count++] = (throng_xml_attribute){
                keep(r, pairs[0], strlen(pairs[0])), keep(r, pairs[1], strlen(pairs[1]))};
}

static throng_xml *new_element(reader *r) {
    throng_xml *element = NULL;
    if (r->depth == THRONG_MAX_XML_DEPTH)
        refuse(r, "the tags nest too deeply; expected at most %d levels", THRONG_MAX_XML_DEPTH);
    else if (++r->elements > THRONG_MAX_XML_ELEMENTS)
        refuse(r, "there are too many tags; expected at most %d", THRONG_MAX_XML_ELEMENTS);
    else element = throng_arena_take(r->arena, 1, sizeof *element);
    if (!element && r->status == THRONG_OK) stop(r, throng_fail_memory(r->err));
    return element;
}

static void on_start(void *context, const char *name, const char **attributes) {
    reader *r = context;
    throng_xml *element = r->status == THRONG_OK ? new_element(r) : NULL;
    if (!element) return;
    const char *colon = strrchr(name, ':');
    if (colon) name = colon + 1;
    *element = (throng_xml){.name = keep(r, name, strlen(name)), .text = "", .file = r->file};
    element->line = element->text_line = line_now(r);
    keep_attributes(r, element, attributes);
    if (r->depth) {
        open_element *parent = &r->open[r->depth - 1];
        if (parent->last_child) parent->last_child->next = element;
        else parent->element->first_child = element;
        parent->last_child = element;
        parent->element->child_count++;
    } else {
        r->root = element;
    }
    r->open[r->depth++] = (open_element){.element = element, .text_start = r->text_length};
}

static bool is_space(char c) { return c && strchr(SPACES, c); }

static void on_text(void *context, const char *text, int length) {
    reader *r = context;
    if (r->status != THRONG_OK || !r->depth) return;
    open_element *inner = &r->open[r->depth - 1];
    if (r->text_length == inner->text_start) {
        while (length && is_space(*text)) text++, length--;
        if (!length) return;
        inner->element->text_line = line_now(r);
    }
    if (!throng_reserve(NULL, r->text, r->text_length + (size_t)length)) {
        stop(r, throng_fail_memory(r->err));
        return;
    }
    memcpy(r->text + r->text_length, text, (size_t)length);
    r->text_length += (size_t)length;
}

static void on_end(void *context, const char *name) {
    (void)name;
    reader *r = context;
    if (r->status != THRONG_OK) return;
    open_element *inner = &r->open[--r->depth];
    size_t start = inner->text_start, end = r->text_length;
    while (end > start && is_space(r->text[end - 1])) end--;
    if (end > start) inner->element->text = keep(r, r->text + start, end - start);
    r->text_length = start;
}

static void on_entity(void *context, const char *name, int is_parameter, const char *value,
                      int length, const char *base, const char *system_id, const char *public_id,
                      const char *notation) {
    (void)is_parameter, (void)length, (void)base, (void)system_id, (void)public_id, (void)notation;
    reader *r = context;
    if (r->status != THRONG_OK) return;
    if (!value)
        refuse(r, "the entity '%s' is external; expected its text in this file",
               throng_excerpt_of(name, strlen(name)).text);
    else if (++r->entities > THRONG_MAX_XML_ENTITIES)
        refuse(r, "there are too many entities; expected at most %d", THRONG_MAX_XML_ENTITIES);
}

static void on_unknown_entity(void *context, const char *name, int is_parameter) {
    (void)is_parameter;
    reader *r = context;
    if (r->status == THRONG_OK)
        refuse(r, "the entity '%s' is unknown; expected it to be declared in this file",
               throng_excerpt_of(name, strlen(name)).text);
}

static throng_status explain_failure(const reader *r) {
    enum XML_Error code = XML_GetErrorCode(r->parser);
    const throng_xml *inner = r->depth ? r->open[r->depth - 1].element : NULL;
    const char *cause = XML_ErrorString(code), *expected = "well-formed XML";
    if (code == XML_ERROR_NO_MEMORY) return throng_fail_memory(r->err);
    if (inner && (code == XML_ERROR_TAG_MISMATCH || code == XML_ERROR_NO_ELEMENTS))
        return throng_fail_at(
            r->err, THRONG_BAD_INPUT, r->file, line_now(r), "%s; expected </%s>, to close line %u",
            code == XML_ERROR_NO_ELEMENTS ? "the file ends early" : "the closing tag is wrong",
            throng_excerpt_of(inner->name, strlen(inner->name)).text, inner->line);
    if (code == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) {
        cause = "the entities expand too far";
        expected = "them to add at most 1 MB, or the file's own size";
    } else if (code == XML_ERROR_INVALID_TOKEN) {
        cause = "a character is out of place";
        expected = "quotes round values, and &lt; and &amp; for < and & in text";
    } else if (code == XML_ERROR_JUNK_AFTER_DOC_ELEMENT) {
        cause = "there is more after the outermost tag";
        expected = "one tag round everything";
    }
    return throng_fail_at(r->err, THRONG_BAD_INPUT, r->file, line_now(r), "%s; expected %s", cause,
                          expected);
}

throng_status throng_xml_read(const char *text, const char *file, throng_arena *arena,
                              const throng_xml **out, throng_error *err) {
    *out = NULL;
    reader r = {.file = file, .arena = arena, .err = err};
    // XML allows nothing before its declaration, but pasted text often starts with a blank line.
    for (; is_space(*text); text++) r.skipped_lines += *text == '\n';
    size_t length = strlen(text);
    if (length > THRONG_MAX_XML_BYTES)
        return throng_fail_at(err, THRONG_BAD_INPUT, file, 0,
                              "the XML is too large; expected at most %zu MB",
                              THRONG_MAX_XML_BYTES >> 20);
    r.parser = XML_ParserCreate("UTF-8");
    if (!r.parser) return throng_fail_memory(err);
    XML_SetUserData(r.parser, &r);
    XML_SetElementHandler(r.parser, on_start, on_end);
    XML_SetCharacterDataHandler(r.parser, on_text);
    XML_SetEntityDeclHandler(r.parser, on_entity);
    XML_SetSkippedEntityHandler(r.parser, on_unknown_entity);
    XML_SetBillionLaughsAttackProtectionActivationThreshold(r.parser, 1 << 20);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(r.parser, 2);
    if (XML_Parse(r.parser, text, (int)length, XML_TRUE) != XML_STATUS_OK && r.status == THRONG_OK)
        r.status = explain_failure(&r);
    XML_ParserFree(r.parser);
    throng_release(NULL, r.text);
    if (r.status == THRONG_OK) *out = r.root;
    return r.status;
}

throng_status throng_xml_load(const char *path, throng_arena *arena, const throng_xml **out,
                              throng_error *err) {
    *out = NULL;
    char *text;
    throng_status status = throng_text_load(path, &text, err);
    if (status == THRONG_OK) status = throng_xml_read(text, path, arena, out, err);
    throng_release(NULL, text);
    return status;
}

// ---- Looking at the tree ----

bool throng_xml_is(const throng_xml *element, const char *name) {
    return strcasecmp(element->name, name) == 0;
}

const throng_xml *throng_xml_child(const throng_xml *element, const char *name) {
    const throng_xml *child = element->first_child;
    while (child && !throng_xml_is(child, name)) child = child->next;
    return child;
}

const char *throng_xml_value(const throng_xml *element, const char *attribute) {
    for (uint32_t i = 0; i < element->attribute_count; i++)
        if (strcasecmp(element->attributes[i].name, attribute) == 0)
            return element->attributes[i].value;
    return NULL;
}

static throng_status check_name(const throng_xml *parent, const throng_xml *at, const char *kind,
                                const char *name, const char *const *known, throng_error *err) {
    for (size_t i = 0; known && known[i]; i++)
        if (strcasecmp(known[i], name) == 0) return THRONG_OK;
    throng_excerpt found = throng_excerpt_of(name, strlen(name));
    if (!known || !*known)
        return throng_xml_refuse(at, err, "<%s> has the %s '%s'; expected none", parent->name, kind,
                                 found.text);
    const char *meant = throng_word_meant(known, name);
    if (meant)
        return throng_xml_refuse(at, err, "unknown %s '%s' in <%s>; did you mean '%s'?", kind,
                                 found.text, parent->name, meant);
    return throng_xml_refuse(at, err, "unknown %s '%s' in <%s>; expected %s", kind, found.text,
                             parent->name, throng_words_listed(known).text);
}

throng_status throng_xml_check(const throng_xml *element, const char *const *attributes,
                               const char *const *children, throng_error *err) {
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; i < element->attribute_count && status == THRONG_OK; i++)
        status =
            check_name(element, element, "attribute", element->attributes[i].name, attributes, err);
    for (const throng_xml *child = element->first_child; child && status == THRONG_OK;
         child = child->next)
        status = check_name(element, child, "tag", child->name, children, err);
    return status;
}

const char *throng_xml_escape(char c) {
    switch (c) {
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '&': return "&amp;";
    case '"': return "&quot;";
    case '\t': return "&#9;";
    case '\n': return "&#10;";
    default: return (unsigned char)c < ' ' ? " " : NULL; // XML cannot hold the other controls.
    }
}
