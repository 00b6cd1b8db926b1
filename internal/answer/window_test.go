package answer

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnAnswerThatRepeatsAWindowChangesNothingBeyondIt(t *testing.T) {
	repeated := func(format string) (all string) {
		for i := range 20 {
			all += fmt.Sprintf(format, i)
		}
		return all
	}
	constants := repeated("\t/**\n\t * The code %[1]d.\n\t *\n\t * @since 1\n\t */\n\tint CODE_%[1]d = 1;\n\n")
	methods := repeated("    def get%[1]d(self):\n        return %[1]d\n\n")
	for _, c := range []struct{ path, source, old, new string }{
		{"a.py", "import os\n\n\nclass Small:\n    pass\n\n\nclass Long:\n" + methods, "class Small:\n", "class Small(Base):\n"},
		{"A.java", "class A {\n" + constants + "}\n", "The code 9.\n", "The code 9.\n\t * It is the last digit.\n"},
		{"A.java", "class A {\n" + constants + "}\n", "int CODE_9 = 1;\n", "long CODE_9 = 1;\n"},
	} {
		before, _, _ := strings.Cut(c.source, c.old)
		question := about(c.path, c.source, strings.Count(before, "\n")+1, "Change it.")
		shown := strings.Join(strings.Split(c.source, "\n")[question.Shown.First-1:question.Shown.Last], "\n")
		answer := "```\n" + strings.Replace(shown, c.old, c.new, 1) + "\n```"
		if got := applied(t, question, answer); got != strings.Replace(c.source, c.old, c.new, 1) {
			t.Errorf("%q gave:\n%s", c.new, got)
		}
	}
}
