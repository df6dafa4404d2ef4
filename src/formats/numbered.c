#include "formats/numbered.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LATEST_START = 4, TAIL = 64 }; // ffmpeg looks no further for the first picture.

typedef struct series {
    throng_path before, after; // The number.
    int digits;
    long first; // -1 if there is no such series.
} series;

static throng_path name_of(const series *s, long number) {
    throng_path name;
    int length = snprintf(name.text, sizeof name.text, "%s%0*ld%s", s->before.text, s->digits,
                          number, s->after.text);
    return s->first >= 0 && (size_t)length < sizeof name.text ? name : (throng_path){""};
}

static bool exists(const series *s, long number) { return throng_is_file(name_of(s, number).text); }

static series series_of(const char *pattern) {
    series s = {0};
    throng_path *part = &s.before;
    size_t used = 0;
    for (const char *at = pattern; *at && used + 1 < sizeof part->text; at++) {
        size_t figures = *at == '%' ? strspn(at + 1, "0123456789") : 0;
        if (*at == '%' && figures < 3 && at[1 + figures] == 'd' && part == &s.before) {
            s.digits = (int)strtol(at + 1, NULL, 10);
            at += 1 + figures;
            part = &s.after;
            used = 0;
            continue;
        }
        at += at[0] == '%' && at[1] == '%';
        part->text[used++] = *at;
    }
    while (s.first <= LATEST_START && !exists(&s, s.first)) s.first++;
    if (part == &s.before || s.first > LATEST_START) s.first = -1;
    return s;
}

throng_path throng_numbered_missing(const char *pattern) {
    const series s = series_of(pattern);
    long gap = s.first;
    while (exists(&s, gap)) gap++;
    const char *slash = strrchr(s.before.text, '/'), *stem = slash ? slash + 1 : s.before.text;
    DIR *folder = s.first < 0 ? NULL : opendir(throng_path_beside(s.before.text, ".").text);
    bool later = false;
    for (const struct dirent *entry; folder && !later && (entry = readdir(folder));) {
        if (strncmp(entry->d_name, stem, strlen(stem)) != 0) continue;
        long number = strtol(entry->d_name + strlen(stem), NULL, 10);
        later = number > gap && exists(&s, number);
    }
    if (folder) (void)closedir(folder);
    return later ? name_of(&s, gap) : (throng_path){""};
}

static bool is_cut_off(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    const int first = fgetc(file);
    const char *mark = first == 0x89 ? "IEND" : first == 0xff ? "\xff\xd9" : NULL;
    char tail[TAIL];
    const size_t size = fseek(file, -TAIL, SEEK_END) ? 0 : fread(tail, 1, TAIL, file);
    (void)fclose(file);
    for (size_t i = 0; mark && i + strlen(mark) <= size; i++)
        if (memcmp(tail + i, mark, strlen(mark)) == 0) return false;
    return mark || first == EOF;
}

throng_path throng_numbered_cut_off(const char *pattern) {
    const series s = series_of(pattern);
    for (long number = s.first; exists(&s, number); number++)
        if (is_cut_off(name_of(&s, number).text)) return name_of(&s, number);
    return (throng_path){""};
}

throng_path throng_numbered_after(const char *pattern, uint32_t count) {
    const series s = series_of(pattern);
    return exists(&s, s.first + count) ? name_of(&s, s.first + count) : (throng_path){""};
}
