#include "formats/summary.h"

#include <inttypes.h>
#include <stdio.h>

#include "formats/json.h"

static json_t *count(uint64_t value) { return json_integer((json_int_t)value); }

json_t *throng_summary_json(const throng_summary *summary) {
    char hash[17]; // Text, because most readers of JSON round numbers past 53 bits.
    (void)snprintf(hash, sizeof hash, "%016" PRIx64, summary->state_hash);
    const struct {
        const char *name;
        json_t *value;
    } fields[] = {
        {"spawned", count(summary->spawned)},
        {"left", count(summary->left)},
        {"remaining", count(summary->remaining)},
        {"unreachable", count(summary->unreachable)},
        {"not_entered", count(summary->not_entered)},
        {"steps", count(summary->steps)},
        {"simulated_seconds", json_real(summary->simulated_seconds)},
        {"state_hash", json_string(hash)},
        {"step_seconds", json_real(summary->step_seconds)},
        {"frames", count(summary->frames)},
        {"render_seconds", json_real(summary->render_seconds)},
        {"device", json_string(summary->device)},
        {"device_name", throng_json_text(summary->device_name)},
        {"device_bytes", count(summary->device_bytes)},
        {"bytes_to_device", count(summary->bytes_to_device)},
        {"bytes_from_device", count(summary->bytes_from_device)},
        {"device_waits", count(summary->device_waits)},
        {"simd", json_string(summary->simd)},
        {"threads", count(summary->threads)},
        {"interrupted", json_boolean(summary->interrupted)},
        {"version", json_string(throng_version())},
    };
    json_t *object = json_object();
    bool whole = true;
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        whole &= json_object_set_new(object, fields[i].name, fields[i].value) == 0;
    if (summary->states) {
        whole &= json_object_set_new(object, "machine_seconds",
                                     json_real(summary->machine_seconds)) == 0;
        whole &= json_object_set_new(object, "states", summary->states) == 0;
    }
    if (!whole) json_decref(object);
    return whole ? object : NULL;
}
