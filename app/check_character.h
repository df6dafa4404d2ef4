// throng check, for a character.
#ifndef THRONG_APP_CHECK_CHARACTER_H
#define THRONG_APP_CHECK_CHARACTER_H

#include <throng/base.h>

// glTF and OBJ files hold 3-D levels too. Only a level takes settings, or is large and has no rig.
bool is_character(const char *path, bool has_settings);
throng_status check_character(const char *path, bool as_json, throng_error *err);

#endif
