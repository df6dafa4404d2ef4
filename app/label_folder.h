// A folder of labels that appears whole or not at all. Its files are written apart, and a hidden
// list of them tells a later run which it may replace.
#ifndef THRONG_APP_LABEL_FOLDER_H
#define THRONG_APP_LABEL_FOLDER_H

#include <stdbool.h>
#include <stdio.h>
#include <throng/base.h>

typedef struct label_folder label_folder;

// Makes the folder now if it is new and one of `files`, which may be NULL, is to go in it. If so,
// returns true, and the caller removes it should it stay empty.
bool label_folder_make_for(const char *path, const char *const *files, int count);

// `path` must outlive it. Close `*out` even if this fails.
throng_status label_folder_open(const char *path, label_folder **out, throng_error *err);
// Drops what was written, unless it has been published.
void label_folder_close(label_folder *folder);
// Whether an earlier run has left labels there.
bool label_folder_has_labels(const label_folder *folder);
// The last part of its path.
const char *label_folder_name(const label_folder *folder);

// `name` is relative to the folder. If it ends in a slash, it is a subfolder and `out` is NULL.
throng_status label_folder_add(label_folder *folder, const char *name, FILE **out,
                               throng_error *err);
// Fails if any write to `file` has.
throng_status label_folder_check_file(const label_folder *folder, FILE *file, throng_error *err);
// The same, and closes it and sets it to NULL.
throng_status label_folder_end_file(const label_folder *folder, FILE **file, throng_error *err);

// Fails if what has been added so far would take the place of something of the user's.
throng_status label_folder_refuse_clashes(label_folder *folder, throng_error *err);
throng_status label_folder_publish(label_folder *folder, throng_error *err);

#endif
