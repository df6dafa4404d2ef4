// XML as a tree whose elements know their lines.
#ifndef THRONG_FORMATS_XML_H
#define THRONG_FORMATS_XML_H

#include "base/error.h"
#include "formats/arena.h"
#include "formats/text.h"

#define THRONG_MAX_XML_BYTES ((size_t)16 << 20) // Of the text, and again with entities expanded.
#define THRONG_MAX_XML_DEPTH 64
#define THRONG_MAX_XML_ELEMENTS 500000
#define THRONG_MAX_XML_ENTITIES 256

typedef struct throng_xml_attribute {
    const char *name, *value;
} throng_xml_attribute;

// Names have no namespace prefix. The attributes leave out xmlns and those of other namespaces,
// such as xsi:schemaLocation.
typedef struct throng_xml {
    const char *name;
    const char *text; // What lies directly inside, without the spaces round it. Never NULL.
    const char *file;
    uint32_t line;      // Of the opening tag.
    uint32_t text_line; // Where `text` starts.
    uint32_t attribute_count, child_count;
    const throng_xml_attribute *attributes;
    const struct throng_xml *first_child, *next;
} throng_xml;

// `text` is as throng_text_load or throng_text_decode gives it, so the encoding that it declares is
// ignored. External entities are refused. The tree lives in `arena`, and points to `file`.
throng_status throng_xml_read(const char *text, const char *file, throng_arena *arena,
                              const throng_xml **out, throng_error *err);
// The same from a file in UTF-8, UTF-16 or Latin-1. `path` must outlive the tree.
throng_status throng_xml_load(const char *path, throng_arena *arena, const throng_xml **out,
                              throng_error *err);

// These three ignore case, since people type the files. The last two give NULL if there is none.
bool throng_xml_is(const throng_xml *element, const char *name);
const throng_xml *throng_xml_child(const throng_xml *element, const char *name);
const char *throng_xml_value(const throng_xml *element, const char *attribute);

// Refuses an attribute or child that is not in its list, and suggests the one that was meant. The
// lists end with NULL, and a NULL list is empty.
throng_status throng_xml_check(const throng_xml *element, const char *const *attributes,
                               const char *const *children, throng_error *err);

// Reports "file:line: text" at an element, and yields THRONG_BAD_INPUT.
#define throng_xml_refuse(element, err, ...)                                                       \
    throng_fail_at((err), THRONG_BAD_INPUT, (element)->file, (element)->line, __VA_ARGS__)

// For writers: what stands for `c` in text or between double quotes, or NULL if it may stay.
const char *throng_xml_escape(char c);

#endif
