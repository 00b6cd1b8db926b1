package textedit

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// ErrHalfAChange refuses new code that does not fit in with the code around it.
var ErrHalfAChange error = repair.WouldBreak.Because("the code around it would have to change too")

// put is the edit that writes code in a place, and keeps the meaning of the code around it.
func put(s Site, place marked.Range, code string) (repair.Edit, error) {
	if s.IsText(place) {
		return place.With(code), nil
	}
	old, written := s.CodeIn(place), s.Dialect.Lex(code)
	if len(old) == 0 || len(written) == 0 || strings.Contains(code, "...") && !strings.Contains(s.Text(place), "...") {
		return repair.Edit{}, marked.ErrNoFit
	}
	previous, next := s.Before(place.Start), s.After(place.End)
	if next.Text == "(" && strings.HasSuffix(code, ")") && marked.IsName(old[len(old)-1].Text) {
		closer, found := s.Closer(next)
		if !found || strings.HasSuffix(code, "()") && closer.Start > next.End {
			return repair.Edit{}, marked.ErrAmbiguous
		}
		place.End = closer.End
	}
	if written[0].Text == "." && previous.Text == "." && len(written) > 1 {
		code, written = code[1:], written[1:]
	}
	if change := (swap{s.File, place, old, written}); change.breaksType() || change.breaksCall() || change.breaksTest() {
		return repair.Edit{}, ErrHalfAChange
	}
	node := s.Covering(place)
	if node.Is("binary_expression", "BinaryExpr", "binary_operator") && marked.Has(old, binaryOperators) && len(old) > 2 &&
		(node.End != place.End || node.Start != place.Start && previous.Text != ".") {
		return repair.Edit{}, marked.ErrAmbiguous // It is no whole operand, as a + b in a + b * c.
	}
	return s.Write(place, code)
}

// Write implements Grammar.
func (t Tokens) Write(place marked.Range, code string) (repair.Edit, error) {
	bindsTighter := among(t.Before(place.Start).Text, "* / - ! not %") || among(t.After(place.End).Text, "* / . [ %")
	if bindsTighter && hasLooseOperator(t.Dialect.Lex(code)) && !hasLooseOperator(t.CodeIn(place)) {
		code = "(" + code + ")"
	}
	return place.With(t.Indented(code, place.Start)), nil
}

// hasLooseOperator reports whether code has an operator between operands, outside its brackets.
func hasLooseOperator(code []syntax.Token) bool {
	depth := 0
	for i, token := range code {
		if depth += marked.Nesting(token); depth == 0 && i > 0 && among(token.Text, binaryOperators+" and or ?") {
			return true
		}
	}
	return false
}

// swap knows the names that cannot simply take each other's place.
type swap struct {
	*marked.File
	place        marked.Range
	old, written []syntax.Token
}

// breaksType is true for a list that would be made as a set, and for new before what is no class.
func (s swap) breaksType() bool {
	from, to := calleeOf(s.old), calleeOf(s.written)
	keepsOldContainer := func(token syntax.Token) bool {
		return token.Text != from && among(token.Text, containerOf(from)) && !s.place.Holds(marked.OfToken(token))
	}
	if containerOf(to) != "" && containerOf(from) != containerOf(to) && slices.ContainsFunc(s.LineOf(s.old[0]), keepsOldContainer) {
		return true
	}
	isCall := marked.TokenAt(s.written, 1).Text == "." && !marked.IsCapitalized(to)
	return s.Before(s.place.Start).Text == "new" && (isCall || among(to, interfaces))
}

var assertionFamily = strings.NewReplacer("Not", "", "False", "True", "Same", "Equals")

// breaksCall is true where the new function needs another receiver or other arguments.
func (s swap) breaksCall() bool {
	from, to := calleeOf(s.old), calleeOf(s.written)
	if s.Before(s.place.Start).Text == "." {
		hasOwnReceiver := len(s.written) > 1 &&
			(s.written[1].Text == "." && marked.TokenAt(s.old, 1).Text != "." || among(s.written[0].Text, "! new"))
		becomesLogging := strings.HasPrefix(from, "print") && !strings.HasPrefix(to, "print") && isLogging(s.written)
		if becomesLogging || hasOwnReceiver && s.old[0].Text != "." {
			return true
		}
	}
	keepsArguments := s.After(s.place.End).Text == "(" && !marked.Has(s.written, "(")
	isOtherAssertion := strings.HasPrefix(from, "assert") && assertionFamily.Replace(from) != assertionFamily.Replace(to)
	stopsLogging := isLogging(s.old) && !isLogging(s.written) && from != "" && len(s.old) > 1
	return keepsArguments && (to == "isEmpty" && from == "equals" || isOtherAssertion || stopsLogging)
}

var testsForSome = regexp.MustCompile(`(?:>|!=) ?0$|>= ?1$`)

// breaksTest is true where a predicate would still be compared with a number, or would say the opposite.
func (s swap) breaksTest() bool {
	from, next := calleeOf(s.old), s.After(s.place.End)
	if closer, found := s.Closer(next); next.Text == "(" && found {
		next = s.After(closer.End)
	}
	isOpposite := among(from, "size length") && testsForSome.MatchString(s.Text(s.place)) && s.written[0].Text != "!"
	return IsPredicate(calleeOf(s.written)) && !IsPredicate(from) && (among(next.Text, "== != < > <= >=") || isOpposite)
}
