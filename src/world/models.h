// The steering models' settings, and the model and mass of each person.
#ifndef THRONG_WORLD_MODELS_H
#define THRONG_WORLD_MODELS_H

#include "base/codec.h"
#include "world/model_settings.h"
#include "world/world.h"

throng_status throng_check_model_settings(const throng_world_def *def, throng_error *err);
// Whether people can follow `model` with the def's step.
throng_status throng_check_model(const throng_world_def *def, throng_model model,
                                 throng_error *err);
throng_tuning throng_tuning_of(const throng_world *world);

// Checks a person's model and mass, makes room to keep them, and gives their word for `natures`.
throng_status throng_prepare_nature(throng_world *world, const throng_person_def *def,
                                    int32_t *nature, throng_error *err);
throng_status throng_set_nature(throng_world *world, uint32_t slot, int32_t nature,
                                throng_error *err);

// A snapshot's section, which follows the people. Saving writes nothing if all is as usual.
void throng_save_models(throng_codec *c, const throng_world *world);
throng_status throng_load_models(throng_codec *c, throng_world *world, throng_error *err);

// For one that comes with somebody's record. Their model must be in use, and no GPU is told.
bool throng_nature_is_sound(const throng_world *world, uint32_t nature);
throng_status throng_put_nature(throng_world *world, uint32_t slot, int32_t nature,
                                throng_error *err);

#endif
