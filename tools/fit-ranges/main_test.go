package main

import (
	"testing"

	"reviewfix/internal/dataset"
	"reviewfix/internal/fixrange"
	"reviewfix/repair"
)

func TestFitLearnsWhichWayACommentPoints(t *testing.T) {
	record := func(comment, after string) example {
		before := "void f() {\n  a();\n  b();\n  c();\n}\n"
		return newExample(dataset.Record{
			Language: "java", Origin: repair.Reviewer, Comment: comment, Before: before, StartLine: 3, EndLine: 3, After: after,
		}.Problem())
	}
	up := record("See above.", "void f() {\n  x();\n  y();\n  c();\n}\n")
	down := record("See below.", "void f() {\n  a();\n  y();\n  z();\n}\n")
	var examples []example
	for range 20 {
		examples = append(examples, up, down)
	}
	model := fit(examples, 0.1)
	// The method stands in a class, one line further down.
	if got := model.Choose(up.reaches); got != (fixrange.Range{First: 3, Last: 4}) {
		t.Errorf("above: %v", got)
	}
	if got := model.Choose(down.reaches); got != (fixrange.Range{First: 4, Last: 5}) {
		t.Errorf("below: %v", got)
	}
}
