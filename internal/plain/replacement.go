package plain

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

const (
	rewritten = `(?:it|this|that|these|all (?:of )?this|` + the + `(?:line|statement|code|block|expression|condition|call|method body|body|method|function|check|type|return type)s?)`
	given     = `:? ?(?:(?:an?|the|of type|something like|like|this|the following):? )?` + newCode
)

// replacement takes a comment that gives only the new code, and finds the code that it is most like.
var replacement = kind{forms(either(
	`\*(?P<new>\pL+)|(?P<new>\pL+)\*`,
	`(?:> ?|(?:simpler|shorter|simply|better|cleaner|try|do|write|use|call|say):? )?`+given+`(?: directly| (?:should|can|could) be used| (?:is|would be|looks) (?:better|simpler|enough|clearer|cleaner|sufficient|more \w+))?`,
	`(?:`+rewritten+`(?: here)? )?(?:`+should+`|would) (?:be(?: (?:simplified|shortened|reduced|changed|rewritten|written|replaced|simpler|better|collapsed)(?: to| as| with| by| into)?)?|become|read|use|call|simplify to)`+given,
	`(?:change|replace|simplify|shorten|rewrite|switch|reduce|revert|make)(?: `+rewritten+`)?(?: back)?(?: to| with| by| as| into)?`+given,
	`(?:`+rewritten+` )?(?:`+should+` )?(?P<verb>return|throw|catch) (?:an? )?`+newCode+`(?: directly)?`, `(?:`+rewritten+` )?`+should+` (?P<new>`+"`(?:return|throw) [^`]+`)")),
	func(s *site, w words) (repair.Candidate, error) {
		code, isCode := w.code("new"), w.isCode("new")
		isBare := w.groups["new"] == w.text
		isExhibit := isBare && w.follows && exhibit().MatchString(masked(s.request.Defect.Message))
		if isExhibit || w.warns(code) || isBare && code == "NullPointerException" || w.adds && !hasWord(w.text, "be") {
			return refuse(errOtherKind)
		}
		if isBare && !w.alone && !s.mentionsTypo() && !strings.HasSuffix(code, ";") || len(s.codeIn(s.marked)) == 0 && !isName(w.bare("new")) || len(code) > 1000 {
			return refuse(errOtherKind)
		}
		if verb := w.word("verb"); verb == "return" && (isCode || among(code, "true false null") || s.mentions(code)) && !among(code, interfaces+" "+primitives) {
			code = "return " + code
		} else if verb != "" && (verb == "return" || len(s.find(verb)) == 0) {
			return refuse(errOtherKind)
		}
		if name := withoutArguments(w.bare("new")); w.word("verb") != "return" && isPath(name) && (name == w.code("new") || len(s.find("(")) > 0 || s.mentionsTypo()) {
			if candidate, err := s.replaceSimilar(name, isCode || isCapitalized(name) && !isBare); err == nil || name == code {
				return candidate, err
			}
		}
		if !isCode && !w.has("verb") || strings.Contains(code, "...") {
			return refuse(errOtherKind)
		}
		return s.replaceClosest(code)
	}}

// exhibit announces code that shows something, and is not meant to be written.
var exhibit = lazily(`(?i)\b(?:fails?|crash(?:es)?|throws|breaks|repro\w*|upstream|elsewhere|currently|previously|originally|used to|(?:has|had|did|does|was) this)\b`)

// isPath reports whether code is one token, or names with dots between them.
func isPath(code string) bool {
	return isNumber(code) || among(code, binaryOperators+" < > === !==") || !slices.ContainsFunc(strings.Split(strings.TrimPrefix(code, "."), "."), func(part string) bool { return !isName(part) })
}

// Some code is taken for what new code replaces if it is at least this close to it, and by this much the closest.
const (
	closeEnough = 0.5
	clearLead   = 0.04
)

// spot is a place that new code might take.
type spot struct {
	extent
	code  string
	score float64
}

func (s *site) replaceClosest(code string) (repair.Candidate, error) {
	if found := s.find(strings.TrimSuffix(code, ";")); len(found) > 0 && !strings.HasSuffix(code, ";") && len(s.dialect.Lex(code)) > 0 {
		return refuse(errOtherKind) // The comment quotes the code.
	}
	spots := s.spots(code)
	slices.SortStableFunc(spots, func(a, b spot) int { return int(1000 * (b.score - a.score)) })
	if len(spots) == 0 || spots[0].score < closeEnough {
		return refuse(errOtherKind)
	}
	best := spots[0]
	if slices.ContainsFunc(spots[1:], func(other spot) bool { return best.score-other.score < clearLead && !best.overlaps(other.extent) }) {
		return refuse(errAmbiguous)
	}

	if s.strandsVariable(best) {
		return refuse(errAmbiguous)
	}
	edit, err := s.put(best.extent, best.code)
	if err != nil {
		return refuse(err)
	}
	if len(s.commentsIn(best.extent)) > 0 && !slices.ContainsFunc(s.dialect.Lex(code), func(token syntax.Token) bool { return token.Kind == syntax.Comment }) {
		return refuse(errAmbiguous)
	}
	return offer("Write the code that the comment gives.", edit)
}

