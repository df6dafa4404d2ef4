// Ctrl-C as a request to wind up.
#ifndef THRONG_APP_INTERRUPT_H
#define THRONG_APP_INTERRUPT_H

#include <stdbool.h>

// From now on, SIGINT, SIGTERM and SIGHUP are only noted. Another, over a second after the first,
// ends the program at once.
void interrupt_catch(void);
bool interrupt_noted(void);

#endif
