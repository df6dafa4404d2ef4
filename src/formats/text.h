// Text files as editors save them, and small jobs on users' text.
#ifndef THRONG_FORMATS_TEXT_H
#define THRONG_FORMATS_TEXT_H

#include "base/tree.h"

#define THRONG_MAX_TEXT_BYTES ((size_t)128 << 20)

// Reads UTF-8, UTF-16 or Latin-1, with any line endings, from a file or a pipe. `*out` is UTF-8
// with "\n" line ends, no byte-order mark and no zero but the last. Free it with throng_release.
throng_status throng_text_load(const char *path, char **out, throng_error *err);
// The same for a file's bytes in memory. `name` is for messages.
throng_status throng_text_decode(const void *data, size_t size, const char *name, char **out,
                                 throng_error *err);

// Free it with throng_release. NULL if there is no memory.
char *throng_text_join(const char *head, size_t head_length, const char *tail);

// Ignores case. `extension` includes the dot.
bool throng_has_extension(const char *path, const char *extension);
// The part after the last slash.
const char *throng_file_name(const char *path);
// The descriptor that a path such as /dev/stdin or /dev/fd/63 stands for, or -1.
int throng_descriptor_named(const char *path);

#endif
