package rules

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var randomUsedOnlyOnce = rule{
	Doc: Doc{
		SpotBugs: []string{"DMI_RANDOM_USED_ONLY_ONCE"},
		Summary:  "Draws a number from the thread's generator, instead of making one for it.",
		Before: `
int roll() {
    return new Random().nextInt(6) + 1;
}`,
		After: `
int roll() {
    return ThreadLocalRandom.current().nextInt(6) + 1;
}`,
		Safety:   Unsafe,
		Changes:  "The numbers come from another generator.",
		Declines: "The generator has a seed, is a `SecureRandom`, or is kept in a variable.",
	},
	shape: func(n *syntax.Node) bool {
		creation := java.Unwrap(java.Receiver(n))
		return java.IsCall(n, -1, "nextInt", "nextLong", "nextDouble", "nextFloat", "nextBoolean", "nextBytes", "nextGaussian") &&
			java.IsNew(creation, "java.util.Random") && java.Argument(creation) == nil
	},
	hasOtherForms: true,
	certain:       always,
	fix: func(call *syntax.Node, _ repair.Defect) repair.Answer {
		return unsafe("Use `ThreadLocalRandom`; the numbers then come from another generator.",
			java.Replace(java.Receiver(call), java.ClassName(call.Tree, "java.util.concurrent.ThreadLocalRandom")+".current()"))
	},
}
