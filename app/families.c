#include "families.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "commands.h"
#include "people/cast.h"
#include "people/character.h"

throng_status families_load(family_list *families, throng_cast *cast, uint32_t first,
                            throng_renderer_def *def, throng_error *err) {
    if (families->paths.count > THRONG_MAX_FAMILIES)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "--family is given %u times; expected at most %d", families->paths.count,
                           THRONG_MAX_FAMILIES);
    if (families->paths.count == 0) return THRONG_OK;
    char turns[4 * THRONG_MAX_FAMILIES + 1], *end = turns;
    for (uint32_t i = 0; i < families->paths.count; i++) {
        if (strcmp(families->paths.items[i], "builtin") == 0)
            return options_refuse("people", "--family", "builtin", THRONG_BUILT_IN_FAMILY, err);
        bool built_in = strcmp(families->paths.items[i], THRONG_BUILT_IN_FAMILY) == 0;
        end +=
            snprintf(end, 5, "%s%u", i ? "," : "", built_in ? 0 : (uint8_t)(families->count + 1));
        if (built_in) continue;
        throng_character **character = &families->characters[families->count];
        RETURN_IF_FAILED(throng_character_load(families->paths.items[i], character, err));
        families->count++;
        for (uint32_t w = 0; w < (*character)->warning_count; w++)
            print_message((*character)->warnings[w]);
    }
    def->families = (const throng_character *const *)families->characters;
    def->family_count = families->count;
    RETURN_IF_FAILED(throng_cast_set_families(cast, def->families, def->family_count, err));
    return throng_cast_set_text(cast, first, THRONG_EVERYBODY, THRONG_PIN_IN_TURN, "family", turns,
                                err);
}

void families_release(family_list *families) {
    for (uint32_t f = 0; f < families->count; f++)
        throng_character_destroy(families->characters[f]);
    throng_release(NULL, families->paths.items);
}
