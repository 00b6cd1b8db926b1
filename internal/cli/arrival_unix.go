//go:build unix

package cli

import (
	"time"

	"golang.org/x/sys/unix"
)

// arrivalOf is when a file came to this machine. An archive or a download can set the time of its content, but not this.
func arrivalOf(file string) time.Time {
	var status unix.Stat_t
	_ = unix.Stat(file, &status)
	return time.Unix(status.Ctim.Unix())
}
