// Machines that cannot draw, and hosts that use OpenGL themselves. The loader and the driver read
// their settings once, so each such machine is this program, run again in a changed environment.
#include <epoxy/egl.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "render/gl.h"
#include "stage.h"

typedef struct outcome {
    int status;
    char output[2048]; // Both streams.
} outcome;

static int try_to_draw(void) {
    throng_place *place = stage_hall((throng_point){0, 0});
    throng_renderer_def def;
    throng_renderer_def_init(&def);
    def.width = def.height = 16;
    def.place = place;
    throng_renderer *renderer = NULL;
    throng_error err;
    throng_status status = throng_renderer_create(&def, &renderer, &err);
    if (status != THRONG_OK) fputs(err.message, stdout);
    throng_renderer_destroy(renderer);
    throng_place_destroy(place);
    return (int)status;
}

static outcome run_with(const char *variable, const char *value) {
    FILE *log = tmpfile();
    if (!log) fail_now("cannot make a temporary file\n");
    pid_t child = fork();
    if (child == 0) {
        dup2(fileno(log), STDOUT_FILENO);
        dup2(fileno(log), STDERR_FILENO);
        unsetenv("EGL_LOG_LEVEL"); // Which an earlier test's renderer may have set.
        setenv(variable, value, 1);
        execl("/proc/self/exe", "test_driver", "draw", (char *)NULL);
        _exit(127);
    }
    outcome result = {0};
    assert_int_equal(waitpid(child, &result.status, 0), child);
    assert_true(WIFEXITED(result.status));
    result.status = WEXITSTATUS(result.status);
    assert_true(pread(fileno(log), result.output, sizeof result.output - 1, 0) >= 0);
    fclose(log);
    return result;
}

static void assert_names_packages(outcome result, const char *reason) {
    assert_int_equal(result.status, THRONG_UNSUPPORTED);
    assert_ptr_equal(strstr(result.output, reason), result.output);
    assert_non_null(strstr(result.output, "libegl1"));
    assert_non_null(strstr(result.output, "libgl1-mesa-dri"));
    assert_null(strchr(result.output, '\n'));
}

static void test_with_no_egl_library_the_packages_are_named(void **state) {
    (void)state;
    char folder[] = THRONG_BUILD_DIR "/no-egl-XXXXXX", path[sizeof folder + 16];
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/libEGL.so.1", folder);
    FILE *unloadable = fopen(path, "w");
    if (!unloadable) fail_now("cannot write %s\n", path);
    fclose(unloadable);
    outcome result = run_with("LD_LIBRARY_PATH", folder);
    remove(path);
    remove(folder);
    assert_names_packages(result, "cannot draw: the EGL library is not installed");
}

static void test_with_no_driver_the_packages_are_named(void **state) {
    (void)state;
    assert_names_packages(run_with("__EGL_VENDOR_LIBRARY_FILENAMES", "/nonexistent.json"),
                          "cannot draw: no EGL driver");
}

static void test_an_old_driver_is_not_taken_for_a_missing_one(void **state) {
    (void)state;
    outcome result = run_with("MESA_GL_VERSION_OVERRIDE", "3.3");
    if (result.status == THRONG_OK) skip(); // The driver is not Mesa.
    assert_int_equal(result.status, THRONG_UNSUPPORTED);
    assert_non_null(strstr(result.output, "older than 4.3, and MESA_GL_VERSION_OVERRIDE is '3.3'"));
}

static void test_the_driver_prints_nothing_even_with_nowhere_for_its_cache(void **state) {
    (void)state;
    outcome result = run_with("XDG_CACHE_HOME", "/dev/null/cache");
    assert_int_equal(result.status, THRONG_OK);
    assert_string_equal(result.output, "");
}

static void test_the_hosts_context_stays_current(void **state) {
    (void)state;
    throng_gl *host = NULL;
    assert_ok(throng_gl_create(&host, &err));
    EGLContext context = eglGetCurrentContext();
    throng_place *place = stage_hall((throng_point){0, 0});
    throng_renderer *renderer = stage_renderer(place, NULL);
    assert_ptr_equal(eglGetCurrentContext(), context);
    free(stage_draw(renderer, NULL, NULL, 0, 0));
    assert_ptr_equal(eglGetCurrentContext(), context);
    throng_renderer_destroy(renderer);
    assert_ptr_equal(eglGetCurrentContext(), context);
    throng_place_destroy(place);
    throng_gl_destroy(host);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "draw") == 0) return try_to_draw();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_with_no_egl_library_the_packages_are_named),
        cmocka_unit_test(test_with_no_driver_the_packages_are_named),
        cmocka_unit_test(test_an_old_driver_is_not_taken_for_a_missing_one),
        cmocka_unit_test(test_the_driver_prints_nothing_even_with_nowhere_for_its_cache),
        cmocka_unit_test(test_the_hosts_context_stays_current),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
