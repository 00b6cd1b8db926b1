package textedit

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/golang"
	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// The intents that take Go's tree. Their layout is left to gofmt, and their types to the compile check.

func (g goGrammar) carryOut(intent english.Intent) (repair.Candidate, error) {
	if g.IsWellFormed() {
		switch intent := intent.(type) {
		case english.Inline:
			return g.inline(intent)
		case english.RemoveElse:
			return g.removeElse(intent)
		case english.RemoveCast:
			return g.removeConversion(intent.Type)
		case english.DeclareConstant:
			return g.declareConstant(intent.Keyword)
		case english.ExtractConstant:
			return g.extractConstant(intent)
		case english.Write:
			if candidate, err := g.writeIdiom(intent.New.Bare()); err == nil {
				return candidate, nil
			}
		}
	}
	return Site{g.Code, g}.CarryOut(intent)
}

// goVariable is one that a statement declares alone, with := or var, and gives a value.
type goVariable struct{ statement, name, written, value *syntax.Node }

func (g goGrammar) variableOf(n *syntax.Node) (variable goVariable, found bool) {
	parts := n.Children
	switch {
	case n.Is("AssignStmt") && len(parts) == 2 && g.After(parts[0].End).Text == ":=":
		return goVariable{n, parts[0], nil, parts[1]}, g.IsUnit(n)
	case !n.Is("GenDecl") || g.After(n.Start).Text != "var" || len(parts) != 1 || n.End != parts[0].End:
		return goVariable{}, false
	}
	parts = parts[0].Children
	variable = goVariable{statement: n, name: parts[0], value: parts[len(parts)-1]}
	if len(parts) == 3 {
		variable.written = parts[1]
	}
	return variable, len(parts) <= 3 && g.After(parts[0].End).Text != "," && g.Before(variable.value.Start).Text == "="
}

func (g goGrammar) markedVariable(named string) (goVariable, error) {
	var found []goVariable
	for _, n := range g.Starting("AssignStmt", "GenDecl") {
		if variable, is := g.variableOf(n); is && (named == "" || named == variable.name.Text()) {
			found = append(found, variable)
		}
	}
	return marked.Only(g.Code, found, func(v goVariable) marked.Range { return marked.Of(v.statement) })
}

// mentionsIn leaves out the fields and methods that have the name.
func (g goGrammar) mentionsIn(n *syntax.Node, name string) []*syntax.Node {
	return nodesIn(n, func(inner *syntax.Node) bool {
		return inner.Is("Ident") && inner.Text() == name && g.Before(inner.Start).Text != "."
	})
}

func nodesIn(n *syntax.Node, passes func(*syntax.Node) bool) []*syntax.Node {
	return slices.DeleteFunc(slices.Collect(n.All()), func(inner *syntax.Node) bool { return !passes(inner) })
}

func (g goGrammar) declareConstant(keyword string) (repair.Candidate, error) {
	variable, err := g.markedVariable("")
	if err != nil || keyword != "const" {
		return refuse(marked.ErrNoFit)
	}
	name, head := variable.name.Text(), "const "+variable.name.Text()
	if variable.written != nil {
		head += " " + variable.written.Text()
	}
	for _, use := range g.mentionsIn(g.Root, name) {
		meetsFraction := use.Parent.Is("BinaryExpr") && len(nodesIn(use.Parent, isFraction)) > 0
		if meetsFraction && variable.written == nil && !isFraction(variable.value) {
			return refuse(repair.WouldBreak.Because("as a constant, " + name + " would be computed with fractions"))
		}
	}
	edit := between(variable.statement.Start, variable.value.Start).With(head + " = ")
	return repair.Candidate{Edits: []repair.Edit{edit}, Summary: "Declare " + name + " with const.", Rebinds: []string{name}}, nil
}

var fraction = regexp.MustCompile(`^\d*(?:\.\d|\d[.eE])`)

func isFraction(n *syntax.Node) bool { return n.Is("BasicLit") && fraction.MatchString(n.Text()) }

