#include "program.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "formats/text.h"

void prepare_process(void) {
    // A closed pipe or a limit on file size should fail the write, so that we can say so.
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)signal(SIGCHLD, SIG_DFL); // If it were ignored, ffmpeg's exit status would be lost.
    // An output must not take the number of a closed standard stream, and get its messages.
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0) return;
}

bool is_help_word(const char *word) {
    static const char *const helps[] = {"--help", "-h", "help", NULL};
    return throng_word_index(helps, word) >= 0;
}

throng_status flush_output(throng_status status, throng_error *err) {
    if (!fflush(stdout) || status != THRONG_OK) return status;
    return throng_fail(err, THRONG_SYSTEM_ERROR, "throng: cannot write standard output: %s",
                       strerror(errno));
}

int exit_status_for(throng_status status) {
    if (status == THRONG_OK) return 0;
    return status == THRONG_BAD_ARGUMENT || status == THRONG_BAD_INPUT ? 2 : 1;
}
