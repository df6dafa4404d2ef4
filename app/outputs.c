#include "outputs.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/try.h"
#include "formats/text.h"
#include "options.h"

throng_status outputs_check_name(const char *command, const char *option_name, const char *path,
                                 const char *extension, const char *remark, throng_error *err) {
    if (!path || throng_has_extension(path, extension)) return THRONG_OK;
    // A pipe's name promises nothing.
    struct stat facts;
    if (!strchr(throng_file_name(path), '.') || (!stat(path, &facts) && !S_ISREG(facts.st_mode)))
        return THRONG_OK;
    char expected[160];
    (void)snprintf(expected, sizeof expected, "a name that ends in %s%s", extension, remark);
    return options_refuse(command, option_name, throng_file_name(path), expected, err);
}

throng_status outputs_refuse_clash(throng_output *const *outputs, const char *const *options,
                                   int index, const char *const *inputs, throng_error *err) {
    const throng_output *output = outputs[index];
    if (!output || throng_output_is(output, "/dev/null")) return THRONG_OK;
    const char *path = throng_output_path(output);
    for (; *inputs; inputs++)
        if (throng_output_is(output, *inputs))
            return throng_fail_at(err, THRONG_BAD_ARGUMENT, path, 0,
                                  "%s would overwrite the input %s; expected another name",
                                  options[index], *inputs);
    for (int other = 0; other < index; other++)
        if (outputs[other] && throng_output_is(output, throng_output_path(outputs[other])))
            return throng_fail_at(err, THRONG_BAD_ARGUMENT, path, 0,
                                  "%s and %s are the same file; expected one each", options[other],
                                  options[index]);
    return THRONG_OK;
}

bool outputs_use_standard(throng_output *const *outputs, int count) {
    for (int i = 0; i < count; i++)
        if (outputs[i] && throng_output_is(outputs[i], "-")) return true;
    return false;
}

throng_status outputs_publish(throng_output *const *outputs, int count, throng_error *err) {
    for (int i = 0; i < count; i++)
        if (outputs[i]) RETURN_IF_FAILED(throng_output_finish(outputs[i], err));
    for (int i = 0; i < count; i++)
        if (outputs[i]) RETURN_IF_FAILED(throng_output_publish(outputs[i], err));
    return THRONG_OK;
}
