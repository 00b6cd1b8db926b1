package javac

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"reviewfix/internal/proc"
	"reviewfix/internal/text"
)

// jvmFlags suit a program that runs for seconds. The JVM's own messages must stay out of the answers.
var jvmFlags = []string{
	"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmn96m", "-XX:+ExitOnOutOfMemoryError",
	"-XX:+DisplayVMOutputToStderr", "-Xlog:disable", "-Duser.language=en",
	// What outlives one collection is a compilation's trees, which would only be copied again.
	"-XX:MaxTenuringThreshold=0",
	// Only Linux has huge pages.
	"-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseTransparentHugePages",
}

// Helper is the Java program that runs javac. It starts at the first question, and may serve several compilers.
type Helper struct {
	// Patience is how long it may stay silent before it is taken to hang.
	Patience time.Duration

	ctx      context.Context
	jdk      JDK
	checkout text.Root

	mutex   sync.Mutex
	process *process
	failure error
	peakMB  int
}

// process is a running helper.
type process struct {
	folder  proc.TempDir
	command proc.Cmd
	stop    context.CancelFunc
	input   io.WriteCloser
	output  *bufio.Reader
	log     proc.Tail
	// archive is where the classes that the JVM dumps as it ends are to be kept, if it does.
	archive string
}

// NewHelper starts nothing yet. It ends with ctx, and keeps no file of its own inside the checkout.
func NewHelper(ctx context.Context, jdk JDK, checkout text.Root) *Helper {
	return &Helper{Patience: 3 * time.Minute, ctx: ctx, jdk: jdk, checkout: checkout}
}

// Err says why the helper answers no more, if it has crashed or hung.
func (h *Helper) Err() error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.failure
}

// PeakMB is the most memory that the helper has held, once it is closed. It is 0 where the system does not tell.
func (h *Helper) PeakMB() int { return h.peakMB }

// Close ends the helper.
func (h *Helper) Close() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if p := h.process; p != nil {
		h.process, h.peakMB = nil, p.peakMB()
		p.keepArchive()
		p.end()
	}
}

// fault is an exception in javac. It spoils one answer only.
type fault string

func (f fault) Error() string { return "javac failed: " + string(f) }

// ask sends a question, serves the files that javac asks for, and returns the answer.
func (h *Helper) ask(question *request, serve func(kind byte, name string) *request) (*reply, error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.failure != nil {
		return nil, h.failure
	}
	if h.process == nil {
		var err error
		if h.process, err = h.start(); err != nil {
			h.failure = fmt.Errorf("the Java compiler's helper did not start: %w", err)
			return nil, h.failure
		}
	}
	watchdog := time.AfterFunc(h.Patience, h.process.stop)
	for {
		kind, body, err := h.process.exchange(question)
		switch hung := !watchdog.Stop(); {
		case hung:
			return nil, h.fail(fmt.Sprintf("gave no answer in %s, and was ended", h.Patience))
		case err != nil:
			return nil, h.fail("crashed")
		case kind == kindAnswer:
			return &reply{rest: body}, nil
		case kind == kindFault:
			return nil, fault((&reply{rest: body}).text())
		}
		question = serve(kind, string(body))
		watchdog.Reset(h.Patience)
	}
}

func (h *Helper) fail(what string) error {
	h.process.end()
	log := text.Shorten(proc.Redact(strings.TrimSpace(h.process.log.String())), 600)
	h.process, h.failure = nil, errors.New(strings.TrimSpace("the Java compiler's helper "+what+"\n"+log))
	return h.failure
}

// start runs the helper in an empty folder, with its own jar as the whole class path, so that it can load nothing of the project.
func (h *Helper) start() (p *process, err error) {
	p = &process{}
	if p.folder, err = proc.NewTempDir("reviewfix-javac-"); err != nil {
		return nil, err
	}
	flags, err := h.install(p)
	if err == nil {
		err = p.run(h.ctx, h.jdk, flags)
	}
	if err != nil {
		p.folder.Remove()
		return nil, err
	}
	return p, nil
}

