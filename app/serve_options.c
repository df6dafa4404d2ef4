#include "serve_options.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/text.h"
#include "ladder_options.h"

static throng_status read_token(serve_guard *guard, const char *token, const char *file,
                                throng_error *err) {
    if (token && file)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng serve: both --token and --token-file are given; expected one");
    if (token) return serve_guard_set_token(guard, token, "throng serve: --token", err);
    if (!file) {
        token = getenv("THRONG_TOKEN");
        if (!token || !*token) return THRONG_OK;
        return serve_guard_set_token(guard, token, "throng serve: THRONG_TOKEN", err);
    }
    char *text = NULL;
    RETURN_IF_FAILED(throng_text_load(file, &text, err));
    text[strcspn(text, "\n")] = '\0';
    throng_status status = serve_guard_set_token(guard, text, file, err);
    throng_release(NULL, text);
    return status;
}

throng_status serve_options_parse(char **arguments, bool listens, serve_options *out,
                                  throng_error *err) {
    *out = (serve_options){.viewers = 24, .timeout = 20};
    const char *address = "127.0.0.1", *token = NULL, *token_file = NULL, *seed = NULL;
    uint32_t port = 8080;
    serve_source *source = &out->source;
    ladder_options ladder;
    ladder_options_init(&ladder);
    const option options[] = {
        {"--port", "N", "Default 8080. 0 picks a free one", .whole = &port, .high = 65535},
        {"--listen", "ADDRESS", "Default 127.0.0.1. Any but loopback needs a token",
         .text = &address},
        {"--token", "TEXT", "That viewers must give. Default: $THRONG_TOKEN", .text = &token},
        {"--token-file", "FILE", "Take the token from its first line", .text = &token_file},
        {"--host", "NAME", "A further name for this server; may be repeated",
         .texts = &out->guard.hosts},
        {"--viewers", "N", "The most at once. Default 24", .whole = &out->viewers, .low = 1,
         .high = SERVE_MOST_VIEWERS},
        {"--timeout", "SECONDS", "Drop viewers and connections idle for so long. Default 20",
         .whole = &out->timeout, .low = 1, .high = 3600},
        {"--paused", NULL, "Start paused", .flag = &out->paused},
        {"--rules", "FILE", "Fuzzy rules for the editor to open, if they exist, and to save",
         .text = &source->rules_path},
        quality_option(&ladder),
        {"--seed", "N", "Replace the scene's seed", .text = &seed},
        {"--set", "KEY.PATH=VALUE", "Change or add a key of the scene; may be repeated",
         .texts = &source->settings},
        RECORDING_OPTIONS(&out->recording),
        {"--threads", "N", "For steps. Default 0: one a core", .whole = &source->threads,
         .high = THRONG_MAX_THREADS},
        {0},
    };
    const command_syntax syntax = {
        .name = "serve",
        .operand = "SCENE",
        .about = "Runs a scene and shows it on a web page, whose address it prints. Each viewer\n"
                 "has a camera of their own. Ctrl-C ends it.",
        .examples = "  throng serve examples/closing_door.yaml\n"
                    "  throng serve examples/match.yaml --listen 0.0.0.0 --token-file token.txt\n",
        .options = options,
    };
    RETURN_IF_FAILED(options_parse(&syntax, arguments, &out->line, err));
    if (out->line.helped) return THRONG_OK;
    source->path = out->line.operand;
    source->quality = ladder.quality;
    if (seed) RETURN_IF_FAILED(read_seed("serve", seed, out->seed_setting, &source->settings, err));
    RETURN_IF_FAILED(
        recording_options_apply(&out->recording, "serve", source->path, &source->settings, err));
    if (!listens) return THRONG_OK;
    RETURN_IF_FAILED(read_token(&out->guard, token, token_file, err));
    return serve_guard_set_address(&out->guard, address, (uint16_t)port, err);
}

void serve_options_release(serve_options *options) {
    throng_release(NULL, options->source.settings.items);
    throng_release(NULL, options->guard.hosts.items);
}
