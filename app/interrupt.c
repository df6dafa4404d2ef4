#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <time.h>

// When the first signal came, in milliseconds; 0 before. A handler can reach nothing but a global.
static atomic_llong first_signal;

// Some tools signal a process and then its group, so two in a moment count as one.
static void note_signal(int number) {
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    long long now = 1 + clock.tv_sec * 1000LL + clock.tv_nsec / 1000000, first = 0;
    if (atomic_compare_exchange_strong(&first_signal, &first, now) || now - first < 1000) return;
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void interrupt_catch(void) {
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART}, hangup;
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    // nohup has asked for this one to be ignored.
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}

bool interrupt_noted(void) { return first_signal != 0; }
