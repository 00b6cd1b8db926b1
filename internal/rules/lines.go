package rules

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"reviewfix/internal/checkstyle"
	"reviewfix/internal/java"
	"reviewfix/internal/java/layout"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

func lineRule(doc Doc, fix func(tree *syntax.Tree, line int, defect repair.Defect) repair.Answer) rule {
	return rule{Doc: doc, fixLine: fix, shape: func(*syntax.Node) bool { return false }}
}

func (r *rule) answerLine(file *workspace.File, defect repair.Defect) repair.Answer {
	tree, err := file.Tree()
	switch {
	case err != nil:
		return decline(unparsed, err.Error())
	case defect.StartLine < 1 || defect.StartLine > tree.Lines.Count():
		return decline(stale, "the file has no such line")
	}
	answer := r.fixLine(tree, defect.StartLine, defect)
	if len(answer.Candidates) > 0 && java.RewritesUnparsed(tree, answer.Candidates[0].Edits) {
		return decline(unparsed, "the Java grammar does not know all the code that the fix changes")
	}
	return answer
}

// numberIn returns what the group of a pattern matches in a finding's message, or 0.
func numberIn(defect repair.Defect, pattern *regexp.Regexp) int {
	match := pattern.FindStringSubmatch(defect.Message)
	if match == nil {
		return 0
	}
	number, _ := strconv.Atoi(match[1])
	return number
}

var (
	longestLine = regexp.MustCompile(`longer than (\d+) `)
	foundLength = regexp.MustCompile(`found (\d+)\)`)
)

var lineLength = lineRule(Doc{
	Checkstyle: []string{"LineLength"},
	Summary:    "Breaks a long line at its outermost construct, or passes the last words of a comment on to its next line.",
	Before: `
String greeting(String firstName, String lastName, String title, Locale locale) throws ParseException {
    return String.format(locale, "Dear %s %s %s,", title.trim(), firstName.trim(), lastName.trim());
}`,
	After: `
String greeting(String firstName, String lastName, String title,
        Locale locale) throws ParseException {
    return String.format(locale, "Dear %s %s %s,", title.trim(),
            firstName.trim(), lastName.trim());
}`,
	Safety: Safe,
	Declines: "No break leaves lines that fit, as with a long address. The line is in a text block, an example, or code that is " +
		"commented out.",
}, func(tree *syntax.Tree, line int, defect repair.Defect) repair.Answer {
	options := layout.OptionsOf(tree)
	if stated := numberIn(defect, longestLine); stated > 0 {
		options.Max = stated
	}
	// The length that was found tells the width of a tab, also where the configuration is out of reach.
	for width := 1; width <= checkstyle.DefaultTabWidth && strings.Contains(tree.Lines.Text(line), "\t"); width++ {
		if layout.Width(tree.Lines.Text(line), width) == numberIn(defect, foundLength) {
			options.TabWidth = width
		}
	}
	switch whole := tree.Lines.Text(line); {
	case layout.Width(whole, options.TabWidth) <= cmp.Or(options.Max, checkstyle.DefaultLineLength):
		return decline(stale, "the line is not too long")
	case options.Max == 0:
		return decline(noMechanicalFix, "the limit is not known")
	case options.NoTabs && layout.Width(whole, layout.TabStop(tree)) <= options.Max:
		return decline(noMechanicalFix, "the line fits once its tabs are replaced")
	}
	edits, ok := layout.Wrap(tree, line, options)
	if !ok {
		return decline(noMechanicalFix, "no break leaves lines that fit and read well")
	}
	action := "Break the line"
	if len(edits) == 1 && edits[0].Text == "" {
		action = "Remove the white space at the end of the line"
	}
	return safe(action+", to keep within "+strconv.Itoa(options.Max)+" columns.", edits...)
})

var fileTabCharacter = lineRule(Doc{
	Checkstyle: []string{"FileTabCharacter"},
	Summary:    "Replaces tabs by spaces, at the width that lines the file up, and in a string by `\\t`.",
	Before:     "int\twidth = 80;",
	After:      "int width = 80;",
	Safety:     Safe,
}, func(tree *syntax.Tree, line int, defect repair.Defect) repair.Answer {
	last := line
	if strings.Contains(defect.Message, "first instance") {
		last = tree.Lines.Count()
	}
	if !strings.Contains(tree.Lines.Text(line), "\t") {
		return decline(stale, "the line has no tab")
	}
	return safe("Replace the tabs by spaces.", layout.Untab(tree, line, last)...)
})

var (
	foundIndent    = regexp.MustCompile(`indentation level (\d+),`)
	expectedIndent = regexp.MustCompile(`expected level should be (?:one of the following: )?(\d{1,3})\b`)
)