// install builds the helper unless it is cached, and returns the flags that load it.
func (h *Helper) install(p *process) ([]string, error) {
	cache := h.jdk.cacheFolder(h.checkout)
	jar := filepath.Join(cache, "helper.jar")
	if cache != "" && isJar(jar) {
		return append(h.sharing(p, filepath.Join(cache, "classes.jsa")), "-cp", jar), nil
	}
	built, err := h.jdk.buildHelper(h.ctx, filepath.Join(string(p.folder), "build"))
	if err != nil {
		return nil, err
	}
	if cache == "" || text.WriteFile(jar, built, 0o600) != nil {
		jar = filepath.Join(string(p.folder), "helper.jar")
		return []string{"-cp", jar}, os.WriteFile(jar, built, 0o600)
	}
	_ = os.Remove(filepath.Join(cache, "classes.jsa")) // It fits only the jar that it was made with.
	return []string{"-cp", jar}, nil
}

// sharing lets the JVM map javac's classes instead of loading them. Making that archive takes a second,
// so it waits for the second run: a machine that is new for each job never pays for it.
func (h *Helper) sharing(p *process, archive string) []string {
	const firstToArchive = 13
	if _, err := os.Stat(archive); err == nil {
		return []string{"-XX:SharedArchiveFile=" + archive, "-XX:+VerifySharedSpaces"}
	}
	if _, err := os.Stat(filepath.Join(h.jdk.Home, "lib", "server", "classes.jsa")); err != nil || h.jdk.Version < firstToArchive {
		return nil
	}
	p.archive = archive
	return []string{"-XX:ArchiveClassesAtExit=" + p.draftArchive()}
}

func (p *process) draftArchive() string { return filepath.Join(string(p.folder), "classes.jsa") }

func (p *process) keepArchive() {
	if p.archive == "" {
		return
	}
	defer time.AfterFunc(30*time.Second, p.stop).Stop()
	if p.input.Close() == nil && p.command.Wait() == nil {
		if content, err := os.ReadFile(p.draftArchive()); err == nil {
			_ = text.WriteFile(p.archive, content, 0o600)
		}
	}
}

func (p *process) run(ctx context.Context, jdk JDK, flags []string) error {
	empty := filepath.Join(string(p.folder), "empty")
	if err := os.Mkdir(empty, 0o700); err != nil {
		return err
	}
	ctx, p.stop = context.WithCancel(ctx)
	p.command = javaCommand(ctx, empty, jdk.program("java"), slices.Concat(jvmFlags, exports(), flags, []string{"reviewfix.Main"})...)
	p.command.Stderr = &p.log
	output, err := p.command.StdoutPipe()
	if err == nil {
		p.output = bufio.NewReader(output)
		p.input, err = p.command.StdinPipe()
	}
	if err == nil {
		err = p.command.Start()
	}
	return err
}

// exchange sends one message and reads one.
func (p *process) exchange(sent *request) (kind byte, body []byte, err error) {
	if _, err := p.input.Write(sent.bytes); err != nil {
		return 0, nil, err
	}
	var head [5]byte
	if _, err := io.ReadFull(p.output, head[:]); err != nil {
		return 0, nil, err
	}
	if head[0] < kindAnswer || head[0] > kindReadFile {
		return 0, nil, errors.New("not a message")
	}
	body = make([]byte, binary.BigEndian.Uint32(head[1:]))
	_, err = io.ReadFull(p.output, body)
	return head[0], body, err
}

func (p *process) end() {
	p.stop()
	if p.command.ProcessState == nil {
		_ = p.command.Wait()
	}
	p.folder.Remove()
}

var highWaterMark = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

func (p *process) peakMB() int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.command.Process.Pid))
	if match := highWaterMark.FindSubmatch(status); match != nil {
		kilobytes, _ := strconv.Atoi(string(match[1]))
		return kilobytes >> 10
	}
	return 0
}
