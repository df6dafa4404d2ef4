#include "render/lights.h"

#include "base/def.h"
#include "base/random.h"
#include "render/daylight.h"
#include "render/light_defaults.h"

#define HALVING 0.41421356F // Light fades as 1 / (1 + HALVING d^2 / reach^2)^2.
#define FARTHEST 2e9
#define MOST_HOURS_PER_SECOND 1e6

// From the south-west and above, and more faintly from the south-east.
static const throng_light key_and_fill[] = {
    {.position = {-0.5, -0.6, 0.62}, .colour = {2.9, 2.75, 2.5}, .distant = 1},
    {.position = {0.8, -0.45, 0.25}, .colour = {0.8, 0.9, 1.1}, .distant = 1}};

// What a lamplit place throws back into its own shadows.
static const vec3s lamplit_sky = {{0.05F, 0.03F, 0.005F}},
                   lamplit_ground = {{0.15F, 0.095F, 0.03F}};

void throng_light_def_init_sized(throng_light_def *def, size_t size, size_t light_size) {
    throng_light_def defaults = throng_light_defaults();
    defaults.light_size = (uint32_t)light_size;
    throng_def_init(def, size, &defaults, sizeof defaults);
}

void throng_lights_init(throng_lights *lights, double own_hour) {
    *lights = (throng_lights){.def = throng_light_defaults(),
                              .own_hour = own_hour > 0 ? own_hour : THRONG_DEFAULT_HOUR};
}

// ---- Checking ----

static throng_status check_light(const throng_light *light, throng_error *err) {
    const double *at = light->position;
    for (int c = 0; c < 3; c++) {
        const throng_limit limits[] = {
            {"a light's position", at[c], -FARTHEST, FARTHEST},
            {"a light's colour", light->colour[c], 0, THRONG_MAX_BRIGHTNESS},
            {"a light's reach", light->reach, 0, THRONG_MAX_LIGHT_REACH}};
        throng_status status = throng_check_limits(limits, THRONG_COUNT(limits), err);
        if (status != THRONG_OK) return status;
    }
    if (light->distant && hypot(hypot(at[0], at[1]), at[2]) < 1e-9)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "a distant light's position is (0, 0, 0); expected a direction");
    return THRONG_OK;
}

static throng_status check_def(const throng_light_def *def, throng_error *err) {
    for (int c = 0; c < 3; c++) {
        const throng_limit limits[] = {
            {"model", def->model, THRONG_LIGHT_NATURAL, THRONG_LIGHT_PHONG},
            {"hour", isnan(def->hour) ? 0 : def->hour, 0, 24},
            {"hours_per_second", def->hours_per_second, -MOST_HOURS_PER_SECOND,
             MOST_HOURS_PER_SECOND},
            {"haze", def->haze, 0, THRONG_MAX_HAZE},
            {"ambient", def->ambient[c], 0, THRONG_MAX_BRIGHTNESS},
            {"specular", def->specular[c], 0, 1},
            {"shininess", def->shininess, 1, THRONG_MAX_SHININESS},
            {"light_count", def->light_count, 0, THRONG_MAX_LIGHTS}};
        throng_status status = throng_check_limits(limits, THRONG_COUNT(limits), err);
        if (status != THRONG_OK) return status;
    }
    if (def->light_count && (!def->lights || def->light_size < sizeof *def->lights))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "lights is NULL, or light_size is too small; expected %u lights, in a "
                           "def from throng_light_def_init",
                           def->light_count);
    return THRONG_OK;
}

throng_status throng_lights_set(throng_lights *lights, const throng_light_def *def,
                                throng_error *err) {
    throng_lights next = {.def = throng_light_defaults(), .own_hour = lights->own_hour};
    throng_status status = def ? throng_def_read(&next.def, sizeof next.def, sizeof next.def, def,
                                                 "throng_light_def", err)
                               : THRONG_OK;
    if (status == THRONG_OK) status = check_def(&next.def, err);
    for (uint32_t i = 0; status == THRONG_OK && i < next.def.light_count; i++) {
        memcpy(&next.given[i], (const char *)next.def.lights + (size_t)i * next.def.light_size,
               sizeof *next.given);
        status = check_light(&next.given[i], err);
    }
    next.def.lights = NULL;
    if (status == THRONG_OK) *lights = next;
    return status;
}

// ---- One picture ----

static vec3s narrowed(const double v[3]) {
    return (vec3s){{(float)v[0], (float)v[1], (float)v[2]}};
}

static void add_light(throng_light_block *block, vec4s place, vec3s colour, float reach) {
    block->places[block->count] = place;
    block->colours[block->count++] = glms_vec4(
        glms_vec3_divs(colour, GLM_PIf), reach > 0 ? HALVING / fmaxf(reach * reach, 1e-6F) : 0);
}