var indentation = lineRule(Doc{
	Checkstyle: []string{"Indentation"},
	Summary:    "Indents a line as far as the finding says, with the comment above it and the later lines of its statement.",
	Before: `
void greet() {
  System.out.println("Hello");
}`,
	After: `
void greet() {
    System.out.println("Hello");
}`,
	Safety:   Safe,
	Declines: "The line is indented with tabs, or is in a text block.",
}, func(tree *syntax.Tree, line int, defect repair.Defect) repair.Answer {
	has, start := text.Indent(tree.Lines.Text(line)), tree.Lines.Start(line)
	switch {
	case !startsWithCode(tree, line):
		return decline(stale, "no code starts the line")
	case !expectedIndent.MatchString(defect.Message), strings.Contains(has, "\t"), java.InTextBlock(tree, start):
		return decline(noMechanicalFix, "the finding does not say what white space the line should start with")
	case len(has) != numberIn(defect, foundIndent):
		return decline(stale, "the line has another indentation")
	}
	wanted := strings.Repeat(" ", numberIn(defect, expectedIndent))
	first, last := linesMovedWith(tree.Root.Covering(start+len(has), start+len(has)))
	var edits []repair.Edit
	for moved := first; moved <= last; moved++ {
		if at := tree.Lines.Start(moved); strings.HasPrefix(tree.Lines.Text(moved), has) && at < tree.Lines.End(moved) {
			edits = append(edits, repair.Edit{Start: at, End: at + len(has), Text: wanted})
		}
	}
	return safe("Indent the line by "+strconv.Itoa(len(wanted))+" spaces.", edits...)
})

func startsWithCode(tree *syntax.Tree, line int) bool {
	start := tree.Lines.Start(line) + len(text.Indent(tree.Lines.Text(line)))
	token := tree.Root.Covering(start, start)
	return isToken(token) && token.Start == start
}

// linesMovedWith takes in the comments right above a token's line, and the rest of a statement that it starts
// and that has no body: the lines of a body get findings of their own.
func linesMovedWith(token *syntax.Node) (first, last int) {
	first, last = token.StartLine(), token.StartLine()
	if previous := layout.Previous(token); previous != nil && !token.Is("}") {
		for _, comment := range token.Tree.CommentsIn(previous.End, token.Start) {
			if java.OpensLine(comment) && java.Indent(comment) == java.Indent(token) {
				first = min(first, comment.StartLine())
			}
		}
	}
	statement := java.Statement(token)
	if statement.Start == token.Start && !strings.Contains(statement.Text(), "{") && !strings.Contains(statement.Text(), `"""`) &&
		statement.Is("expression_statement", "local_variable_declaration", "return_statement", "throw_statement", "field_declaration") {
		last = statement.EndLine()
	}
	return first, last
}

var emptyLineSeparator = lineRule(Doc{
	Checkstyle: []string{"EmptyLineSeparator"},
	Summary:    "Puts one blank line between two members.",
	Before: `
void open() { }
void close() { }`,
	After: `
void open() { }

void close() { }`,
	Safety: Safe,
}, func(tree *syntax.Tree, line int, defect repair.Defect) repair.Answer {
	start := tree.Lines.Start(line) + len(text.Indent(tree.Lines.Text(line)))
	first := java.Statement(tree.Root.Covering(start, start))
	if strings.Contains(defect.Message, "after") {
		return oneBlankLineIn(tree, tree.Lines.End(line))
	}
	// The blank line belongs above the member's comments, and below one that ends the line before.
	from := 0
	if previous := layout.Previous(first); previous != nil {
		from = previous.End
	}
	for _, comment := range tree.CommentsIn(from, first.Start) {
		if java.OpensLine(comment) && from > 0 {
			first = comment
			break
		}
	}
	switch {
	case strings.Contains(defect.Message, "more than 1"):
		return oneBlankLineIn(tree, layout.Before(first).Start)
	case !startsWithCode(tree, line):
		return decline(stale, "no member starts the line")
	case !java.OpensLine(first), strings.Count(layout.Before(first).Text(), "\n") != 1:
		return decline(noMechanicalFix, "the member does not start right below another")
	}
	return safe("Put a blank line before the member.", java.Insert(tree.Lines.Start(first.StartLine()), "\n"))
})

// oneBlankLineIn shortens the run of blank lines that follows the line of an offset.
func oneBlankLineIn(tree *syntax.Tree, offset int) repair.Answer {
	first := tree.Lines.At(offset) + 1
	next := first
	for next <= tree.Lines.Count() && strings.TrimSpace(tree.Lines.Text(next)) == "" {
		next++
	}
	if next-first < 2 || java.InTextBlock(tree, tree.Lines.Start(first)) {
		return decline(noMechanicalFix, "the blank lines are not beside the finding")
	}
	return safe("Leave one blank line.", repair.Edit{Start: tree.Lines.Start(first + 1), End: tree.Lines.Start(next)})
}
