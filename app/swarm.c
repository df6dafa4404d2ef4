// throng swarm: picks the job.
#include "swarm.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/words.h"

static const struct job {
    const char *name, *about;
    command_fn *run;
} jobs[] = {
    {"run", "Search a function with one algorithm", swarm_run},
    {"compare", "Set algorithms side by side, over many seeds", swarm_compare},
    {"fit", "Tune a scene's values towards a target in its summary", swarm_fit},
    {"print", "Print a built-in algorithm's file, to edit", swarm_print},
};
enum { JOB_COUNT = sizeof jobs / sizeof *jobs };

static void print_help(void) {
    printf("Usage: throng swarm JOB [OPTIONS]\n\n"
           "Swarms that search for the least of a cost. An algorithm is firefly, pso, abc or a\n"
           "file of your own. After a job, --help gives its options.\n\nJobs:\n");
    for (size_t i = 0; i < JOB_COUNT; i++) printf("  %-8s %s\n", jobs[i].name, jobs[i].about);
    printf("\nExamples:\n"
           "  throng swarm run --algorithm pso --function rastrigin --dimensions 10\n"
           "  throng swarm compare --plot costs.png --video race.mp4\n"
           "  throng swarm print firefly > mine.yaml\n");
}

throng_status command_swarm(char **arguments, throng_error *err) {
    const char *name = arguments[0] ? arguments[0] : "", *names[JOB_COUNT + 1] = {0};
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0) {
        print_help();
        return THRONG_OK;
    }
    for (size_t i = 0; i < JOB_COUNT; i++) names[i] = jobs[i].name;
    int job = throng_word_index(names, name);
    if (job >= 0) return jobs[job].run(arguments + 1, err);
    if (!*name)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "throng swarm: expected a job: %s",
                           throng_words_listed(names).text);
    return options_refuse("swarm", "the job", name, throng_words_listed(names).text, err);
}
