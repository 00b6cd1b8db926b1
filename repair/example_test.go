package repair_test

import (
	"fmt"

	"reviewfix/repair"
)

func ExampleSuggest() {
	source := []byte("class A {\n  long n = 1l, m = 2l;\n}\n")
	upperCaseAt := func(offset int) repair.Fix {
		return repair.Fix{
			Defect:    repair.Defect{Path: "A.java"},
			Candidate: repair.Candidate{Edits: []repair.Edit{{Start: offset, End: offset + 1, Text: "L"}}, Safe: true},
		}
	}
	suggestions, _ := repair.Suggest(source, []repair.Fix{upperCaseAt(22), upperCaseAt(30)})
	for _, suggestion := range suggestions {
		hunk := suggestion.Hunks[0]
		fmt.Printf("%s:%d %q, %d fixes\n", hunk.Path, hunk.StartLine, hunk.Lines, len(suggestion.Fixes))
	}
	// Output: A.java:2 ["  long n = 1L, m = 2L;"], 2 fixes
}
