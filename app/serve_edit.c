// POST /edit: the rule editor's requests, on their way to its desk and from there to the stage.
#include "base/error.h"
#include "serve_show.h"

static throng_status apply(void *context, const char *text, throng_error *err) {
    serve_stage *stage = context;
    return stage->set_rules(stage, text, err);
}

throng_status serve_edit_start(serve_show *show, throng_error *err) {
    const rules_desk_def def = {show->stage->scene, show->options->source.rules_path, apply,
                                show->stage};
    return rules_desk_open(&def, &show->desk, err);
}

// A refused edit is an everyday answer with more to say than a message, so it is no HTTP failure.
throng_status serve_edit(serve_show *show, serve_call *call, throng_error *err) {
    call->reply = rules_desk_answer(show->desk, call->body);
    return call->reply ? THRONG_OK : throng_fail_memory(err);
}
