package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"reviewfix/internal/rules"
)

func (a *App) rulesCommand() *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:   "rules [RULE...]",
		Short: "List the built-in rules, or explain some",
		Long: "List the built-in rules, or explain some with an example.\n" +
			"A rule answers to its name in PMD 6, PMD 7, SpotBugs or Checkstyle, in any letter case.",
		Example: "  reviewfix rules\n  reviewfix rules UseCollectionIsEmpty DM_NUMBER_CTOR",
		RunE: func(_ *cobra.Command, names []string) error {
			docs, err := rulesNamed(names)
			switch {
			case err != nil:
				return err
			case strings.EqualFold(format, "json"):
				encoder := json.NewEncoder(a.Stdout)
				encoder.SetEscapeHTML(false)
				encoder.SetIndent("", "  ")
				return encoder.Encode(struct {
					Version int         `json:"version"`
					Rules   []rules.Doc `json:"rules"`
				}{1, docs})
			case !strings.EqualFold(format, "text"):
				return fmt.Errorf("`rules` has no format %q; use --format text or json", format)
			case len(names) == 0:
				return listRules(a.Stdout, docs)
			}
			return explainRules(a.Stdout, docs)
		},
	}
	command.Flags().StringVar(&format, "format", "text", "text or json")
	return command
}

// rulesNamed returns every rule if there are no names.
func rulesNamed(names []string) (docs []rules.Doc, err error) {
	if len(names) == 0 {
		return rules.All(), nil
	}
	for _, name := range names {
		doc, found := rules.Find(name)
		if !found {
			return nil, fmt.Errorf("no built-in rule is named %q; `reviewfix rules` lists them, and other findings go to the model", name)
		}
		if !slices.ContainsFunc(docs, func(other rules.Doc) bool { return other.Name == doc.Name }) {
			docs = append(docs, doc)
		}
	}
	return docs, nil
}

func listRules(out io.Writer, docs []rules.Doc) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "RULE\tSAFE\tFIX")
	for _, doc := range docs {
		fmt.Fprintf(table, "%s\t%s\t%s\n", doc.Name, doc.Safety.Answer(), doc.Summary)
	}
	fmt.Fprintf(table, "\n%d rules. `reviewfix rules RULE` shows an example, other tools' names for it, and when it declines.\n", len(docs))
	return table.Flush()
}

func explainRules(out io.Writer, docs []rules.Doc) error {
	var pages []string
	indented := func(code string) string {
		return strings.ReplaceAll(strings.ReplaceAll("\n"+code, "\n", "\n    "), "    \n", "\n")
	}
	for _, doc := range docs {
		page := fmt.Sprintf("%s\n%s\n\nBefore:%s\n\nAfter:%s\n\n", doc.Name, doc.Summary, indented(doc.Before), indented(doc.After))
		for _, fact := range doc.Facts() {
			page += fact.Label + ": " + fact.Text + "\n"
		}
		pages = append(pages, page)
	}
	_, err := io.WriteString(out, strings.Join(pages, "\n"))
	return err
}
