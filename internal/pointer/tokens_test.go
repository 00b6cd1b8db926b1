package pointer

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// anyText mixes pieces of code with arbitrary characters and bytes that are not UTF-8.
func anyText() *rapid.Generator[string] {
	piece := rapid.OneOf(
		rapid.SampledFrom([]string{
			" ", "    ", "\t", "\n", "\r\n", "\r", "\v", "max", "Size", "HTTP", "_", "42",
			"==", ">", "<", "=", `"`, ";", "{", "}", startFocus,
		}),
		rapid.StringN(1, 3, -1),
		rapid.Map(rapid.Byte(), func(b byte) string { return string([]byte{b}) }),
	)
	return rapid.Map(rapid.SliceOfN(piece, 0, 60), func(pieces []string) string { return strings.Join(pieces, "") })
}

func TestHardTokensRebuildAnyText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := anyText().Draw(t, "text")
		if rebuilt := strings.Join(wordsOf(Hard.split(text)), ""); rebuilt != text {
			t.Fatalf("rebuilt %q", rebuilt)
		}
	})
}

func TestSplit(t *testing.T) {
	for _, test := range []struct {
		tokenization Tokenization
		text, want   string
	}{
		{Hard, "parseHTTPResponse(MAX_SIZE,  utf8)", "parse|HTTP|Response|(|MAX|_|SIZE|,|  |utf|8|)"},
		{Hard, "größeÄ >= 10\r\n\t// é", "größe|Ä| |>=| |10|\r\n\t|/|/| |é"},
		{Soft, "parseHTTPResponse(MAX_SIZE,  1.5f)", "parseHTTPResponse|(|MAX_SIZE|,|1.5f|)"},
		{Soft, `List<List<T>> s = "a \" b" + ' '`, `List|<|List|<|T|>|>|s|=|"a \" b"|+|' '`},
	} {
		if got := strings.Join(wordsOf(test.tokenization.split(test.text)), "|"); got != test.want {
			t.Errorf("%s tokens of %q are %q, want %q", test.tokenization, test.text, got, test.want)
		}
	}
}

func TestLineBreaksAreSpelledAlikeInAnyIndentation(t *testing.T) {
	const code = "\tvoid f() {\n\t\tif (a) {\n\t\t\tb();\n\n\t\t}\n\t}"
	for _, unit := range []string{"\t", "  ", "    "} {
		for _, newline := range []string{"\n", "\r\n"} {
			code := strings.NewReplacer("\t", unit, "\n", newline).Replace(code)
			layout, breaks := layoutOf(code, unit+unit+"if (a) {"), ""
			for _, token := range Hard.split(code) {
				if breaksLine(token.word) {
					breaks += layout.word(token.word) + "|"
				}
			}
			if want := "\n|\n>|\n\n|\n<|"; breaks != want {
				t.Errorf("the line breaks of %q are %q, want %q", code, breaks, want)
			}
		}
	}
}

func TestLayoutKeepsAnyWhiteSpace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layout := layout{
			rapid.StringMatching(`[ \t]{0,9}`).Draw(t, "base"), rapid.SampledFrom([]string{"\t", "  ", "    "}).Draw(t, "unit"),
		}
		space := rapid.StringMatching(`[ \t\n]{1,12}`).Draw(t, "space")
		if got := layout.text(layout.word(space)); got != space {
			t.Fatalf("got %q", got)
		}
	})
}
