#include "world/models.h"

#include "base/angle.h"
#include "base/def.h"
#include "base/memory.h"
#include "base/try.h"

#define SECTION 0x6c646f6dU // "modl"

const char *throng_model_name(throng_model model) {
    static const char *const names[] = {THRONG_MODEL_NAMES};
    return (uint32_t)model < sizeof names / sizeof *names ? names[model] : NULL;
}

// ---- Settings ----

throng_status throng_check_model_settings(const throng_world_def *def, throng_error *err) {
#define LIMIT(name, usual, least, most, noun, unit)                                                \
    {#name, def->name, (least) * (unit), (most) * (unit)},
    const throng_limit limits[] = {{"rays", def->rays, 1, THRONG_MAX_RAYS},
                                   THRONG_MODEL_SETTINGS(LIMIT)};
    return throng_check_limits(limits, sizeof limits / sizeof *limits, err);
}

throng_status throng_check_model(const throng_world_def *def, throng_model model,
                                 throng_error *err) {
    const throng_limit known = {"model", model, THRONG_WALK, THRONG_VISION};
    RETURN_IF_FAILED(throng_check_limits(&known, 1, err));
    if (model != THRONG_SOCIAL_FORCE || def->time_step <= THRONG_MAX_FORCE_STEP) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "time_step is %g, too long for social-force; expected 0.001 to %g",
                       def->time_step, THRONG_MAX_FORCE_STEP);
}

static bool has_usual_settings(const throng_world_def *def) {
    bool same = def->rays == THRONG_USUAL_RAYS;
#define COMPARE(name, usual, least, most, noun, unit) same &= def->name == (usual) * (unit);
    THRONG_MODEL_SETTINGS(COMPARE)
    return same;
}

throng_tuning throng_tuning_of(const throng_world *world) {
    const throng_world_def *def = &world->def;
    uint32_t each_side = def->rays > 1 ? def->rays / 2 : 1;
    throng_point between = throng_direction_of(def->field_of_view / 2 / each_side);
    return (throng_tuning){.rays = (int32_t)def->rays,
                           .ray_cosine = (float)between.x,
                           .ray_sine = (float)between.y,
                           .view_cosine = (float)throng_direction_of(def->field_of_view / 2).x,
                           .top_speed = (float)throng_top_speed(world),
                           .relaxation = (float)def->relaxation,
                           .recovery = (float)def->recovery,
                           .repulsion = (float)def->repulsion,
                           .falloff = (float)def->falloff,
                           .behind = (float)def->behind,
                           .stiffness = (float)def->stiffness,
                           .friction = (float)def->friction,
                           .separation = (float)def->separation,
                           .alignment = (float)def->alignment,
                           .cohesion = (float)def->cohesion};
}

// ---- People ----

static throng_status allocate_natures(throng_world *world, throng_error *err) {
    if (!world->natures)
        world->natures =
            throng_allocate(&world->def.allocator, world->def.capacity, sizeof *world->natures);
    return world->natures ? THRONG_OK : throng_fail_memory(err);
}

throng_status throng_prepare_nature(throng_world *world, const throng_person_def *def,
                                    int32_t *nature, throng_error *err) {
    bool own_model = def->model != THRONG_WORLDS_MODEL && def->model != world->def.model;
    if (own_model) RETURN_IF_FAILED(throng_check_model(&world->def, def->model, err));
    if (def->mass != 0 && !(def->mass >= THRONG_MIN_MASS && def->mass <= THRONG_MAX_MASS))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "mass is %g; expected kilograms from %g to %g, or 0 to go by the radius",
                           def->mass, THRONG_MIN_MASS, THRONG_MAX_MASS);
    *nature = throng_round(def->mass * THRONG_MASS_UNITS) << THRONG_MASS_SHIFT |
              (own_model ? (int32_t)def->model + 1 : 0);
    return *nature ? allocate_natures(world, err) : THRONG_OK;
}

