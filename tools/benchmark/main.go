//go:build linux

// Benchmark times reviewfix on public Java libraries, and prints the table of docs/speed.md.
// Run it in the repository root on an idle machine, with mvn, javac, git and pmd on PATH:
//
//	go run ./tools/benchmark
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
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
	withRival := flag.Bool("openrewrite", false, "also compare with OpenRewrite, which takes some minutes")
	keep := flag.String("keep", "", "work in this `folder`, and leave it for profiling and for the next run")
	only := flag.String("only", "", "measure only the `part` \"rules\" or \"compile\"")
	repeats := flag.Int("repeats", 5, "how often to time each command")
	flag.Parse()
	log.SetFlags(log.Ltime)
	if !slices.Contains([]string{"", "rules", "compile"}, *only) || *repeats < 1 {
		log.Fatal("-only takes rules or compile, and -repeats a number from 1")
	}
	if err := benchmark(*keep, *only, *repeats, *withRival); err != nil {
		log.Fatal(err)
	}
}

func benchmark(dir, only string, repeats int, withRival bool) (err error) {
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
	if only != "compile" {
		err = b.rules()
	}
	if err == nil && only != "rules" {
		err = b.compileCheck()
	}
	if err == nil && withRival {
		err = b.againstOpenRewrite()
	}
	return err
}

func (b bench) rules() error {
	libraries, err := b.fetchCorpus()
	if err != nil {
		return err
	}

	fmt.Println("| Measure | Taken | Result | Target |\n|---|---|---|---|")
	for _, measure := range []func(corpus) error{b.againstPMDAndFloor, b.moreFindings, b.moreFiles, b.oneLargeFile, b.memory} {
		if err := measure(libraries); err != nil {
			return err
		}
	}
	return nil
}
