// The steering models of a scene and of its crowds.
#include <math.h>

#include "base/try.h"
#include "scene/read.h"

static throng_status read_model(const throng_node *map, throng_key key, double time_step,
                                throng_model *out, throng_error *err) {
    int model = (int)*out;
    RETURN_IF_FAILED(throng_key_word(map, key, &model, err));
    *out = (throng_model)model;
    if (model != THRONG_SOCIAL_FORCE || time_step <= THRONG_MAX_FORCE_STEP) return THRONG_OK;
    return throng_fail_on(err, throng_key_value(map, key),
                          "social-force is too stiff for a dt of %g; expected a dt from 0.001 to "
                          "%g, or another model",
                          time_step, THRONG_MAX_FORCE_STEP);
}

static throng_status read_setting(const throng_node *steering, throng_key key, double unit,
                                  double *out, throng_error *err) {
    double given = NAN;
    RETURN_IF_FAILED(throng_key_number(steering, key, &given, err));
    if (!isnan(given)) *out = given * unit;
    return THRONG_OK;
}

static throng_status read_model_settings(const throng_node *steering, throng_world_def *world,
                                         throng_error *err) {
    uint64_t rays = world->rays;
    RETURN_IF_FAILED(throng_key_whole(steering, KEY_STEERING_RAYS, &rays, err));
    world->rays = (uint32_t)rays;
#define SETTING(name, usual, least, most, noun, unit) {KEY_STEERING_##name, unit, &world->name},
    const struct {
        throng_key key;
        double unit, *value;
    } settings[] = {THRONG_MODEL_SETTINGS(SETTING)};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        RETURN_IF_FAILED(
            read_setting(steering, settings[i].key, settings[i].unit, settings[i].value, err));
    return THRONG_OK;
}

throng_status throng_read_models(const throng_node *steering, throng_world_def *world,
                                 throng_error *err) {
    RETURN_IF_FAILED(read_model(steering, KEY_MODEL, world->time_step, &world->model, err));
    return read_model_settings(steering, world, err);
}

throng_status throng_read_crowd_model(throng_scene *scene, const throng_node *map,
                                      throng_crowd *crowd, throng_error *err) {
    crowd->model = scene->world.model;
    return read_model(map, KEY_CROWD_MODEL, scene->world.time_step, &crowd->model, err);
}

// Masses cost memory, so they are given out only in a scene where one can matter.
void throng_weigh_crowds(throng_scene *scene) {
    bool needed = false;
    for (uint32_t i = 0; i < scene->crowd_count; i++)
        needed |= scene->crowds[i].model == THRONG_ELASTIC ||
                  scene->crowds[i].model == THRONG_SOCIAL_FORCE;
    for (uint32_t i = 0; i < scene->crowd_count; i++) scene->crowds[i].is_weighed = needed;
}
