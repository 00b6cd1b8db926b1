package checkers

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"reviewfix/internal/analyzer"
	"reviewfix/internal/checkstyle"
	"reviewfix/sarif"
)

// checkstyleStep runs the program, where no build runs Checkstyle.
type checkstyleStep struct {
	// config is a path in the checkout, or empty.
	config string
	files  []string
}

func (c *checkout) checkstyleOf(file string) *checkstyle.Config {
	if c.checkstyle == nil {
		c.checkstyle = checkstyle.NewFinder(c)
	}
	return c.checkstyle.Of(file)
}

func (c *checkout) checkstyleFile(file string) string {
	if config := c.checkstyleOf(file); config != nil && c.HasFile(config.Path) {
		return config.Path
	}
	return ""
}

func (s checkstyleStep) describe() (string, error) {
	if s.config == "" {
		return "", errors.New("no build runs Checkstyle, and no configuration was found: add config/checkstyle/checkstyle.xml")
	}
	return "the program checkstyle with " + s.config, require(analyzer.Checkstyle, "java")
}

func (s checkstyleStep) run(ctx context.Context, r *runner) ([]Report, error) {
	file, err := r.programs.Output("checkstyle.xml")
	if err != nil {
		return nil, err
	}
	// Gradle's plugin sets this property, and configurations find their suppressions by it.
	folder := strings.ReplaceAll(r.Absolute(s.config+"/.."), `\`, "/")
	properties, err := r.programs.Input("checkstyle.properties", "config_loc="+folder+"\n")
	if err != nil {
		return nil, err
	}
	var arguments []string
	for _, source := range s.files {
		arguments = append(arguments, quoteArgument("./"+source))
	}
	list, err := r.programs.Input("arguments.txt", strings.Join(arguments, "\n"))
	if err != nil {
		return nil, err
	}
	// It exits with the number of errors, so only a whole report shows that it ran.
	command := []string{"checkstyle", "-c", "./" + s.config, "-p", properties, "-f", "xml", "-o", file, "@" + list}
	_, failure := r.inEnglish().programs.Execute(ctx, ".", command)
	report, err := r.read(file, "checkstyle", originAt("."))
	if err != nil {
		return nil, errors.Join(failure, err)
	}
	return []Report{report}, nil
}

// inEnglish has Checkstyle word its messages as the rules read them, whatever the machine's language.
func (r *runner) inEnglish() *runner {
	const name = "JAVA_TOOL_OPTIONS="
	options := ""
	for _, variable := range r.programs.Env {
		if value, is := strings.CutPrefix(variable, name); is {
			options = value + " "
		}
	}
	own := *r
	own.programs.Env = append(slices.Clone(r.programs.Env), name+options+"-Duser.language=en")
	return &own
}

// withOwnTabWidth converts a column of Checkstyle's where the project has set the width of a tab.
func (c *checkout) withOwnTabWidth(finding sarif.Finding, file string) sarif.Region {
	region := finding.Region
	if region.Unit != sarif.ExpandedTabs || region.StartColumn <= 1 || region.StartLine > c.source(file).lines.Count() {
		return region
	}
	line := c.source(file).line(region.StartLine)
	if !strings.Contains(line, "\t") {
		return region
	}
	config := c.checkstyleOf(file)
	width := config.TabWidth(cmp.Or(config.CheckOf(finding.Rule), checkstyle.ShortName(finding.Rule)))
	if width == 0 {
		return region
	}
	column, at := 0, 0
	for ; at < len(line) && column < region.StartColumn-1; column++ {
		char, size := utf8.DecodeRuneInString(line[at:])
		if at += size; char == '\t' {
			column += width - column%width - 1
		}
	}
	return sarif.Region{StartLine: region.StartLine, StartColumn: at + 1, Unit: sarif.Bytes}
}
