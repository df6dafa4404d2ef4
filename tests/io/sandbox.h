// A fresh working folder for each test, and scenes and files in it.
#ifndef THRONG_TESTS_IO_SANDBOX_H
#define THRONG_TESTS_IO_SANDBOX_H

#include <throng/scene.h>

#include "check.h"

#define SAMPLES THRONG_SOURCE_DIR "/tests/io/samples/"
#define EXAMPLES THRONG_SOURCE_DIR "/examples/"
#define ROOM "place: {walkable: [0, 0, 10, 10]}\n"
#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

int sandbox_enter(void **state);
int sandbox_leave(void **state);
#define sandbox_test(test) cmocka_unit_test_setup_teardown(test, sandbox_enter, sandbox_leave)

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);
// Ends with a zero. Free it. `size` may be NULL.
char *read_file(const char *path, size_t *size);
// The names in the working folder, hidden ones too: sorted, with a space between each two.
void assert_files(const char *names);

void assert_contains(const char *text, const char *part);
// That `message` starts with `place`, such as "scene.yaml:3: ", and contains `part`.
void assert_located(const char *message, const char *place, const char *part);

// `settings` ends with NULL, or is NULL.
throng_status try_scene(const char *path, const char *const *settings, throng_scene **out,
                        throng_error *err);
throng_scene *load_file(const char *path, const char *const *settings);
// Saves the text as scene.yaml, and loads that.
throng_scene *load_text(const char *text, const char *const *settings);
void assert_refused(const char *path, const char *const *settings, const char *place,
                    const char *part);

throng_scene_info info_of(const throng_scene *scene);
// Of the walkable ground.
double area_of(const char *path, const char *const *settings);

#endif