func (s *site) spots(code string) (spots []spot) {
	written, marked := s.dialect.Lex(code), s.codeIn(s.marked)
	if len(written) == 0 || len(marked) == 0 || len(marked) > 2000 || s.dialect.IsProse() {
		return nil
	}
	expression := strings.TrimSuffix(code, ";")
	if parsed := s.javaExpression(expression); parsed != nil {
		spots = s.expressionSpots(parsed, expression != code)
	}
	if s.isJava() {
		spots = append(spots, s.statementSpots(code)...)
	}
	if s.isJava() && len(s.tree.Errors) == 0 && (len(spots) > 0 || s.javaExpression(expression) != nil ||
		len(s.javaStatements(code+";")) > 0 && java.Function(s.covering(extentOfToken(marked[0]))) != nil) {
		return spots
	}
	// Without a tree: the marked lines, or a run of them that opens as the new code does and ends with a bracket of its own.
	whole, last := across(marked), marked[len(marked)-1].Text
	if among(last, "; { : ,") && !strings.HasSuffix(code, last) && !strings.HasSuffix(code, "}") {
		whole.end = s.before(whole.end - len(last)).End
	}
	old := s.codeIn(whole)
	open, closed := imbalance(old)
	if nowOpen, nowClosed := imbalance(written); len(old) > 0 && open == nowOpen && closed == nowClosed && s.opensAlike(old, written) &&
		(s.hasFreeLayout() || 2*len(written) > len(old)) { // "rm -r" names an option, and is not the whole command.
		spots = append(spots, spot{whole, code, closeness(old, written) + 0.15})
	}
	for i, token := range marked {
		end := s.endOfOperand(marked[i:])
		if token.Text == written[0].Text && isName(token.Text) && !among(token.Text, keywords) && s.before(token.Start).Text != "." && end > 1 && s.endOfOperand(written) == len(written) {
			spots = append(spots, spot{across(marked[i : i+end]), code, closeness(marked[i:i+end], written)})
		}
	}
	return spots
}

// opensAlike reports whether two pieces of code are the same sort of statement.
func (s *site) opensAlike(old, written []syntax.Token) bool {
	assigns := func(code []syntax.Token) int {
		index := slices.IndexFunc(code, func(token syntax.Token) bool { return among(token.Text, assignments) })
		if index >= 0 && !isBalanced(code[:index]) {
			return -1
		}
		return index
	}
	a, b := assigns(old), assigns(written)
	if a > 0 && b > 0 {
		return old[a-1].Text == written[b-1].Text || old[0].Text == written[0].Text
	}
	return a == b && (old[0].Text == written[0].Text || !among(old[0].Text, keywords) && !among(written[0].Text, keywords) && s.endOfOperand(old) == len(old))
}

// endOfOperand counts the tokens of the name, with its dots and brackets, that opens some code.
func (s *site) endOfOperand(code []syntax.Token) int {
	depth := 0
	for i, token := range code {
		switch {
		case among(token.Text, "( [") || depth > 0 && token.Text == "{":
			depth++
		case depth > 0 && among(token.Text, ") ] }"):
			depth--
		case depth == 0 && i > 0 && token.Text != "." && code[i-1].Text != ".":
			return i
		}
	}
	if depth > 0 {
		return 0
	}
	return len(code)
}

// closeness is from 0 to 1: the share of two pieces' distinct words that both have. A word that is like one counts half.
func closeness(a, b []syntax.Token) float64 {
	first, second := wordsOf(a), wordsOf(b)
	var shared float64
	for _, word := range first {
		if slices.Contains(second, word) {
			shared++
		} else if slices.ContainsFunc(second, func(other string) bool {
			return !slices.Contains(first, other) && (likeness(word, other) >= similarNames || areKin(word, other) || other == "isEmpty" && among(word, emptinessTests))
		}) {
			shared += 0.5
		}
	}
	return 2 * shared / float64(max(len(first)+len(second), 1))
}

const emptinessTests = `size length 0 equals ""`

func wordsOf(code []syntax.Token) (words []string) {
	for _, token := range code {
		if token.Kind != syntax.Symbol && !among(token.Text, "new this final") && !slices.Contains(words, token.Text) {
			words = append(words, token.Text)
		}
	}
	return words
}

// indented gives the later lines of some code the indentation of the line at an offset.
func (s *site) indented(code string, offset int) string {
	return strings.ReplaceAll(strings.ReplaceAll(code, "\n", "\n"+s.indentAt(offset)), "\n"+s.indentAt(offset)+"\n", "\n\n")
}

// dedent takes the common indentation off some lines.
func dedent(code string) string {
	lines := strings.Split(strings.TrimRight(strings.TrimLeft(code, "\n"), " \t\n"), "\n")
	margin := text.Indent(lines[0])
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, margin)
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
