package build

import (
	"strings"
	"testing"
)

func TestFailureQuotesTheCause(t *testing.T) {
	const unresolved = "[INFO] Scanning\n[ERROR] Failed to execute goal on project a: The following artifacts could not be resolved:"
	const advice = "\n[ERROR] -> [Help 1]\n[ERROR] \n[ERROR] Re-run Maven using the -X switch\n[INFO] noise\nnoise\n"
	maven := func(output string) string { return strings.Join(mavenErrors(output), "\n") }
	for name, output := range map[string]string{
		"after a tab":          maven(unresolved + "\n[ERROR] \tthe cause" + advice),
		"with no level":        maven(unresolved + "\r\n\tthe cause\r" + advice),
		"at a long line's end": maven(unresolved + strings.Repeat(" g:a:jar:1,", 200) + " the cause -> [Help 1]" + advice),
		"above a stack trace":  "Exception: x\nCaused by: the cause\n" + strings.Repeat("\tat a.B.c(B.java:1)\n", 90),
		"first of many errors": strings.Repeat("noise\n", 50) + "A.java:1: error: the cause\n" +
			strings.Repeat("B.java:1: error: x\n", 90),
		"last of an unknown log": strings.Repeat("step\n", 90) + "the cause\n",
	} {
		got := Failure("it failed", output).Error()
		if !strings.Contains(got, "the cause") || strings.Contains(got, "noise") || strings.Contains(got, "Help") || len(got) > 2000 {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
