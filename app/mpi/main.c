// throng-mpi: `run` and `serve`, shared among the ranks that mpirun or srun starts.
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "formats/text.h"
#include "network.h"
#include "program.h"
#include "serve_ranks.h"

static const char help[] =
    "throng-mpi shares a crowd among processes, on one machine or many.\n\n"
    "Usage: mpirun -n N throng-mpi COMMAND SCENE [OPTIONS]\n\n"
    "Commands:\n"
    "  run     As throng run, with the same results\n"
    "  serve   As throng serve\n\n"
    "Options:\n"
    "  --help         This page. After a command, that command's options\n"
    "  --version      The version\n\n"
    "Examples:\n"
    "  mpirun -n 4 throng-mpi run city.yaml --summary city.json\n"
    "  mpirun -n 4 throng-mpi run city.yaml --save city.snapshot --save-every 60\n"
    "  mpirun -n 3 throng-mpi run city.yaml --resume city.snapshot --video city.mp4\n\n"
    "Exit status: 0 done, 2 bad input or usage, 1 anything else.\n";

static throng_status dispatch(const ranks *all, char **arguments, throng_error *err) {
    const char *name = arguments[0] ? arguments[0] : "";
    if (strcmp(name, "run") == 0) return command_run_on(all, arguments + 1, err);
    if (strcmp(name, "serve") == 0) return command_serve_on(all, arguments + 1, err);
    if (strcmp(name, "--version") == 0) printf("throng-mpi %s\n", throng_version());
    else if (is_help_word(name)) (void)fputs(help, stdout);
    else {
        throng_excerpt found = throng_excerpt_of(name, strlen(name));
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng-mpi: the command is '%s'; expected run, serve or --help",
                           found.text);
    }
    return THRONG_OK;
}

int main(int argc, char **argv) {
    (void)argc;
    prepare_process();
    ranks all;
    network *net = network_open(&all);
    if (!net) {
        print_message("throng-mpi: out of memory");
        return 1;
    }
    // Every rank would say the same.
    silence_messages(!ranks_lead(&all));
    if (!ranks_lead(&all) && !freopen("/dev/null", "w", stdout)) return 1;
    throng_error err = {THRONG_OK, ""};
    throng_status status = flush_output(dispatch(&all, argv + 1, &err), &err);
    return exit_status_for(network_close(net, status, &err));
}
