package plain

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

const (
	oldPiece = `(?:the |an? |this )?` + oldCode
	newPiece = `(?:the |an? )?` + newCode
)

var substitution = kind{forms(either(
	oldCode+` ?(?P<sure>-?-+>|==?>) ?`+newCode, "`"+`(?P<old>[^`+"`"+` ]+) (?P<sure>[-=]>) (?P<new>[\pL\d_$]+)`+"`",
	`(?:use |call |write |(?:(?:it|this) )?`+should+` be )?`+newPiece+`(?: here)?,? (?:instead of|rather than|in place of|over|(?:and )?not) (?:using )?`+oldPiece,
	`instead of `+oldPiece+`,? (?:(?:you|we) (?:can|could|should) )?use `+newPiece,
	`(?P<sure>replace|change|swap|switch|correct|fix) `+oldPiece+` (?:with|by|to|for|into) `+newPiece, `change from `+oldPiece+` to `+newPiece,
	oldPiece+` `+should+` (?:be|read|say)(?: (?:replaced|changed|simplified) (?:with|by|to)| spelled| spelt)? `+newPiece)),
	func(s *site, w words) (repair.Candidate, error) {
		// A quotation is a string if the code has it so, and otherwise just set apart.
		old, code := w.code("old"), w.code("new")
		if len(s.find(old)) == 0 || s.dialect.IsProse() {
			old, code = w.bare("old"), w.bare("new")
		}
		isEnglish := !w.isCode("new") && !among(code, keywords) && !isCapitalized(code) && !s.mentions(code)
		isOtherWord := isEnglish && likeness(old, code) < similarNames
		if isOtherWord && !w.has("sure") && (!w.isCode("old") || !strings.Contains(strings.ToLower(w.text), "instead")) {
			return refuse(errOtherKind) // "`count` should be positive".
		}
		if isOtherWord && isCapitalized(old) && len(s.find(old)) > 0 && !s.dialect.IsProse() && !among(code, builtinTypes) {
			return refuse(errOtherKind) // "Use streams instead of ArrayList".
		}
		if among(strings.ToLower(code), participles) && !w.isCode("new") && (!strings.HasSuffix(w.groups["sure"], ">") || len(s.findInText(old)) == 0) {
			return refuse(errOtherKind)
		}
		if (among(w.word("sure"), "swap switch") || hasWord(masked(w.text), "over")) && len(s.find(code)) > 0 {
			return refuse(errAmbiguous) // The two may have to change places.
		}
		if strings.Contains(w.text, " not ") && (w.isOpenQuestion() || !w.isCode("new") && !strings.Contains(w.text, ", not ") && !strings.Contains(w.text, " be ")) {
			return refuse(errOtherKind) // As in "if not done".
		}
		if isLiteral := among(code, "null nil None true false True False") || isNumber(code); !value().MatchString(old) &&
			(w.warns(code) || isLiteral && strings.Contains(strings.ToLower(w.text), " be ")) {
			return refuse(errOtherKind) // That is said of its value.
		}
		if !w.isCode("old") && among(strings.ToLower(old), "it this that") || !w.has("sure") && among(old, keywords) && among(code, keywords) && !areKin(old, code) {
			return refuse(errOtherKind)
		}
		return s.substitute(old, code, false)
	}}

const participles = "removed deleted dropped inlined moved renamed used checked enough fine it this that something"

var sed = kind{forms(either("`s/(?P<old>(?:[^/\\\\]|\\\\.)+)/(?P<new>(?:[^/\\\\]|\\\\.)*)(?:/(?P<all>g)?)?`")), func(s *site, w words) (repair.Candidate, error) {
	unescape := func(text string) string { return escaped.ReplaceAllString(text, "$1") }
	old, code := unescape(w.groups["old"]), unescape(w.groups["new"])
	if backReference().MatchString(w.groups["new"]) {
		return refuse(errAmbiguous)
	}
	if len(s.find(old))+len(s.findInText(old)) > 0 && code != "" {
		return s.substitute(old, code, w.has("all"))
	}
	place, err := s.onlyExtent(s.findBytes(old))
	if err != nil {
		return refuse(err)
	}
	if inside := s.codeIn(place); len(inside) == 1 && isName(inside[0].Text) && !s.isText(place) && extentOfToken(inside[0]).holds(place) && inside[0].Text != old {
		return s.substitute(inside[0].Text, strings.Replace(inside[0].Text, old, code, 1), false)
	}
	if code == "" && !s.cutsWord(place) && strings.TrimSpace(old) == old && s.isText(place) {
		edit, err := s.without(place)
		return repair.Candidate{Edits: []repair.Edit{edit}, Summary: "Remove " + old + "."}, err
	}
	return offer("Replace "+old+" with "+code+".", place.with(code))
}}

var (
	escaped       = regexp.MustCompile(`\\([^\w])`)
	backReference = lazily(`\\\d|^&\pL+$|^\pL+&$`)
)

