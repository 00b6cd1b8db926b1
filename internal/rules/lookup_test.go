package rules

import (
	"testing"

	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

func TestCheckIsKnownByItsID(t *testing.T) {
	file, _ := workspace.InMemory(map[string][]byte{
		"A.java":         []byte("class A { long a = 1l; }"),
		"checkstyle.xml": []byte(`<module name="Checker"><module name="UpperEll"><property name="id" value="ell"/></module></module>`),
	}).File("A.java")
	answer, _ := Engine{}.Propose(t.Context(),
		file.Request(repair.Defect{Path: "A.java", Tool: "checkstyle", Rule: "ell", StartLine: 1, EndLine: 1, Start: 19, End: 19}))
	if len(answer.Candidates) != 1 {
		t.Errorf("got %+v", answer)
	}
}

func TestRulesAreKeyedByToolAndName(t *testing.T) {
	for name, want := range map[string]string{
		"NeedBraces":                   "ControlStatementBraces",
		"checkstyle:NeedBraces":        "ControlStatementBraces",
		"codacy:NeedBraces":            "ControlStatementBraces",
		"pmd:NeedBraces":               "",
		"checkstyle:MissingOverride":   "",
		"spotbugs:UnusedLocalVariable": "",
		"Checkstyle:com.puppycrawl.tools.checkstyle.checks.blocks.NeedBracesCheck#braces": "ControlStatementBraces",
	} {
		if doc, _ := Find(name); doc.Name != want {
			t.Errorf("%s: got %q, want %q", name, doc.Name, want)
		}
	}
}

func TestNoTwoRulesShareAKey(t *testing.T) {
	for _, rule := range list {
		for _, key := range rule.namesByTool() {
			if owner := byKey()[key]; owner != rule {
				t.Errorf("%s and %s both have the name %v", owner.doc().Name, rule.doc().Name, key)
			}
		}
	}
}
