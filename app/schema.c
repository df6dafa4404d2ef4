// throng schema: describes the keys of a scene, for editors or for readers.
#include "scene/schema.h"

#include "base/try.h"
#include "commands.h"

throng_status command_schema(char **arguments, throng_error *err) {
    bool reference = false;
    const option options[] = {
        {"--reference", NULL, "Print a table of the keys in Markdown instead", .flag = &reference},
        {0},
    };
    const command_syntax syntax = {
        .name = "schema",
        .about =
            "Prints a JSON Schema for scenes, with which an editor completes and checks their\n"
            "keys. Name it in a scene's first line:\n"
            "  # yaml-language-server: $schema=scene.schema.json",
        .examples = "  throng schema > scene.schema.json\n",
        .options = options,
    };
    command_line line;
    RETURN_IF_FAILED(options_parse(&syntax, arguments, &line, err));
    if (line.helped) return THRONG_OK;
    if (!reference) return print_json(throng_scene_schema(), err);
    throng_output *output = NULL;
    throng_status status = throng_output_open("-", &output, err);
    if (status == THRONG_OK) status = throng_write_key_reference(output, err);
    throng_output_close(output);
    return status;
}