// extractConstant declares it above the declaration that holds the value. A number takes its unit of time along.
func (g goGrammar) extractConstant(intent english.ExtractConstant) (repair.Candidate, error) {
	value, err := g.OnlyNode(slices.DeleteFunc(g.Starting("BasicLit"), func(n *syntax.Node) bool {
		isMeant := intent.Of == "" || strings.Trim(intent.Of, `"`) == strings.Trim(n.Text(), `"`) || intent.Of == n.Parent.Text()
		return !isMeant || n.Parent.Is("ImportSpec", "Field")
	}))
	switch {
	case err != nil:
		return refuse(err)
	case intent.Name == "":
		return g.declareConstant("const")
	case !marked.IsName(intent.Name) || g.Mentions(intent.Name):
		return refuse(marked.ErrNoFit)
	}
	hasUnit := value.Parent.Is("BinaryExpr") && strings.HasPrefix(strings.ReplaceAll(value.Parent.Text(), " ", ""), value.Text()+"*time.")
	if hasUnit && intent.Of != value.Text() || value.Parent.Text() == "-"+value.Text() || intent.Of == value.Parent.Text() {
		value = value.Parent
	}
	top := value
	for top.Parent != g.Root {
		top = top.Parent
	}
	line := top.StartLine()
	for line > 1 && leadsIn(g.File, line-1) {
		line--
	}
	declaration := between(g.Lines.Start(line), g.Lines.Start(line)).With("const " + intent.Name + " = " + value.Text() + "\n\n")
	return offer("Name the value "+intent.Name+".", declaration, marked.Of(value).With(intent.Name))
}

func (g goGrammar) removeConversion(named string) (repair.Candidate, error) {
	call, err := g.OnlyNode(slices.DeleteFunc(g.Starting("CallExpr"), func(n *syntax.Node) bool {
		to := n.Children[0].Text()
		return len(n.Children) != 2 || named != "" && to != named || !among(to, builtinTypes+" []byte") && to != named
	}))
	if err != nil {
		return refuse(err)
	}
	value := call.Children[1]
	if !golang.HaveOneType(g.File.File, call, value) {
		return refuse(repair.UnknownType.Because(value.Text() + " is not known to be of type " + call.Children[0].Text()))
	}
	return offer("Remove the conversion.", marked.Of(call).With(asOperand(value, call)))
}

// asOperand is the text of an expression for the place of another.
func asOperand(value, place *syntax.Node) string {
	isBase := place.Parent.Is("SelectorExpr", "IndexExpr", "SliceExpr", "TypeAssertExpr", "CallExpr") && place.Previous() == nil
	if value.Is("BinaryExpr") && (isBase || place.Parent.Is("BinaryExpr", "UnaryExpr", "StarExpr")) ||
		value.Is("UnaryExpr", "StarExpr") && (isBase || place.Parent.Is("UnaryExpr")) {
		return "(" + value.Text() + ")"
	}
	return value.Text()
}

func (g goGrammar) removeElse(intent english.RemoveElse) (repair.Candidate, error) {
	statement, err := g.OnlyNode(g.Touched(func(n *syntax.Node) bool {
		keyword := g.Before(lastChild(n).Start)
		return n.Is("IfStmt") && keyword.Text == "else" && g.Marked.Holds(marked.OfToken(keyword))
	}))
	if err != nil {
		return refuse(err)
	}
	other := lastChild(statement)
	taken, last := other.Previous(), lastChild(other.Previous())
	leaves := last.Is("ReturnStmt", "BranchStmt") || last.Is("ExprStmt") && strings.HasPrefix(last.Text(), "panic(")
	if !leaves || intent.MayMeanBranch || !g.IsUnit(statement) || !other.Is("BlockStmt") ||
		len(g.CommentsIn(between(taken.End, g.Lines.End(other.StartLine())))) > 0 {
		return refuse(marked.ErrAmbiguous) // The reviewer may mean that the whole branch should go.
	}
	if g.hasOwnNames(statement, other) {
		return refuse(repair.WouldBreak.Because("a variable of the if statement would get another scope"))
	}
	closing := between(other.Start+len(strings.TrimRight(g.Text(between(other.Start, other.End-1)), " \t\r\n")), other.End)
	return offer("Remove the else.", between(taken.End, other.Start+1).With(""), closing.With(""))
}

