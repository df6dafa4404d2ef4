// The rule editor's side of the server, with no HTTP in it. docs/minds/editor.md lists the
// requests.
#ifndef THRONG_APP_SERVE_RULES_H
#define THRONG_APP_SERVE_RULES_H

#include <jansson.h>
#include <throng/scene.h>

// Hands the run rules that have been checked against its scene, as SBML.
typedef throng_status rules_apply_fn(void *context, const char *text, throng_error *err);

typedef struct rules_desk_def {
    const throng_scene *scene;
    const char *path; // The one file that may be written, or NULL. Both must outlast the desk.
    rules_apply_fn *apply;
    void *context;
} rules_desk_def;

typedef struct rules_desk rules_desk;

// If the file exists, its rules are applied. A scene with no rules is refused only if there is a
// path; otherwise every answer says that there is nothing to edit.
throng_status rules_desk_open(const rules_desk_def *def, rules_desk **out, throng_error *err);
void rules_desk_close(rules_desk *desk);

// `request` may be anything. A refusal has `error`, a message, and `id` if
// one part of the rules is at fault. NULL if there is no memory.
json_t *rules_desk_answer(rules_desk *desk, const json_t *request);

#endif
