package proc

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

// endDaemons ends the processes that have a folder's mark, and this one's descendants that work in the folder.
// It returns when they are gone.
func endDaemons(dir TempDir) {
	for hasEnded := true; hasEnded; {
		hasEnded = false
		for _, p := range processes() {
			if p.worksFor(dir) && unix.Kill(p.id, unix.SIGKILL) == nil {
				_, _ = unix.Wait4(p.id, nil, 0, nil)
				hasEnded = true
			}
		}
	}
}

type process struct {
	id           int
	isDescendant bool
}

func (p process) worksFor(dir TempDir) bool {
	environment, _ := os.ReadFile("/proc/" + strconv.Itoa(p.id) + "/environ")
	folder, _ := os.Readlink("/proc/" + strconv.Itoa(p.id) + "/cwd")
	isMarked := slices.Contains(strings.Split(string(environment), "\x00"), dir.mark())
	return isMarked || p.isDescendant && strings.HasPrefix(folder+"/", string(dir)+"/")
}

// processes lists this process's descendants, parents before their children. A janitor has none: the daemons of
// a run that was killed have another parent. So it gets all others instead.
func processes() []process {
	var all []process
	children := map[int][]process{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		id, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		// It reads "pid (name) state parent ...", and the name may hold anything.
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		if fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]); len(fields) > 1 {
			parent, _ := strconv.Atoi(string(fields[1]))
			all, children[parent] = append(all, process{id: id}), append(children[parent], process{id, true})
		}
	}
	if os.Args[0] == janitorName {
		return all
	}
	family := []process{{id: os.Getpid()}}
	for i := 0; i < len(family); i++ {
		family = append(family, children[family[i].id]...)
	}
	return family[1:]
}
