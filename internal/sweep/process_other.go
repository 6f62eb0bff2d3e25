//go:build !linux

package sweep

import (
	"os"
	"os/exec"
)

// WatchesMemory says whether [Runner.Memory] is heeded on this system.
const WatchesMemory = false

func start(cmd *exec.Cmd) error { return cmd.Start() }

func residentBytes(int) int64 { return 0 }

func isLocked(*os.File) bool { return false }
