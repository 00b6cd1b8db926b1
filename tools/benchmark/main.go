//go:build linux

// Benchmark times reviewfix on public Java libraries, and prints the table of docs/speed.md.
// Run it in the repository root on an idle machine, with mvn, javac, git and pmd on PATH:
//
//	go run ./tools/benchmark
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
)

// bench is one run of the benchmark. Everything that it makes lies below dir.
type bench struct {
	ctx       context.Context
	dir       string
	reviewfix string
	// repeats is how often a command is timed. The least time counts, as noise only adds.
	repeats int
}

func main() {
	keep := flag.String("keep", "", "work in this `folder`, and leave it for profiling and for the next run")
	only := flag.String("only", "rules,compile", "the `parts` to measure, of rules, compile, job and openrewrite")
	repeats := flag.Int("repeats", 5, "how often to time each command")
	var job job
	flag.StringVar(&job.dir, "checkout", ".", "for job: the `folder` of a Maven project, whose build is run")
	flag.StringVar(&job.base, "base", "HEAD~", "for job: the `commit` that the pull request starts from")
	flag.StringVar(&job.build, "build", defaultBuild, "for job: the `command` that builds, and leaves the reports and the class path")
	flag.Parse()
	log.SetFlags(log.Ltime)
	known := map[string]func(bench) error{
		"rules": bench.rules, "compile": bench.compileCheck, "job": job.measure, "openrewrite": bench.againstOpenRewrite,
	}
	var parts []func(bench) error
	for name := range strings.SplitSeq(*only, ",") {
		if known[name] == nil {
			log.Fatalf("-only: there is no part %q", name)
		}
		parts = append(parts, known[name])
	}
	if *repeats < 1 {
		log.Fatal("-repeats takes a number from 1")
	}
	if err := benchmark(*keep, *repeats, parts); err != nil {
		log.Fatal(err)
	}
}

func benchmark(dir string, repeats int, parts []func(bench) error) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if dir == "" {
		dir, err = os.MkdirTemp("", "reviewfix-benchmark-")
		defer os.RemoveAll(dir)
	} else if dir, err = filepath.Abs(dir); err == nil {
		err = os.MkdirAll(dir, 0o755)
	}
	if err != nil {
		return err
	}
	b := bench{ctx, dir, filepath.Join(dir, "reviewfix"), repeats}
	if _, err := b.run(".", "go", "build", "-o", b.reviewfix, "./cmd/reviewfix"); err != nil {
		return err
	}
	for _, measure := range parts {
		if err := measure(b); err != nil {
			return err
		}
	}
	return nil
}

func (b bench) rules() error {
	dir := filepath.Join(b.dir, "libraries")
	coreRules, err := filepath.Abs("rulesets/core.xml")
	if err := errors.Join(err, b.fetchLibraries(dir)); err != nil {
		return err
	}
	fmt.Println("| Measure | Taken | Result | Target |\n|---|---|---|---|")
	for _, part := range []struct {
		ruleset  string
		measures []func(corpus) error
	}{
		{coreRules, []func(corpus) error{b.againstPMDAndFloor, b.moreFiles}},
		// The core rules find too little to show the cost of many findings.
		{quickstart, []func(corpus) error{b.moreFindings, b.oneLargeFile, b.memory}},
	} {
		libraries, err := b.analyze(dir, part.ruleset)
		if err != nil {
			return err
		}
		log.Printf("%s: %d findings in %d files", filepath.Base(part.ruleset), len(libraries.findings), len(libraries.paths()))
		for _, measure := range part.measures {
			if err := measure(libraries); err != nil {
				return err
			}
		}
	}
	return nil
}
