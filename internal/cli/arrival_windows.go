package cli

import (
	"os"
	"syscall"
	"time"
)

// arrivalOf is when a file came to this machine. An archive or a download sets the time of its content, but not this.
func arrivalOf(file string) time.Time {
	info, err := os.Stat(file)
	if err != nil {
		return time.Time{}
	}
	created := info.Sys().(*syscall.Win32FileAttributeData).CreationTime
	return time.Unix(0, max(created.Nanoseconds(), info.ModTime().UnixNano()))
}