throng_status throng_set_nature(throng_world *world, uint32_t slot, int32_t nature,
                                throng_error *err) {
    if (!world->natures || world->natures[slot] == nature) return THRONG_OK;
    world->natures[slot] = nature;
    if (nature & THRONG_MODEL_MASK) world->models |= 1U << ((nature & THRONG_MODEL_MASK) - 1);
    const throng_command command = {.kind = THRONG_COMMAND_NATURE, .slot = slot, .word = nature};
    return world->gpu ? throng_give_command(world, command, err) : THRONG_OK;
}

throng_status throng_put_nature(throng_world *world, uint32_t slot, int32_t nature,
                                throng_error *err) {
    if (nature) RETURN_IF_FAILED(allocate_natures(world, err));
    if (world->natures) world->natures[slot] = nature;
    return THRONG_OK;
}

throng_status throng_person_read_model(throng_world *world, throng_person_id id,
                                       throng_model *model, double *mass, throng_error *err) {
    RETURN_IF_FAILED(throng_check_person_id(world, id, err));
    int32_t nature = throng_full_nature(world, id.slot, throng_identity_of(world, id.slot).radius,
                                        (int32_t)world->def.model);
    if (model) *model = (throng_model)(nature & THRONG_MODEL_MASK);
    if (mass) *mass = (nature >> THRONG_MASS_SHIFT) / (double)THRONG_MASS_UNITS;
    return THRONG_OK;
}

// ---- Snapshots ----

static void code_model_settings(throng_codec *c, throng_world_def *def) {
#define CODE(name, usual, least, most, noun, unit) throng_code_double(c, &def->name);
    throng_code_u32(c, &def->rays);
    THRONG_MODEL_SETTINGS(CODE)
}

void throng_save_models(throng_codec *c, const throng_world *world) {
    throng_world_def def = world->def;
    if (!world->natures && world->models == 1U << def.model && has_usual_settings(&def)) return;
    throng_code(c, SECTION);
    code_model_settings(c, &def);
    throng_code(c, world->models);
    for (uint32_t slot = 0; slot < world->slot_count; slot++)
        throng_code(c, world->natures ? (uint32_t)world->natures[slot] : 0);
}

bool throng_nature_is_sound(const throng_world *world, uint32_t nature) {
    uint32_t model = nature & THRONG_MODEL_MASK;
    double mass = (nature >> THRONG_MASS_SHIFT) / (double)THRONG_MASS_UNITS;
    return (!model || world->models >> (model - 1) & 1) &&
           (mass == 0 || (mass >= THRONG_MIN_MASS && mass <= THRONG_MAX_MASS));
}

throng_status throng_load_models(throng_codec *c, throng_world *world, throng_error *err) {
    throng_codec ahead = *c;
    if (!throng_codec_holds(c, 1, 1) || throng_code(&ahead, 0) != SECTION) {
#define RESET(name, usual, least, most, noun, unit) world->def.name = (usual) * (unit);
        THRONG_MODEL_SETTINGS(RESET)
        world->def.rays = THRONG_USUAL_RAYS;
        return THRONG_OK;
    }
    *c = ahead;
    code_model_settings(c, &world->def);
    world->models |= throng_code(c, 0);
    if (world->models >> (THRONG_VISION + 1) ||
        throng_check_model_settings(&world->def, NULL) != THRONG_OK)
        return THRONG_BAD_INPUT;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        uint32_t nature = throng_code(c, 0);
        if (!throng_nature_is_sound(world, nature)) return THRONG_BAD_INPUT;
        RETURN_IF_FAILED(throng_put_nature(world, slot, (int32_t)nature, err));
    }
    return THRONG_OK;
}

uint64_t throng_digest_model_settings(uint64_t digest, const throng_world_def *def) {
#define VALUE(name, usual, least, most, noun, unit) , def->name
    if (has_usual_settings(def)) return digest;
    return THRONG_DIGEST(digest, def->rays THRONG_MODEL_SETTINGS(VALUE));
}
