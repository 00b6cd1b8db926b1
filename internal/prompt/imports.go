package prompt

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

var (
	javaHeader = regexp.MustCompile(`^(?:\s*(?:package|import) [^;\n]+;[^\n]*\n)*`)
	javaImport = regexp.MustCompile(`^import\s+(?:static\s+)?([\w.]+\.(\w+))\s*;`)
)

// importsIn returns the imports that a top-level node makes, each as a statement.
func importsIn(node *syntax.Node) (imports []string) {
	if node.Is("import_declaration", "import_statement", "import_from_statement", "future_import_statement") {
		return []string{node.Text()}
	}
	for _, child := range node.Children {
		if child.Is("ImportSpec") {
			imports = append(imports, "import "+child.Text())
		}
	}
	return imports
}

// withImports completes edits whose new code needs imports that the model wrote and the file lacks.
// Java gets qualified names instead, so that the fix stays in one place.
func (p *Prompt) withImports(edits []repair.Edit, imports []string) []repair.Edit {
	if len(imports) == 0 {
		return edits
	}
	var last *syntax.Node
	var present []string
	for _, node := range p.tree.Root.Children {
		if statements := importsIn(node); len(statements) > 0 && node.Start < p.function.Start {
			last, present = node, append(present, statements...)
		}
	}
	var missing []string
	for _, statement := range imports {
		isNew := func(name string) bool {
			return slices.ContainsFunc(edits, func(edit repair.Edit) bool { return hasWord([]byte(edit.Text), name) }) &&
				!hasWord([]byte(p.Code()), name) && !slices.ContainsFunc(present, func(old string) bool { return slices.Contains(importedNames(old), name) })
		}
		if slices.ContainsFunc(importedNames(statement), isNew) && !slices.Contains(missing, statement) {
			missing = append(missing, statement)
		}
	}
	switch {
	case len(missing) == 0:
		return edits
	case p.tree.Language == syntax.Java:
		return qualified(edits, missing)
	}
	return append([]repair.Edit{p.importEdit(last, missing)}, edits...)
}

func importedNames(statement string) (names []string) {
	_, list, _ := strings.Cut(statement, "import")
	for item := range strings.SplitSeq(strings.Trim(list, " \t\n();"), ",") {
		fields := strings.Fields(item)
		switch {
		case len(fields) == 0:
		case strings.HasSuffix(item, `"`) && len(fields) == 1:
			names = append(names, path.Base(strings.Trim(fields[0], `"`)))
		case strings.HasSuffix(item, `"`):
			names = append(names, fields[0])
		default:
			names = append(names, strings.TrimPrefix(path.Ext("."+fields[len(fields)-1]), "."))
		}
	}
	return names
}

func qualified(edits []repair.Edit, imports []string) []repair.Edit {
	full := map[string]string{}
	for _, statement := range imports {
		if match := javaImport.FindStringSubmatch(statement); match != nil {
			full[match[2]] = match[1]
		}
	}
	for i := range edits {
		code := edits[i].Text
		tokens := syntax.DialectOf(".java").Lex(code)
		for at, token := range slices.Backward(tokens) {
			if full[token.Text] != "" && (at == 0 || tokens[at-1].Text != "." && tokens[at-1].Text != "::") {
				code = code[:token.Start] + full[token.Text] + code[token.End:]
			}
		}
		edits[i].Text = code
	}
	return edits
}

// importEdit adds imports after the last one or, if there is none, above the first declaration.
func (p *Prompt) importEdit(last *syntax.Node, imports []string) repair.Edit {
	added := strings.Join(imports, "\n") + "\n"
	if last == nil {
		first := p.tree.Root.Children[0]
		if first.ChildOfKind("string") != nil && first.Next() != nil { // The module's docstring stays first.
			first = first.Next()
		}
		at := p.startOf(max(documentedStart(first), min(first.StartLine(), 2)))
		return repair.Edit{Start: at, End: at, Text: added + "\n"}
	}
	at := p.lines.Start(last.EndLine() + 1)
	if p.tree.Language == syntax.Go && strings.TrimSpace(p.lines.Text(last.EndLine())) == ")" {
		added = strings.ReplaceAll(added, "import ", "\t")
		at = p.lines.Start(last.EndLine())
		later := func(spec *syntax.Node) bool { return spec.Text() > text.Squeeze(added) }
		if index := slices.IndexFunc(last.Children, later); index >= 0 && last.Children[index].StartLine() > last.StartLine() {
			at = p.lines.Start(documentedStart(last.Children[index]))
		}
	}
	return repair.Edit{Start: at, End: at, Text: added}
}