static void add_given(throng_light_block *block, const throng_light *lights, uint32_t count,
                      const throng_shot *shot) {
    for (const throng_light *light = lights; light < lights + count; light++) {
        const double *at = light->position;
        vec3s direction = glms_vec3_divs(narrowed(at), glms_vec3_norm(narrowed(at)));
        if (light->distant) add_light(block, glms_vec4(direction, 0), narrowed(light->colour), 0);
        else
            add_light(block, glms_vec4(throng_shot_locate(shot, at[0], at[1], at[2]), 1),
                      narrowed(light->colour), (float)light->reach);
    }
}

// Where there is no room for all, those that shine most on the eye are kept.
static void add_lamps(throng_light_block *block, throng_lamps lamps, const throng_shot *shot) {
    vec3s eye = {{shot->view.eye[0], shot->view.eye[1], shot->view.eye[2]}};
    float worth[THRONG_MOST_LIT] = {0};
    int first = block->count;
    for (const throng_lamp *lamp = lamps.items; lamp < lamps.items + lamps.count; lamp++) {
        vec3s at = glms_vec3_add(lamp->position, shot->offset);
        float own = glms_vec3_max(lamp->colour) /
                    (1 + glms_vec3_distance2(at, eye) / (lamp->reach * lamp->reach));
        if (block->count == THRONG_MOST_LIT) {
            int least = first;
            for (int i = first; i < block->count; i++)
                if (worth[i] < worth[least]) least = i;
            if (own <= worth[least]) continue;
            int last = --block->count;
            block->places[least] = block->places[last];
            block->colours[least] = block->colours[last];
            worth[least] = worth[last];
        }
        worth[block->count] = own;
        add_light(block, glms_vec4(at, 1), glms_vec3_scale(lamp->colour, block->lamps),
                  lamp->reach);
    }
}

static void shine_naturally(const throng_daylight *day, throng_lamps lamps, const throng_shot *shot,
                            throng_light_block *block) {
    const throng_palette *c = &day->colours;
    float lamplit = lamps.count ? day->lamps : 0;
    float exposure = 1 - 0.45F * lamplit; // An eye among lamps sees less by the moon.
    block->direct = glms_vec4(glms_vec3_scale(c->direct, exposure), 0);
    block->sky =
        glms_vec4(glms_vec3_muladds(lamplit_sky, lamplit, glms_vec3_scale(c->sky, exposure)), 0);
    block->bounced = glms_vec4(
        glms_vec3_muladds(lamplit_ground, lamplit, glms_vec3_scale(c->bounced, exposure)), 0);
    block->horizon = glms_vec4(c->horizon, 0);
    block->zenith = glms_vec4(c->zenith, 0);
    block->glow = glms_vec4(c->glow, 0);
    block->cloud = glms_vec4(c->cloud, 0);
    block->cloud_shade = glms_vec4(c->cloud_shade, 0);
    block->sun_and_stars = glms_vec4(day->sun, day->stars);
    block->lamps = day->lamps;
    if (lamplit > 0) add_lamps(block, lamps, shot);
}

// Each model is Phong's with some terms left out. The indirect light stands where the ground's did.
static void shine_classically(const throng_light_def *def, const throng_shot *shot,
                              throng_light_block *block) {
    bool all = def->model == THRONG_LIGHT_PHONG;
    if (all || def->model == THRONG_LIGHT_AMBIENT)
        block->bounced = glms_vec4(glms_vec3_divs(narrowed(def->ambient), GLM_PIf), 0);
    if (all || def->model == THRONG_LIGHT_SPECULAR)
        block->specular_and_shininess = glms_vec4(narrowed(def->specular), 0);
    block->specular_and_shininess.w = (float)def->shininess;
    block->diffuse = all || def->model == THRONG_LIGHT_DIFFUSE ? 1 : 0;
    if (def->light_count == 0) add_given(block, key_and_fill, THRONG_COUNT(key_and_fill), shot);
}

static uint64_t digest_of(const throng_light_block *block, float haze) {
    uint64_t words[sizeof *block / sizeof(uint64_t)], digest = (uint64_t)(haze * 1e9F);
    memcpy(words, block, sizeof words);
    for (size_t i = 0; i < THRONG_COUNT(words); i++) digest = throng_mix(digest + words[i]);
    return digest;
}

throng_variant throng_lights_shine(const throng_lights *lights, double time, throng_lamps lamps,
                                   const throng_extents *extents, throng_shot *shot,
                                   throng_light_block *block) {
    const throng_light_def *def = &lights->def;
    double hour = (isnan(def->hour) ? lights->own_hour : def->hour) + def->hours_per_second * time;
    throng_daylight day = throng_daylight_at(hour);
    bool natural = def->model == THRONG_LIGHT_NATURAL;
    memset(block, 0, sizeof *block);
    add_given(block, lights->given, def->light_count, shot);
    if (natural) shine_naturally(&day, lamps, shot, block);
    else shine_classically(def, shot, block);
    throng_shot_set_sun(shot, extents, day.caster);
    shot->haze *= (float)def->haze;
    shot->light_digest = digest_of(block, shot->haze);
    if (!natural) return THRONG_CLASSIC;
    return day.broad && block->count == 0 && def->haze <= 1 ? THRONG_BROAD_DAY : THRONG_ANY_HOUR;
}
