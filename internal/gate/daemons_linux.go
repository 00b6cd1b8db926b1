package gate

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// adoptDaemons makes this process the parent of those that outlive the command that started them.
// Gradle's daemon, for one, leaves its process group, and so does not end with it.
func adoptDaemons() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// endDaemons ends this process's descendants that have the variable mark or work in dir, and waits until they are gone.
func endDaemons(mark, dir string) {
	for hasEnded := true; hasEnded; {
		hasEnded = false
		for _, pid := range descendants() {
			environment, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ")
			folder, _ := os.Readlink("/proc/" + strconv.Itoa(pid) + "/cwd")
			isOurs := slices.Contains(strings.Split(string(environment), "\x00"), mark) || strings.HasPrefix(folder+"/", dir+"/")
			if isOurs && unix.Kill(pid, unix.SIGKILL) == nil {
				_, _ = unix.Wait4(pid, nil, 0, nil)
				hasEnded = true
			}
		}
	}
}

// descendants lists parents before their children.
func descendants() []int {
	children := map[int][]int{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		// It reads "pid (name) state parent ...", and the name may hold anything.
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		if fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]); len(fields) > 1 {
			parent, _ := strconv.Atoi(string(fields[1]))
			children[parent] = append(children[parent], pid)
		}
	}
	family := []int{os.Getpid()}
	for i := 0; i < len(family); i++ {
		family = append(family, children[family[i]]...)
	}
	return family[1:]
}
