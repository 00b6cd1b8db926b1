package imports

import (
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// Qualify undoes what Share did for a fix's new imports, so that it needs none.
// It fails if the fix has none, or the replaced code has one of their names: then the import is what was asked for.
func Qualify(w *workspace.Workspace, short repair.Fix) (repair.Fix, bool) {
	file, err := w.File(short.Defect.Path)
	if err != nil || file.Language() != syntax.Java || len(short.Candidate.Imports) == 0 || len(short.Candidate.Elsewhere) > 0 {
		return short, false
	}
	edits := slices.Clone(short.Candidate.Edits)
	for _, entry := range short.Candidate.Imports {
		added := parseName(entry)
		isItsName := func(t syntax.Token) bool { return t.Text == added.simple() }
		for i, edit := range edits {
			if slices.ContainsFunc(dialect.Lex(string(file.Source[edit.Start:edit.End])), isItsName) {
				return short, false
			}
			edits[i].Text = writeQualified(edit.Text, added)
		}
	}
	short.Candidate.Edits, short.Candidate.Imports = edits, nil
	return short, true
}

func writeQualified(code string, added name) string {
	var text strings.Builder
	copied, previous := 0, ""
	for _, token := range dialect.Lex(code) {
		if token.Text == added.simple() && previous != "." {
			text.WriteString(code[copied:token.Start] + added.owner() + ".")
			copied = token.Start
		}
		previous = token.Text
	}
	return text.String() + code[copied:]
}