// hasOwnNames reports whether an else block uses a name of the if statement's head, or declares one that the code around it has.
func (g goGrammar) hasOwnNames(statement, block *syntax.Node) bool {
	declaredIn := func(n *syntax.Node) []syntax.Token {
		code := g.CodeIn(marked.Of(n))
		if n.Is("DeclStmt") {
			return code[1:]
		} else if n.Is("AssignStmt") {
			return code[:max(marked.Index(code, ":="), 0)]
		}
		return nil
	}
	isInBlock := func(name syntax.Token) bool { return len(g.mentionsIn(block, name.Text)) > 0 }
	isOutside := func(name syntax.Token) bool {
		return len(g.mentionsIn(statement.Enclosing("FuncDecl", "File"), name.Text)) > len(g.mentionsIn(block, name.Text))
	}
	return slices.ContainsFunc(declaredIn(statement.Children[0]), isInBlock) ||
		slices.ContainsFunc(block.Children, func(inner *syntax.Node) bool { return slices.ContainsFunc(declaredIn(inner), isOutside) })
}

func lastChild(n *syntax.Node) *syntax.Node {
	if len(n.Children) == 0 {
		return n
	}
	return n.Children[len(n.Children)-1]
}

// writeIdiom serves the new code that has no word in common with what it replaces, and another way to declare the marked variable.
func (g goGrammar) writeIdiom(code string) (repair.Candidate, error) {
	switch code {
	case "any":
		place, err := g.OnlyRange(g.Find("interface{}"))
		return repair.Candidate{Edits: []repair.Edit{place.With(code)}, Summary: "Use any."}, err
	case "%w":
		return g.wrapError()
	}
	variable, err := g.markedVariable("")
	if err != nil {
		return refuse(err)
	}
	name := variable.name.Text()
	switch isLocalVar := variable.statement.Parent.Is("DeclStmt"); {
	case code == ":=" && isLocalVar && (variable.written == nil || golang.HaveOneType(g.File.File, variable.written, variable.value)):
		return offer("Declare "+name+" with :=.", between(variable.statement.Start, variable.value.Start).With(name+" := "))
	case strings.HasPrefix(code, "var "+name+" ") && !strings.Contains(code, "\n") && variable.statement.Is("AssignStmt") &&
		len(g.CommentsIn(marked.Of(variable.statement))) == 0:
		return Site{g.Code, g}.replaced("Write the code that the comment gives.", marked.Of(variable.statement).With(code))
	}
	return refuse(marked.ErrNoFit)
}

var (
	lastVerb  = regexp.MustCompile(`%[vs][^%]*$`)
	errorName = regexp.MustCompile(`^\w*[eE]rr\d*$`)
)

// wrapError serves the usual call of fmt.Errorf, whose last argument is the error.
func (g goGrammar) wrapError() (repair.Candidate, error) {
	call, err := g.OnlyNode(g.Touched(func(n *syntax.Node) bool {
		return n.Is("CallExpr") && n.Children[0].Text() == "fmt.Errorf" && len(n.Children) > 2 && n.Children[1].Is("BasicLit")
	}))
	if err != nil {
		return refuse(err)
	}
	format := call.Children[1]
	at := lastVerb.FindStringIndex(format.Text())
	if at == nil || !errorName.MatchString(lastChild(call).Text()) || strings.Contains(format.Text(), "%%") {
		return refuse(marked.ErrNoFit)
	}
	return offer("Wrap the error with %w.", between(format.Start+at[0], format.Start+at[0]+len("%w")).With("%w"))
}
