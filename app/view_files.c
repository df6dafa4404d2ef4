#include "view_files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/random.h"
#include "formats/png.h"
#include "formats/text.h"

#define LOOK_EVERY 0.1 // Seconds.

static uint64_t digest_of(const char *const *files) {
    uint64_t digest = 0;
    for (; *files; files++) {
        struct stat facts = {0};
        (void)stat(*files, &facts);
        const uint64_t parts[] = {facts.st_ino, (uint64_t)facts.st_size,
                                  (uint64_t)facts.st_mtim.tv_sec, (uint64_t)facts.st_mtim.tv_nsec};
        for (int i = 0; i < 4; i++) digest = throng_mix(digest + parts[i] + 1);
    }
    return digest;
}

void view_watch_start(view_watch *watch, const char *const *files) {
    watch->loaded = watch->seen = digest_of(files);
}

void view_watch_follow(view_watch *watch, const char *const *before, const char *const *files) {
    if (digest_of(before) == watch->loaded) view_watch_start(watch, files);
}

bool view_watch_changed(view_watch *watch, const char *const *files, double now) {
    if (now < watch->next_look) return false;
    watch->next_look = now + LOOK_EVERY;
    uint64_t before = watch->seen;
    watch->seen = digest_of(files);
    if (watch->seen != before || watch->seen == watch->loaded) return false;
    watch->loaded = watch->seen;
    return true;
}

throng_status view_save_screenshot(const view_image *image, const char *folder, const char *scene,
                                   view_path *path, throng_error *err) {
    const char *name = throng_file_name(scene), *dot = strrchr(name, '.');
    int stem = (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)), descriptor = -1;
    // Making the file claims its name, even against another window.
    for (unsigned number = 1; descriptor < 0; number++) {
        (void)snprintf(path->text, sizeof path->text, "%.3000s%s%.*s-%03u.png",
                       folder ? folder : "", folder ? "/" : "", stem, name, number);
        descriptor = open(path->text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0 && errno != EEXIST)
            return throng_fail_at(err, THRONG_SYSTEM_ERROR, path->text, 0,
                                  "cannot save the screenshot: %s", strerror(errno));
    }
    (void)close(descriptor);
    throng_status status =
        throng_png_save_new(image->pixels, image->width, image->height, path->text, err);
    if (status != THRONG_OK) (void)unlink(path->text);
    return status;
}
