// Stands in for throng_family_create in programs that make many renderers. Making the built-in
// family is most of their time, and always gives the same bytes, so they read it from a file that
// save.c writes whenever the library is built.
#include "people/family.h"

#include <stdio.h>

#include "base/memory.h"

// The linker's --wrap sets these names.
// NOLINTBEGIN(bugprone-reserved-identifier)
throng_status __real_throng_family_create(const throng_family_def *def, throng_family **out,
                                          throng_error *err);
throng_status __wrap_throng_family_create(const throng_family_def *def, throng_family **out,
                                          throng_error *err);
// NOLINTEND(bugprone-reserved-identifier)

static void *read_block(FILE *file, size_t count, size_t size) {
    void *block = throng_allocate(NULL, count, size);
    if (block && fread(block, size, count, file) == count) return block;
    throng_release(NULL, block);
    return NULL;
}

static throng_family *read_family(FILE *file) {
    throng_family *f = read_block(file, 1, sizeof *f);
    if (!f) return NULL;
    f->vertices = read_block(file, f->vertex_count, sizeof *f->vertices);
    f->offsets = read_block(file, f->vertex_count, THRONG_OFFSET_COUNT * sizeof *f->offsets);
    f->indices = read_block(file, f->index_count, sizeof *f->indices);
    if (f->vertices && f->offsets && f->indices) return f;
    throng_family_destroy(f);
    return NULL;
}

throng_status __wrap_throng_family_create(const throng_family_def *def, throng_family **out,
                                          throng_error *err) {
    bool is_plain = !def || (!def->allocator && !def->anatomy && !def->garment);
    FILE *file = is_plain ? fopen(KEPT_FAMILY, "rb") : NULL;
    *out = file ? read_family(file) : NULL;
    if (file) (void)fclose(file);
    return *out ? THRONG_OK : __real_throng_family_create(def, out, err);
}
