// OpenStreetMap's packed format: blocks of protocol buffers, each compressed with zlib.
#include <string.h>
#include <zlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "base/words.h"
#include "formats/bytes.h"
#include "formats/osm.h"

#define LARGEST_BLOCK ((uint64_t)32 << 20) // The format's own limit.
#define NANO 1e9

typedef struct span {
    const uint8_t *at, *end;
} span;

typedef struct field {
    uint64_t number, value;
    span bytes;
} field;

// The fields of a message that has each at most once, by number.
enum { MOST_FIELDS = 21 };
typedef struct message {
    uint64_t values[MOST_FIELDS];
    span bytes[MOST_FIELDS];
} message;

typedef struct reader {
    throng_osm osm;
    bool damaged;
    uint8_t *block;
    span *strings;
    uint32_t string_count;
    double granularity;
    throng_point offset;
} reader;

// ---- Protocol buffers. Damage empties the span and is noted, so loops need no checks ----

static uint64_t size_of(span s) { return s.at ? (uint64_t)(s.end - s.at) : 0; }

static span take_bytes(reader *r, span *s, uint64_t size) {
    r->damaged |= size > size_of(*s);
    if (r->damaged || !s->at) return *s = (span){NULL, NULL};
    s->at += size;
    return (span){s->at - size, s->at};
}

static uint64_t take_number(reader *r, span *s) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64 && size_of(*s); shift += 7) {
        uint8_t byte = *s->at++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) return value;
    }
    r->damaged = true;
    *s = (span){NULL, NULL};
    return 0;
}

// Signed numbers are kept unsigned, so that sums of hostile differences only wrap.
static uint64_t unzigzag(uint64_t value) { return (value >> 1) ^ (0 - (value & 1)); }

static bool take_field(reader *r, span *s, field *out) {
    enum { NUMBER = 0, EIGHT_BYTES = 1, BYTES = 2, FOUR_BYTES = 5 };
    if (!size_of(*s) || r->damaged) return false;
    uint64_t key = take_number(r, s), type = key & 7;
    *out = (field){.number = key >> 3};
    if (type == NUMBER) out->value = take_number(r, s);
    else if (type == BYTES) out->bytes = take_bytes(r, s, take_number(r, s));
    else if (type == EIGHT_BYTES || type == FOUR_BYTES)
        take_bytes(r, s, type == FOUR_BYTES ? 4 : 8);
    else r->damaged = true;
    return !r->damaged;
}

static message message_of(reader *r, span s) {
    message m = {0};
    for (field f; take_field(r, &s, &f);)
        if (f.number < MOST_FIELDS) {
            m.values[f.number] = f.value;
            m.bytes[f.number] = f.bytes;
        }
    return m;
}

static bool is_text(span s, const char *text) {
    return s.at && size_of(s) == strlen(text) && memcmp(s.at, text, strlen(text)) == 0;
}

// ---- Elements ----

enum { ID = 1, KEYS = 2, VALUES = 3, LATITUDE = 8, LONGITUDE = 9 };

static span string_at(reader *r, uint64_t index) {
    r->damaged |= index >= r->string_count;
    return r->damaged ? (span){NULL, NULL} : r->strings[index];
}

static throng_status add_tag(reader *r, uint64_t key_index, uint64_t value_index) {
    span key = string_at(r, key_index), value = string_at(r, value_index);
    if (r->damaged) return THRONG_OK;
    return throng_osm_add_tag(&r->osm, (const char *)key.at, size_of(key), (const char *)value.at,
                              size_of(value));
}

static throng_status end_node(reader *r, uint64_t id, uint64_t longitude, uint64_t latitude) {
    throng_point at = {(r->offset.x + r->granularity * (double)(int64_t)longitude) / NANO,
                       (r->offset.y + r->granularity * (double)(int64_t)latitude) / NANO};
    return r->damaged ? THRONG_OK : throng_osm_end_node(&r->osm, (int64_t)id, at);
}

