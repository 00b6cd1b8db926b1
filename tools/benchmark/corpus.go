//go:build linux

package main

import (
	"bytes"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"reviewfix/checkers"
	"reviewfix/repair"
	"reviewfix/sarif"
)

var sourceJars = []string{
	"com.google.guava:guava:33.0.0-jre",
	"com.fasterxml.jackson.core:jackson-databind:2.15.2",
	"org.apache.commons:commons-collections4:4.4",
	"org.eclipse.jgit:org.eclipse.jgit:5.13.3.202401111512-r",
}

const (
	reportName = "pmd.sarif"
	quickstart = "rulesets/java/quickstart.xml" // Inside PMD.
)

// corpus is a folder of sources and their report.
type corpus struct {
	dir      string
	findings []repair.Defect
	// analysis is the time that PMD took.
	analysis time.Duration
}

func (b bench) unpack(library, dir string) error {
	_, err := b.run(b.dir, "mvn", "--batch-mode", "--quiet", "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:unpack",
		"-Dartifact="+library+":jar:sources", "-DoutputDirectory="+dir, "-Dmdep.unpack.includes=**/*.java",
		"-Dmdep.overWriteReleases=true", "-Dproject.basedir="+b.dir)
	return err
}

func (b bench) fetchLibraries(dir string) error {
	for _, library := range sourceJars {
		log.Print("fetching ", library)
		if err := b.unpack(library, filepath.Join(dir, strings.Split(library, ":")[1])); err != nil {
			return err
		}
	}
	return nil
}

// analyze runs PMD on all cores.
func (b bench) analyze(dir, ruleset string, flags ...string) (corpus, error) {
	log.Print("running PMD in ", dir)
	taken, err := b.run(dir, "pmd", append([]string{
		"check", "--dir", ".", "--rulesets", ruleset, "--format", "sarif", "--report-file", reportName,
		"--threads", "1C", "--no-cache", "--no-progress", "--no-fail-on-violation", "--no-fail-on-error",
	}, flags...)...)
	if err != nil {
		return corpus{}, err
	}
	analyzed, err := readCorpus(dir)
	analyzed.analysis = taken.time
	return analyzed, err
}

func readCorpus(dir string) (corpus, error) {
	reports, err := checkers.Read(dir, filepath.Join(dir, reportName))
	if err != nil {
		return corpus{}, err
	}
	return corpus{dir: dir, findings: reports[0].Defects}, nil
}

// paths lists the files that have findings.
func (c corpus) paths() []string {
	paths := map[string]bool{}
	for _, finding := range c.findings {
		paths[finding.Path] = true
	}
	return slices.Sorted(maps.Keys(paths))
}

// inFiles keeps the findings in some files.
func (c corpus) inFiles(paths []string) corpus {
	isElsewhere := func(finding repair.Defect) bool { return !slices.Contains(paths, finding.Path) }
	c.findings = slices.DeleteFunc(slices.Clone(c.findings), isElsewhere)
	return c
}

// copied writes the files that have findings to dir, some times over, with a report for them all.
func (c corpus) copied(dir string, copies int) (corpus, error) {
	result := corpus{dir: dir}
	if err := os.RemoveAll(dir); err != nil { // A kept folder may hold more copies.
		return result, err
	}
	for i := range copies {
		prefix := fmt.Sprintf("copy%d/", i)
		for _, path := range c.paths() {
			source, err := os.ReadFile(filepath.Join(c.dir, path))
			if err == nil {
				err = writeFile(filepath.Join(dir, prefix, path), source)
			}
			if err != nil {
				return result, err
			}
		}
		for _, finding := range c.findings {
			finding.Path = prefix + finding.Path
			result.findings = append(result.findings, finding)
		}
	}
	return result, result.writeReport()
}

func (c corpus) writeReport() error {
	var report bytes.Buffer
	if err := sarif.Write(&report, c.dir, nil, c.findings); err != nil {
		return err
	}
	return writeFile(filepath.Join(c.dir, reportName), report.Bytes())
}

func everyNth[T any](n int, all []T) (some []T) {
	for i := 0; i < len(all); i += n {
		some = append(some, all[i])
	}
	return some
}
