#include "formats/mp4.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/try.h"

extern char **environ;

struct throng_mp4 {
    throng_output *output;
    size_t frame_size;
    pid_t ffmpeg;   // 0 once it has ended.
    int ending;     // Its status from waitpid.
    int frames;     // Our end of its standard input, or -1.
    int complaints; // Our end of its standard error, or -1.
    int file;       // What it writes. The output owns this.
};

static void close_end(int *descriptor) {
    if (*descriptor >= 0) (void)close(*descriptor);
    *descriptor = -1;
}

// ---- Starting ffmpeg ----

static bool make_pipe(int *read_end, int *write_end, int flags) {
    int ends[2];
    if (pipe(ends)) return false;
    for (int i = 0; i < 2; i++) {
        (void)fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        (void)fcntl(ends[i], F_SETFL, flags);
    }
    *read_end = ends[0];
    *write_end = ends[1];
    return true;
}

// Returns 0 or an errno.
static int spawn(throng_mp4 *mp4, const char *const *arguments, int input, int errors) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int code = posix_spawn_file_actions_init(&actions);
    if (code) return code;
    code = posix_spawnattr_init(&attributes);
    if (!code) {
        // In a group of its own, it does not get the Ctrl-C after which we still need it.
        code = posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        const int moves[][2] = {{input, STDIN_FILENO},
                                {errors, STDOUT_FILENO},
                                {errors, STDERR_FILENO},
                                {mp4->file, mp4->file}};
        for (size_t i = 0; i < sizeof moves / sizeof *moves && !code; i++)
            code = posix_spawn_file_actions_adddup2(&actions, moves[i][0], moves[i][1]);
        if (!code)
            code = posix_spawnp(&mp4->ffmpeg, arguments[0], &actions, &attributes,
                                (char *const *)arguments, environ);
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&actions);
    if (code) mp4->ffmpeg = 0;
    return code;
}

static int start_ffmpeg(throng_mp4 *mp4, const char *path, uint32_t width, uint32_t height,
                        double fps) {
    char size[32], rate[32], padding[128] = "", filters[256], file[PATH_MAX + 8];
    (void)snprintf(size, sizeof size, "%ux%u", width, height);
    (void)snprintf(rate, sizeof rate, "%ld/10000", (long)(fps * 10000 + 0.5));
    if (width % 2 || height % 2)
        (void)snprintf(padding, sizeof padding,
                       "pad=%u:%u,fillborders=right=%u:bottom=%u:mode=smear,", width + width % 2,
                       height + height % 2, width % 2, height % 2);
    (void)snprintf(filters, sizeof filters, "%sscale=out_color_matrix=bt709,format=yuv420p",
                   padding);
    (void)snprintf(file, sizeof file, "file:%s", path);
    // clang-format off
    const char *const arguments[] = {
        "ffmpeg", "-nostdin", "-loglevel", "error", "-xerror",
        "-f", "rawvideo", "-pixel_format", "rgb0", "-video_size", size, "-framerate", rate,
        "-i", "pipe:0",
        "-vf", filters, "-c:v", "libx264", "-preset", "veryfast", "-crf", "18",
        "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
        "-movflags", "+faststart", "-f", "mp4", "-y", file, NULL};
    // clang-format on

    // Nobody reads its complaints until it ends, so it must not wait when that pipe is full.
    int input = -1, errors = -1;
    bool piped =
        make_pipe(&input, &mp4->frames, 0) && make_pipe(&mp4->complaints, &errors, O_NONBLOCK);
    int code = piped ? spawn(mp4, arguments, input, errors) : errno;
    close_end(&input);
    close_end(&errors);
    return code;
}

