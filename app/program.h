// The start and end of a process, for both programs.
#ifndef THRONG_APP_PROGRAM_H
#define THRONG_APP_PROGRAM_H

#include <throng/base.h>

void prepare_process(void);
bool is_help_word(const char *word);
// Returns `status`, unless only this fails.
throng_status flush_output(throng_status status, throng_error *err);
int exit_status_for(throng_status status);

#endif
