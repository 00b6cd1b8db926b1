package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
)

// isBuilderStep reports whether a node is builder.append(x) or new StringBuilder(x).
func isBuilderStep(n *syntax.Node) bool {
	if java.IsCall(n, 1, "append") {
		return java.Receiver(n) != nil
	}
	return java.IsNew(n, "java.lang.StringBuilder", "java.lang.StringBuffer") && len(java.Arguments(n)) == 1
}

// builderOf returns the expression at the start of a chain of appends.
func builderOf(step *syntax.Node) *syntax.Node {
	if !java.IsCall(step, -1, "append") || java.Receiver(step) == nil {
		return step
	}
	return syntax.Derived(step, func(step *syntax.Node) chainStart { return chainStart{builderOf(java.Receiver(step))} }).builder
}

type chainStart struct{ builder *syntax.Node }

// mayBeBuilder is false for a Writer or another type whose append has other overloads.
func mayBeBuilder(n *syntax.Node) bool { return java.TypeOf(n).Is("StringBuilder", "StringBuffer", "") }