// substitute replaces a piece of the marked code or text. If that is a declared name, it renames.
func (s *site) substitute(old, code string, everywhere bool) (repair.Candidate, error) {
	summary := "Replace " + old + " with " + code + "."
	places := s.find(old)
	if len(places) == 0 || isName(withoutArguments(old)) && withoutArguments(code) != code && len(s.find(withoutArguments(old)+"()")) == 0 {
		oldName, oldArguments, _ := strings.Cut(old, "(")
		name, arguments, _ := strings.Cut(code, "(")
		if (oldArguments == arguments || withoutArguments(old) == oldName && withoutArguments(code) == name) && len(s.find(oldName+"(")) > 0 {
			old, code, places = oldName, name, s.find(oldName)
		}
	}
	if len(places) == 0 || s.dialect.IsProse() {
		places = s.findInText(old)
		if !everywhere || len(places) == 0 {
			place, err := s.onlyExtent(places)
			return repair.Candidate{Edits: []repair.Edit{place.with(code)}, Summary: summary}, err
		}
	} else if name := s.after(places[0].start); name.Text == old && isName(code) {
		switch {
		case among(old, "let var") && among(code, "const val"):
			return s.declareConstant(code)
		case s.describes(code, name):
			return refuse(errAmbiguous)
		case s.isRename(name, places, code):
			return s.rename(name, code)
		case s.leavesUses(name, places, code):
			return refuse(errUnknownScope)
		}
	}
	if among(code, interfaces) {
		places = slices.DeleteFunc(places, func(e extent) bool { return s.before(e.start).Text == "new" })
	}
	// Both sides of Type name = new Type() change together.
	if together := len(places) == 2 && s.before(places[1].start).Text == "new" && isName(code); !everywhere && !together || len(places) == 0 {
		place, err := s.onlyExtent(places)
		if err != nil {
			return refuse(err)
		}
		places = []extent{place}
	}
	var edits []repair.Edit
	for _, place := range places {
		edit, err := s.put(place, code)
		if err != nil {
			return refuse(err)
		}
		edits = append(edits, edit)
	}
	return offer(summary, edits...)
}

const interfaces = "List Map Set Collection Iterable Queue Deque SortedMap SortedSet ConcurrentMap CharSequence"

const (
	builtinTypes = primitives + " str string bool bytes number any unknown object rune uint int8 int16 int32 int64 uint8 uint16 uint32 uint64 float32 float64 unsigned size_t"
	dataFiles    = "yml yaml json toml properties cfg conf"
)

// describes reports whether a word is a name's type or modifier, as in "`n` should be `long`", and so not its replacement.
func (s *site) describes(word string, name syntax.Token) bool {
	if among(name.Text, keywords+" "+builtinTypes) || isCapitalized(name.Text) || isNumber(name.Text) || s.hasExtension(dataFiles) {
		return false
	}
	isClass := isCapitalized(word) && word != strings.ToUpper(word) && likeness(name.Text, word) < misspelled && (s.language == syntax.Java || s.declares(name))
	return isClass || s.before(name.Start).Text != "." && among(word, keywords+" "+builtinTypes) && !among(word, "this self super") && !value().MatchString(word)
}

// leavesUses reports whether a new name in some places would part them from the other uses of the old one.
func (s *site) leavesUses(old syntax.Token, places []extent, name string) bool {
	// Without a tree, a parameter or a tag is not known to declare.
	mayDeclare := s.tree == nil && !s.hasExtension(dataFiles) && isName(old.Text) && !isCapitalized(old.Text) && !s.mentions(name) && !value().MatchString(name) &&
		!among(old.Text, keywords+" "+builtinTypes) && s.before(old.Start).Text != "." && s.after(old.End).Text != "("
	return (mayDeclare || s.declares(old)) && slices.ContainsFunc(s.usesLeft(old, nil), func(use syntax.Token) bool {
		return mayDeclare || !slices.Contains(places, extentOfToken(use))
	})
}

// isRename tells a new name for something from the use of another thing that is already there.
func (s *site) isRename(old syntax.Token, places []extent, name string) bool {
	if among(old.Text, keywords) || among(name, keywords) || s.isImport(old) {
		return false
	}
	if slices.ContainsFunc(places, func(e extent) bool { return s.declares(s.after(e.start)) }) {
		return true
	}
	isField := s.before(s.before(old.Start).Start).Text == "this"
	return !s.mentions(name) && (s.before(old.Start).Text != "." || isField) && !isCapitalized(name) &&
		slices.ContainsFunc(s.code, func(token syntax.Token) bool {
			return token.Text == old.Text && !s.isImport(token) && s.declares(token)
		})
}