throng_status throng_mp4_create(throng_output *output, uint32_t width, uint32_t height, double fps,
                                throng_mp4 **out, throng_error *err) {
    const char *path;
    int file;
    RETURN_IF_FAILED(throng_output_lend(output, &path, &file, err));
    throng_mp4 *mp4 = throng_allocate(NULL, 1, sizeof *mp4);
    if (!mp4) return throng_fail_memory(err);
    *mp4 = (throng_mp4){.output = output,
                        .frame_size = (size_t)width * height * 4,
                        .frames = -1,
                        .complaints = -1,
                        .file = file};
    int code = start_ffmpeg(mp4, path, width, height, fps);
    if (!code) {
        *out = mp4;
        return THRONG_OK;
    }
    throng_mp4_destroy(mp4);
    if (code == ENOENT)
        return throng_fail_at(err, THRONG_UNSUPPORTED, throng_output_path(output), 0,
                              "video needs the ffmpeg program, which is not on the PATH; install "
                              "it (apt install ffmpeg), or ask for --image instead");
    return throng_fail_at(err, THRONG_SYSTEM_ERROR, throng_output_path(output), 0,
                          "cannot start ffmpeg: %s", strerror(code));
}

// ---- Ending it ----

static void wait_for_ffmpeg(throng_mp4 *mp4) {
    close_end(&mp4->frames);
    while (mp4->ffmpeg && waitpid(mp4->ffmpeg, &mp4->ending, 0) < 0 && errno == EINTR) continue;
    mp4->ffmpeg = 0;
}

void throng_mp4_destroy(throng_mp4 *mp4) {
    if (!mp4) return;
    if (mp4->ffmpeg) (void)kill(mp4->ffmpeg, SIGKILL);
    wait_for_ffmpeg(mp4);
    close_end(&mp4->complaints);
    throng_release(NULL, mp4);
}

static throng_status fail_with_complaint(const throng_mp4 *mp4, throng_error *err) {
    char said[400] = "";
    if (read(mp4->complaints, said, sizeof said - 1) < 0) said[0] = '\0';
    said[strcspn(said, "\n")] = '\0'; // The first line is the cause; the rest follow from it.
    const char *path = throng_output_path(mp4->output);
    if (WIFSIGNALED(mp4->ending))
        return throng_fail_at(err, THRONG_SYSTEM_ERROR, path, 0,
                              "ffmpeg was ended by signal %d before the video was whole",
                              WTERMSIG(mp4->ending));
    return throng_fail_at(err, THRONG_SYSTEM_ERROR, path, 0,
                          "ffmpeg stopped with status %d before the video was whole%s%s",
                          WEXITSTATUS(mp4->ending), said[0] ? ": " : "", said);
}

throng_status throng_mp4_add(throng_mp4 *mp4, const uint8_t *pixels, throng_error *err) {
    if (throng_write_all(mp4->frames, pixels, mp4->frame_size) == 0) return THRONG_OK;
    wait_for_ffmpeg(mp4);
    return fail_with_complaint(mp4, err);
}

static uint64_t big_endian(const uint8_t *bytes, int count) {
    uint64_t value = 0;
    for (int i = 0; i < count; i++) value = value << 8 | bytes[i];
    return value;
}

// ffmpeg can report success after failing to write the end of its file. An MP4 is a row of boxes
// that each start with their size and name, and "moov", the index, is written last.
static bool is_whole(int file) {
    struct stat facts;
    if (fstat(file, &facts)) return false;
    bool indexed = false;
    for (off_t at = 0; at < facts.st_size;) {
        uint8_t header[16] = {0};
        if (pread(file, header, sizeof header, at) < 8) return false;
        uint64_t size = big_endian(header, 4);
        if (size == 1) size = big_endian(header + 8, 8);
        if (size < 8 || size > (uint64_t)(facts.st_size - at)) return false;
        indexed |= memcmp(header + 4, "moov", 4) == 0;
        at += (off_t)size;
    }
    return indexed;
}

throng_status throng_mp4_finish(throng_mp4 *mp4, throng_error *err) {
    wait_for_ffmpeg(mp4);
    return mp4->ending == 0 && is_whole(mp4->file) ? THRONG_OK : fail_with_complaint(mp4, err);
}
