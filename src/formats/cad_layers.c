// Which layers of a drawing hold what.
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/try.h"
#include "formats/cad.h"

#define NAMES(...)                                                                                 \
    (const char *const[]) { __VA_ARGS__, NULL }

// JuPedSim's names, architects' such as A-WALL, and plain words. The first role that
// matches wins, so that "wall exits" are exits.
static const struct {
    throng_layer_role role;
    const char *const *patterns;
} usual[] = {
    {THRONG_LAYER_LABELS, NAMES("*parameter*", "*label*", "*exit*name*", "*exit*text*")},
    {THRONG_NO_ROLE,
     NAMES("*-iden*", "*anno*", "*-dim*", "*text*", "*-ovhd*", "*-demo*", "*sign", "*signs",
           "*signage*", "*light*", "defpoints", "*exit*sign*", "*exit*route*", "*route*exit*",
           "*exit*path*", "*exit*arrow*", "*exit*sym*")},
    {THRONG_LAYER_JOURNEYS, NAMES("*journey*")},
    {THRONG_LAYER_WAYPOINTS, NAMES("*waypoint*")},
    {THRONG_LAYER_EXITS, NAMES("*exit*", "*ausgang*")},
    {THRONG_LAYER_STARTS, NAMES("*distribution", "*distributions", "*start", "*starts")},
    {THRONG_LAYER_WALKABLE, NAMES("*walkable*", "outline")},
    {THRONG_LAYER_OBSTACLES,
     NAMES("*obstacle*", "*column*", "*-cols*", "*pillar*", "*-furn*", "*furniture*", "stage")},
    {THRONG_LAYER_WALLS, NAMES("*wall*", "*wand*", "*wände*", "*waende*", "mur", "murs", "muros",
                               "*-glaz*", "*window*", "*-wind", "*-wind-*", "*fenster*")},
};

static const char *const role_names[] = {"walkable", "walls",     "obstacles", "exits",
                                         "starts",   "waypoints", "journeys",  "labels"};

// Not fnmatch, since layers have brackets and backslashes in their names.
static bool matches(const char *pattern, const char *name) {
    const char *after_star = NULL, *retry = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (tolower((unsigned char)*pattern) == tolower((unsigned char)*name)) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

static bool any_matches(const char *const *patterns, const char *name) {
    for (; patterns && *patterns; patterns++)
        if (matches(*patterns, name)) return true;
    return false;
}

static bool is_named(const char *const *patterns, const char *name) {
    for (; patterns && *patterns; patterns++)
        if (strcasecmp(*patterns, name) == 0) return true;
    return false;
}

static throng_layer_role role_of(const throng_plan_options *options, throng_cad_layer *layer) {
    if (options->only && !any_matches(options->only, layer->name)) return THRONG_NO_ROLE;
    for (throng_layer_role role = 0; role < THRONG_LAYER_ROLES; role++) {
        if (!is_named(options->layers[role], layer->name)) continue;
        layer->is_hidden = layer->is_frozen = false;
        return role;
    }
    if (layer->is_hidden) return THRONG_NO_ROLE;
    for (throng_layer_role role = 0; role < THRONG_LAYER_ROLES; role++)
        if (any_matches(options->layers[role], layer->name)) return role;
    for (size_t i = 0; i < sizeof usual / sizeof *usual; i++) {
        if (!any_matches(usual[i].patterns, layer->name)) continue;
        throng_layer_role role = usual[i].role;
        return role == THRONG_NO_ROLE || options->layers[role] ? THRONG_NO_ROLE : role;
    }
    return THRONG_NO_ROLE;
}

// Ends with NULL. NULL if there is no memory.
static const char **layer_names(throng_cad *cad, bool only_with_shapes) {
    const char **names = throng_arena_take(&cad->arena, cad->layer_count + 1, sizeof *names);
    for (uint32_t i = 0, count = 0; names && i < cad->layer_count; i++)
        if (!only_with_shapes || cad->layers[i].shapes) names[count++] = cad->layers[i].name;
    return names;
}

static throng_status check_patterns(throng_cad *cad, const char *const *patterns, const char *key) {
    for (; patterns && *patterns; patterns++) {
        uint32_t i = 0;
        while (i < cad->layer_count && !matches(*patterns, cad->layers[i].name)) i++;
        if (i < cad->layer_count) continue;
        const char **names = layer_names(cad, false);
        if (!names) return throng_fail_memory(cad->err);
        throng_word_list all = throng_words_listed(names);
        return throng_cad_fail(cad, 0,
                               "no layer is named '%.60s', which layers.%s asks for; did you mean "
                               "'%.60s'? Expected %s",
                               *patterns, key, throng_word_nearest(names, *patterns), all.text);
    }
    return THRONG_OK;
}

throng_status throng_cad_assign_roles(throng_cad *cad) {
    RETURN_IF_FAILED(check_patterns(cad, cad->options->only, "only"));
    for (int role = 0; role < THRONG_LAYER_ROLES; role++)
        RETURN_IF_FAILED(check_patterns(cad, cad->options->layers[role], role_names[role]));
    for (uint32_t i = 0; i < cad->layer_count; i++)
        cad->layers[i].role = role_of(cad->options, &cad->layers[i]);
    return THRONG_OK;
}

throng_status throng_cad_guess_walls(throng_cad *cad) {
    const throng_plan_options *options = cad->options;
    throng_cad_layer *found = NULL;
    uint32_t count = 0;
    for (throng_cad_layer *layer = cad->layers; layer < cad->layers + cad->layer_count; layer++) {
        if (!layer->shapes || layer->is_hidden || layer->role != THRONG_NO_ROLE) continue;
        if (options->only && !any_matches(options->only, layer->name)) continue;
        found = layer;
        count++;
    }
    if (count == 1 && !options->layers[THRONG_LAYER_WALLS] &&
        !options->layers[THRONG_LAYER_WALKABLE]) {
        found->role = THRONG_LAYER_WALLS;
        return THRONG_OK;
    }
    const char **names = layer_names(cad, true);
    if (!names) return throng_fail_memory(cad->err);
    if (!names[0])
        return throng_cad_fail(cad, 0,
                               "the drawing has no lines in model space; expected the outline of "
                               "the floor or its walls there, as lines, polylines or arcs");
    throng_word_list all = throng_words_listed(names);
    return throng_cad_fail(cad, 0,
                           "no visible layer with lines is known to hold the floor or its walls; "
                           "expected --set place.layers.walls=NAME or place.layers.walkable=NAME, "
                           "with one of %s",
                           all.text);
}

throng_status throng_cad_note_layers(throng_cad *cad) {
    for (const throng_cad_layer *l = cad->layers; l < cad->layers + cad->layer_count; l++) {
        uint32_t count = l->shapes + l->others;
        if (!count) continue;
        const char *s = count == 1 ? "" : "s";
        if (l->role != THRONG_NO_ROLE)
            RETURN_IF_FAILED(throng_cad_note(cad, THRONG_NOTE_READING, l->line,
                                             "layer '%.80s' as %s: %u object%s", l->name,
                                             role_names[l->role], count, s));
        else
            RETURN_IF_FAILED(
                throng_cad_note(cad, THRONG_NOTE_IGNORED, l->line, "layer '%.80s'%s: %u object%s",
                                l->name, l->is_hidden ? ", which is frozen or off" : "", count, s));
    }
    return THRONG_OK;
}
