package renderer

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stdlib.h>

// EGL is loaded on demand, so that the program builds and starts without it.
typedef void *(*lookup_fn)(const char *);

static lookup_fn egl_load(void) {
	// Once EGL is there, ImGui takes its functions from this, and keeps them after closing it.
	dlopen("libOpenGL.so.0", RTLD_LAZY);
	void *library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_GLOBAL);
	return library ? (lookup_fn)dlsym(library, "eglGetProcAddress") : NULL;
}

static void *egl_lookup(lookup_fn lookup, const char *name) { return lookup(name); }

enum {
	PLATFORM_SURFACELESS = 0x31DD, PLATFORM_DEVICE = 0x313F, OPENGL_API = 0x30A2, NONE = 0x3038,
	MAJOR_VERSION = 0x3098, MINOR_VERSION = 0x30FB, PROFILE_MASK = 0x30FD, CORE_PROFILE = 1,
};

typedef struct { void *display, *handle; } egl_context;

static int egl_make_current(lookup_fn lookup, void *display, void *handle) {
	unsigned (*make_current)(void *, void *, void *, void *) = lookup("eglMakeCurrent");
	return make_current(display, NULL, NULL, handle);
}

static void egl_close(lookup_fn lookup, egl_context context) {
	unsigned (*destroy)(void *, void *) = lookup("eglDestroyContext");
	egl_make_current(lookup, context.display, NULL);
	destroy(context.display, context.handle);
}

static egl_context egl_open_on(lookup_fn lookup, unsigned platform, void *device) {
	void *(*get_display)(unsigned, void *, const int *) = lookup("eglGetPlatformDisplayEXT");
	unsigned (*initialize)(void *, int *, int *) = lookup("eglInitialize");
	unsigned (*bind_api)(unsigned) = lookup("eglBindAPI");
	void *(*create)(void *, void *, void *, const int *) = lookup("eglCreateContext");
	const int version[] = {MAJOR_VERSION, 3, MINOR_VERSION, 3, PROFILE_MASK, CORE_PROFILE, NONE};

	egl_context context = {get_display ? get_display(platform, device, NULL) : NULL, NULL};
	if (!context.display || !initialize(context.display, NULL, NULL) || !bind_api(OPENGL_API)) return context;
	context.handle = create(context.display, NULL, NULL, version);
	if (context.handle && !egl_make_current(lookup, context.display, context.handle)) {
		egl_close(lookup, context);
		context.handle = NULL;
	}
	return context;
}

// Mesa offers the surfaceless platform; other drivers offer only devices.
static egl_context egl_open(lookup_fn lookup) {
	egl_context context = egl_open_on(lookup, PLATFORM_SURFACELESS, NULL);
	unsigned (*list_devices)(int, void **, int *) = lookup("eglQueryDevicesEXT");
	void *devices[8];
	int count = 0;
	if (!context.handle && list_devices) list_devices(8, devices, &count);
	for (int i = 0; i < count && !context.handle; i++) context = egl_open_on(lookup, PLATFORM_DEVICE, devices[i]);
	return context;
}
*/
import "C"

import (
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// NewHeadless locks the goroutine to its thread and gives it an OpenGL context
// that needs no display, until release is called. It works on Linux, through EGL.
func NewHeadless() (release func(), err error) {
	lookup := C.egl_load()
	if lookup == nil {
		return nil, errors.New("EGL is not installed (Debian and Ubuntu: apt-get install libegl1 libgl1-mesa-dri)")
	}
	runtime.LockOSThread()
	context := C.egl_open(lookup)
	if context.handle == nil {
		runtime.UnlockOSThread()
		return nil, errors.New("EGL offers no OpenGL 3.3 context (Debian and Ubuntu: apt-get install libegl-mesa0 libgl1-mesa-dri)")
	}
	release = func() {
		C.egl_close(lookup, context)
		runtime.UnlockOSThread()
	}
	err = gl.InitWithProcAddrFunc(func(name string) unsafe.Pointer {
		text := C.CString(name)
		defer C.free(unsafe.Pointer(text))
		return C.egl_lookup(lookup, text)
	})
	if err != nil {
		release()
		return nil, fmt.Errorf("OpenGL lacks %w", err)
	}
	return release, nil
}
