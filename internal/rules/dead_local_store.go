package rules

import (
	"cmp"
	"regexp"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var deadLocalStore = rule{
	Doc: Doc{
		SpotBugs: []string{"DLS_DEAD_LOCAL_STORE"},
		Summary:  "Removes a value that is stored in a local variable and never read, and keeps the call in it.",
		Before: `
List<String> split(String line) {
    List<String> words = new ArrayList<>();
    words = Arrays.asList(line.split(" "));
    return words;
}`,
		After: `
List<String> split(String line) {
    List<String> words;
    words = Arrays.asList(line.split(" "));
    return words;
}`,
		Safety:  Sometimes,
		Changes: "A cast, an index, a division or an unboxing that is dropped can no longer throw.",
		Declines: "The file does not show that the value is never read: a class file lacks the reads under a false constant, " +
			"and has several copies of a `finally` block. Or the value has several effects, or is a new object whose constructor " +
			"may have one.",
	},
	shape:         func(n *syntax.Node) bool { return refactor.StoredIn(n).IsLocal() },
	hasOtherForms: true,
	fits: func(n *syntax.Node, defect repair.Defect) bool {
		return strings.Contains(defect.Message, " to "+refactor.StoredIn(n).Name.Text()+" in ") || !namedStore.MatchString(defect.Message)
	},
	certain: func(n *syntax.Node, _ repair.Defect) bool {
		return len(refactor.StoredIn(n).Uses) == len(refactor.StoredIn(n).Writes)
	},
	fix: func(store *syntax.Node, defect repair.Defect) repair.Answer {
		if leavesUselessStatement(cmp.Or(store.Child("value"), store.Child("right"))) {
			return decline(noMechanicalFix, "the value would stay as a statement that may do nothing")
		}
		return refactored(refactor.RemoveStore(store, defect.Origin))
	},
}

// leavesUselessStatement reports whether what must be kept of a value is a creation or getClass(). SpotBugs would report that instead.
func leavesUselessStatement(value *syntax.Node) bool {
	residue, _ := java.ResidueOf(value, false)
	return residue.Effect.Is("object_creation_expression") || java.IsCall(residue.Effect, 0, "getClass")
}

// namedStore does not match the number, such as $L2, that is all that a class without debug information has for a variable.
var namedStore = regexp.MustCompile(`^Dead store to [^$]`)
