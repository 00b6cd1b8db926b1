package rules

import "testing"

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
