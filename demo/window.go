package demo

import (
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/drape/drape/renderer"
)

// openWindow locks the goroutine to its thread, and makes the context of a new,
// hidden window current there until release is called.
func openWindow(size image.Point) (window *glfw.Window, release func(), err error) {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		return nil, nil, errors.New("there is no display (DISPLAY is not set)")
	}
	runtime.LockOSThread()
	defer func() {
		// The binding logs a display that will not open, and panics at the next call.
		if recover() != nil {
			err = fmt.Errorf("cannot open the display %q", os.Getenv("DISPLAY"))
			runtime.UnlockOSThread()
		}
	}()
	release = func() {
		glfw.Terminate()
		runtime.UnlockOSThread()
	}
	if err := glfw.Init(); err != nil {
		runtime.UnlockOSThread()
		return nil, nil, err
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	glfw.WindowHint(glfw.Visible, glfw.False)
	window, err = glfw.CreateWindow(size.X, size.Y, "Drape", nil, nil)
	if err == nil {
		window.MakeContextCurrent()
		err = gl.Init()
	}
	if err != nil {
		release()
		return nil, nil, fmt.Errorf("cannot start OpenGL 3.3: %w", err)
	}
	return window, release, nil
}

// openOffScreen prefers a context that needs no display, and falls back on a hidden window.
func openOffScreen() (release func(), err error) {
	release, err = renderer.NewHeadless()
	if err == nil {
		return release, nil
	}
	_, release, second := openWindow(image.Pt(64, 64))
	if second != nil {
		return nil, fmt.Errorf("cannot draw: %w, and %w", err, second)
	}
	return release, nil
}

// The window's size at first, in points.
const windowWidth, windowHeight = 1360, 860

// fitToScreen sizes a window for its panels' scale, as far as the screen has room.
func fitToScreen(window *glfw.Window, scale float32) {
	window.SetSizeLimits(480, 320, glfw.DontCare, glfw.DontCare)
	width, height := int(windowWidth*scale), int(windowHeight*scale)
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		if _, _, roomX, roomY := monitor.GetWorkarea(); min(roomX, roomY) > 0 {
			width, height = min(width, roomX), min(height, roomY)
		}
	}
	window.SetSize(width, height)
}
