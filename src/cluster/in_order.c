#include "cluster/in_order.h"

#include <string.h>

#include "base/memory.h"
#include "base/try.h"

#define ITEMS_IN_HAND 32768 // On rank 0, of all ranks together.
#define LEAST_ITEMS 256
#define ENDED UINT64_MAX

typedef struct source {
    throng_parcel items;
    size_t at;
    uint64_t serial; // Of the item there, or ENDED.
} source;

static size_t bytes_at_once(const throng_serial_stream *stream, uint32_t ranks) {
    return (ranks > 1 ? ITEMS_IN_HAND / ranks + LEAST_ITEMS : LEAST_ITEMS) * stream->size;
}

// A parcel that is not full is the last.
static throng_status fill(const throng_serial_stream *stream, size_t bytes, throng_parcel *items,
                          throng_error *err) {
    if (!throng_reserve(NULL, items->bytes, bytes)) return throng_fail_memory(err);
    items->size = 0;
    while (items->size < bytes && stream->next(stream->context, items->bytes + items->size))
        items->size += stream->size;
    return THRONG_OK;
}

static throng_status send_all(throng_peers *peers, const throng_serial_stream *stream, source *own,
                              throng_error *err) {
    const size_t bytes = bytes_at_once(stream, peers->count);
    for (;;) {
        RETURN_IF_FAILED(fill(stream, bytes, &own->items, err));
        RETURN_IF_FAILED(peers->send(peers, 0, own->items.bytes, own->items.size, err));
        bool is_last = own->items.size < bytes;
        // Rank 0 says when it has that one, so that they cannot pile up.
        RETURN_IF_FAILED(peers->receive(peers, 0, &own->items, err));
        if (is_last) return THRONG_OK;
    }
}

static throng_status refill(throng_peers *peers, const throng_serial_stream *stream, uint32_t rank,
                            source *s, throng_error *err) {
    s->at = 0;
    if (!rank) return fill(stream, bytes_at_once(stream, peers ? peers->count : 1), &s->items, err);
    RETURN_IF_FAILED(peers->receive(peers, rank, &s->items, err));
    return peers->send(peers, rank, NULL, 0, err);
}

static void look_at_next(const throng_serial_stream *stream, source *s) {
    uint32_t serial;
    s->serial = ENDED;
    if (s->at == s->items.size) return;
    memcpy(&serial, s->items.bytes + s->at + stream->serial_at, sizeof serial);
    s->serial = serial;
}

// Serials follow a curve over the ground, so each rank's come in runs.
static throng_status take_all(throng_peers *peers, const throng_serial_stream *stream,
                              source *sources, throng_error *err) {
    const uint32_t ranks = peers ? peers->count : 1;
    const size_t full = bytes_at_once(stream, ranks);
    for (uint32_t rank = 0; rank < ranks; rank++) {
        RETURN_IF_FAILED(refill(peers, stream, rank, &sources[rank], err));
        look_at_next(stream, &sources[rank]);
    }
    for (;;) {
        uint32_t first = 0;
        uint64_t second = ENDED;
        for (uint32_t rank = 1; rank < ranks; rank++) {
            uint32_t later = sources[rank].serial < sources[first].serial ? first : rank;
            if (later == first) first = rank;
            if (sources[later].serial < second) second = sources[later].serial;
        }
        source *s = &sources[first];
        if (s->serial == ENDED) return THRONG_OK;
        do {
            RETURN_IF_FAILED(stream->take(stream->context, s->items.bytes + s->at, err));
            if ((s->at += stream->size) == full)
                RETURN_IF_FAILED(refill(peers, stream, first, s, err));
            look_at_next(stream, s);
        } while (s->serial < second);
    }
}

throng_status throng_bring_in_order(throng_peers *peers, const throng_serial_stream *stream,
                                    throng_error *err) {
    bool sends = peers && peers->rank;
    uint32_t count = peers && !sends ? peers->count : 1;
    source *sources = throng_allocate(NULL, count, sizeof *sources);
    if (!sources) return throng_fail_memory(err);
    throng_status status =
        sends ? send_all(peers, stream, sources, err) : take_all(peers, stream, sources, err);
    for (uint32_t i = 0; i < count; i++) throng_release(NULL, sources[i].items.bytes);
    throng_release(NULL, sources);
    return status;
}

typedef struct list_reader {
    throng_serial_list left;
    throng_item_fn *take;
    void *context;
} list_reader;

static bool next_listed(void *context, void *item) {
    throng_serial_list *left = &((list_reader *)context)->left;
    if (!left->count) return false;
    memcpy(item, left->items, left->size);
    left->items = (const char *)left->items + left->size;
    left->count--;
    return true;
}

static throng_status take_listed(void *context, const void *item, throng_error *err) {
    const list_reader *reader = context;
    return reader->take(reader->context, item, err);
}

throng_status throng_bring_list_in_order(throng_peers *peers, throng_serial_list own,
                                         throng_item_fn *take, void *context, throng_error *err) {
    list_reader reader = {own, take, context};
    const throng_serial_stream stream = {&reader, own.size, own.serial_at, next_listed,
                                         take_listed};
    return throng_bring_in_order(peers, &stream, err);
}