static throng_status read_dense_nodes(reader *r, message m) {
    enum { TAGS = 10 };
    uint64_t id = 0, longitude = 0, latitude = 0;
    while (size_of(m.bytes[ID]) && !r->damaged) {
        id += unzigzag(take_number(r, &m.bytes[ID]));
        longitude += unzigzag(take_number(r, &m.bytes[LONGITUDE]));
        latitude += unzigzag(take_number(r, &m.bytes[LATITUDE]));
        while (size_of(m.bytes[TAGS])) {
            uint64_t key = take_number(r, &m.bytes[TAGS]);
            if (!key) break;
            RETURN_IF_FAILED(add_tag(r, key, take_number(r, &m.bytes[TAGS])));
        }
        RETURN_IF_FAILED(end_node(r, id, longitude, latitude));
    }
    return THRONG_OK;
}

static throng_status read_element(reader *r, throng_osm_kind kind, message m) {
    enum { NODES = 8, ROLES = 8, MEMBERS = 9, TYPES = 10 };
    while (size_of(m.bytes[KEYS])) {
        uint64_t key = take_number(r, &m.bytes[KEYS]);
        RETURN_IF_FAILED(add_tag(r, key, take_number(r, &m.bytes[VALUES])));
    }
    if (kind == THRONG_OSM_NODE)
        return end_node(r, unzigzag(m.values[ID]), unzigzag(m.values[LONGITUDE]),
                        unzigzag(m.values[LATITUDE]));
    span *members = &m.bytes[kind == THRONG_OSM_WAY ? NODES : MEMBERS];
    for (uint64_t id = 0; size_of(*members);) {
        id += unzigzag(take_number(r, members));
        bool is_inner = false;
        if (kind == THRONG_OSM_RELATION) {
            is_inner = is_text(string_at(r, take_number(r, &m.bytes[ROLES])), "inner");
            if (take_number(r, &m.bytes[TYPES]) != THRONG_OSM_WAY) continue;
        }
        RETURN_IF_FAILED(throng_osm_add_member(&r->osm, (int64_t)id, is_inner));
    }
    return throng_osm_end_list(&r->osm, kind, (int64_t)m.values[ID]);
}

static throng_status read_group(reader *r, span group) {
    enum { NODE = 1, DENSE_NODES = 2, WAY = 3, RELATION = 4 };
    for (field f; take_field(r, &group, &f);) {
        if (f.number < NODE || f.number > RELATION) continue;
        message m = message_of(r, f.bytes);
        throng_osm_kind kind = f.number == NODE  ? THRONG_OSM_NODE
                               : f.number == WAY ? THRONG_OSM_WAY
                                                 : THRONG_OSM_RELATION;
        RETURN_IF_FAILED(f.number == DENSE_NODES ? read_dense_nodes(r, m)
                                                 : read_element(r, kind, m));
    }
    return THRONG_OK;
}

// ---- Blocks ----

static throng_status read_data(reader *r, span block) {
    enum { STRINGS = 1, GROUP = 2, GRANULARITY = 17, NORTH_OFFSET = 19, EAST_OFFSET = 20 };
    message m = message_of(r, block);
    r->granularity = m.values[GRANULARITY] ? (double)m.values[GRANULARITY] : 100;
    r->offset = (throng_point){(double)(int64_t)m.values[EAST_OFFSET],
                               (double)(int64_t)m.values[NORTH_OFFSET]};
    r->string_count = 0;
    for (field f; take_field(r, &m.bytes[STRINGS], &f);) {
        if (!throng_reserve(NULL, r->strings, r->string_count + 1))
            return throng_fail_memory(r->osm.err);
        r->damaged |= !f.bytes.at;
        r->strings[r->string_count++] = f.bytes;
    }
    for (field f; take_field(r, &block, &f);)
        if (f.number == GROUP) RETURN_IF_FAILED(read_group(r, f.bytes));
    return THRONG_OK;
}

