// The files that one command writes, taken together. An array of them may hold NULLs.
#ifndef THRONG_APP_OUTPUTS_H
#define THRONG_APP_OUTPUTS_H

#include "formats/output.h"

// A file whose name promises another format must not get ours. `path` may be NULL, and `remark`
// follows the message.
throng_status outputs_check_name(const char *command, const char *option_name, const char *path,
                                 const char *extension, const char *remark, throng_error *err);
// Fails if output `index` is an earlier one, or one of `inputs`, which ends with NULL. `options`
// names each output.
throng_status outputs_refuse_clash(throng_output *const *outputs, const char *const *options,
                                   int index, const char *const *inputs, throng_error *err);
bool outputs_use_standard(throng_output *const *outputs, int count);
// None appears unless all could be finished.
throng_status outputs_publish(throng_output *const *outputs, int count, throng_error *err);

#endif
