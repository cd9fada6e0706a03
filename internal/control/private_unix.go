//go:build unix

package control

import (
	"os"
	"syscall"
)

// makePrivate keeps other users out of a folder.
func makePrivate(dir string) error { return os.Chmod(dir, 0o700) }

func ownedByUser(dir string) bool {
	info, err := os.Lstat(dir)
	if err != nil {
		return false
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid()
}
