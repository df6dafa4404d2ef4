#include "formats/footage.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/numbered.h"
#include "formats/text.h"
#include "people/texture.h"

extern char **environ;

struct throng_footage {
    throng_path name, pattern; // The second is "" unless these are numbered pictures.
    char damage[320];
    const char *partial_option;
    bool partial, ended;
    throng_footage_info info;
    pid_t ffmpeg; // 0 once it has ended.
    int ending;   // Its status from waitpid.
    FILE *frames; // YUV4MPEG, whose header gives the size and rate after any rotation.
    FILE *log;    // A file, so that ffmpeg never waits for us to read it.
    uint8_t *planes;
    uint32_t count;
};

// ---- Starting ffmpeg ----

// Returns 0 or an errno.
static int spawn(throng_footage *f, const char *const *arguments, int output) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int code = posix_spawn_file_actions_init(&actions);
    if (code) return code;
    if (!(code = posix_spawnattr_init(&attributes))) {
        // A Ctrl-C would make it stop early, and a whole video look cut off.
        code = posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        if (!code) code = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
        if (!code) code = posix_spawn_file_actions_adddup2(&actions, fileno(f->log), STDERR_FILENO);
        pid_t id = 0;
        if (!code)
            code = posix_spawnp(&id, "ffmpeg", &actions, &attributes, (char *const *)arguments,
                                environ);
        if (!code) f->ffmpeg = id;
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

static int start_ffmpeg(throng_footage *f, const throng_footage_def *def, const char *source) {
    char file[sizeof(throng_path) + 8], filters[160];
    (void)snprintf(file, sizeof file, "file:%s", source); // Never an option or a protocol.
    (void)snprintf(filters, sizeof filters,
                   "scale=%u:%u:out_color_matrix=bt601:out_range=pc,format=yuvj444p", def->width,
                   def->height);
    // A capital V passes over cover art.
    // clang-format off
    const char *const arguments[] = {
        "ffmpeg", "-nostdin", "-hide_banner", "-nostats", "-loglevel", "level+info",
        def->partial ? "-nostdin" : "-xerror", "-protocol_whitelist", "file", "-i", file,
        "-map", "0:V:0", "-vf", filters, "-f", "yuv4mpegpipe", "pipe:1", NULL};
    // clang-format on
    int ends[2];
    if (!(f->log = tmpfile()) || pipe(ends)) return errno ? errno : EIO;
    const int ours[] = {ends[0], ends[1], fileno(f->log)};
    for (int i = 0; i < 3; i++) (void)fcntl(ours[i], F_SETFD, FD_CLOEXEC);
    f->frames = fdopen(ends[0], "r");
    int code = f->frames ? spawn(f, arguments, ends[1]) : ENOMEM;
    if (!f->frames) (void)close(ends[0]);
    (void)close(ends[1]);
    return code;
}

static void wait_for_ffmpeg(throng_footage *f) {
    while (f->ffmpeg && waitpid(f->ffmpeg, &f->ending, 0) < 0 && errno == EINTR) continue;
    f->ffmpeg = 0;
}

// ---- What it says ----

typedef struct log_text {
    char text[1 << 15];
} log_text;

static void read_log(const throng_footage *f, off_t from, log_text *out) {
    ssize_t size = pread(fileno(f->log), out->text, sizeof out->text - 1, from);
    out->text[size > 0 ? size : 0] = '\0';
}

// Its first error, which is the cause of the rest, or "".
static const char *complaint(const throng_footage *f, log_text *log) {
    for (off_t from = 0; read_log(f, from, log), log->text[0]; from += sizeof *log / 2) {
        char *rest = NULL;
        for (char *line = strtok_r(log->text, "\n", &rest); line;
             line = strtok_r(NULL, "\n", &rest)) {
            const char *tag = strstr(line, "[error] "), *info = strstr(line, "[info] ");
            if (!tag) tag = strstr(line, "[fatal] ");
            const char *warning = strstr(line, "[warning] "); // An error only with -xerror.
            if (!tag && f->partial && warning && strstr(warning, "corrupt")) tag = warning + 2;
            if (!tag || (info && info < tag)) continue;
            const char *said = tag + 8, *after_name = strrchr(said, ':');
            return strncmp(said, "file:", 5) == 0 && after_name[1] ? after_name + 2 : said;
        }
    }
    return "";
}

static double claimed_seconds(const char *log) {
    const char *at = strstr(log, "  Duration: ");
    if (!at) return 0;
    double seconds = 0;
    at += strlen("  Duration:");
    for (int part = 0; part < 3 && *at; part++) {
        char *end;
        seconds = 60 * seconds + (double)strtol(at + 1, &end, 10);
        at = end;
    }
    return seconds + (*at == '.' ? (double)strtol(at + 1, NULL, 10) / 100 : 0);
}

// `wanted` ends the message, but for the option that would accept the damage.
static throng_status fail_damaged(const throng_footage *f, const char *file, const char *fault,
                                  const char *wanted, throng_error *err) {
    const char *option = f->partial ? NULL : f->partial_option;
    return throng_fail_at(err, THRONG_BAD_INPUT, file, 0, "%s; expected %s%s%s%s", fault, wanted,
                          option ? ", or " : "", option ? option : "",
                          option ? " to use what can be read" : "");
}

static throng_status check_pictures(const throng_footage *f, throng_error *err) {
    const throng_path cut = throng_numbered_cut_off(f->pattern.text);
    if (!cut.text[0]) return THRONG_OK;
    return fail_damaged(f, cut.text, "this picture is cut off", "a whole file", err);
}

// ffmpeg goes by the name, and so misses an index in anything that is called .mp4.
static bool starts_as_mp4(const char *path) {
    char start[9] = "";
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    const bool whole = fread(start, 8, 1, file) == 1;
    (void)fclose(file);
    return whole && strlen(start + 4) == 4 && strstr("ftyp mdat moov free wide skip", start + 4);
}

static throng_status fail_unreadable(throng_footage *f, throng_error *err) {
    log_text log;
    wait_for_ffmpeg(f);
    RETURN_IF_FAILED(check_pictures(f, err));
    const char *said = complaint(f, &log);
    if (strstr(said, "moov atom")) {
        if (starts_as_mp4(f->name.text))
            return throng_fail_at(
                err, THRONG_BAD_INPUT, f->name.text, 0,
                "the video is cut off before its index, without which no frame can "
                "be read; expected a whole file, so copy or export it again");
        said = "it is no video, whatever its name says";
    }
    if (strstr(said, "matches no streams")) said = "it has no video in it";
    return throng_fail_at(err, THRONG_BAD_INPUT, f->name.text, 0,
                          "ffmpeg cannot read this (%.300s); expected a video, a pattern such as "
                          "%%06d.png, or a folder with img1/000001.png",
                          *said ? said : "it has no frames");
}

// ---- Opening ----

static unsigned long field(const char *header, const char *tag, char **end) {
    const char *at = strstr(header, tag);
    return at ? strtoul(at + strlen(tag), end, 10) : 0;
}

static throng_status read_header(throng_footage *f, throng_error *err) {
    char header[256], *end = NULL;
    if (!fgets(header, sizeof header, f->frames)) return fail_unreadable(f, err);
    unsigned long width = field(header, " W", NULL), height = field(header, " H", NULL);
    double frames = (double)field(header, " F", &end);
    double seconds = end ? (double)field(end, ":", NULL) : 0;
    end = NULL;
    double across = (double)field(header, " A", &end);
    double down = end ? (double)field(end, ":", NULL) : 0;
    if (!width || !height || width > THRONG_MAX_TEXTURE_SIDE || height > THRONG_MAX_TEXTURE_SIDE)
        return throng_fail_at(err, THRONG_BAD_INPUT, f->name.text, 0,
                              "its frames are %lu x %lu; expected sides from 1 to %d", width,
                              height, THRONG_MAX_TEXTURE_SIDE);
    log_text log;
    read_log(f, 0, &log);
    bool has_rate = frames > 0 && seconds > 0;
    f->info = (throng_footage_info){.width = (uint32_t)width,
                                    .height = (uint32_t)height,
                                    .pixel_aspect = across > 0 && down > 0 ? across / down : 1,
                                    .fps = has_rate ? frames / seconds : 25,
                                    .timed = has_rate && !strstr(log.text, "Input #0, image2,"),
                                    .seconds = claimed_seconds(log.text)};
    f->planes = throng_allocate(NULL, width * height, 3);
    return f->planes ? THRONG_OK : throng_fail_memory(err);
}

// A per cent sign in the folder's own name must not be taken for part of the pattern.
static throng_path pattern_in(const char *folder) {
    static const char *const firsts[] = {"img1/000001.png", "img1/000001.jpg", "000001.png",
                                         "000001.jpg"};
    throng_path pattern = {""};
    for (int i = 0; i < 4 && !pattern.text[0]; i++) {
        if (!throng_is_file(throng_path_join(folder, firsts[i]).text)) continue;
        size_t used = 0;
        for (const char *at = folder; *at && used < sizeof pattern - 32; at++) {
            if (*at == '%') pattern.text[used++] = '%';
            pattern.text[used++] = *at;
        }
        (void)snprintf(pattern.text + used, 24, "/%s%%06d.%s", i < 2 ? "img1/" : "",
                       i % 2 ? "jpg" : "png");
    }
    return pattern;
}

static void read_folder_rate(throng_footage *f) {
    char *text;
    if (throng_text_load(throng_path_join(f->name.text, "seqinfo.ini").text, &text, NULL)) return;
    const char *at = strstr(text, "frameRate");
    double fps = at ? strtod(at + 9 + strspn(at + 9, " ="), NULL) : 0;
    if (fps >= 0.01 && fps <= 1000) {
        f->info.seconds *= f->info.fps / fps;
        f->info.fps = fps;
        f->info.timed = true;
    }
    throng_release(NULL, text);
}

static throng_status begin(throng_footage *f, const throng_footage_def *def, throng_error *err) {
    struct stat facts;
    bool exists = stat(def->path, &facts) == 0, folder = exists && S_ISDIR(facts.st_mode);
    if (!exists && !strchr(def->path, '%'))
        return throng_fail_at(err, THRONG_BAD_INPUT, def->path, 0, "cannot open it: %s",
                              strerror(errno));
    if (exists && S_ISREG(facts.st_mode) && !facts.st_size)
        return throng_fail_at(err, THRONG_BAD_INPUT, def->path, 0,
                              "the file is empty; expected a video");
    throng_path source = folder ? pattern_in(def->path) : f->name;
    if (!source.text[0])
        return throng_fail_at(err, THRONG_BAD_INPUT, def->path, 0,
                              "this folder has no img1/000001.png or .jpg; expected those, a "
                              "video, or a pattern such as frame%%04d.png");
    if (folder || !exists) f->pattern = source;
    const throng_path missing = throng_numbered_missing(f->pattern.text);
    if (missing.text[0] && !f->partial)
        return fail_damaged(f, missing.text, "this picture is missing, though later ones are there",
                            "numbers without a gap", err);
    if (missing.text[0])
        (void)snprintf(f->damage, sizeof f->damage, "%.300s is missing", missing.text);
    int code = start_ffmpeg(f, def, source.text);
    if (code)
        return throng_fail_at(err, code == ENOENT ? THRONG_UNSUPPORTED : THRONG_SYSTEM_ERROR,
                              def->path, 0,
                              "reading video needs the ffmpeg program (apt install ffmpeg), "
                              "which cannot be started: %s",
                              strerror(code));
    RETURN_IF_FAILED(read_header(f, err));
    if (folder) read_folder_rate(f);
    return THRONG_OK;
}

throng_status throng_footage_open(const throng_footage_def *def, throng_footage **out,
                                  throng_error *err) {
    throng_footage *f = throng_allocate(NULL, 1, sizeof *f);
    if (!f) return throng_fail_memory(err);
    (void)snprintf(f->name.text, sizeof f->name.text, "%s", def->path);
    f->partial = def->partial;
    f->partial_option = def->partial_option;
    throng_status status = begin(f, def, err);
    if (status == THRONG_OK) *out = f;
    else throng_footage_close(f);
    return status;
}

void throng_footage_close(throng_footage *footage) {
    if (!footage) return;
    if (footage->ffmpeg) (void)kill(footage->ffmpeg, SIGKILL);
    wait_for_ffmpeg(footage);
    if (footage->frames) (void)fclose(footage->frames);
    if (footage->log) (void)fclose(footage->log);
    throng_release(NULL, footage->planes);
    throng_release(NULL, footage);
}

throng_footage_info throng_footage_about(const throng_footage *footage) { return footage->info; }

// ---- Frames ----

static uint8_t to_byte(int16_t value) { return value < 0 ? 0 : value > 255 ? 255 : value; }

// BT.601 at full range, in 64ths so that it fits 16-bit lanes.
static void to_rgb(const uint8_t *restrict planes, size_t area, uint8_t *restrict pixels) {
    for (size_t i = 0; i < area; i++) {
        int16_t y = planes[i], u = planes[area + i] - 128, v = planes[2 * area + i] - 128;
        pixels[4 * i] = to_byte(y + ((int16_t)(90 * v + 32) >> 6));
        pixels[4 * i + 1] = to_byte(y + ((int16_t)(32 - 22 * u - 46 * v) >> 6));
        pixels[4 * i + 2] = to_byte(y + ((int16_t)(113 * u + 32) >> 6));
        pixels[4 * i + 3] = 255;
    }
}

static throng_status end(throng_footage *f, throng_error *err) {
    f->ended = true;
    if (!f->count) return fail_unreadable(f, err);
    wait_for_ffmpeg(f);
    log_text log;
    const char *said = complaint(f, &log);
    if (!*said && !f->ending) return THRONG_OK;
    if (!*said) said = "ffmpeg stopped";
    if (f->partial) {
        const throng_path cut = throng_numbered_cut_off(f->pattern.text);
        if (!f->damage[0])
            (void)snprintf(f->damage, sizeof f->damage, "%.300s%s", cut.text[0] ? cut.text : said,
                           cut.text[0] ? " is not whole" : "");
        return THRONG_OK;
    }
    RETURN_IF_FAILED(check_pictures(f, err));
    // ffmpeg drops the frames that it has in hand when it stops, so the count is a little short.
    const throng_path next = throng_numbered_after(f->pattern.text, f->count);
    char fault[400];
    if (next.text[0])
        (void)snprintf(fault, sizeof fault, "this picture or one soon after it is damaged (%.300s)",
                       said);
    else
        (void)snprintf(fault, sizeof fault,
                       "the video is cut off or damaged, and stops after about %.1f s (%.300s)",
                       f->count / f->info.fps, said);
    return fail_damaged(f, next.text[0] ? next.text : f->name.text, fault, "a whole file", err);
}

const char *throng_footage_damage(const throng_footage *footage) {
    return footage->ended ? footage->damage : NULL;
}

throng_status throng_footage_read(throng_footage *footage, uint8_t *pixels, bool *got,
                                  throng_error *err) {
    *got = false;
    if (footage->ended) return THRONG_OK;
    size_t area = (size_t)footage->info.width * footage->info.height;
    char mark[64];
    if (!fgets(mark, sizeof mark, footage->frames) ||
        fread(footage->planes, 3, area, footage->frames) != area)
        return end(footage, err);
    if (pixels) to_rgb(footage->planes, area, pixels);
    footage->count++;
    *got = true;
    return THRONG_OK;
}
