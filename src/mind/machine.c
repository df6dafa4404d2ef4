#include "mind/machine.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/words.h"

void throng_machine_destroy(throng_machine *machine) {
    if (!machine) return;
    throng_fuzzy_destroy(machine->rules);
    throng_release(NULL, machine->rules_file);
    throng_release(NULL, machine->file);
    throng_release(NULL, machine);
}

int32_t throng_machine_find_value(const throng_machine *machine, const char *name) {
    for (int32_t i = 0; i < machine->table.value_count; i++)
        if (strcmp(machine->value_names[i].text, name) == 0) return i;
    return -1;
}

throng_status throng_refuse_name(const char *file, uint32_t line, const char *noun,
                                 const char *name, const char *const *known, throng_error *err) {
    throng_excerpt found = throng_excerpt_of(name, strlen(name));
    if (!known[0])
        return throng_fail_at(err, THRONG_BAD_INPUT, file, line,
                              "unknown %s '%s'; expected one that is defined, and there is none",
                              noun, found.text);
    const char *meant = throng_word_meant(known, name);
    if (!meant)
        return throng_fail_at(err, THRONG_BAD_INPUT, file, line, "unknown %s '%s'; expected %s",
                              noun, found.text, throng_words_listed(known).text);
    return throng_fail_at(err, THRONG_BAD_INPUT, file, line,
                          "unknown %s '%s'; did you mean '%.60s'? Expected %s", noun, found.text,
                          meant, throng_words_listed(known).text);
}
