package prompt

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
)

// declared is an answer that declares the function, with the wrapping that a model puts around it taken off.
type declared struct {
	lines []string
	// replaces is the function in the file, with its doc comment.
	replaces Range
	imports  []string
}

var goPackage = regexp.MustCompile(`(?m)^package \w+`)

// unwrap finds the function in an answer that is a function, several, a class or a file.
// Of the other declarations it keeps those that the function uses and the file lacks.
func (p *Prompt) unwrap(lines []string) (declared, bool) {
	if p.function == nil {
		return declared{}, false
	}
	members, imports := declarationsIn(p.tree.Language, strings.Join(lines, "\n")+"\n")
	own, original := p.counterpart(members)
	if own == nil {
		return declared{}, false
	}
	result := declared{replaces: Range{documentedStart(original), original.EndLine()}, imports: imports}
	added := p.newMembers(members, own)
	for _, member := range members {
		if member != own && !added[member] {
			continue
		}
		if len(result.lines) > 0 {
			result.lines = append(result.lines, "")
		}
		result.lines = append(result.lines, sourceOf(member, text.Indent(own.Tree.Lines.Text(own.StartLine())))...)
	}
	return result, true
}

// declarationsIn returns an answer's declarations, those in its classes too, and its imports. An answer that does not parse has none.
func declarationsIn(language syntax.Language, code string) (members []*syntax.Node, imports []string) {
	if language == syntax.Go && !goPackage.MatchString(code) {
		code = "package p\n" + code
	}
	tree, err := syntax.Parse(language, []byte(code))
	if err == nil && len(tree.Errors) > 0 && language == syntax.Java { // A constructor parses only in a class.
		header := javaHeader.FindString(code)
		tree, err = syntax.Parse(language, []byte(header+"class C {\n"+code[len(header):]+"}\n"))
	}
	if err != nil || len(tree.Errors) > 0 {
		return nil, nil
	}
	for queue := tree.Root.NamedChildren(); len(queue) > 0; queue = queue[1:] {
		switch node := queue[0]; {
		case len(importsIn(node)) > 0:
			imports = append(imports, importsIn(node)...)
		case node.Is("class_declaration", "interface_declaration", "record_declaration", "enum_declaration", "class_definition"):
			queue = append(queue, node.Child("body").NamedChildren()...)
		case node.Is("enum_body_declarations"):
			queue = append(queue, node.NamedChildren()...)
		case node.Parent == tree.Root && strings.HasSuffix(node.Kind, "_statement") && language == syntax.Java:
			return nil, nil // These are lines of a body.
		default:
			members = append(members, node)
		}
	}
	return members, imports
}

// counterpart pairs a function of the answer with the one in the prompt that has its name or, if it was renamed, most of its words.
func (p *Prompt) counterpart(members []*syntax.Node) (own, original *syntax.Node) {
	best := 0.0
	for function := range p.function.All() {
		if !isFunction(function) || !linesOf(function).overlaps(p.marked) && function != p.function {
			continue
		}
		for _, member := range members {
			old, words := wordPattern.FindAllString(function.Text(), -1), wordPattern.FindAllString(member.Text(), -1)
			score := float64(shared(old, words)) / float64(len(old)+len(words))
			if nameOf(member) == nameOf(function) {
				score++
			} else if function != p.function || !resembles(old, words) && p.marked.First > function.StartLine() {
				continue
			}
			if isFunction(member) && score > best {
				best, own, original = score, member, function
			}
		}
	}
	return own, original
}

func (p *Prompt) newMembers(members []*syntax.Node, own *syntax.Node) map[*syntax.Node]bool {
	inFile := map[string]bool{}
	for node := range p.tree.Root.All() {
		if node.Parent == p.tree.Root || node.Parent == p.function.Parent || isFunction(node) {
			inFile[nameOf(node)] = true
		}
	}
	added := map[*syntax.Node]bool{}
	for users := []*syntax.Node{own}; len(users) > 0; users = users[1:] {
		used := wordPattern.FindAllString(users[0].Text(), -1)
		for _, member := range members {
			name := nameOf(member)
			// What the prompt's code already uses exists, if only in a parent class: the model's version is a stub.
			if member != own && !added[member] && !inFile[name] && slices.Contains(used, name) && !hasWord([]byte(p.Code()), name) {
				added[member], users = true, append(users, member)
			}
		}
	}
	return added
}

func nameOf(node *syntax.Node) string {
	for _, name := range []*syntax.Node{
		node.Child("name"), node.Child("definition").Child("name"), node.Child("declarator").Child("name"),
		node.ChildOfKind("assignment").Child("left"), node.ChildOfKind("Ident"), node.ChildOfKind("ValueSpec", "TypeSpec").ChildOfKind("Ident"),
	} {
		if name != nil {
			return name.Text()
		}
	}
	return ""
}

// sourceOf returns a declaration with its comments, indented at least as far as indent.
func sourceOf(node *syntax.Node, indent string) []string {
	lines := node.Tree.Lines
	own := text.Indent(lines.Text(node.StartLine()))
	code := own + node.Text()
	if comments := node.Tree.CommentsIn(node.End, lines.End(node.EndLine())); len(comments) > 0 {
		code += " " + comments[0].Text()
	}
	result := append(lines.Slice(documentedStart(node), node.StartLine()-1), splitLines(code)...)
	if missing, found := strings.CutPrefix(indent, own); found && node.Parent == node.Tree.Root {
		for i := range result {
			result[i] = missing + result[i]
		}
	}
	return result
}

func hasWord(source []byte, word string) bool {
	return bytes.Contains(source, []byte(word)) && regexp.MustCompile(`\b`+regexp.QuoteMeta(word)+`\b`).Match(source)
}
