// `--set key.path=value`: changing one value in the tree of a scene.
#ifndef THRONG_SCENE_SETTING_H
#define THRONG_SCENE_SETTING_H

#include "formats/yaml.h"

// Replaces `*root` with a tree that has the value, which is YAML. Missing keys are added, a number
// picks from a list, and the number after a list's last adds to it. New nodes live in `arena`.
throng_status throng_setting_apply(const char *setting, const char *file, throng_arena *arena,
                                   const throng_node **root, throng_error *err);

#endif
