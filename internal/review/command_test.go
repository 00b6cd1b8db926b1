package review

import (
	"fmt"
	"strings"
	"testing"
)

func TestOnlyAPersonsOwnWordsAskToApply(t *testing.T) {
	for want, bodies := range map[bool][]string{
		true: {
			"%s", "  %s  ", "Good.\n%s\nThanks!", "> Shall I?\n\n%s", ">>>\nShall I?\n>>>\n\n%s", "```\nx\n```\n%s",
			"<blockquote>x</blockquote>\n\n%s", "Use `x`,\n  %s",
		},
		false: {
			"> %s", "> They said\n%s", "- %s", "    %s", "```\n%s\n```", "Type `\n%s\n` there", "<!--\n\n%s\n\n-->", "Hidden <!--\n%s\n-->",
			">>>\n%s\n>>>", ">>>\n\n%s", "<blockquote>\n\n%s\n\n</blockquote>", "See [\n%s\n](x)", "%s later", "Try %s",
		},
	} {
		for _, body := range bodies {
			body = fmt.Sprintf(body, "/reviewfix apply")
			if asksToApply(body) != want || asksToApply(strings.ReplaceAll(body, "\n", "\r\n")) != want {
				t.Errorf("%q: want %v", body, want)
			}
		}
	}
}
