package rules

import (
	"strings"
	"testing"
	"time"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// BenchmarkFindingsInOneFile repeats each rule's example 500 and 5,000 times in one class, and its statements in one method.
// The growth is what a finding costs in the large file over what it costs in the small one: 1 is linear, 10 quadratic.
//
//	go test ./internal/rules -run '^$' -bench FindingsInOneFile -benchtime 1x
func BenchmarkFindingsInOneFile(b *testing.B) {
	for _, rule := range list {
		example := exampleFile(rule.doc().Before)
		tree, _ := syntax.Parse(syntax.Java, example)
		fixed := fixedNodes(rule, tree)
		if len(fixed) == 0 {
			continue // The rule needs the analyzer's message.
		}
		parts := map[string]*syntax.Node{"members": java.Member(fixed[0])}
		if body := parts["members"].Child("body"); body.Is("block") && java.Contains(body, fixed[0]) && body != fixed[0] {
			parts["statements"] = body
		}
		for layout, part := range parts {
			b.Run(rule.doc().Name+"/"+layout, func(b *testing.B) {
				var small, large time.Duration
				for b.Loop() {
					small += costOfEach(rule, part, fixed[0], 500)
					large += costOfEach(rule, part, fixed[0], 5000)
				}
				b.ReportMetric(float64(large)/float64(small), "growth")
				b.ReportMetric(float64(large.Microseconds())/float64(b.N), "µs/finding")
			})
		}
	}
}

func findingAt(rule *rule, n *syntax.Node) repair.Defect {
	return repair.Defect{Path: "Example.java", Rule: rule.doc().Name, Start: n.Start, End: n.End, StartLine: n.StartLine(),
		EndLine: n.EndLine()}
}

func fixedNodes(rule *rule, tree *syntax.Tree) (nodes []*syntax.Node) {
	for _, n := range rule.within(tree.Root, 0, len(tree.Source)) {
		if len(rule.fixNode(n, findingAt(rule, n)).Candidates) > 0 {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// costOfEach times the findings in a file that has a part, or the content of a block, many times.
func costOfEach(rule *rule, part, defect *syntax.Node, count int) time.Duration {
	tree, start, end := part.Tree, part.Start, part.End
	if part.Is("block") {
		start, end = start+1, end-1
	}
	repeated := java.Between(tree, start, end) + "\n"
	source := []byte(java.Between(tree, 0, start) + strings.Repeat(repeated, count) + java.Between(tree, end, len(tree.Source)))
	file := workspace.Alone("A.java", source)
	large, _ := file.Tree()
	began := time.Now()
	for i := range count {
		shift := i * len(repeated)
		rule.answer(file, findingAt(rule, large.Root.Covering(defect.Start+shift, defect.End+shift)))
	}
	return time.Since(began) / time.Duration(count)
}
