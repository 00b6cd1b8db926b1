package gate

import (
	"encoding/binary"
	"fmt"

	"golang.org/x/sys/unix"
)

// opened runs some work, and returns those of the files that any process opened meanwhile.
func opened(wanted, unwanted []string, work func()) (map[string]bool, error) {
	queue, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	if err != nil {
		work()
		return nil, fmt.Errorf("inotify: %w", err)
	}
	defer unix.Close(queue)
	watched := map[uint32]string{}
	for _, file := range append(wanted, unwanted...) {
		watch, failure := unix.InotifyAddWatch(queue, file, unix.IN_OPEN|unix.IN_ONESHOT)
		if failure != nil {
			err = fmt.Errorf("inotify: %w", failure)
		}
		watched[uint32(watch)] = file
	}
	work()
	files := map[string]bool{}
	// An event on a file has no name after it, and so one size. It starts with the watch and the mask.
	for event := make([]byte, unix.SizeofInotifyEvent); ; {
		if size, _ := unix.Read(queue, event); size < len(event) {
			return files, err
		}
		if binary.NativeEndian.Uint32(event[4:])&unix.IN_OPEN != 0 {
			files[watched[binary.NativeEndian.Uint32(event)]] = true
		}
	}
}
