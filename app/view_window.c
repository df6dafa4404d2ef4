#include "view_window.h"

#define SDL_MAIN_HANDLED
#define SDL_DISABLE_IMMINTRIN_H
#include <SDL.h>
#include <dlfcn.h>
#include <throng/render.h>

#include "base/error.h"
#include "base/memory.h"

#define SDL_LIBRARY "libSDL2-2.0.so.0"
#define SMALLEST_WIDTH 320
#define SMALLEST_HEIGHT 240
#define POLL_MILLISECONDS 4

// clang-format off
#define SDL_CALLS(X)                                                                               \
    X(SDL_SetHint) X(SDL_Init) X(SDL_Quit) X(SDL_GetError) X(SDL_GetCurrentVideoDriver)            \
    X(SDL_CreateWindow) X(SDL_DestroyWindow) X(SDL_SetWindowMinimumSize) X(SDL_SetWindowTitle)     \
    X(SDL_GetWindowSize) X(SDL_GetWindowSurface) X(SDL_UpdateWindowSurface) X(SDL_ConvertPixels)   \
    X(SDL_PollEvent) X(SDL_Delay) X(SDL_GetModState) X(SDL_StopTextInput)
// clang-format on
#define DECLARE_CALL(name) __typeof__(name) *(name);
#define LIST_CALL(name) {#name, offsetof(view_window, name)},

struct view_window {
    SDL_CALLS(DECLARE_CALL)
    view_purpose purpose;
    bool started, touched;
    SDL_FingerID finger;
    SDL_Window *window;
    throng_point pointer;
};

// It is never unloaded, since the libraries that it loads in turn leave exit handlers behind.
static throng_status load_sdl(view_window *w, throng_error *err) {
    static const struct {
        const char *name;
        size_t offset;
    } calls[] = {SDL_CALLS(LIST_CALL)};
    void *library = dlopen(SDL_LIBRARY, RTLD_NOW | RTLD_LOCAL);
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        void *address = library ? dlsym(library, calls[i].name) : NULL;
        if (!address)
            return throng_fail(err, THRONG_UNSUPPORTED,
                               "%s: a window needs SDL2 (" SDL_LIBRARY "), which cannot "
                               "be loaded; install libsdl2-2.0-0, or %s",
                               w->purpose.command, w->purpose.instead);
        memcpy((char *)w + calls[i].offset, &address, sizeof address);
    }
    return THRONG_OK;
}

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

