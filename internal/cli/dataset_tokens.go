package cli

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"reviewfix/internal/dataset"
	"reviewfix/internal/pointer"
	"reviewfix/internal/text"
)

type tokensFlags struct {
	records      recordFlags
	tokenization choice
	settings     pointer.Settings
	out          string
}

func (a *App) tokensCommand() *cobra.Command {
	flags := tokensFlags{tokenization: oneOf(string(pointer.Hard), string(pointer.Soft))}
	command := &cobra.Command{
		Use:     "tokens FILE...",
		Short:   "Write the tokens on which to train a local model",
		Example: "  reviewfix dataset tokens reviews.jsonl --out reviews.tokens",
		Args:    needsDataSet,
		RunE:    func(_ *cobra.Command, files []string) error { return a.tokens(&flags, files) },
	}
	all, usual := command.Flags(), pointer.DefaultSettings()
	flags.records.add(all)
	all.Var(&flags.tokenization, "tokenization", "hard splits names and keeps white space; soft does neither")
	all.IntVar(&flags.settings.CommentTokens, "comment-tokens", usual.CommentTokens,
		"how much of a comment the model reads; 0 makes a model of code alone")
	all.IntVar(&flags.settings.CodeTokens, "code-tokens", usual.CodeTokens, "how much code it reads")
	all.IntVar(&flags.settings.OutputTokens, "output-tokens", usual.OutputTokens, "how long a fix it may write")
	all.StringVar(&flags.out, "out", "", outUsage)
	return command
}

func (a *App) tokens(flags *tokensFlags, files []string) error {
	flags.settings.Tokenization = pointer.Tokenization(flags.tokenization.value)
	if err := flags.settings.Check(); err != nil {
		return err
	}
	records, err := flags.records.read(files)
	if err != nil {
		return err
	}
	var learnable int
	if err := a.writeOut(flags.out, func(output io.Writer) (err error) {
		learnable, err = dataset.WriteTokens(output, records, flags.settings)
		return err
	}); err != nil {
		return err
	}
	a.Logf("exported %s", text.Count(len(records), "example"))
	if learnable < len(records) {
		a.Logf("not to be learned from: %s whose fix is too long, too far from the mark or no change",
			text.Count(len(records)-learnable, "example"))
	}
	return nil
}

func (a *App) unmarkCommand() *cobra.Command {
	var out string
	command := &cobra.Command{
		Use:   "unmark FILE",
		Short: "Make a data set of Java code that has <START> and <END> around the commented span",
		Long: "Make a data set of JSON Lines that hold \"id\", \"comment\", \"after\" and \"marked\": " +
			"Java code with <START> and <END> around the commented span.",
		Example: "  reviewfix dataset unmark abstracted-train.jsonl --out train.jsonl",
		Args:    cobra.MatchAll(needsDataSet, cobra.MaximumNArgs(1)),
		RunE: func(_ *cobra.Command, files []string) error {
			input, err := os.Open(files[0])
			if err != nil {
				return err
			}
			defer input.Close()
			records, err := dataset.ReadMarked(input, files[0])
			if err != nil {
				return err
			}
			return a.writeOut(out, func(output io.Writer) error { return dataset.Write(output, records...) })
		},
	}
	command.Flags().StringVar(&out, "out", "", outUsage)
	return command
}
