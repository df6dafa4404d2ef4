// throng devices: lists what a world can step on, and why anything is unusable.
#include <stdio.h>

#include "base/memory.h"
#include "base/try.h"
#include "commands.h"
#include "formats/json.h"

enum { MOST_DEVICES = 256 };

typedef struct label {
    char text[32];
} label;

// As --device takes it.
static label label_of(const throng_device_info *d) {
    label out;
    bool numbered = d->device != THRONG_DEVICE_CPU && d->number;
    (void)snprintf(out.text, sizeof out.text, numbered ? "%s:%u" : "%s",
                   throng_device_name(d->device), d->number);
    return out;
}

static void print_device(const throng_device_info *d) {
    printf("%-9s %s", label_of(d).text, d->name[0] ? d->name : "None found");
    if (d->memory) printf(", %.1f GiB", (double)d->memory / (1 << 30));
    printf("\n");
    if (d->driver[0]) printf("%-9s %s\n", "", d->driver);
    if (d->problem[0]) printf("%-9s %s%s\n", "", d->name[0] ? "Unusable: " : "", d->problem);
}

static json_t *device_as_json(const throng_device_info *d) {
    return json_pack("{s:s, s:s, s:i, s:o, s:o, s:I, s:b, s:o}", "device", label_of(d).text, "kind",
                     throng_device_name(d->device), "number", (int)d->number, "name",
                     throng_json_text(d->name), "driver", throng_json_text(d->driver), "memory",
                     (json_int_t)d->memory, "usable", !d->problem[0], "problem",
                     throng_json_text(d->problem));
}

static json_t *devices_as_json(const throng_device_info *devices, uint32_t count) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) {
        if (json_array_append_new(list, device_as_json(&devices[i])) == 0) continue;
        json_decref(list);
        return NULL;
    }
    return json_pack("{s:o}", "devices", list);
}

throng_status command_devices(char **arguments, throng_error *err) {
    bool as_json = false;
    const option options[] = {{"--json", NULL, "Print the list as JSON", .flag = &as_json}, {0}};
    const command_syntax syntax = {
        .name = "devices",
        .about = "Lists the processors that --device can name, and why any cannot be used.",
        .examples = "  throng devices\n"
                    "  throng devices --json\n",
        .options = options,
    };
    command_line line;
    RETURN_IF_FAILED(options_parse(&syntax, arguments, &line, err));
    if (line.helped) return THRONG_OK;
    throng_device_info *devices = throng_allocate(NULL, MOST_DEVICES, sizeof *devices);
    if (!devices) return throng_fail_memory(err);
    uint32_t count = throng_devices_list(devices, MOST_DEVICES, sizeof *devices);
    if (count > MOST_DEVICES) count = MOST_DEVICES;
    for (uint32_t i = 0; i < count && !as_json; i++) print_device(&devices[i]);
    throng_status status = as_json ? print_json(devices_as_json(devices, count), err) : THRONG_OK;
    throng_release(NULL, devices);
    return status;
}