// put is the edit that writes code in a place, and keeps the meaning of the code around it.
func (s *site) put(place extent, code string) (repair.Edit, error) {
	if s.isText(place) {
		return place.with(code), nil
	}
	old, written := s.codeIn(place), s.dialect.Lex(code)
	if len(old) == 0 || len(written) == 0 || strings.Contains(code, "...") && !strings.Contains(s.text(place), "...") {
		return repair.Edit{}, errOtherKind
	}
	previous, next := s.before(place.start), s.after(place.end)
	if next.Text == "(" && strings.HasSuffix(code, ")") && isName(old[len(old)-1].Text) {
		closer, found := s.closer(next)
		if !found || strings.HasSuffix(code, "()") && closer.Start > next.End {
			return repair.Edit{}, errAmbiguous
		}
		place.end, next = closer.End, s.after(closer.End)
	}
	if written[0].Text == "." && previous.Text == "." {
		code, written = code[1:], written[1:]
	}
	if err := s.objectionToSwap(place, old, written); err != nil {
		return repair.Edit{}, err
	}
	node := s.covering(place)
	hasOperator := slices.ContainsFunc(old, func(token syntax.Token) bool { return among(token.Text, binaryOperators+" < >") }) && len(old) > 2
	if node.Is("binary_expression", "BinaryExpr", "binary_operator") && hasOperator && (node.End != place.end || node.Start != place.start && previous.Text != ".") {
		return repair.Edit{}, errAmbiguous // It is no whole operand, as a + b in a + b * c.
	}
	if parsed := s.javaExpression(code); parsed != nil && isExpression(node) && extentOf(node) == place && previous.Text != "." && node.Field != "name" {
		return java.ReplaceExpression(node, java.Code{Text: s.indented(code, place.start), Precedence: java.PrecedenceOf(parsed)}), nil
	}
	if !s.isJava() && hasLooseOperator(written) && !hasLooseOperator(old) && (among(previous.Text, "* / - ! not %") || among(next.Text, "* / . [ %")) {
		code = "(" + code + ")"
	}
	return place.with(s.indented(code, place.start)), nil
}

// hasLooseOperator reports whether code has an operator between operands, outside its brackets.
func hasLooseOperator(code []syntax.Token) bool {
	for i, token := range code {
		if open, _ := imbalance(code[:i]); open == 0 && i > 0 && among(token.Text, binaryOperators+" < > and or ?") {
			return true
		}
	}
	return false
}

var predicate = lazily(`^!?(?:(?:is|has)[A-Z]\w*|equals\w*|contains\w*|startsWith|endsWith)$`)

// objectionToSwap knows the names that cannot simply take each other's place.
func (s *site) objectionToSwap(place extent, old, written []syntax.Token) error {
	from, to := calleeOf(old), calleeOf(written)
	previous, next := s.before(place.start), s.after(place.end)
	isBareName := next.Text == "(" && !slices.ContainsFunc(written, func(token syntax.Token) bool { return token.Text == "(" })
	if closer, found := s.closer(next); next.Text == "(" && found {
		next = s.after(closer.End)
	}
	family := func(name string) string {
		return strings.NewReplacer("Not", "", "False", "True", "Same", "Equals").Replace(name)
	}
	leavesContainer := containerOf(from) != "" && containerOf(to) != "" && containerOf(from) != containerOf(to) &&
		slices.ContainsFunc(s.lineOf(old[0]), func(token syntax.Token) bool {
			return token.Text != from && among(token.Text, containerOf(from)) && !place.holds(extentOfToken(token))
		})
	switch {
	case leavesContainer, s.leavesPackage(place, to), previous.Text == "." && strings.HasPrefix(from, "print") && isLogging(written) && !strings.HasPrefix(to, "print"),
		previous.Text == "." && len(written) > 1 && (written[1].Text == "." && tokenAt(old, 1).Text != "." || written[0].Text == "!" || written[0].Text == "new") && !strings.HasPrefix(s.text(place), "."),
		previous.Text == "new" && tokenAt(written, 1).Text == "." && !isCapitalized(to), previous.Text == "new" && among(to, interfaces),
		predicate().MatchString(to) && !predicate().MatchString(from) && (among(next.Text, "== != < > <= >=") || among(from, "size length") && negated().MatchString(s.text(place)) && written[0].Text != "!"),
		isBareName && (to == "isEmpty" && from == "equals" || strings.HasPrefix(from, "assert") && family(from) != family(to)),
		isBareName && isLogging(old) && !isLogging(written) && from != "" && len(old) > 1:
		return wouldBreak("the code around it would have to change too")
	}
	return nil
}

// leavesPackage reports whether a class that is written with its package of the JDK would be replaced by one that is not known to be there.
func (s *site) leavesPackage(place extent, class string) bool {
	pkg := jdkQualifier().FindString(s.source[s.lines.Start(s.lines.At(place.start)):place.start])
	return pkg != "" && isCapitalized(s.text(place)) && pkg != jdkPackage(class)+"."
}

var jdkQualifier = lazily(`\bjavax?\.(?:[a-z]+\.)+$`)

var negated = lazily(`(?:>|!=) ?0$|>= ?1$`)

// calleeOf is the last name outside the brackets of some code.
func calleeOf(code []syntax.Token) (name string) {
	depth := 0
	for _, token := range code {
		switch {
		case among(token.Text, "( [ {"):
			depth++
		case among(token.Text, ") ] }"):
			depth--
		case depth == 0 && isName(token.Text):
			name = token.Text
		}
	}
	return name
}
