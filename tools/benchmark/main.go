//go:build linux

// Benchmark times reviewfix on public Java libraries, and prints the table of docs/speed.md.
// Run it in the repository root on an idle machine, with mvn, git and pmd on PATH:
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
)

// bench is one run of the benchmark. Everything that it makes lies below dir.
type bench struct {
	ctx       context.Context
	dir       string
	reviewfix string
}

func main() {
	withRival := flag.Bool("openrewrite", false, "also compare with OpenRewrite, which takes some minutes")
	keep := flag.String("keep", "", "work in this new `folder`, and leave it for profiling")
	flag.Parse()
	log.SetFlags(log.Ltime)
	if err := benchmark(*keep, *withRival); err != nil {
		log.Fatal(err)
	}
}

func benchmark(dir string, withRival bool) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if dir == "" {
		dir, err = os.MkdirTemp("", "reviewfix-benchmark-")
		defer os.RemoveAll(dir)
	} else if dir, err = filepath.Abs(dir); err == nil {
		err = os.Mkdir(dir, 0o755)
	}
	if err != nil {
		return err
	}
	b := bench{ctx, dir, filepath.Join(dir, "reviewfix")}
	if _, err := b.run(".", "go", "build", "-o", b.reviewfix, "./cmd/reviewfix"); err != nil {
		return err
	}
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
	if withRival {
		return b.againstOpenRewrite()
	}
	return nil
}
