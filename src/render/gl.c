// Finding a driver and making a context.
#include "render/gl.h"

#include <dlfcn.h>
#include <epoxy/egl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/memory.h"

#define MAX_DEVICES 32
#define RENDER_NODE_FILE 0x3377 // EGL_DRM_RENDER_NODE_FILE_EXT, which older headers lack.
#define INSTALL_HINT                                                                               \
    "on Debian or Ubuntu: apt install libegl1 libopengl0 libegl-mesa0 libgl1-mesa-dri"

struct throng_gl {
    EGLDisplay display;
    EGLContext context;
    bool entered;
    bool refused; // By some driver that is there, and has OpenGL, but not our version.
    char name[160];
    struct {
        EGLenum api;
        EGLDisplay display;
        EGLContext context;
        EGLSurface draw, read;
    } host;
};

// libepoxy aborts when a library is missing, so we look first. What we find stays loaded.
static bool has_library(const char *name) { return dlopen(name, RTLD_LAZY | RTLD_LOCAL) != NULL; }

static bool has_word(const char *list, const char *word) {
    size_t length = strlen(word);
    for (const char *at = list; at && (at = strstr(at, word)); at += length)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length])) return true;
    return false;
}

// Mesa prints a warning for each driver that it tries in vain, and for a home folder that cannot
// hold its shader cache. Only the environment can stop it; what the user has set there stands.
static void quieten_mesa(void) {
    if (!getenv("EGL_LOG_LEVEL")) setenv("EGL_LOG_LEVEL", "fatal", 0);
    const char *cache = getenv("MESA_SHADER_CACHE_DIR");
    if (!cache) cache = getenv("XDG_CACHE_HOME");
    if (!cache) cache = getenv("HOME");
    if (!cache || access(cache, W_OK) != 0) setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
}

// We draw to no surface, so a config is needed only by a driver that insists on one. By default
// eglChooseConfig asks for windows, which a display with no screen does not offer.
static EGLConfig config_for(EGLDisplay display) {
    static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config;
    EGLint count = 0;
    if (has_word(eglQueryString(display, EGL_EXTENSIONS), "EGL_KHR_no_config_context") ||
        !eglChooseConfig(display, wanted, &config, 1, &count) || !count)
        return EGL_NO_CONFIG_KHR;
    return config;
}

// A display is shared by the whole process, so it is never terminated: another renderer, or the
// host, may be using it.
static bool open_display(throng_gl *gl, EGLDisplay display) {
    static const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                                    4,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    3,
                                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                    EGL_NONE};
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) return false;
    EGLenum host_api = eglQueryAPI();
    if (!eglBindAPI(EGL_OPENGL_API)) return false;
    gl->display = display;
    gl->context = eglCreateContext(display, config_for(display), EGL_NO_CONTEXT, wanted);
    if (gl->context == EGL_NO_CONTEXT && eglGetError() == EGL_BAD_MATCH) gl->refused = true;
    eglBindAPI(host_api);
    return gl->context != EGL_NO_CONTEXT;
}

// In the order in which they are tried. Mesa may list an NVIDIA card as well, and a server's own
// small display chip, and EGL promises no order.
typedef enum device_kind { NVIDIA, OTHER_GPU, SOFTWARE } device_kind;

static device_kind kind_of(EGLDeviceEXT device) {
    const char *extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
    if (has_word(extensions, "EGL_NV_device_cuda")) return NVIDIA;
    return has_word(extensions, "EGL_MESA_device_software") ? SOFTWARE : OTHER_GPU;
}

static bool is_forbidden(EGLDeviceEXT device) {
    const char *extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
    if (!has_word(extensions, "EGL_EXT_device_drm_render_node") || kind_of(device) == NVIDIA)
        return false;
    const char *node = eglQueryDeviceStringEXT(device, RENDER_NODE_FILE);
    return node && access(node, R_OK | W_OK) != 0;
}

static bool open_device(throng_gl *gl, device_kind kind) {
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!eglQueryDevicesEXT(MAX_DEVICES, devices, &count)) return false;
    for (EGLint i = 0; i < count; i++) {
        if (kind_of(devices[i]) != kind || is_forbidden(devices[i])) continue;
        if (open_display(gl, eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL)))
            return true;
    }
    return false;
}

