package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"reviewfix/internal/proc"
)

// project is a folder with sources in src. What is made from them goes beside src.
type project struct {
	dir string
	// download is the folder that library.fetch filled.
	download string
}

func (p project) path(name string) string { return filepath.Join(p.dir, name) }

func (p project) classPath(first ...string) string {
	jars, _ := filepath.Glob(filepath.Join(p.download, "lib", "*.jar"))
	return strings.Join(slices.Concat([]string{p.path("classes")}, first, jars), string(os.PathListSeparator))
}

// sources returns the Java files, by their paths from the project's folder.
func (p project) sources() (map[string]string, error) {
	files, folder := map[string]string{}, os.DirFS(p.dir)
	return files, fs.WalkDir(folder, "src", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".java") {
			return err
		}
		source, err := fs.ReadFile(folder, path)
		files[path] = string(source)
		return err
	})
}

// compile returns javac's errors. Java 8 is the oldest release that fixes may assume.
func (p project) compile(ctx context.Context) (failures []string, err error) {
	sources, err := p.sources()
	if err != nil {
		return nil, err
	}
	if err := os.RemoveAll(p.path("classes")); err != nil {
		return nil, err
	}
	arguments := []string{"--release", "8", "-g", "-nowarn", "-proc:none", "-encoding", "UTF-8", "-Xmaxerrs", "1000",
		"-J-Duser.language=en", "-d", "classes", "-cp", p.classPath()}
	_, err = run(ctx, p.dir, "javac", append(arguments, slices.Sorted(maps.Keys(sources))...)...)
	if err != nil {
		for line := range strings.Lines(err.Error()) {
			if strings.Contains(line, ": error: ") {
				failures = append(failures, strings.TrimSpace(line))
			}
		}
	}
	if len(failures) > 0 {
		return failures, nil
	}
	return nil, err
}

// analyze writes a tool's SARIF report on the compiled project, with paths that suit any copy of it.
func (p project) analyze(ctx context.Context, tool string, members membership, report string) error {
	if tool == spotBugs {
		_, err := run(ctx, p.dir, "spotbugs", "-textui", "-quiet", "-dontCombineWarnings", "-sarif="+report, "-auxclasspath", p.classPath(), "classes")
		return err
	}
	if err := os.WriteFile(p.path("ruleset.xml"), []byte(members.merged()), 0o644); err != nil {
		return err
	}
	sarif, err := run(ctx, p.dir, "pmd", "check", "--no-progress", "--no-cache", "--no-fail-on-violation", "--format", "sarif",
		"--use-version", "java-1.8", "--rulesets", "ruleset.xml", "--aux-classpath", p.classPath(), "--dir", "src")
	if err != nil {
		return err
	}
	root := url.URL{Scheme: "file", Path: filepath.ToSlash(p.dir) + "/"}
	return os.WriteFile(report, bytes.ReplaceAll(sarif, []byte(root.String()), nil), 0o644)
}

// test runs the library's published tests on the compiled project, and returns the names of those that pass.
func (p project) test(ctx context.Context) (passed []string, err error) {
	tests := filepath.Join(p.download, "tests")
	// The exit status tells of failed tests, which the report does too.
	_, status := run(ctx, p.dir, "java", "-ea", "-cp", p.classPath(p.path("src"), tests), "org.junit.platform.console.ConsoleLauncher",
		"execute", "--scan-classpath", tests, "--details", "none", "--reports-dir", "junit")
	report, err := os.ReadFile(p.path("junit/TEST-junit-vintage.xml"))
	if err != nil {
		return nil, fmt.Errorf("the tests did not run: %w", cmp.Or(status, err))
	}
	return passedTests(report)
}

func passedTests(report []byte) (passed []string, err error) {
	var suite struct {
		Cases []struct {
			Class   string    `xml:"classname,attr"`
			Name    string    `xml:"name,attr"`
			Failure *struct{} `xml:"failure"`
			Error   *struct{} `xml:"error"`
			Skipped *struct{} `xml:"skipped"`
		} `xml:"testcase"`
	}
	err = xml.Unmarshal(report, &suite)
	for _, test := range suite.Cases {
		if test.Failure == nil && test.Error == nil && test.Skipped == nil {
			passed = append(passed, test.Class+"."+test.Name)
		}
	}
	return passed, err
}

// shortLivedJVM halves the processor time of runs that end before the optimizing compiler would pay.
const shortLivedJVM = "JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"

// run returns a program's standard output. Its error holds all that the program printed.
func run(ctx context.Context, dir, program string, arguments ...string) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	command := proc.Command(ctx, dir, program, arguments...)
	command.Stdout, command.Stderr = &stdout, &stderr
	command.Env = append(command.Env, shortLivedJVM+" "+os.Getenv("JAVA_TOOL_OPTIONS"))
	if err := command.Run(); err != nil {
		return nil, fmt.Errorf("%s: %w\n%s%.4000s", program, err, &stderr, &stdout)
	}
	return stdout.Bytes(), nil
}
