// Measure tries the built-in rules on public Java libraries, and prints the tables of docs/rule-results.md.
//
// It fetches each library's sources, analyzes them, lets a built reviewfix apply its fixes, compiles the result and
// analyzes it again. It exits with 1 if a fix breaks the build, fails a test, undoes another or silences the analyzer.
// Run it in the repository root, with mvn, javac, git, pmd and spotbugs on PATH:
//
//	go run ./tools/measure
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
	"slices"
	"strings"
)

type options struct {
	// cache holds downloads, and all that is known of the unchanged libraries. Runs may share it.
	cache string
	// scratch holds this run's copies of the libraries.
	scratch   string
	reviewfix string
	libraries []library
	rulesets  []ruleset
	// only limits the findings that reviewfix is given to those of some rules.
	only  []string
	cheap bool
}

func main() {
	log.SetFlags(log.Ltime)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := measureAll(ctx)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func measureAll(ctx context.Context) error {
	options, err := parseFlags()
	if err != nil {
		return err
	}
	if options.reviewfix == "" {
		options.reviewfix = filepath.Join(options.scratch, "reviewfix")
		if _, err := run(ctx, ".", "go", "build", "-o", options.reviewfix, "./cmd/reviewfix"); err != nil {
			return err
		}
	}
	members, err := rulesOfRulesets(ctx, options.cache)
	if err != nil {
		return err
	}
	var outcomes []outcome
	for _, library := range options.libraries {
		outcome, err := trial{options, library, members}.measure(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", library.name(), err)
		}
		outcomes = append(outcomes, outcome)
	}
	writeTables(os.Stdout, outcomes, options, members)
	log.Printf("the fixed sources are in %s, each with its git history", options.scratch)
	if slices.ContainsFunc(outcomes, func(o outcome) bool { return len(o.faults()) > 0 }) {
		return errors.New("some fixes are wrong: see Faults above")
	}
	return nil
}

func parseFlags() (o options, err error) {
	flag.StringVar(&o.cache, "cache", "", "keep downloads and first reports in this `folder` (default: in the user's cache)")
	flag.StringVar(&o.scratch, "scratch", "", "put the fixed sources in this `folder` (default: a new temporary one)")
	flag.StringVar(&o.reviewfix, "reviewfix", "", "measure this `program` (default: build ./cmd/reviewfix)")
	flag.BoolVar(&o.cheap, "cheap", false, "fix once and compile; run no second analysis and no tests")
	libraryList := flag.String("libraries", strings.Join(names(libraries), ","), "the libraries to fix")
	rulesetList := flag.String("rulesets", strings.Join(names(rulesets), ","), "the rulesets whose findings are fixed")
	ruleList := flag.String("rules", "", "fix only the findings of these rules, separated by commas")
	flag.Parse()

	if flag.NArg() > 0 {
		return o, fmt.Errorf("unexpected argument %q: see -help", flag.Arg(0))
	}
	o.only = strings.FieldsFunc(*ruleList, func(r rune) bool { return r == ',' })
	if o.libraries, err = pick(libraries, *libraryList); err != nil {
		return o, err
	}
	if o.rulesets, err = pick(rulesets, *rulesetList); err != nil {
		return o, err
	}
	return o, o.resolvePaths()
}

// resolvePaths makes the paths absolute, as programs run in other folders.
func (o *options) resolvePaths() (err error) {
	if o.cache == "" {
		if o.cache, err = os.UserCacheDir(); err != nil {
			return err
		}
		o.cache = filepath.Join(o.cache, "reviewfix-measure")
	}
	if o.scratch == "" {
		if o.scratch, err = os.MkdirTemp("", "reviewfix-measure-"); err != nil {
			return err
		}
	}
	for _, path := range []*string{&o.cache, &o.scratch, &o.reviewfix} {
		if *path == "" {
			continue
		}
		if *path, err = filepath.Abs(*path); err != nil {
			return err
		}
	}
	return os.MkdirAll(o.scratch, 0o755)
}

type named interface{ name() string }

func names[T named](all []T) (list []string) {
	for _, each := range all {
		list = append(list, each.name())
	}
	return list
}

func pick[T named](all []T, list string) (picked []T, err error) {
	for name := range strings.SplitSeq(list, ",") {
		index := slices.Index(names(all), name)
		if index < 0 {
			return nil, fmt.Errorf("%q is not one of %s", name, strings.Join(names(all), ", "))
		}
		picked = append(picked, all[index])
	}
	return picked, nil
}
