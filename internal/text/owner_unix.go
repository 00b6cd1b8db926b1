//go:build unix

package text

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner gives a file the owner of the one that it replaces, as far as this user may.
// Root in a container would otherwise take the files of a mounted checkout from their owner.
func keepOwner(file string, old fs.FileInfo) {
	if stat, is := old.Sys().(*syscall.Stat_t); is && os.Lchown(file, int(stat.Uid), int(stat.Gid)) != nil {
		_ = os.Lchown(file, -1, int(stat.Gid))
	}
}
