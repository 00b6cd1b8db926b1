package proc

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"sync"
)

// janitorName is the name under which this program runs as its own janitor. No process can clean up after SIGKILL,
// so a second one waits for the end of a pipe from the first, and then does the chores that are left.
const janitorName = "reviewfix-janitor"

// Any main package that uses this one can be started as the janitor, a user's own and a test's too.
func init() {
	if len(os.Args) == 1 && os.Args[0] == janitorName {
		cleanUpAfter(os.Stdin)
		os.Exit(0)
	}
}

// chore is a process to end or a folder to remove.
type chore struct {
	Process int
	Folder  []byte // JSON's strings cannot hold every path.
	IsDone  bool
}

func cleanUpAfter(run io.Reader) {
	processes, folders := map[int]bool{}, map[string]bool{}
	chores := json.NewDecoder(run)
	for next := (chore{}); chores.Decode(&next) == nil; next = (chore{}) {
		if next.Process > 0 {
			processes[next.Process] = !next.IsDone
		} else {
			folders[string(next.Folder)] = !next.IsDone
		}
	}
	for pid, isLeft := range processes {
		if isLeft {
			_ = killTree(pid)
		}
	}
	for folder, isLeft := range folders {
		if isLeft {
			endDaemons(TempDir(folder))
			TempDir(folder).erase()
		}
	}
}

// janitorPipe leads to the janitor, once there is one.
type janitorPipe struct {
	sync.Mutex
	input io.Writer
}

var janitor janitorPipe

func (j *janitorPipe) start() error {
	j.Lock()
	defer j.Unlock()
	if j.input != nil {
		return nil
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	command := &exec.Cmd{Path: program, Args: []string{janitorName}, Dir: os.TempDir(), Env: Environment(os.TempDir())}
	isolate(command)
	input, err := command.StdinPipe()
	if err == nil {
		err = command.Start()
	}
	if err == nil {
		j.input = input
	}
	return err
}

func (j *janitorPipe) tell(next chore) {
	j.Lock()
	defer j.Unlock()
	if j.input != nil {
		_ = json.NewEncoder(j.input).Encode(next)
	}
}
