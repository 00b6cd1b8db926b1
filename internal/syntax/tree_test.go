package syntax_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"reviewfix/internal/syntax"
)

func TestFunctionAroundALine(t *testing.T) {
	for _, test := range []struct {
		language syntax.Language
		source   string
		want     map[int]string
	}{
		{syntax.Java, "class A {\n  int n;\n  @Override\n  void f() {\n\n    run(() -> {\n      g(); // why\n    });\n  } // f\n}\n",
			map[int]string{2: "", 3: "3-9", 5: "3-9", 7: "3-9", 9: "3-9"}},
		{syntax.Python, "import os\n@cached\ndef f():\n    def g():\n        pass\n    return 1\n",
			map[int]string{1: "", 2: "2-6", 5: "4-5", 6: "2-6"}},
		{syntax.Go, "package p\r\n\r\n// F is.\r\nfunc F() {\r\n\tgo func() {\r\n\t}()\r\n}\r\n",
			map[int]string{1: "", 4: "4-7", 6: "4-7"}},
	} {
		tree, err := syntax.Parse(test.language, []byte(test.source))
		if err != nil || len(tree.Errors) > 0 {
			t.Fatalf("%s does not parse: %v", test.language, err)
		}
		for line, want := range test.want {
			got := ""
			if function := tree.Function(line, line); function != nil {
				got = fmt.Sprintf("%d-%d", function.StartLine(), function.EndLine())
			}
			if got != want {
				t.Errorf("%s line %d: got %q, want %q", test.language, line, got, want)
			}
		}
	}
}

func TestErrorsAndLimits(t *testing.T) {
	deep := strings.Repeat("(", syntax.MaxDepth) + "1" + strings.Repeat(")", syntax.MaxDepth)
	for language, sources := range map[syntax.Language][2]string{
		syntax.Java:   {"class A { int n = 1 }", "class A { int n = " + deep + "; }"},
		syntax.Python: {"def f(:\n  pass\n", "n = " + deep},
		syntax.Go:     {"package p\nfunc {", "package p\nvar n = " + deep},
	} {
		if tree, err := syntax.Parse(language, []byte(sources[0])); err != nil || len(tree.Errors) == 0 {
			t.Errorf("%s: no syntax error was seen (%v)", language, err)
		}
		if _, err := syntax.Parse(language, []byte(sources[1])); !errors.Is(err, syntax.ErrTooDeep) {
			t.Errorf("%s: got %v", language, err)
		}
		if _, err := syntax.Parse(language, nil); err != nil {
			t.Errorf("%s: an empty file gave %v", language, err)
		}
	}
}
