package rules

import (
	"strings"
	"testing"

	"reviewfix/repair"
)

// The grammar knows neither a qualified record pattern nor a module import.
func TestUnknownSyntaxBlocksOnlyTheFixesThatReachIt(t *testing.T) {
	const source = `import module java.sql;
class A {
    boolean f(Object o, List<String> names) {
        if (o instanceof Shape.Point(int x, int y)) {
            if (x > y) {
                return names.size() == 0;
            }
        }
        if (o instanceof Shape.Line(var from, var to) && names.size() > 0) { return true; }
        return o.toString().indexOf("a") > 0;
    }
}
`
	for _, test := range []struct {
		rule, code string
		fixed      bool
	}{
		{"CollapsibleIfStatements", "if (x > y)", false},
		{"UseCollectionIsEmpty", "names.size() > 0", false},
		{"UseCollectionIsEmpty", "names.size() == 0", true},
		{"UseIndexOfChar", `o.toString().indexOf("a")`, true},
	} {
		start := strings.Index(source, test.code)
		line := 1 + strings.Count(source[:start], "\n")
		defect := repair.Defect{Path: "A.java", Start: start, End: start + len(test.code), StartLine: line, EndLine: line}
		answer := Run(test.rule, repair.Request{Source: []byte(source), Defect: defect})
		if fixed := len(answer.Candidates) > 0; fixed != test.fixed || !fixed && !strings.HasPrefix(answer.Reason, string(unparsed)) {
			t.Errorf("%s: got %+v", test.code, answer)
		}
	}
}