throng_status view_window_connect(view_purpose purpose, view_window **out, throng_error *err) {
    view_window *w = *out = throng_allocate(NULL, 1, sizeof *w);
    if (!w) return throng_fail_memory(err);
    w->purpose = purpose;
    // Left to itself, SDL would take over the console, or draw where nobody can see.
    bool x11 = is_set("DISPLAY"), wayland = is_set("WAYLAND_DISPLAY");
    if (!x11 && !wayland)
        return throng_fail(err, THRONG_UNSUPPORTED,
                           "%s: there is no display (neither DISPLAY nor WAYLAND_DISPLAY "
                           "is set); %s",
                           purpose.command, purpose.instead);
    throng_status status = load_sdl(w, err);
    if (status != THRONG_OK) return status;
    w->SDL_SetHint("SDL_VIDEODRIVER", !wayland ? "x11" : x11 ? "x11,wayland" : "wayland");
    w->SDL_SetHint("SDL_NO_SIGNAL_HANDLERS", "1");
    w->SDL_SetHint("SDL_VIDEO_ALLOW_SCREENSAVER", "1");
    w->SDL_SetHint("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
    w->SDL_SetHint("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
    if (purpose.fingers) w->SDL_SetHint("SDL_TOUCH_MOUSE_EVENTS", "0");
    w->started = w->SDL_Init(SDL_INIT_VIDEO) == 0;
    if (!w->started)
        return throng_fail(err, THRONG_UNSUPPORTED, "%s: cannot open the display (%s); %s",
                           purpose.command, w->SDL_GetError(), purpose.instead);
    // X11 takes pixels as they are. Going through OpenGL would cost a software driver dearly.
    if (strcmp(w->SDL_GetCurrentVideoDriver(), "x11") == 0)
        w->SDL_SetHint("SDL_FRAMEBUFFER_ACCELERATION", "0");
    return THRONG_OK;
}

static throng_status fail_to(const view_window *w, const char *doing, throng_error *err) {
    return throng_fail(err, THRONG_SYSTEM_ERROR, "%s: cannot %s the window: %s", w->purpose.command,
                       doing, w->SDL_GetError());
}

throng_status view_window_open(view_window *w, uint32_t width, uint32_t height, throng_error *err) {
    w->window = w->SDL_CreateWindow("throng", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                    (int)width, (int)height, SDL_WINDOW_RESIZABLE);
    if (!w->window) return fail_to(w, "open", err);
    w->SDL_SetWindowMinimumSize(w->window, SMALLEST_WIDTH, SMALLEST_HEIGHT);
    w->SDL_StopTextInput(); // An input method must not swallow the keys.
    return THRONG_OK;
}

void view_window_destroy(view_window *w) {
    if (!w) return;
    if (w->window) w->SDL_DestroyWindow(w->window);
    if (w->started) w->SDL_Quit();
    throng_release(NULL, w);
}

static int key_of(SDL_Keycode code) {
    switch (code) {
    case SDLK_LEFT: return VIEW_LEFT;
    case SDLK_RIGHT: return VIEW_RIGHT;
    case SDLK_UP: return VIEW_UP;
    case SDLK_DOWN: return VIEW_DOWN;
    case SDLK_PAGEUP: return VIEW_IN;
    case SDLK_PAGEDOWN: return VIEW_OUT;
    case SDLK_KP_ENTER: return '\r';
    case SDLK_EQUALS:
    case SDLK_KP_PLUS: return '+';
    case SDLK_KP_MINUS: return '-';
    case SDLK_F1:
    case SDLK_SLASH:
    case SDLK_QUESTION: return 'h';
    default: return code < 128 ? code : 0;
    }
}

// One finger is the pointer, so a palm or a second finger does not disturb a drag.
static void translate_finger(view_window *w, const SDL_TouchFingerEvent *in, view_event *out) {
    bool down = in->type == SDL_FINGERDOWN, up = in->type == SDL_FINGERUP;
    if (!w->purpose.fingers || (w->touched ? in->fingerId != w->finger : !down)) return;
    w->touched = !up;
    w->finger = in->fingerId;
    int across, tall;
    w->SDL_GetWindowSize(w->window, &across, &tall);
    w->pointer = (throng_point){(double)in->x * across, (double)in->y * tall};
    out->kind = down ? EVENT_PRESS : up ? EVENT_RELEASE : EVENT_MOTION;
    out->main_button = out->touch = true;
}

static void translate(view_window *w, const SDL_Event *in, view_event *out) {
    *out = (view_event){.shift = w->SDL_GetModState() & KMOD_SHIFT};
    switch (in->type) {
    case SDL_QUIT: out->kind = EVENT_CLOSE; break;
    case SDL_WINDOWEVENT: out->kind = EVENT_EXPOSE; break;
    case SDL_KEYDOWN:
        // Chords such as Alt-Tab belong to the desktop.
        if (in->key.keysym.mod & (KMOD_CTRL | KMOD_LALT | KMOD_GUI)) break;
        out->kind = EVENT_KEY;
        out->key = key_of(in->key.keysym.sym);
        out->shift = in->key.keysym.mod & KMOD_SHIFT;
        out->again = in->key.repeat;
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        out->kind = in->type == SDL_MOUSEBUTTONUP ? EVENT_RELEASE : EVENT_PRESS;
        out->main_button = in->button.button == SDL_BUTTON_LEFT;
        out->again = in->button.clicks > 1;
        w->pointer = (throng_point){in->button.x, in->button.y};
        break;
    case SDL_MOUSEMOTION:
        out->kind = EVENT_MOTION;
        w->pointer = (throng_point){in->motion.x, in->motion.y};
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: translate_finger(w, &in->tfinger, out); break;
    case SDL_MOUSEWHEEL:
        out->kind = in->wheel.y ? EVENT_WHEEL : EVENT_OTHER;
        out->turns = in->wheel.y;
        break;
    default: break;
    }
    out->at = w->pointer;
}

bool view_window_wait(view_window *w, double seconds, view_event *event) {
    SDL_Event theirs;
    // SDL's own wait wakes itself through a second connection to X. That message can arrive after
    // the window has closed, and Xlib then ends the program with an error.
    for (int left = (int)(1000 * seconds); !w->SDL_PollEvent(&theirs); left -= POLL_MILLISECONDS) {
        if (left <= 0) return false;
        w->SDL_Delay(POLL_MILLISECONDS);
    }
    translate(w, &theirs, event);
    return true;
}

static int least(int a, int b) { return a < b ? a : b; }

void view_window_size(const view_window *w, uint32_t *width, uint32_t *height) {
    int across, down;
    w->SDL_GetWindowSize(w->window, &across, &down);
    *width = (uint32_t)least(across > 1 ? across : 1, THRONG_MAX_PICTURE_SIDE);
    int tallest = least(THRONG_MAX_PICTURE_SIDE, THRONG_MAX_PIXELS / (int)*width);
    *height = (uint32_t)least(down > 1 ? down : 1, tallest);
}

throng_status view_window_show(view_window *w, const view_image *image, const char *title,
                               throng_error *err) {
    SDL_Surface *surface = w->SDL_GetWindowSurface(w->window);
    if (!surface || w->SDL_ConvertPixels(
                        least((int)image->width, surface->w), least((int)image->height, surface->h),
                        SDL_PIXELFORMAT_RGBA32, image->pixels, 4 * (int)image->width,
                        surface->format->format, surface->pixels, surface->pitch))
        return fail_to(w, "draw in", err);
    // This fails if the window has just been resized, and then an event asks for another picture.
    (void)w->SDL_UpdateWindowSurface(w->window);
    w->SDL_SetWindowTitle(w->window, title);
    return THRONG_OK;
}
