package textedit

import (
	"slices"
	"strings"

	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// removePiece takes a part out of a line: an annotation, a call, an argument, an operand, a word.
func removePiece(s Site, intent english.RemovePiece) (repair.Candidate, error) {
	if intent.NullCheck {
		return refuse(marked.ErrNoFit)
	}
	return s.RemoveOneOf(pieces(s, intent.Remove), intent.CallsUnused)
}

// RemoveOneOf takes out the one piece that a comment may mean.
func (s Site) RemoveOneOf(places []marked.Range, isCalledUnused bool) (repair.Candidate, error) {
	place, err := s.OnlyRange(places)
	if err != nil {
		return refuse(err)
	}
	if node := s.Covering(place); isCalledUnused && (s.IsText(place) || node.Is("identifier") && node.Parent.Is("argument_list")) {
		return refuse(marked.ErrAmbiguous) // It is used right here, so something else is meant.
	}
	edit, err := without(s, place)
	if err != nil {
		return refuse(err)
	}
	return s.replaced("Remove what the comment names.", edit)
}

func pieces(s Site, intent english.Remove) []marked.Range {
	said, bare := intent.Named.Text(), intent.Named.Bare()
	isEnglish := !intent.Named.IsMarked() && intent.Noun == "" && (!intent.CallsUnused || !s.declaresOnMark())
	switch selected, isPart := s.Selection(); {
	case strings.HasPrefix(said, "@") || intent.Noun.Is("annotation decorator"):
		name, _, _ := strings.Cut(strings.TrimPrefix(bare, "@"), "(")
		return annotations(s.Code, name)
	case said == "" && intent.Noun == "" && isPart && !intent.Follows:
		if words, found := s.Selected(); found {
			selected = words
		}
		return []marked.Range{selected}
	case said == "" || isEnglish || opensStatement(s, intent.Subject):
		return nil
	}
	for _, spelling := range []string{said, bare, withoutArguments(bare)} {
		if places := s.Find(spelling); len(places) > 0 && !s.Dialect.IsProse() {
			return places
		}
	}
	return s.FindInText(bare)
}

// annotations returns the marked ones with a name, or with any if it is empty.
func annotations(c *marked.Code, name string) (places []marked.Range) {
	for _, at := range c.Find("@" + name) {
		end := c.After(at.Start + 1)
		for c.After(end.End).Text == "." {
			end = c.After(c.After(end.End).End)
		}
		if next := c.After(end.End); next.Text == "(" && next.Start == end.End {
			end, _ = c.Closer(next)
		}
		if end.End > at.Start {
			places = append(places, between(at.Start, end.End))
		}
	}
	return places
}

// without is the edit that takes a piece out, and leaves the code around it whole.
func without(s Site, place marked.Range) (repair.Edit, error) {
	code := s.CodeIn(place)
	opensComment := slices.ContainsFunc(s.CommentsIn(place), func(comment syntax.Token) bool { return comment.Start == place.Start })
	switch {
	case s.IsText(place) && !s.CutsWord(place) && !opensComment:
		return withoutWords(s.File, place), nil
	case len(code) == 0 && place == marked.OfToken(marked.TokenAt(s.CommentsIn(place), 0)):
		return s.Cut(place), nil
	case len(code) == 0:
		return repair.Edit{}, marked.ErrAmbiguous
	case code[0].Text == "@":
		return s.Cut(place), nil
	case len(code) == 1 && isImport(s.File, code[0]) && s.Declares(code[0]) && s.Before(place.Start).Text != "as":
		return withoutImportedName(s.File, place)
	case len(code) == 2 && among(code[0].Text+code[1].Text, "==true !=false ==True"):
		return between(s.Before(place.Start).End, place.End).With(""), nil
	}
	if among(code[0].Text, ". = && ||") && len(code) > 1 {
		place.Start = code[1].Start
	}
	if among(code[len(code)-1].Text, "&& ||") && len(code) > 1 {
		place.End = code[len(code)-2].End
	}
	return s.RemovePiece(place)
}

func withoutImportedName(f *marked.File, place marked.Range) (repair.Edit, error) {
	switch previous, next := f.Before(place.Start), f.After(place.End); {
	case next.Text == "," && len(f.LineOf(next)) == 2:
		return f.Cut(between(place.Start, next.End)), nil
	case next.Text == "," && among(previous.Text, ", import { ("):
		return between(place.Start, f.After(next.End).Start).With(""), nil
	case previous.Text == ",":
		return between(previous.Start, place.End).With(""), nil
	}
	return repair.Edit{}, marked.ErrAmbiguous
}

// RemovePiece implements Grammar.
func (t Tokens) RemovePiece(place marked.Range) (repair.Edit, error) {
	if edit, found := t.WithoutLink(place); found {
		return edit, nil
	}
	call := t.Covering(place).Enclosing("call")
	if call.Child("function").Text() == t.Text(place) && among(t.Text(place), "list str bool tuple set int") {
		if given := call.Child("arguments").NamedChildren(); len(given) == 1 && !hasLooseOperator(t.CodeIn(marked.Of(given[0]))) &&
			call.Child("arguments").Is("argument_list") {
			return marked.Of(call).With(given[0].Text()), nil
		}
	}
	switch node := t.Covering(place); {
	case node == nil || marked.Of(node) != place:
	case node.Parent.Is("boolean_operator"):
		return WithoutOperand(node), nil
	case node.Parent.Is("argument_list", "list"):
		return WithoutItem(node), nil
	}
	return repair.Edit{}, marked.ErrAmbiguous
}

// WithoutOperand deletes one side of an operation, with the operator.
func WithoutOperand(operand *syntax.Node) repair.Edit {
	if operand.Field == "left" {
		return between(operand.Start, operand.Parent.Child("right").Start).With("")
	}
	return between(operand.Parent.Child("left").End, operand.End).With("")
}

// WithoutItem deletes an item of a list, with its comma.
func WithoutItem(item *syntax.Node) repair.Edit {
	items := item.Parent.NamedChildren()
	switch index := slices.Index(items, item); {
	case index > 0:
		return between(items[index-1].End, item.End).With("")
	case len(items) > 1:
		return between(item.Start, items[1].Start).With("")
	}
	return marked.Of(item).With("")
}

// BracketsOf finds the argument list of the call that a place is or names.
func (t Tokens) BracketsOf(place marked.Range) (brackets marked.Range, found bool) {
	opener := t.After(place.End)
	if index := marked.Index(t.CodeIn(place), "("); index >= 0 {
		opener = t.CodeIn(place)[index]
	}
	closer, closed := t.Closer(opener)
	return between(opener.Start, closer.End), opener.Text == "(" && closed && closer.End >= place.End
}

// WithoutLink drops a link of a chain, as in a.trim().b().
func (t Tokens) WithoutLink(place marked.Range) (edit repair.Edit, found bool) {
	brackets, isCall := t.BracketsOf(place)
	dot := t.Before(place.Start)
	if !isCall || dot.Text != "." {
		return repair.Edit{}, false
	}
	receiver, call := t.Before(dot.Start), t.Covering(between(place.Start, brackets.End))
	if among(receiver.Text, "it test describe") && among(t.Text(place), "only skip") {
		return between(dot.Start, place.End).With(""), true
	}
	// An element is not its container, and a name alone is no statement.
	takesElement := t.After(place.Start).Text == "get" && t.Text(brackets) != "()"
	leavesName := marked.IsName(receiver.Text) && t.LineOf(receiver)[0] == receiver && t.After(brackets.End).Text != "."
	if call != nil {
		leavesName = call.Parent.Is("expression_statement", "ExprStmt") && receiver.Text != ")"
	}
	isOwn := marked.IsCapitalized(receiver.Text) || among(receiver.Text, "this self super")
	return between(receiver.End, brackets.End).With(""), !takesElement && !leavesName && !isOwn
}
