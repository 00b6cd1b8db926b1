// Measure tries the built-in rules on public Java libraries, and prints the tables of docs/rule-results.md.
//
// It fetches each library's sources, analyzes them, lets a built reviewfix apply its fixes, compiles the result and
// analyzes it again. It exits with 1 if a fix breaks the build, fails a test, undoes another or silences the analyzer.
// Run it in the repository root, with mvn, javac, git, pmd, spotbugs and checkstyle on PATH:
//
//	go run ./tools/measure [flags] [CHECKOUT...]
//
// A checkout is a git repository with one Maven module, and is measured in place of the libraries. Its POM and its tests are run.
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
	// flags are added to each run of reviewfix.
	flags     []string
	libraries []library
	rulesets  []ruleset
	// only limits the findings that reviewfix is given to those of some rules.
	only   []string
	passes int
	// commits is how many of each checkout's last commits are replayed, in place of the other measurement.
	commits      int
	cheap, tests bool
}

// rulesetsOf are those of a group that were chosen.
func (o options) rulesetsOf(g *group) []ruleset {
	return slices.DeleteFunc(slices.Clone(o.rulesets), func(set ruleset) bool { return !g.has(set) })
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
	options, err := parseFlags(ctx)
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
	if options.commits > 0 {
		return replayAll(ctx, options, members)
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

func replayAll(ctx context.Context, options options, members membership) error {
	for _, library := range options.libraries {
		commits, err := trial{options, library, members}.replay(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", library.name(), err)
		}
		writeReplay(os.Stdout, library, commits, options, members)
	}
	log.Printf("the answers are in %s, under NAME-replay/%s", options.scratch, kept)
	return nil
}

func parseFlags(ctx context.Context) (o options, err error) {
	flag.StringVar(&o.cache, "cache", "", "keep downloads and first reports in this `folder` (default: in the user's cache)")
	flag.StringVar(&o.scratch, "scratch", "", "put the fixed sources in this `folder` (default: a new temporary one)")
	flag.StringVar(&o.reviewfix, "reviewfix", "", "measure this `program` (default: build ./cmd/reviewfix)")
	flag.IntVar(&o.passes, "passes", 1, "how often to fix and analyze again")
	flag.IntVar(&o.commits, "replay", 0, "take this `number` of each checkout's last commits as pull requests")
	flag.BoolVar(&o.tests, "tests", true, "run the libraries' tests after the safe fixes")
	release := flag.Int("release", 17, "the checkouts' Java release")
	flags := flag.String("flags", "", "more flags for reviewfix, such as --no-compile")
	flag.BoolVar(&o.cheap, "cheap", false, "fix once and compile; run no second analysis and no tests")
	libraryList := flag.String("libraries", "held-out,current,older", "the libraries to fix, by name or by group")
	rulesetList := flag.String("rulesets", strings.Join(names(rulesets), ","), "the rulesets whose findings are fixed")
	ruleList := flag.String("rules", "", "fix only the findings of these rules, separated by commas")
	flag.Parse()

	o.flags, o.tests = strings.Fields(*flags), o.tests && !o.cheap
	o.only = strings.FieldsFunc(*ruleList, func(r rune) bool { return r == ',' })
	if o.libraries, err = chooseLibraries(ctx, *libraryList, flag.Args(), *release); err != nil {
		return o, err
	}
	if o.rulesets, err = pick(rulesets, *rulesetList); err != nil {
		return o, err
	}
	o.libraries = slices.DeleteFunc(o.libraries, func(l library) bool { return len(o.rulesetsOf(l.group)) == 0 })
	if len(o.libraries) == 0 || o.passes < 1 || o.commits > 0 && flag.NArg() == 0 {
		return o, errors.New("nothing to measure: see -help")
	}
	return o, o.resolvePaths()
}

func chooseLibraries(ctx context.Context, list string, folders []string, release int) (chosen []library, err error) {
	for _, folder := range folders {
		checkout, err := checkedOut(ctx, folder, release)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, checkout)
	}
	if len(chosen) > 0 {
		return chosen, nil
	}
	for name := range strings.SplitSeq(list, ",") {
		members := slices.DeleteFunc(slices.Clone(libraries), func(l library) bool { return l.group.id != name })
		if len(members) == 0 {
			if members, err = pick(libraries, name); err != nil {
				return nil, err
			}
		}
		chosen = append(chosen, members...)
	}
	return chosen, nil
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
