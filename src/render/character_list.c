#include "render/character_list.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"
#include "motion/space.h"

// Where each field of a key starts. Near comes before far, so that less is painted to be covered.
enum { KEY_TEXTURE = 24, KEY_PIECE = 36, KEY_FAMILY = 48, KEY_LEVEL = 56, KEY_PASS = 60 };
_Static_assert(THRONG_MOST_IN_CHARACTER < 0xfff, "a key has 12 bits for a piece or a texture");

typedef struct throng_known_colours {
    bool known;
    throng_zone_colours colours;
} known_colours;

static throng_status check_families(const throng_character *const *families, uint32_t count,
                                    throng_error *err) {
    if (count > THRONG_MAX_FAMILIES || (count && !families))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "family_count is %u; expected at most %d, and as many in `families`",
                           count, THRONG_MAX_FAMILIES);
    for (uint32_t f = 0; f < count; f++) {
        if (!families[f])
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "families[%u] is NULL; expected a character", f);
        if (families[f]->piece_count > THRONG_MOST_IN_CHARACTER ||
            families[f]->texture_count > THRONG_MOST_IN_CHARACTER)
            return throng_fail(
                err, THRONG_FULL, "families[%u] has %u pieces and %u textures; expected at most %d",
                f, families[f]->piece_count, families[f]->texture_count, THRONG_MOST_IN_CHARACTER);
    }
    return THRONG_OK;
}

throng_status throng_character_list_init(throng_character_list *list,
                                         const throng_character *const *families, uint32_t count,
                                         uint32_t most_records, throng_error *err) {
    throng_status status = check_families(families, count, err);
    if (status != THRONG_OK) return status;
    list->most_records = most_records;
    list->families = throng_allocate(NULL, count, sizeof *list->families);
    if (!list->families) return throng_fail_memory(err);
    while (list->family_count < count) {
        throng_listed_family *family = &list->families[list->family_count];
        family->character = families[list->family_count++];
        family->colours =
            throng_allocate(NULL, family->character->piece_count, sizeof(known_colours *));
        if (!family->colours || !throng_character_levels_make(family->character, &family->levels))
            return throng_fail_memory(err);
    }
    return THRONG_OK;
}

void throng_character_list_release(throng_character_list *list) {
    for (uint32_t f = 0; f < list->family_count; f++) {
        throng_listed_family *family = &list->families[f];
        for (size_t p = 0; p < throng_block_size(family->colours) / sizeof(known_colours *); p++)
            throng_release(NULL, family->colours[p]);
        throng_release(NULL, family->colours);
        throng_character_levels_release(&family->levels);
    }
    throng_release(NULL, list->families);
    throng_release(NULL, list->records);
    throng_release(NULL, list->keys);
    throng_release(NULL, list->instances);
    throng_release(NULL, list->batches);
}

void throng_character_list_clear(throng_character_list *list) {
    list->record_count = list->key_count = list->batch_count = 0;
}

// NULL if there is no memory.
static const throng_zone_colours *colours_of(throng_listed_family *family, uint32_t piece,
                                             uint32_t texture) {
    known_colours **row = &family->colours[piece];
    if (!*row) *row = throng_allocate(NULL, family->character->texture_count + 1, sizeof **row);
    if (!*row) return NULL;
    known_colours *entry = &(*row)[texture == THRONG_NO_TEXTURE ? 0 : texture + 1];
    if (!entry->known)
        *entry = (known_colours){
            true, throng_piece_colours(family->character, family->levels.zones, piece, texture)};
    return &entry->colours;
}

// ---- Tints ----

static void choose_dyes(const throng_character *character, const throng_look *look,
                        throng_character_record *record) {
    uint64_t bits = throng_mix(look->variant + 1);
    bool own = character->one_body;
    record->dyes[THRONG_ZONE_TOP] = throng_paint_word(look->outfit.top_colour, 220);
    record->dyes[THRONG_ZONE_BOTTOM] = throng_paint_word(look->outfit.bottom_colour, 190);
    record->dyes[THRONG_ZONE_FEET] = throng_paint_word(look->outfit.shoe_colour, 130);
    record->dyes[THRONG_ZONE_HEAD] = throng_paint_word(look->hair.colour, own ? 130 : 255);
    record->skin = throng_paint_word(throng_skin_dye(look->face.skin_colour), own ? 0 : 255);
    record->shade = own ? mix(0.7F, 1.15F, (float)throng_uniform(bits)) : 1;
}

