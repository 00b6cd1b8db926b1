package textedit

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// Spaces and semicolons.

// gap is the white space between two tokens of a marked line.
type gap struct {
	marked.Range
	left, right syntax.Token
}

func gapsIn(c *marked.Code) (gaps []gap) {
	tokens := slices.Concat(c.MarkedCode(), c.CommentsIn(c.Marked))
	slices.SortFunc(tokens, func(a, b syntax.Token) int { return a.Start - b.Start })
	for i := 1; i < len(tokens); i++ {
		if space := between(tokens[i-1].End, tokens[i].Start); !strings.Contains(c.Text(space), "\n") {
			gaps = append(gaps, gap{space, tokens[i-1], tokens[i]})
		}
	}
	return gaps
}

// isNamed reports whether a gap is on the side of the mark that a comment names.
func (g gap) isNamed(where english.AddSpace) bool {
	return where.Side != "before" && among(g.left.Text, where.Marks) || where.Side != "after" && among(g.right.Text, where.Marks)
}

func (g gap) isCustomary() bool {
	return among(g.left.Text, "if for while switch catch ,") && !among(g.right.Text, ") ]") || g.left.Text == ")" && g.right.Text == "{"
}

// splitsOperator is true inside an operator that the lexer does not know, and after a sign.
func (g gap) splitsOperator(f *marked.File) bool {
	isOperator := func(token syntax.Token) bool { return token.Kind == syntax.Symbol && !among(token.Text, ") ] }") }
	followsSign := among(g.left.Text, "+ - * &") && isOperator(f.Before(g.left.Start))
	precedesSign := among(g.right.Text, "+ - * &") && among(g.left.Text, "( [")
	return followsSign || precedesSign ||
		g.left.Text != "," && isOperator(g.left) && isOperator(g.right) && !among(g.right.Text, "( [ { ! -")
}

// canClose reports whether the tokens on both sides stay two without the gap.
func (g gap) canClose() bool {
	return g.left.Kind != syntax.Word && among(g.right.Text, ", ; )") || g.left.Kind == syntax.Word && g.right.Kind == syntax.Symbol ||
		among(g.left.Text, "( [ ) ! =") && g.right.Kind != syntax.Symbol
}

// hasFreeLayout is false where a space between tokens can change the meaning, as in a shell script.
func hasFreeLayout(f *marked.File) bool {
	return f.Dialect.LineComment == "//" || f.Language() == syntax.Python
}

var joinsStrings = regexp.MustCompile(`[^\s"]" ?\+|\+ ?"\w`)

func addSpace(c *marked.Code, where english.AddSpace) (repair.Candidate, error) {
	var edits []repair.Edit
	for _, g := range gapsIn(c) {
		if g.Start == g.End && (g.isNamed(where) && !g.splitsOperator(c.File) || where.Side == "" && g.isCustomary()) {
			edits = append(edits, g.With(" "))
		}
	}
	if mark := c.Dialect.LineComment; mark != "" && where.Marks == mark && where.Side == "after" {
		for _, comment := range c.CommentsIn(c.Marked) {
			if rest, isLine := strings.CutPrefix(comment.Text, mark); isLine && rest != "" && syntax.IsWordCharacter([]rune(rest)[0]) {
				edits = append(edits, between(comment.Start+len(mark), comment.Start+len(mark)).With(" "))
			}
		}
	}
	if len(edits) == 0 || !hasFreeLayout(c.File) {
		return refuse(marked.ErrNoFit)
	}
	if where.Side == "" && joinsStrings.MatchString(c.Text(c.Marked)) {
		return refuse(marked.ErrAmbiguous) // The space may be missing from the message.
	}
	return offer("Add the missing space.", edits...)
}

func removeSpace(c *marked.Code, where english.AddSpace) (repair.Candidate, error) {
	var edits []repair.Edit
	anywhere := where.Side == ""
	for _, g := range gapsIn(c) {
		switch {
		case g.Start == g.End || g.right.Kind == syntax.Comment || !hasFreeLayout(c.File):
		case g.isNamed(where) && g.canClose(), anywhere && among(g.right.Text, ", ;"):
			edits = append(edits, g.With(""))
		case (g.isNamed(where) || anywhere) && g.End-g.Start > 1:
			edits = append(edits, g.With(" "))
		}
	}
	if anywhere && len(edits) == 0 {
		edits = doubleSpaceInProse(c)
	}
	if anywhere {
		if slices.ContainsFunc(c.MarkedCode(), func(token syntax.Token) bool { return strings.Contains(token.Text, "  ") }) {
			return refuse(marked.ErrAmbiguous) // A string has one too.
		}
		edits = append(edits, trailingBlanks(c)...)
	}
	return offerAny("Remove the extra white space.", edits)
}

var doubleSpace = regexp.MustCompile(`\S(  +)\S`)

// doubleSpaceInProse closes the only wide gap of the marked comments. Several are more likely a table.
func doubleSpaceInProse(c *marked.Code) (edits []repair.Edit) {
	for _, prose := range c.MarkedProse() {
		for _, at := range doubleSpace.FindAllStringSubmatchIndex(c.Text(prose.Range), -1) {
			edits = append(edits, between(prose.Start+at[2], prose.Start+at[3]).With(" "))
		}
	}
	if len(edits) != 1 {
		return nil
	}
	return edits
}

// spareSemicolons are those that double another or else, in a language that does without, those that end a line.
func spareSemicolons(c *marked.Code) []marked.Range {
	inLoopHead := func(r marked.Range) bool { return c.LineOf(c.After(r.Start))[0].Text == "for" }
	doubled := slices.DeleteFunc(c.Find(";"), func(r marked.Range) bool { return c.Before(r.Start).Text != ";" || inLoopHead(r) })
	if len(doubled) > 0 || !c.HasExtension("py pyi go js jsx ts tsx kt kts scala groovy gradle swift rb") {
		return doubled
	}
	return slices.DeleteFunc(c.Find(";"), func(r marked.Range) bool {
		next := c.After(r.End)
		return next.End > 0 && c.Lines.At(next.Start) == c.Lines.At(r.Start) || among(next.Text, "( [ + - /") || inLoopHead(r)
	})
}

// RemoveSemicolons takes out those that the marked lines can do without, unless one line has several.
func RemoveSemicolons(c *marked.Code, spare []marked.Range) (repair.Candidate, error) {
	if len(spare) > 1 && c.First == c.Last {
		return refuse(marked.ErrAmbiguous)
	}
	var edits []repair.Edit
	for _, semicolon := range spare {
		edits = append(edits, c.Cut(semicolon))
	}
	return offerAny("Remove the semicolon.", edits)
}

func addSemicolon(c *marked.Code) (repair.Candidate, error) {
	code := c.MarkedCode()
	if len(code) == 0 || c.Dialect.LineComment != "//" && !c.HasExtension("css sql") {
		return refuse(marked.ErrNoFit)
	}
	last := code[len(code)-1]
	goesOn := last.Kind == syntax.Symbol && !among(last.Text, ") ] ++ --") || among(c.After(last.End).Text, ". , ) ]")
	isItem := c.Before(code[0].Start).Text == "," || marked.TokenAt(code, 1).Text == ":" && c.HasExtension("js jsx mjs cjs json")
	if c.First != c.Last || goesOn || isItem || among(code[0].Text, "if for while else") {
		return refuse(marked.ErrAmbiguous)
	}
	return offer("Add the semicolon.", between(last.End, last.End).With(";"))
}
