package plain

import (
	"bufio"
	"encoding/base64"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
)

// jvm compiles and runs the Java of all tests. It ends when its input does, with the tests.
type jvm struct {
	sync.Mutex
	requests io.Writer
	answers  *bufio.Reader
	stubs    string
	known    map[string]string
}

var sharedJVM = sync.OnceValues(func() (*jvm, error) {
	stubs, err := os.ReadFile("testdata/Stubs.java")
	if err != nil {
		return nil, err
	}
	command := exec.Command("java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "testdata/Runner.java")
	requests, _ := command.StdinPipe()
	answers, _ := command.StdoutPipe()
	return &jvm{requests: requests, answers: bufio.NewReader(answers), stubs: string(stubs), known: map[string]string{}}, command.Start()
})

// runJava gives what shop.Cart prints, or ! and the compiler's first error.
func runJava(t testing.TB, sources ...string) string {
	t.Helper()
	j, err := sharedJVM()
	if err != nil {
		t.Fatal(err)
	}
	j.Lock()
	defer j.Unlock()
	var encoded []string
	for _, source := range append(sources, j.stubs) {
		encoded = append(encoded, base64.StdEncoding.EncodeToString([]byte(source)))
	}
	request := strings.Join(encoded, " ")
	if _, found := j.known[request]; !found {
		fmt.Fprintln(j.requests, request)
		line, err := j.answers.ReadString('\n')
		if err != nil {
			t.Fatalf("the JVM has ended: %v", err)
		}
		answer, _ := base64.StdEncoding.DecodeString(strings.TrimSpace(line))
		j.known[request] = string(answer)
	}
	return j.known[request]
}

func TestTheJVMTellsWhatCompilesAndWhatItPrints(t *testing.T) {
	if got := runJava(t, inMethod.around("send(missing);")); !strings.Contains(got, "cannot find symbol") {
		t.Errorf("got %q", got)
	}
	if got := runJava(t, inMethod.around("send(count, next());")); got != "[next]\n[0, 1]\n[next]\n[3, 2]\n" {
		t.Errorf("got %q", got)
	}
}
