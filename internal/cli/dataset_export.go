package cli

import (
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"reviewfix/internal/dataset"
	"reviewfix/internal/prompt"
	"reviewfix/internal/text"
)

type exportFlags struct {
	records             recordFlags
	format, fixRange    choice
	prompt, answer, out string
}

func (a *App) exportCommand() *cobra.Command {
	flags := exportFlags{format: oneOf("chat", "completion"), fixRange: fixRangeChoice()}
	command := &cobra.Command{
		Use:   "export FILE...",
		Short: "Write the prompts and answers on which to tune a language model",
		Example: "  reviewfix dataset export reviews.jsonl findings.jsonl --out chat.jsonl\n" +
			"  reviewfix dataset export reviews.jsonl --prompt p7 --answer range --fix-range widened --format completion",
		Args: needsDataSet,
		RunE: func(_ *cobra.Command, files []string) error { return a.export(&flags, files) },
	}
	all := command.Flags()
	flags.records.add(all)
	all.Var(&flags.format, "format", "a chat's messages, or a prompt and its completion")
	all.Var(&flags.fixRange, "fix-range", fixRangeUsage)
	all.StringVar(&flags.prompt, "prompt", string(prompt.Compact.Kind), "the prompt, p1 to p8")
	all.StringVar(&flags.answer, "answer", string(prompt.Compact.Form), "what the model answers with: function or range")
	all.StringVar(&flags.out, "out", "", outUsage)
	return command
}

func (a *App) export(flags *exportFlags, files []string) error {
	style, err := prompt.ParseStyle(flags.prompt, flags.answer)
	if err != nil {
		return err
	}
	records, err := flags.records.read(files)
	if err != nil {
		return err
	}
	export := dataset.Export{Style: style, FixRange: dataset.FixRange(flags.fixRange.value), Completion: flags.format.value == "completion"}
	var leftOut map[string]int
	if err := a.writeOut(flags.out, func(output io.Writer) (err error) {
		leftOut, err = export.Write(output, records)
		return err
	}); err != nil {
		return err
	}
	written := len(records)
	for _, reason := range slices.Sorted(maps.Keys(leftOut)) {
		a.Logf("left out %s: %s", text.Count(leftOut[reason], "record"), reason)
		written -= leftOut[reason]
	}
	a.Logf("exported %s", text.Count(written, "example"))
	return nil
}