static float luminance(const float *c) { return 0.25F * c[0] + 0.65F * c[1] + 0.1F * c[2] + 2e-3F; }

// What character.vert and character.frag make of a patch of this mean colour, seen from afar.
static uint32_t dyed_word(const float *mean, uint32_t dye) {
    float linear[3];
    for (int c = 0; c < 3; c++) linear[c] = throng_linear_of((uint8_t)(dye >> 8 * c));
    float gain = powf(luminance(mean) / luminance(linear), 0.25F);
    uint32_t word = 0;
    for (int c = 0; c < 3; c++) {
        float value = mix(mean[c], gain * linear[c], (float)(dye >> 24) / 255);
        word |= (uint32_t)(255 * powf(clamp(value, 0, 1), 1 / 2.2F)) << 8 * c;
    }
    return word;
}

// A family of many bodies takes a look's colours nearly as they are.
static bool colour_from_afar(throng_listed_family *family, const throng_look *look,
                             uint32_t colours[4]) {
    throng_character_record record;
    choose_dyes(family->character, look, &record);
    const uint32_t words[4] = {record.dyes[THRONG_ZONE_HEAD], record.skin,
                               record.dyes[THRONG_ZONE_TOP], record.dyes[THRONG_ZONE_BOTTOM]};
    for (int w = 0; w < 4; w++) colours[w] = words[w];
    if (!family->character->one_body) return true;
    throng_assembly assembly;
    throng_character_assemble(family->character, look, &assembly);
    float sums[THRONG_ZONE_COUNT][4] = {{0}};
    for (uint32_t p = 0; p < assembly.piece_count; p++) {
        const throng_zone_colours *piece =
            colours_of(family, assembly.pieces[p], assembly.textures[p]);
        if (!piece) return false;
        for (int zone = 0; zone < THRONG_ZONE_COUNT; zone++)
            for (int c = 0; c < 4; c++)
                sums[zone][c] += piece->zones[zone][3] * (c < 3 ? piece->zones[zone][c] : 1);
    }
    for (int w = 0; w < 4; w++) {
        int zone = w < 2 ? THRONG_ZONE_HEAD : w == 2 ? THRONG_ZONE_TOP : THRONG_ZONE_BOTTOM;
        bool dyed = w >= 2 || sums[zone][3] == 0;
        if (sums[zone][3] == 0) zone = THRONG_ZONE_TOP; // The head or legs are in its patch.
        float mean[3];
        for (int c = 0; c < 3; c++) mean[c] = sums[zone][c] / most(sums[zone][3], 1e-9F);
        colours[w] = dyed_word(mean, dyed ? record.dyes[zone] : 0);
    }
    return true;
}

// ---- Records ----

static void pose_record(const throng_frame *frame, uint32_t figure, const float sizes[3],
                        throng_skeleton *skeleton, const float feet[3],
                        throng_character_record *record, throng_pose *pose) {
    for (int j = 0; j < THRONG_JOINT_COUNT; j++)
        for (int c = 0; c < 3; c++) skeleton->rest[j][c] *= sizes[c];
    skeleton->heel *= sizes[0];
    skeleton->toe *= sizes[0];
    throng_frame_pose_on(frame, figure, skeleton, pose);
    for (int j = 0; j < THRONG_JOINT_COUNT; j++)
        for (int r = 0; r < 3; r++) {
            const float *row = pose->joints[j][r];
            for (int c = 0; c < 3; c++) record->bones[j][r][c] = row[c] * sizes[c];
            record->bones[j][r][3] = feet[r] + row[3] - dot(vec_of(row), vec_of(skeleton->rest[j]));
        }
}