static bool open_any(throng_gl *gl) {
    const char *extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    if (!has_word(extensions, "EGL_EXT_platform_base")) return false;
    if (has_word(extensions, "EGL_EXT_platform_device") &&
        has_word(extensions, "EGL_EXT_device_base")) {
        for (device_kind kind = getenv("LIBGL_ALWAYS_SOFTWARE") ? SOFTWARE : NVIDIA;
             kind <= SOFTWARE; kind++)
            if (open_device(gl, kind)) return true;
    }
    return has_word(extensions, "EGL_MESA_platform_surfaceless") &&
           open_display(gl, eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL));
}

static throng_status fail_to_open(const throng_gl *gl, throng_error *err) {
    if (!gl->refused)
        return throng_fail(err, THRONG_UNSUPPORTED,
                           "cannot draw: no EGL driver offers OpenGL 4.3; " INSTALL_HINT);
    const char *limit = getenv("MESA_GL_VERSION_OVERRIDE");
    if (limit)
        return throng_fail(err, THRONG_UNSUPPORTED,
                           "cannot draw: the driver's OpenGL is older than 4.3, and "
                           "MESA_GL_VERSION_OVERRIDE is '%.20s'; expected it unset",
                           limit);
    return throng_fail(err, THRONG_UNSUPPORTED,
                       "cannot draw: the driver's OpenGL is older than 4.3; expected a newer "
                       "driver, or Mesa's llvmpipe, which needs no GPU; " INSTALL_HINT);
}

throng_status throng_gl_create(throng_gl **out, throng_error *err) {
    *out = NULL;
    if (!has_library("libEGL.so.1"))
        return throng_fail(err, THRONG_UNSUPPORTED,
                           "cannot draw: the EGL library is not installed; " INSTALL_HINT);
    if (!has_library("libOpenGL.so.0") && !has_library("libGL.so.1"))
        return throng_fail(err, THRONG_UNSUPPORTED,
                           "cannot draw: the OpenGL library is not installed; " INSTALL_HINT);
    throng_gl *gl = throng_allocate(NULL, 1, sizeof *gl);
    if (!gl) return throng_fail_memory(err);
    quieten_mesa();
    throng_status status = open_any(gl) ? throng_gl_enter(gl, err) : fail_to_open(gl, err);
    if (status != THRONG_OK) {
        throng_gl_destroy(gl);
        return status;
    }
    const char *name = (const char *)glGetString(GL_RENDERER);
    (void)snprintf(gl->name, sizeof gl->name, "%s", name ? name : "an unnamed driver");
    *out = gl;
    return THRONG_OK;
}

const char *throng_gl_name(const throng_gl *gl) { return gl->name; }

void throng_gl_destroy(throng_gl *gl) {
    if (!gl) return;
    throng_gl_leave(gl);
    if (gl->context != EGL_NO_CONTEXT) eglDestroyContext(gl->display, gl->context);
    throng_release(NULL, gl);
}

throng_status throng_gl_enter(throng_gl *gl, throng_error *err) {
    if (gl->entered) return THRONG_OK;
    gl->host.api = eglQueryAPI();
    gl->host.display = eglGetCurrentDisplay();
    gl->host.context = eglGetCurrentContext();
    gl->host.draw = eglGetCurrentSurface(EGL_DRAW);
    gl->host.read = eglGetCurrentSurface(EGL_READ);
    eglBindAPI(EGL_OPENGL_API);
    gl->entered = eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context);
    if (gl->entered) return THRONG_OK;
    unsigned code = (unsigned)eglGetError();
    eglBindAPI(gl->host.api);
    return throng_fail(err, THRONG_SYSTEM_ERROR,
                       "cannot use the OpenGL context (EGL error 0x%x); expected no other thread "
                       "to be using this renderer",
                       code);
}

void throng_gl_leave(throng_gl *gl) {
    if (!gl->entered) return;
    gl->entered = false;
    eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglBindAPI(gl->host.api);
    if (gl->host.context != EGL_NO_CONTEXT)
        eglMakeCurrent(gl->host.display, gl->host.draw, gl->host.read, gl->host.context);
}

throng_status throng_gl_check(const char *doing, throng_error *err) {
    GLenum code = glGetError();
    if (code == GL_NO_ERROR) return THRONG_OK;
    if (code == GL_OUT_OF_MEMORY)
        return throng_fail(err, THRONG_NO_MEMORY, "OpenGL ran out of memory while %s", doing);
    return throng_fail(err, THRONG_SYSTEM_ERROR, "OpenGL error 0x%x while %s", code, doing);
}
