package textedit

import (
	"errors"
	"slices"
	"strings"

	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// write takes a comment that gives only the new code or words.
func write(s Site, intent english.Write) (repair.Candidate, error) {
	inProse := func(s Site, intent english.Write) (repair.Candidate, error) {
		if intent.Verb != "" || intent.Unasked && !intent.New.IsMarked() {
			return refuse(marked.ErrNoFit) // A bare word is read later, as the reviewer spelled it.
		}
		return reword(s.Code, english.Reword{Phrase: intent.New.Bare(), Quoted: intent.New.IsMarked()})
	}
	asKeyword := func(s Site, intent english.Write) (repair.Candidate, error) { return passKeyword(s, intent.New.Text()) }
	ways := []func(Site, english.Write) (repair.Candidate, error){writeSelected, asKeyword, writeCode, inProse}
	if s.SelectsProse() {
		ways = slices.Delete(ways, 1, 3)
	}
	for _, way := range ways {
		if candidate, err := way(s, intent); !errors.Is(err, marked.ErrNoFit) {
			return candidate, err
		}
	}
	return refuse(marked.ErrNoFit)
}

// writeCode finds the code that the new code is most like.
func writeCode(s Site, intent english.Write) (repair.Candidate, error) {
	code, isCode := intent.New.Text(), intent.New.IsMarked()
	isValue := (isCode || among(code, "true false null") || s.Mentions(code)) && !among(code, interfaces+" "+Primitives)
	switch {
	case (len(s.MarkedCode()) == 0 || s.IsText(s.Marked)) && (!intent.Typo || !marked.IsName(intent.New.Bare())):
		return refuse(marked.ErrNoFit)
	case intent.Verb == "return" && isValue:
		return writeClosest(s, "return "+code, closeEnough)
	case intent.Verb == "return", intent.Verb != "" && !s.Holds(intent.Verb):
		return refuse(marked.ErrNoFit)
	}
	if name := withoutArguments(intent.New.Bare()); isPath(name) && (name == code || s.Holds("(") || intent.Typo) {
		likeIt := similar{s, name, isCode || marked.IsCapitalized(name) && !intent.Bare, intent.Typo}
		if candidate, err := likeIt.replace(intent.New.Bare()); err == nil || name == code {
			return candidate, err
		}
	}
	if !isCode && intent.Verb == "" {
		return refuse(marked.ErrNoFit)
	}
	if intent.Shown {
		return writeClosest(s, code, closeWhenShown)
	}
	return writeClosest(s, code, closeEnough)
}

// isPath reports whether code is one token, or names with dots between them.
func isPath(code string) bool {
	isNoName := func(part string) bool { return !marked.IsName(part) }
	return isNumber(code) || among(code, binaryOperators+" === !==") ||
		!slices.ContainsFunc(strings.Split(strings.TrimPrefix(code, "."), "."), isNoName)
}

func writeClosest(s Site, code string, needed float64) (repair.Candidate, error) {
	written, count := s.Dialect.Lex(code), len(s.MarkedCode())
	isQuoted := s.Holds(code) && !strings.HasSuffix(code, ";")
	if isQuoted || strings.Contains(code, "...") || len(written) == 0 || count == 0 || count > 2000 || s.Dialect.IsProse() {
		return refuse(marked.ErrNoFit)
	}
	best, err := s.PlaceFor(code)
	if err != nil {
		return refuse(err)
	}
	if selected, isPart := s.Selection(); best.Score < needed || isPart && !selected.Overlaps(best.Range) {
		return refuse(marked.ErrNoFit)
	}
	edit, err := put(s, best.Range, best.Code)
	switch isComment := func(token syntax.Token) bool { return token.Kind == syntax.Comment }; {
	case err != nil:
		return refuse(err)
	case s.Text(marked.OfEdit(edit)) == edit.Text:
		return refuse(marked.ErrAlreadySo)
	case len(s.CommentsIn(best.Range)) > 0 && !slices.ContainsFunc(written, isComment):
		return refuse(marked.ErrAmbiguous)
	}
	return s.replaced("Write the code that the comment gives.", edit)
}

// Spot is a place that new code might take.
type Spot struct {
	marked.Range
	Code  string
	Score float64
}

// Some code is taken for what new code replaces if it is at least this close to it, and by this much the closest.
const (
	closeEnough = 0.5
	clearLead   = 0.04
	// closeWhenShown is for code that may be only an example.
	closeWhenShown = 0.7
)

// Best returns the spot that is close enough, and clearly the closest.
func Best(spots []Spot) (Spot, error) {
	slices.SortStableFunc(spots, func(a, b Spot) int { return int(1000 * (b.Score - a.Score)) })
	if len(spots) == 0 || spots[0].Score < closeEnough {
		return Spot{}, marked.ErrNoFit
	}
	best := spots[0]
	if slices.ContainsFunc(spots[1:], func(other Spot) bool { return best.Score-other.Score < clearLead && !best.Overlaps(other.Range) }) {
		return Spot{}, marked.ErrAmbiguous
	}
	return best, nil
}

// PlaceFor implements Grammar.
func (t Tokens) PlaceFor(code string) (Spot, error) {
	best, err := Best(append(t.Spots(code), t.expressionSpots(code)...))
	if err == nil && (MayMeanArgument(t.CodeIn(best.Range), t.Dialect.Lex(code)) || t.mayTurnATest(best)) {
		return Spot{}, marked.ErrAmbiguous
	}
	return best, err
}

// MayMeanArgument reports whether one call is like another only in its arguments, so that it may be meant to stand among them.
func MayMeanArgument(old, written []syntax.Token) bool {
	isCall := func(code []syntax.Token) bool {
		if marked.TokenAt(code, 0).Text == "new" {
			code = code[1:]
		}
		return len(code) > 3 && endOfOperand(code) == len(code) && code[len(code)-1].Text == ")" && !among(code[0].Text, keywords)
	}
	if !isCall(old) || !isCall(written) {
		return false
	}
	bothLog := isLogging(Callee(old)) && isLogging(Callee(written))
	return Closeness(Callee(old), written) == 0 && !bothLog
}

// Callee is a call without its last argument list.
func Callee(call []syntax.Token) []syntax.Token {
	depth := 0
	for i, token := range slices.Backward(call) {
		if depth += marked.Nesting(token); depth == 0 {
			return call[:i]
		}
	}
	return call
}

// Spots are the marked lines, and each run of them that opens as the new code does and ends with a bracket of its own.
func (t Tokens) Spots(code string) (spots []Spot) {
	written, tokens := t.Dialect.Lex(code), t.MarkedCode()
	whole, last := marked.Across(tokens), tokens[len(tokens)-1].Text
	if among(last, "; { : ,") && !strings.HasSuffix(code, last) && !strings.HasSuffix(code, "}") {
		whole.End = t.Before(whole.End - len(last)).End
	}
	if old := t.CodeIn(between(whole.Start, max(whole.Start, whole.End))); len(old) > 0 && opensAlike(old, written) {
		open, closed := marked.Imbalance(old)
		nowOpen, nowClosed := marked.Imbalance(written)
		isWhole := hasFreeLayout(t.File) || 2*len(written) > len(old) // "rm -r" names an option, and is not the whole command.
		if open == nowOpen && closed == nowClosed && isWhole {
			spots = append(spots, Spot{whole, code, Closeness(old, written) + 0.15})
		}
	}
	if !marked.IsName(written[0].Text) || among(written[0].Text, keywords) || endOfOperand(written) != len(written) {
		return spots
	}
	for i, token := range tokens {
		if token.Text != written[0].Text || isDotted(t.File, token) {
			continue
		}
		if operand := tokens[i : i+endOfOperand(tokens[i:])]; len(operand) > 1 {
			spots = append(spots, Spot{marked.Across(operand), code, Closeness(operand, written)})
		}
	}
	return spots
}

// opensAlike reports whether two pieces of code are the same sort of statement.
func opensAlike(old, written []syntax.Token) bool {
	assigns := func(code []syntax.Token) int {
		if index := marked.Index(code, assignments); index >= 0 && marked.IsBalanced(code[:index]) {
			return index
		}
		return -1
	}
	a, b := assigns(old), assigns(written)
	if a > 0 && b > 0 {
		return old[a-1].Text == written[b-1].Text || old[0].Text == written[0].Text
	}
	areOperands := !among(old[0].Text, keywords) && !among(written[0].Text, keywords) && endOfOperand(old) == len(old)
	return a == b && (old[0].Text == written[0].Text || areOperands)
}

// endOfOperand counts the tokens of the name, with its dots and brackets, that opens some code.
func endOfOperand(code []syntax.Token) int {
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
