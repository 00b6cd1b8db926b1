package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"reviewfix/internal/dataset"
	"reviewfix/internal/eval"
	"reviewfix/internal/prompt"
	"reviewfix/repair"
)

// progressInterval is how often a log that is no terminal hears of a long run.
const progressInterval = 30 * time.Second

type evalFlags struct {
	engineFlags
	records          recordFlags
	format, fixRange choice
	names            []string
	answers          string
	ranges, misses   bool
	// deciding are the flags that may change an answer.
	deciding *pflag.FlagSet
}

func (a *App) evalCommand() *cobra.Command {
	flags := evalFlags{format: oneOf("text", "json"), fixRange: fixRangeChoice(), deciding: pflag.NewFlagSet("", pflag.ContinueOnError)}
	command := &cobra.Command{
		Use:   "eval FILE...",
		Short: "Score engines, saved answers or the predicted fix range on a data set",
		Long: "Score by exact code match, and by a strict match in which comments count too.\n" +
			"A record's own candidates are scored if it has them; otherwise the engines are asked.",
		Example: "  reviewfix eval test.jsonl --engine plain --misses\n" +
			"  reviewfix eval test.jsonl --engine model --model-url http://localhost:8080/v1 --sample 300 --answers answers.jsonl\n" +
			"  reviewfix eval test.jsonl --ranges --format json",
		Args: needsDataSet,
		RunE: func(command *cobra.Command, files []string) error { return a.eval(command.Context(), &flags, files) },
	}
	flags.add(flags.deciding)
	flags.model.config.Rates = true
	flags.deciding.Var(&flags.fixRange, "fix-range", fixRangeUsage)
	if limit := flags.deciding.Lookup("model-max-calls"); limit != nil && limit.Value.Set("-1") == nil {
		limit.DefValue = "-1" // A data set is meant to be asked whole.
	}
	all := command.Flags()
	all.AddFlagSet(flags.deciding)
	flags.records.add(all)
	all.Var(&flags.format, "format", "what to print on standard output")
	all.StringSliceVar(&flags.names, "engine", nil,
		"ask only the engine with this `NAME`, such as rule, plain or model; may be repeated (default: all, as fix does)")
	all.StringVar(&flags.answers, "answers", "", "save each answer in `FILE`, and go on from those that it holds")
	all.BoolVar(&flags.misses, "misses", false, "show each wrong answer as a diff from the known fix")
	all.BoolVar(&flags.ranges, "ranges", false, "score only the predicted fix range, which needs no model")
	return command
}

func (a *App) eval(ctx context.Context, flags *evalFlags, files []string) error {
	records, err := flags.records.read(files)
	if err != nil {
		return err
	}
	if flags.ranges {
		return flags.print(a.Stdout, eval.NewRangeReport(records))
	}
	run := eval.Run{
		FixRange: dataset.FixRange(flags.fixRange.value), Concurrency: flags.concurrency, Progress: a.counter("scoring", len(records)),
	}
	if run.Engines, err = flags.chosenEngines(a); err != nil {
		return err
	}
	if flags.answers != "" {
		if run.Answers, err = eval.OpenAnswers(flags.answers, flags.settings(run.Engines)); err != nil {
			return fmt.Errorf("--answers: %w", err)
		}
		defer run.Answers.Close()
	}
	outcomes, failure := run.Outcomes(ctx, records)
	if failure != nil && flags.answers != "" {
		a.Logf("%s holds the answers so far: run the same command again to go on", flags.answers)
	}
	if flags.misses && flags.format.value == "json" {
		err = eval.WriteMisses(a.Stderr, outcomes)
	} else if flags.misses {
		err = eval.WriteMisses(a.Stdout, outcomes)
	}
	return errors.Join(err, flags.print(a.Stdout, eval.NewReport(outcomes, len(records))), Failed(failure))
}

func (f *evalFlags) print(output io.Writer, report interface{ WriteText(io.Writer) error }) error {
	if f.format.value == "json" {
		return eval.WriteJSON(output, report)
	}
	return report.WriteText(output)
}

func engineNames(engines []repair.Engine) (names []string) {
	for _, engine := range engines {
		names = append(names, engine.Name())
	}
	return names
}

func (f *evalFlags) chosenEngines(app *App) ([]repair.Engine, error) {
	quick, slow, err := f.engines(app, Config{})
	if err != nil {
		return nil, err
	}
	engines := slices.Concat(quick, slow)
	for i, name := range f.names {
		if f.names[i] = strings.ToLower(strings.TrimSpace(name)); !slices.Contains(engineNames(engines), f.names[i]) {
			return nil, fmt.Errorf("--engine %s: use one of %s. A model is there once --model-url or --local-model names it",
				name, strings.Join(engineNames(engines), ", "))
		}
	}
	isLeftOut := func(engine repair.Engine) bool { return len(f.names) > 0 && !slices.Contains(f.names, engine.Name()) }
	return slices.DeleteFunc(engines, isLeftOut), nil
}

// paceFlags only decide how fast, or how far, a run gets.
var paceFlags = []string{"concurrency", "model-timeout", "model-retries", "model-max-calls", "cache"}

// settings describes what decides the answers, so that a resumed run never mixes two set-ups.
func (f *evalFlags) settings(engines []repair.Engine) string {
	settings := "--engine " + strings.Join(engineNames(engines), ",")
	f.deciding.VisitAll(func(flag *pflag.Flag) {
		value := flag.Value.String()
		if !flag.Changed || slices.Contains(paceFlags, flag.Name) {
			return
		}
		if address, err := url.Parse(value); err == nil && address.Host != "" {
			value = address.Scheme + "://" + address.Host + address.Path // The rest may hold a key.
		}
		settings += fmt.Sprintf(" --%s %s", flag.Name, value)
	})
	// Answers that were saved with no --prompt may be those of p7.
	if style, _ := f.model.style(); f.model.config.URL != "" && f.model.prompt == "" && style == prompt.Default {
		settings += " --prompt " + string(style.Kind)
	}
	return settings
}

// counter returns a step for one goroutine that also reports to a log now and then.
func (a *App) counter(stage string, steps int) func() {
	done, logged := 0, time.Now()
	return func() {
		a.step(stage, steps)
		if done++; !isTerminal(a.Stderr) && time.Since(logged) >= progressInterval {
			a.Logf("%s: %d of %d", stage, done, steps)
			logged = time.Now()
		}
	}
}
