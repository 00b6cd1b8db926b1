package rules

import (
	"path/filepath"
	"testing"

	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// A stale finding, or a reviewer, can lead a rule to code that its analyzer would never report.
func TestRulesAnswerForAnyNodeOfTheirShape(t *testing.T) {
	files, _ := filepath.Glob("testdata/golden/*.java")
	answered := 0
	for _, file := range files {
		tree, err := workspace.Alone(filepath.Base(file), read(t, file)).Tree()
		if err != nil {
			t.Fatal(err)
		}
		for node := range tree.Root.All() {
			for _, rule := range list {
				if rule.shape(node) {
					checkAnswer(t, file, rule, node)
					answered++
				}
			}
		}
	}
	if answered < 10*len(list) {
		t.Errorf("only %d nodes were tried", answered)
	}
}

func checkAnswer(t *testing.T, file string, rule *rule, node *syntax.Node) {
	name := rule.doc().Name
	defer func() {
		if fault := recover(); fault != nil {
			t.Errorf("%s:%d: %s: %v", file, node.StartLine(), name, fault)
		}
	}()
	finding := repair.Defect{Rule: name, StartLine: node.StartLine(), EndLine: node.EndLine(), Start: node.Start, End: node.End}
	answer := rule.fixNode(node, finding)
	if len(answer.Candidates) == 0 && answer.Reason == "" {
		t.Errorf("%s:%d: %s gives neither a fix nor a reason", file, node.StartLine(), name)
	}
	for _, candidate := range answer.Candidates {
		fixed, err := repair.Apply(node.Tree.Source, candidate.Edits)
		if err != nil {
			t.Errorf("%s:%d: %s: %v", file, node.StartLine(), name, err)
		} else if tree, _ := syntax.Parse(syntax.Java, fixed); len(tree.Errors) > len(node.Tree.Errors) {
			t.Errorf("%s:%d: the fix of %s does not parse", file, node.StartLine(), name)
		}
	}
}
