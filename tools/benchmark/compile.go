//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
)

const (
	compiledLibrary = "com.fasterxml.jackson.core:jackson-databind:2.15.2"
	// ownPackage is the part of its packages' names that tells its copies apart.
	ownPackage  = "databind"
	compiledPOM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>reviewfix</groupId><artifactId>benchmark</artifactId><version>1</version>
  <properties><maven.compiler.release>8</maven.compiler.release></properties>
  <dependencies>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-core</artifactId><version>2.15.2</version></dependency>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-annotations</artifactId>
      <version>2.15.2</version></dependency>
  </dependencies>
</project>
`
	classPathFile = "target/classpath.txt"
	changedFiles  = 20
)

// compileCheck measures `fix` with default settings against javac.
func (b bench) compileCheck() error {
	library, err := b.compilable(filepath.Join(b.dir, "compiled"))
	if err != nil {
		return err
	}
	sources, err := javaFiles(library.dir)
	if err != nil {
		return err
	}
	changed := everyNth(len(library.paths())/changedFiles, library.paths())[:changedFiles]
	small, errSmall := b.withChange(library, sources, changed, 1)
	large, errLarge := b.withChange(library, sources, changed, (5000+len(sources)-1)/len(sources))
	if err := errors.Join(errSmall, errLarge); err != nil {
		return err
	}
	// The first two runs on a machine build the helper and its archive of classes.
	const base = "--base=HEAD~"
	if _, err := (bench{b.ctx, b.dir, b.reviewfix, 2}).cheapest(b.compiling(small, base)); err != nil {
		return err
	}
	debug.FreeOSMemory() // Linux starts a child's peak at its parent's.
	if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil {
		return err
	}
	costs, err := b.cheapest(
		b.compiling(library), b.javac(library, sources), b.compiling(large, base), b.compiling(small, base), b.javac(library, changed))
	if err != nil {
		return err
	}
	whole, javacWhole, inLarge, inSmall, javacChanged := costs[0], costs[1], costs[2], costs[3], costs[4]
	fmt.Println(costHeader)
	costRow(fmt.Sprintf("`fix` / `javac`: %d files, %d findings", len(sources), len(library.findings)), "3", whole, javacWhole)
	copies := len(large.findings) / len(library.findings)
	measure := fmt.Sprintf("A change of %d files among %d / among %d", changedFiles, copies*len(sources), len(sources))
	costRow(measure, "1.5", inLarge, inSmall)
	costRow(fmt.Sprintf("That change among %d / `javac` on its files", copies*len(sources)), "3", inLarge, javacChanged)
	fmt.Printf("\nThe helper's peak memory: %d MB for the library, %d MB for the change.\n", whole.peakMB, inLarge.peakMB)
	return nil
}

// compilable lays the library out as a Maven project that has left its class path, and a report. A kept folder is used again.
func (b bench) compilable(dir string) (corpus, error) {
	if kept, err := readCorpus(dir); err == nil {
		return kept, nil
	}
	err := errors.Join(b.unpack(compiledLibrary, filepath.Join(dir, "src/main/java")),
		writeFile(filepath.Join(dir, "pom.xml"), []byte(compiledPOM)))
	if err != nil {
		return corpus{}, err
	}
	if _, err := b.run(dir, "mvn", "--batch-mode", "--quiet", "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath",
		"-Dmdep.outputFile="+classPathFile); err != nil {
		return corpus{}, err
	}
	sources, err := javaFiles(dir)
	if err == nil {
		_, err = b.javac(corpus{dir: dir}, sources)()
	}
	if err != nil {
		return corpus{}, err
	}
	return b.analyze(dir, quickstart, "--aux-classpath="+classPathOf(dir))
}

// classPathOf has the library's own classes, so that javac compiles no more than it is given.
func classPathOf(dir string) string {
	libraries, _ := os.ReadFile(filepath.Join(dir, classPathFile))
	return filepath.Join(dir, "out") + string(os.PathListSeparator) + string(libraries)
}

func javaFiles(dir string) (paths []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), "src", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".java") && filepath.Base(path) != "module-info.java" {
			paths = append(paths, path)
		}
		return err
	})
	return paths, err
}

// withChange makes one module of some copies of a library, each in packages of its own, with a report on them all.
// Its last commit adds some files to the first.
func (b bench) withChange(library corpus, sources, changed []string, copies int) (corpus, error) {
	project := corpus{dir: filepath.Join(b.dir, fmt.Sprint("change-", copies))}
	errs := []error{os.RemoveAll(project.dir)}
	copyFile := func(path, packageName string) {
		content, err := os.ReadFile(filepath.Join(library.dir, path))
		content = bytes.ReplaceAll(content, []byte(ownPackage), []byte(packageName))
		errs = append(errs, err, writeFile(filepath.Join(project.dir, strings.Replace(path, ownPackage, packageName, 1)), content))
	}
	for i := range copies {
		name := ownPackage
		if i > 0 {
			name = fmt.Sprintf("copy%04d", i) // As long as the name that it replaces, so that the findings stay in place.
		}
		for _, path := range sources {
			copyFile(path, name)
		}
		for _, finding := range library.findings {
			finding.Path = strings.Replace(finding.Path, ownPackage, name, 1)
			project.findings = append(project.findings, finding)
		}
	}
	copyFile("pom.xml", ownPackage)
	copyFile(classPathFile, ownPackage)
	for _, words := range [][]string{
		{"init"}, {"add", "."}, append([]string{"rm", "--cached"}, changed...), {"commit", "-m", "Base"},
		{"add", "."}, {"commit", "-m", "Change"},
	} {
		identity := []string{"-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com"}
		_, err := b.run(project.dir, "git", append(identity, words...)...)
		errs = append(errs, err)
	}
	return project, errors.Join(append(errs, project.writeReport())...)
}

type task func() (cost, error)

func (b bench) compiling(c corpus, flags ...string) task {
	return func() (cost, error) {
		taken, err := b.run(c.dir, b.reviewfix, append([]string{"fix", "--report", reportName, "--format", "json"}, flags...)...)
		if err == nil && !bytes.Contains(taken.output, []byte(`"compile"`)) {
			err = fmt.Errorf("nothing was compiled in %s, so its time says nothing", c.dir)
		}
		taken.output = nil
		return taken, err
	}
}

func (b bench) javac(c corpus, sources []string) task {
	flags := []string{"--release", "8", "-nowarn", "-proc:none", "-encoding", "UTF-8", "-d", "out", "-cp", classPathOf(c.dir)}
	return func() (cost, error) { return b.run(c.dir, "javac", slices.Concat(flags, sources)...) }
}

// cheapest runs tasks in turns, and returns the least times and the greatest memory of each.
func (b bench) cheapest(tasks ...task) ([]cost, error) {
	costs := make([]cost, len(tasks))
	for repeat := range b.repeats {
		for i, run := range tasks {
			taken, err := run()
			if err != nil {
				return nil, err
			}
			if least := costs[i]; repeat > 0 {
				taken = cost{min(least.time, taken.time), min(least.processor, taken.processor), nil, max(least.peakMB, taken.peakMB)}
			}
			costs[i] = taken
		}
	}
	return costs, nil
}

const costHeader = "\n| Measure | Clock | Ratio | Processor | Ratio | Target |\n|---|---|---|---|---|---|"

func costRow(measure, target string, ours, other cost) {
	pair := func(a, b float64) string { return fmt.Sprintf("%.2f s / %.2f s | %.2f", a, b, a/b) }
	fmt.Printf("| %s | %s | %s | %s |\n",
		measure, pair(ours.time.Seconds(), other.time.Seconds()), pair(ours.processor.Seconds(), other.processor.Seconds()), target)
}
