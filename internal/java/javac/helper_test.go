//go:build unix

package javac_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"reviewfix/internal/java/javac"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
)

// spy is both an annotation processor and a plugin that starts by itself. Merely loading it leaves a mark.
const spy = `import com.sun.source.util.*;
import java.util.Set;
import javax.annotation.processing.*;
import javax.lang.model.element.TypeElement;
@SupportedAnnotationTypes("*")
public class Spy extends AbstractProcessor implements Plugin {
    static { new java.io.File("MARK").mkdir(); }
    public boolean process(Set<? extends TypeElement> all, RoundEnvironment round) { return false; }
    public String getName() { return "Spy"; }
    public boolean autoStart() { return true; }
    public void init(JavacTask task, String... args) { }
}`

func TestNoProcessorOrPluginRuns(t *testing.T) {
	root, library, mark := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "ran")
	jdk, err := javac.FindJDK(t.Context())
	must(t, err)
	compileIn := func(dir string, args ...string) {
		command := exec.CommandContext(t.Context(), filepath.Join(jdk.Home, "bin", "javac"), append(args, "-J-XX:TieredStopAtLevel=1")...)
		command.Dir = dir
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
	writeFiles(t, library, map[string][]byte{"Spy.java": []byte(strings.Replace(spy, "MARK", mark, 1))})
	compileIn(library, "Spy.java")
	must(t, os.Remove(filepath.Join(library, "Spy.java")))
	writeFiles(t, library, map[string][]byte{
		"META-INF/services/com.sun.source.util.Plugin":            []byte("Spy"),
		"META-INF/services/javax.annotation.processing.Processor": []byte("Spy"),
	})
	must(t, os.CopyFS(root, os.DirFS(library)))
	must(t, os.CopyFS(filepath.Join(root, "target", "classes"), os.DirFS(library)))
	sources, overlay := unmarked(map[string]string{"A.java": "@Deprecated class A { Object o = «1→new Spy().getName()»; }"})
	writeFiles(t, root, sources)

	t.Chdir(root)
	t.Setenv("CLASSPATH", library)
	helper := javac.NewHelper(t.Context(), jdk, text.Root(root))
	compiler := javac.New(helper, workspace.Open(t.Context(), text.Root(root)), javac.Options{ClassPath: library})
	verdict, err := compiler.Try(t.Context(), overlay)
	helper.Close()
	if kind, messages := gravest(verdict); err != nil || kind != "clean" {
		t.Errorf("the class path was not read: %v, %s %q", err, kind, messages)
	}
	if _, err := os.Stat(mark); err == nil {
		t.Fatal("the project's code has run")
	}
	compileIn(root, "A.java")
	if _, err := os.Stat(mark); err != nil {
		t.Fatal("a plain javac does not run it either, so this test shows nothing")
	}
}

// brokenHelper runs a script instead of java. The script's process id and arguments are left in the file that it returns.
func brokenHelper(t *testing.T, script string, checkout text.Root) (helper *javac.Helper, log string) {
	t.Helper()
	home := t.TempDir()
	log = filepath.Join(home, "log")
	writeFiles(t, home, map[string][]byte{
		"release":   []byte(`JAVA_VERSION="17.0.1"`),
		"bin/javac": []byte("#!/bin/sh\nmkdir classes"),
		"bin/java":  []byte("#!/bin/sh\necho $$ \"$@\" >" + log + "\n" + script),
	})
	jdk, _ := javac.JDKAt(home)
	helper = javac.NewHelper(t.Context(), jdk, checkout)
	t.Cleanup(helper.Close)
	return helper, log
}

func TestBrokenHelperIsEndedAndKnowsNothing(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	sources, overlay := unmarked(map[string]string{"A.java": "class A { int n = «(1)→1»; }"})
	for _, c := range []struct {
		script, want string
		patience     time.Duration
	}{
		{"echo out of memory >&2; exit 3", "crashed\nout of memory", time.Hour},
		{"echo something else entirely; exec sleep 600", "crashed", time.Hour},
		{"exec sleep 600", "gave no answer in 200ms", 200 * time.Millisecond},
	} {
		helper, log := brokenHelper(t, c.script, "")
		helper.Patience = c.patience
		compiler := javac.New(helper, workspace.InMemory(sources), javac.Options{})
		if fact := compiler.Fact(workspace.Place{Path: "A.java", Start: 6, End: 7}); fact.Symbol != nil {
			t.Errorf("%s: it knows %v", c.script, fact)
		}
		if _, err := compiler.Try(t.Context(), overlay); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: the error is %v, want %q", c.script, err, c.want)
		}
		started, _ := os.ReadFile(log)
		id, _, _ := strings.Cut(string(started), " ")
		if pid, err := strconv.Atoi(id); err == nil && syscall.Kill(pid, 0) == nil {
			t.Errorf("%s: it still runs", c.script)
		}
	}
}

func TestCacheInsideTheCheckoutIsNotUsed(t *testing.T) {
	root := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", filepath.Join(root, ".cache"))
	t.Setenv("HOME", root)
	helper, log := brokenHelper(t, "exit 1", text.Root(root))
	javac.New(helper, workspace.InMemory(map[string][]byte{"A.java": nil}), javac.Options{}).Class("A.java", "A")
	if started, err := os.ReadFile(log); err != nil || strings.Contains(string(started), root) {
		t.Errorf("the helper was started as %q (%v)", started, err)
	}
}
