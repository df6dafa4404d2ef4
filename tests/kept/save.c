// Writes the built-in family to the file that family.c reads.
#include <stdio.h>

#include "people/family.h"

static bool write_block(FILE *file, const void *block, size_t count, size_t size) {
    return fwrite(block, size, count, file) == count;
}

int main(void) {
    throng_family *f;
    throng_error err;
    if (throng_family_create(NULL, &f, &err) != THRONG_OK) {
        (void)fprintf(stderr, "%s\n", err.message);
        return 1;
    }
    FILE *file = fopen(KEPT_FAMILY, "wb");
    bool written =
        file && write_block(file, f, 1, sizeof *f) &&
        write_block(file, f->vertices, f->vertex_count, sizeof *f->vertices) &&
        write_block(file, f->offsets, f->vertex_count, THRONG_OFFSET_COUNT * sizeof *f->offsets) &&
        write_block(file, f->indices, f->index_count, sizeof *f->indices);
    if (file && fclose(file)) written = false;
    if (!written) perror(KEPT_FAMILY);
    throng_family_destroy(f);
    return !written;
}
