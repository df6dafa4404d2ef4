#include "process.h"

#include <fcntl.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

const char throng_program[] = THRONG_BUILD_DIR "/throng";

static void become(conditions with, const char *const *arguments) {
    rlim_t limit = (rlim_t)with.file_limit;
    int input = open(with.input ? with.input : "/dev/null", O_RDONLY);
    if (input < 0 || dup2(input, STDIN_FILENO) < 0) return;
    if (with.variable && setenv(with.variable, with.value, 1)) return;
    if (limit && setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit, limit})) return;
    execvp(arguments[0], (char *const *)arguments);
}

process process_start(conditions with, const char *const *arguments) {
    int ends[2];
    FILE *err = tmpfile();
    if (!err || pipe(ends)) fail_now("cannot make a file and a pipe\n");
    pid_t id = fork();
    if (id < 0) fail_now("cannot start %s\n", arguments[0]);
    if (id == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(with.error_stream ? with.error_stream : fileno(err), STDERR_FILENO);
        close(ends[0]);
        close(ends[1]);
        become(with, arguments);
        _exit(127);
    }
    close(ends[1]);
    FILE *out = fdopen(ends[0], "r");
    if (!out) fail_now("cannot read from %s\n", arguments[0]);
    return (process){id, out, err};
}

outcome process_finish(process running) {
    outcome result = {0};
    result.out[fread(result.out, 1, sizeof result.out - 1, running.out)] = '\0';
    while (fgetc(running.out) != EOF) continue;
    int ending;
    assert_int_equal(waitpid(running.id, &ending, 0), running.id);
    result.status = WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending);
    assert_true(pread(fileno(running.err), result.err, sizeof result.err - 1, 0) >= 0);
    assert_int_equal(fclose(running.out), 0);
    assert_int_equal(fclose(running.err), 0);
    return result;
}

void assert_succeeds(outcome result) {
    assert_string_equal(result.err, "");
    assert_int_equal(result.status, 0);
}

void assert_fails(outcome result, int status, const char *place, const char *part) {
    assert_located(result.err, place, part);
    assert_string_equal(result.err + strcspn(result.err, "\n"), "\n");
    assert_string_equal(result.out, "");
    assert_int_equal(result.status, status);
}

json_t *parse_json(const char *text) {
    json_error_t fault;
    json_t *value = json_loads(text, 0, &fault);
    if (!value) fail_now("not JSON (%s): %s\n", fault.text, text);
    return value;
}

json_t *read_json(const char *path) {
    char *text = read_file(path, NULL);
    json_t *value = parse_json(text);
    free(text);
    return value;
}

double number_in(const json_t *object, const char *name) {
    const json_t *value = json_object_get(object, name);
    if (!json_is_number(value)) fail_now("'%s' is not a number\n", name);
    return json_number_value(value);
}
