package layout

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// meaning is the tokens of some code and then the words of its comments, with split strings joined again.
func meaning(source []byte) string {
	var code, words []string
	for _, token := range syntax.DialectOf("A.java").Lex(string(source)) {
		if token.Kind == syntax.Comment {
			words = append(words, strings.Fields(strings.NewReplacer("*", " ", "/", " ").Replace(token.Text))...)
		} else {
			code = append(code, strings.ReplaceAll(token.Text, "\r\n", "\n"))
		}
	}
	return strings.ReplaceAll(strings.Join(code, "\x00"), "\"\x00+\x00\"", "") + strings.Join(words, " ")
}

// The rules' own tests show that the results read well. This one tries every line of their files, at several limits.
func TestWrappingKeepsTheMeaningAndMeetsTheLimit(t *testing.T) {
	files, _ := filepath.Glob("../../rules/testdata/checkstyle/*/*.java")
	more, _ := filepath.Glob("../../rules/testdata/golden/*.java")
	wrapped := 0
	for i, file := range append(files, more...) {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if i%3 == 0 {
			source = []byte(strings.ReplaceAll(strings.ReplaceAll(string(source), "\r", ""), "\n", "\r\n"))
		}
		tree, _ := syntax.Parse(syntax.Java, source)
		for line := 1; line <= tree.Lines.Count(); line++ {
			options := OptionsOf(tree)
			options.Max, options.OperatorLast, options.DotLast = 45+line%3*15, line%2 == 0, line%5 == 0
			edits, ok := Wrap(tree, line, options)
			if !ok {
				continue
			}
			wrapped++
			result, err := repair.Apply(source, edits)
			if err != nil || meaning(result) != meaning(source) {
				t.Errorf("%s:%d: the edits change more than the layout: %+v, %v", file, line, edits, err)
			}
			if commentAt(tree, tree.Lines.End(line)-1) == nil && !allFit(tree, line, edits, options) {
				t.Errorf("%s:%d: a line is still wider than %d: %+v", file, line, options.Max, edits)
			}
		}
	}
	if wrapped < 100 {
		t.Errorf("only %d lines were wrapped", wrapped)
	}
}