static bool add_record(throng_character_list *list, const throng_frame *frame, uint32_t index,
                       const throng_figure *figure, const float feet[3], const uint8_t *levels) {
    uint32_t family = figure->look->family - 1U;
    const throng_character *character = list->families[family].character;
    throng_assembly assembly;
    throng_character_assemble(character, figure->look, &assembly);
    if (!throng_reserve(NULL, list->records, list->record_count + 1) ||
        !throng_reserve(NULL, list->keys,
                        list->key_count + THRONG_PASS_COUNT * assembly.piece_count))
        return false;
    throng_character_record *record = &list->records[list->record_count];
    *record =
        (throng_character_record){.morph_count = assembly.morph_count, .drawn = list->next_drawn};
    choose_dyes(character, figure->look, record);
    for (uint32_t m = 0; m < assembly.morph_count; m++) {
        record->morphs[m].first_texel = assembly.morphs[m] * character->vertex_count;
        record->morphs[m].weight = assembly.morph_weights[m];
    }
    float size = figure->traits.height / THRONG_BASE_HEIGHT;
    float build = character->one_body ? figure->traits.build : 0;
    float girth = size * (1 + (build > 0 ? 0.16F : 0.07F) * build);
    pose_record(frame, index, (const float[]){girth, girth, size}, &assembly.skeleton, feet, record,
                &list->last_pose);
    for (uint64_t pass = 0; pass < THRONG_PASS_COUNT; pass++)
        for (uint32_t p = 0; p < assembly.piece_count && levels[pass] < THRONG_LEVEL_COUNT; p++)
            list->keys[list->key_count++] =
                pass << KEY_PASS | (uint64_t)levels[pass] << KEY_LEVEL |
                (uint64_t)family << KEY_FAMILY | (uint64_t)assembly.pieces[p] << KEY_PIECE |
                (uint64_t)(assembly.textures[p] + 1U) << KEY_TEXTURE | list->record_count;
    list->record_count++;
    return true;
}

static throng_status check_family(const throng_character_list *list, const throng_figure *who,
                                  throng_error *err) {
    if (list && who->look->family <= list->family_count) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "person %u is of family %u; expected at most %u, which is how many the "
                       "renderer was given",
                       who->serial, who->look->family, list ? list->family_count : 0);
}

throng_status throng_character_list_add(throng_character_list *list, const throng_frame *frame,
                                        uint32_t index, const throng_figure *figure,
                                        const float feet[3],
                                        const uint8_t levels[THRONG_PASS_COUNT],
                                        throng_error *err) {
    throng_status status = check_family(list, figure, err);
    if (status != THRONG_OK) return status;
    if (list->record_count == list->most_records)
        return throng_fail(err, THRONG_FULL,
                           "more than %u characters need a mesh in this picture, which is all "
                           "that can be drawn; use automatic detail or fewer people",
                           list->most_records);
    return add_record(list, frame, index, figure, feet, levels) ? THRONG_OK
                                                                : throng_fail_memory(err);
}

throng_status throng_character_far_colours(throng_character_list *list, const throng_figure *figure,
                                           throng_far_colours *out, throng_error *err) {
    throng_status status = check_family(list, figure, err);
    if (status != THRONG_OK) return status;
    uint32_t words[4];
    if (!colour_from_afar(&list->families[figure->look->family - 1], figure->look, words))
        return throng_fail_memory(err);
    *out = (throng_far_colours){words[0], words[1], words[2], words[3]};
    return THRONG_OK;
}

static bool begin_batch(throng_character_list *list, uint32_t first) {
    if (!throng_reserve(NULL, list->batches, list->batch_count + 1)) return false;
    uint64_t key = list->keys[first];
    throng_character_batch *batch = &list->batches[list->batch_count++];
    *batch = (throng_character_batch){.pass = (throng_pass)(key >> KEY_PASS),
                                      .level = key >> KEY_LEVEL & 0xf,
                                      .family = key >> KEY_FAMILY & 0xff,
                                      .piece = key >> KEY_PIECE & 0xfff,
                                      .texture = (uint32_t)(key >> KEY_TEXTURE & 0xfff) - 1,
                                      .first = first};
    batch->colours = colours_of(&list->families[batch->family], batch->piece, batch->texture);
    return batch->colours != NULL;
}

throng_status throng_character_list_sort(throng_character_list *list, throng_error *err) {
    if (list->key_count == 0) return THRONG_OK;
    if (!throng_reserve(NULL, list->instances, list->key_count)) return throng_fail_memory(err);
    throng_sort_keys(list->keys, list->key_count);
    for (uint32_t k = 0; k < list->key_count; k++) {
        bool new = k == 0 || (list->keys[k] ^ list->keys[k - 1]) >> KEY_TEXTURE;
        if (new && !begin_batch(list, k)) return throng_fail_memory(err);
        list->batches[list->batch_count - 1].count++;
        list->instances[k] = list->keys[k] & ((1U << KEY_TEXTURE) - 1);
    }
    return THRONG_OK;
}
