package main

import (
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// The folders of a project.
const (
	mainRoot       = "src/main/java"
	testRoot       = "src/test/java"
	mainOutput     = "target/classes"
	testOutput     = "target/test-classes"
	publishedTests = "target/published-tests"
)

// project is a git repository in Maven's layout, with one module.
type project struct {
	dir string
	// download is the folder that holds its dependencies, in lib.
	download string
	release  int
}

func (p project) path(name string) string { return filepath.Join(p.dir, name) }

// jars are the project's dependencies. The test runner comes last, so that the project's own JUnit wins.
func (p project) jars() []string {
	jars, _ := filepath.Glob(filepath.Join(p.download, "lib", "*.jar"))
	if i := slices.Index(jars, jarOf(p.download, testRunner)); i >= 0 {
		jars = append(slices.Delete(jars, i, i+1), jarOf(p.download, testRunner))
	}
	return jars
}

func (p project) classPath(first ...string) string {
	classes := slices.DeleteFunc([]string{p.path(mainOutput), p.path(testOutput)}, func(dir string) bool { return !exists(dir) })
	return joinPaths(slices.Concat(classes, first, p.jars()))
}

func joinPaths(paths []string) string { return strings.Join(paths, string(os.PathListSeparator)) }

// writeClassPath leaves the file that the recipes have the build write.
func (p project) writeClassPath() error {
	return cmp.Or(os.MkdirAll(p.path("target"), 0o755), os.WriteFile(p.path("target/classpath.txt"), []byte(joinPaths(p.jars())), 0o644))
}

// sources returns the Java files under some roots, by their paths from the project's folder.
func (p project) sources(roots ...string) (files map[string]string, err error) {
	files = map[string]string{}
	folder := os.DirFS(p.dir)
	for _, root := range p.existing(roots...) {
		err = errors.Join(err, fs.WalkDir(folder, root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".java") {
				return err
			}
			source, err := fs.ReadFile(folder, path)
			files[path] = string(source)
			return err
		}))
	}
	return files, err
}

func (p project) existing(names ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !exists(p.path(name)) })
}

// compile returns javac's errors, in the main sources or else in the tests.
func (p project) compile(ctx context.Context) (failures []string, err error) {
	if failures, err = p.compileMain(ctx); err != nil || len(failures) > 0 {
		return failures, err
	}
	return p.compileRoot(ctx, testRoot, testOutput)
}

func (p project) compileMain(ctx context.Context) (failures []string, err error) {
	if err := errors.Join(os.RemoveAll(p.path(mainOutput)), os.RemoveAll(p.path(testOutput))); err != nil {
		return nil, err
	}
	return p.compileRoot(ctx, mainRoot, mainOutput)
}

func (p project) compileRoot(ctx context.Context, root, output string) (failures []string, err error) {
	sources, err := p.sources(root)
	if err != nil || len(sources) == 0 {
		return nil, err
	}
	processor := "-proc:none"
	if jars, _ := filepath.Glob(filepath.Join(p.download, "lib", "*lombok*.jar")); len(jars) > 0 {
		processor = "--processor-path=" + joinPaths(jars)
	}
	arguments := []string{"--release", strconv.Itoa(p.release), "-g", "-parameters", "-nowarn", processor, "-encoding", "UTF-8",
		"-Xmaxerrs", "1000", "-d", output, "-cp", p.classPath()}
	if _, err = run(ctx, p.dir, "javac", append(arguments, slices.Sorted(maps.Keys(sources))...)...); err == nil {
		return nil, nil
	}
	for line := range strings.Lines(err.Error()) {
		if strings.Contains(line, ": error: ") {
			failures = append(failures, strings.TrimSpace(line))
		}
	}
	if len(failures) > 0 {
		return failures, nil
	}
	return nil, err
}

// unitTests matches the classes that Maven's Surefire runs. Integration tests need services.
const unitTests = `^(Test.*|.+[.$]Test.*|.*(Tests?|TestCase)(\$.*)?)$`

// test runs the library's tests on the compiled project, and returns the names of those that pass.
func (p project) test(ctx context.Context) (passed []string, err error) {
	tests := filepath.Join(p.download, publishedTests)
	if !exists(tests) {
		tests = p.path(testOutput)
	}
	resources := []string{p.path("src/test/resources"), p.path("src/main/resources"), p.path(testRoot), p.path(mainRoot), tests}
	if err := os.RemoveAll(p.path("target/junit")); err != nil {
		return nil, err
	}
	// The exit status tells of failed tests, which the reports do too.
	_, status := run(ctx, p.dir, "java", "-ea", "-cp", p.classPath(resources...), "org.junit.platform.console.ConsoleLauncher", "execute",
		"--scan-classpath", tests, "--include-classname", unitTests, "--details", "none", "--reports-dir", "target/junit")
	reports, _ := filepath.Glob(p.path("target/junit/TEST-*.xml"))
	if len(reports) == 0 {
		return nil, errors.Join(errors.New("the tests did not run"), status)
	}
	for _, file := range reports {
		report, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		more, err := passedTests(report)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		passed = append(passed, more...)
	}
	return passed, nil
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
