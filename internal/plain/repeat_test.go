package plain

import (
	"slices"
	"testing"
)

func TestOneRequestForSeveralMarkedLines(t *testing.T) {
	inMethod.check(t, []example{
		{"final", "»int a = 1;\n»int b = 2;", "final int a = 1;\nfinal int b = 2;"},
		{"`count` -> `total`", "»send(count);\n»send(count, 1);", "send(total);\nsend(total, 1);"},
		{"final", "»int a = 1;\n»int b = 2;\nb++;", "!ambiguous"},
		{"`count` -> `total`", "»send(count);\nopen();\nflush();\nopen();\n»send(count);", "!ambiguous"},
	})
}

func TestSameBelow(t *testing.T) {
	const before = "send(count);\n»send(count, 1);\nopen();\nsend(count, 2);"
	inMethod.check(t, slices.Concat(
		saying("`count` -> `total`. Same below. | use `total` instead of `count`, here and below | s/count/total/ (likewise below)",
			before, "send(count);\nsend(total, 1);\nopen();\nsend(total, 2);"),
		[]example{
			{"`count` -> `total`. Same above", "send(count);\n»send(count, 1);\nsend(count);",
				"send(total);\nsend(total, 1);\nsend(count);"},
			{"remove this line and the line below", before, "!"},
			{"final, and below", "»int a = 1;\nint b = 2;\nint c = 3;\nc++;", "final int a = 1;\nfinal int b = 2;\nint c = 3;\nc++;"},
		}))
	inFile("a.md").check(t, []example{
		{"s/thw/the/ throughout", "thw a\n»thw b\nthw c", "the a\nthe b\nthe c"},
		{"s/a/an/\n\nsame below", "»a int\na list\na int", "an int\na list\nan int"},
	})
}
