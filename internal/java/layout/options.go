// Package layout changes the white space of Java code, and never what it means.
package layout

import (
	"cmp"
	"strings"

	"reviewfix/internal/checkstyle"
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
)

// Options say how long lines are broken.
type Options struct {
	// Max is the widest line, or 0 if there is no limit.
	Max, TabWidth int
	// Continuation is added to the indentation of the later lines of a statement.
	Continuation string
	// OperatorLast, DotLast and CommaFirst are the rarer places for these beside a line break.
	OperatorLast, DotLast, CommaFirst bool
	// NoTabs is set where the project forbids tabs. Those of the file then count as the spaces that will replace them.
	NoTabs bool
}

// ConfigOf returns the project's Checkstyle configuration for a file, or nil.
func ConfigOf(tree *syntax.Tree) *checkstyle.Config {
	if file := workspace.Of(tree); file != nil {
		return ConfigOfFile(file)
	}
	return nil
}

// ConfigOfFile is ConfigOf for a file that need not be parsed.
func ConfigOfFile(file *workspace.File) *checkstyle.Config {
	finder := workspace.Derived(file.Workspace, func() *checkstyle.Finder { return checkstyle.NewFinder(file.Workspace) })
	return finder.Of(file.Path)
}

// StyleOf is a file's style, but for what the project's Checkstyle configuration says of the braces of an if.
func StyleOf(tree *syntax.Tree) java.Style {
	style, config := java.StyleOf(tree), ConfigOf(tree)
	if module := config.For("LeftCurly", "LITERAL_IF"); module != nil {
		style.BraceOnOwnLine = module.Is("option", "nl", "eol")
	}
	if module := config.For("RightCurly", "LITERAL_IF"); module != nil {
		style.ElseOnOwnLine = !module.Is("option", "same", "same")
	}
	return style
}

// OptionsOf returns what the project's Checkstyle configuration asks for, and otherwise what most of the file does.
func OptionsOf(tree *syntax.Tree) Options {
	return syntax.Derived(tree.Root, func(*syntax.Node) Options {
		options, config := habitsOf(tree), ConfigOf(tree)
		options.TabWidth = cmp.Or(config.TabWidth("LineLength"), checkstyle.DefaultTabWidth)
		if module := config.Module("LineLength"); module != nil {
			options.Max = module.Number("max", checkstyle.DefaultLineLength)
		}
		if module := config.For("OperatorWrap", "PLUS"); module != nil {
			options.OperatorLast = module.Is("option", "eol", "nl")
		}
		if module := config.For("SeparatorWrap", "DOT"); module != nil {
			options.DotLast = module.Is("option", "eol", "eol")
		}
		options.NoTabs = config.Module("FileTabCharacter") != nil
		options.CommaFirst = config.For("SeparatorWrap", "COMMA").Is("option", "nl", "eol")
		if module := config.Module("Indentation"); module != nil && !strings.Contains(options.Continuation, "\t") {
			least := module.Number("lineWrappingIndentation", 4)
			if len(options.Continuation) < least || module.Flag("forceStrictCondition", false) {
				options.Continuation = strings.Repeat(" ", least)
			}
		}
		return options
	})
}

func habitsOf(tree *syntax.Tree) Options {
	unit := java.StyleOf(tree).Unit
	var operatorsLast, singleIndents int
	for n := range tree.Root.All() {
		for _, point := range pointsOf(n, Options{}) {
			if point.before == nil || !java.OpensLine(point.before) || !java.OpensLine(java.Statement(n)) {
				continue
			}
			switch strings.TrimPrefix(java.Indent(point.before), java.Indent(java.Statement(n))) {
			case unit:
				singleIndents++
			case unit + unit:
				singleIndents--
			}
		}
		if operator := n.Child("operator"); n.Is("binary_expression") && java.OpensLine(operator) {
			operatorsLast--
		} else if n.Is("binary_expression") && java.OpensLine(operator.Next()) {
			operatorsLast++
		}
	}
	options := Options{Continuation: unit + unit, OperatorLast: operatorsLast > 0}
	if singleIndents > 0 {
		options.Continuation = unit
	}
	return options
}

// Width is the column that text reaches from the start of a line.
func Width(text string, tabWidth int) (width int) {
	for _, char := range text {
		if width++; char == '\t' {
			width += tabWidth - 1 - (width-1)%tabWidth
		}
	}
	return width
}

func (o Options) fits(line string) bool { return Width(line, o.TabWidth) <= o.Max }
