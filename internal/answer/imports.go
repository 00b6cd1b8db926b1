package answer

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/outline"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var (
	javaImport = regexp.MustCompile(`^\s*import\s+(static\s+)?([\w.]+\.(\w+))\s*;`)
	goImport   = regexp.MustCompile(`(?:\b([a-zA-Z]\w*)\s+)?"[^"]+"`)
)

// withoutImports takes the imports off the start of some lines, unless the defect is among the file's imports.
func (r *reader) withoutImports(texts []string) (rest []string, imports [][]line) {
	if slices.ContainsFunc(r.items, func(old *item) bool { return old.Kind == outline.Import && spanOf(old).Overlaps(r.FixRange) }) {
		return texts, nil
	}
	end := 0
	for _, given := range r.dialect.Items(r.dialect.Lines(texts)) {
		if given.Kind != outline.Import || given.Lines()[0].Indent() != "" || given.Start > end+1 {
			break
		}
		imports, end = append(imports, given.Lines()), given.End
	}
	return outline.TrimBlank(texts[end:]), imports
}

// withImports completes the edits with the imports that came beside them. For Java and Go it hands them to the step that
// keeps a file's imports in order. Any other is written as a line.
func (r *reader) withImports(edits []repair.Edit, imports [][]line) (fix repair.Candidate) {
	var written [][]line
	for _, statement := range imports {
		name := javaImport.FindStringSubmatch(statement[0].Text)
		switch {
		case r.language == syntax.Go && !slices.Contains(statement[0].Words, "_"):
			for _, l := range statement {
				if spec := goImport.FindString(strings.TrimPrefix(strings.TrimSpace(l.Text), "import")); spec != "" {
					fix.Imports = append(fix.Imports, spec)
				}
			}
		case slices.ContainsFunc(r.items, func(old *item) bool { return slices.Equal(old.Words(), outline.WordsOf(statement)) }):
		case r.language != syntax.Java || name == nil || r.importFor(statement) != nil:
			written = append(written, statement)
		case qualify(edits, name[3], name[2]):
			fix.Imports = append(fix.Imports, strings.Join(strings.Fields(name[1]+name[2]), " "))
		case slices.Contains(outline.WordsOf(r.lines), name[3]):
			written = append(written, statement)
		}
	}
	for _, statement := range written {
		edits = r.appendImport(edits, statement)
	}
	fix.Edits = edits
	return fix
}

// qualify writes a simple name in full, and reports whether the edits have it.
func qualify(edits []repair.Edit, simple, full string) (isUsed bool) {
	for i, edit := range edits {
		tokens := syntax.DialectOf(".java").Lex(edit.Text)
		for at, token := range slices.Backward(tokens) {
			if token.Text == simple && (at == 0 || tokens[at-1].Text != "." && tokens[at-1].Text != "::") {
				edits[i].Text, isUsed = edits[i].Text[:token.Start]+full+edits[i].Text[token.End:], true
			}
		}
	}
	return isUsed
}

// importFor returns the file's import that a new one takes the place of: it gives the same name, or a part of its names.
func (r *reader) importFor(statement []line) *item {
	words := outline.WordsOf(statement)
	for _, old := range r.items {
		own := old.Words()
		if old.Kind != outline.Import || len(own) < 3 || strings.Contains(old.Name+statement[0].Code, "*") {
			continue
		}
		givesSameName := r.language == syntax.Java && own[len(own)-1] == words[len(words)-1]
		if givesSameName || r.language != syntax.Java && slices.Contains(own, "from") && outline.Shared(own, words) == len(own) {
			return old
		}
	}
	return nil
}

func (r *reader) appendImport(edits []repair.Edit, statement []line) []repair.Edit {
	lines := outline.TextsOf(statement)
	if old := r.importFor(statement); old != nil {
		return r.appendEdit(edits, between(old.Annotated, old.End), lines)
	}
	// It goes below the package, a module's docstring or "use strict", and the other imports.
	at := 0
	for i, old := range r.items {
		isString := i == 0 && strings.ContainsAny(old.Name[:min(1, len(old.Name))], `"'`)
		if old.Kind != outline.Import && old.Kind != outline.Package && !isString {
			if i == 0 {
				at, lines = old.Start, append(lines, "")
			}
			break
		}
		at = old.End
	}
	if at == 0 && strings.HasPrefix(r.texts[0], "#!") {
		at = 1
	}
	return r.appendEdit(edits, between(at, at), lines)
}
