//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"golang.org/x/sync/errgroup"

	"reviewfix/internal/syntax"
)

// fix leaves the compiler out: compile.go measures that.
func (b bench) fix(c corpus) (cost, error) {
	return b.run(c.dir, b.reviewfix, "fix", "--report", reportName, "--format", "json", "--no-compile")
}

func (b bench) fixing(c corpus) func() error {
	return func() error {
		taken, err := b.fix(c)
		if err == nil && !strings.Contains(string(taken.output), `"engine": "rule"`) {
			err = fmt.Errorf("nothing was fixed in %s, so its time says nothing", c.dir)
		}
		return err
	}
}

func (b bench) againstPMDAndFloor(libraries corpus) error {
	paths := libraries.paths()
	times, err := b.fastest(b.fixing(libraries), func() error {
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for _, path := range paths {
			group.Go(func() error {
				source, err := os.ReadFile(filepath.Join(libraries.dir, path))
				if err == nil {
					_, err = syntax.Parse(syntax.Java, source)
				}
				return err
			})
		}
		return group.Wait()
	})
	if err == nil {
		ratioRow("`fix` / PMD", "0.08", times[0], libraries.analysis)
		ratioRow("`fix` / parsing each file that has findings once", "1.5", times[0], times[1])
	}
	return err
}

func (b bench) tenTimes(measure string, large, small corpus, errs ...error) error {
	if err := errors.Join(errs...); err != nil {
		return err
	}
	times, err := b.fastest(b.fixing(large), b.fixing(small))
	if err == nil {
		ratioRow(fmt.Sprintf("%s: %d / %d findings", measure, len(large.findings), len(small.findings)), "11", times[0], times[1])
	}
	return err
}

func (b bench) moreFindings(libraries corpus) error {
	all, errAll := libraries.copied(filepath.Join(b.dir, "all-findings"), 1)
	libraries.findings = everyNth(10, libraries.findings)
	some, errSome := libraries.copied(filepath.Join(b.dir, "some-findings"), 1)
	return b.tenTimes("Ten times the findings", all, some, errAll, errSome)
}

func (b bench) moreFiles(libraries corpus) error {
	part := libraries.inFiles(everyNth(5, libraries.paths()))
	many, errMany := part.copied(filepath.Join(b.dir, "many-files"), 10)
	few, errFew := part.copied(filepath.Join(b.dir, "few-files"), 1)
	return b.tenTimes("Ten times the files", many, few, errMany, errFew)
}

// oneLargeFile has five findings of different rules in each piece: once as methods, once as the blocks of one method.
func (b bench) oneLargeFile(corpus) error {
	const piece = `{
        if (names.size() == 0) total++;
        if (name.equals("a")) {
            total += (name.length());
        }
        java.util.List<String> copy = names;
        total += copy.hashCode();
    }
`
	const parameters = "(List<String> names, String name)"
	for _, shape := range []struct{ measure, before, each, after string }{
		{"One file", "", "void m%d" + parameters + " ", ""},
		{"One method", "void m" + parameters + " {\n", "if (total > %d) ", "}\n"},
	} {
		var sizes [2]corpus
		var errs [2]error
		for i, pieces := range []int{1000, 100} {
			var source strings.Builder
			for n := range pieces {
				fmt.Fprintf(&source, "    "+shape.each+piece, n)
			}
			dir := filepath.Join(b.dir, fmt.Sprint(shape.measure, pieces))
			class := "package p;\nimport java.util.List;\nclass Large {\n    int total;\n" +
				shape.before + source.String() + shape.after + "}\n"
			if errs[i] = writeFile(filepath.Join(dir, "Large.java"), []byte(class)); errs[i] == nil {
				sizes[i], errs[i] = b.analyze(dir, quickstart)
			}
		}
		if err := b.tenTimes(shape.measure, sizes[0], sizes[1], errs[:]...); err != nil {
			return err
		}
	}
	return nil
}

func (b bench) memory(libraries corpus) error {
	const findings = 40000
	large, err := libraries.copied(filepath.Join(b.dir, "memory"), (findings+len(libraries.findings)-1)/len(libraries.findings))
	if err != nil {
		return err
	}
	// Linux starts a child's peak at its parent's, so ours is lowered and forgotten first.
	debug.FreeOSMemory()
	if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil {
		return err
	}
	taken, err := b.fix(large)
	row("Peak memory", "300 MB", fmt.Sprintf("%d findings", len(large.findings)), fmt.Sprintf("%d MB", taken.peakMB))
	return err
}