static throng_status read_header(reader *r, span block) {
    enum { BOUNDS = 1, NEEDS = 4 };
    message box = message_of(r, message_of(r, block).bytes[BOUNDS]);
    double sides[4]; // Left, right, top and bottom.
    for (int i = 0; i < 4; i++) sides[i] = (double)(int64_t)unzigzag(box.values[i + 1]) / NANO;
    r->osm.out->bounds = (throng_box){sides[0], sides[3], sides[1], sides[2]};
    for (field f; take_field(r, &block, &f);)
        if (f.number == NEEDS && f.bytes.at && !is_text(f.bytes, "OsmSchema-V0.6") &&
            !is_text(f.bytes, "DenseNodes"))
            return throng_fail_at(
                r->osm.err, THRONG_BAD_INPUT, r->osm.path, 0,
                "the file needs a reader of '%s'; expected a plain extract, with no history",
                throng_excerpt_of((const char *)f.bytes.at, size_of(f.bytes)).text);
    return THRONG_OK;
}

static throng_status unpack(reader *r, message blob, span *out) {
    enum { RAW = 1, RAW_SIZE = 2, ZLIB = 3 };
    *out = blob.bytes[RAW];
    r->damaged |= blob.values[RAW_SIZE] > LARGEST_BLOCK;
    if (out->at || r->damaged) return THRONG_OK;
    if (!blob.bytes[ZLIB].at)
        return throng_fail_at(r->osm.err, THRONG_BAD_INPUT, r->osm.path, 0,
                              "a block is not compressed with zlib; expected a file as `osmium cat "
                              "IN -o OUT.osm.pbf` writes it");
    uLongf size = (uLongf)blob.values[RAW_SIZE];
    if (!throng_reserve(NULL, r->block, size + 1)) return throng_fail_memory(r->osm.err);
    r->damaged =
        uncompress(r->block, &size, blob.bytes[ZLIB].at, (uLong)size_of(blob.bytes[ZLIB])) != Z_OK;
    if (!r->damaged) *out = (span){r->block, r->block + size};
    return THRONG_OK;
}

static throng_status read_block(reader *r, span *file) {
    enum { TYPE = 1, SIZE = 3 };
    uint64_t header_size = 0;
    for (span prefix = take_bytes(r, file, 4); size_of(prefix); prefix.at++)
        header_size = header_size << 8 | *prefix.at;
    message header = message_of(r, take_bytes(r, file, header_size));
    r->damaged |= !header.bytes[TYPE].at;
    span block;
    RETURN_IF_FAILED(unpack(r, message_of(r, take_bytes(r, file, header.values[SIZE])), &block));
    if (is_text(header.bytes[TYPE], "OSMHeader")) return read_header(r, block);
    return is_text(header.bytes[TYPE], "OSMData") ? read_data(r, block) : THRONG_OK;
}

throng_status throng_osm_pbf_load(const char *path, throng_features *out, throng_error *err) {
    *out = (throng_features){0};
    uint8_t *bytes;
    size_t size;
    RETURN_IF_FAILED(throng_bytes_load(path, &bytes, &size, err));
    reader r = {.osm = {.path = path, .out = out, .err = err}};
    throng_status status = THRONG_OK;
    span file = {bytes, bytes + size};
    for (uint32_t block = 1; size_of(file) && status == THRONG_OK; block++) {
        status = read_block(&r, &file);
        if (r.damaged)
            status = throng_fail_at(err, THRONG_BAD_INPUT, path, 0,
                                    "block %u is damaged or cut short; expected a whole "
                                    "OpenStreetMap PBF file",
                                    block);
    }
    throng_release(NULL, r.block);
    throng_release(NULL, r.strings);
    throng_release(NULL, bytes);
    return throng_osm_finish(&r.osm, status);
}
