package review

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"pgregory.net/rapid"

	"reviewfix/internal/result"
)

func markup(pieces ...string) *rapid.Generator[string] {
	pieces = append(pieces, "`", "`", "``", "```", "~~~", `\`, " ", "a", "@team", "#12", "*", "_", "<b>", "<!--", "-->", "[a](b)", "![",
		"]", "(", ")",
		"https://a.example", "www.a.example", "a@a.example", "&#64;", "/close", "|", "<!-- reviewfix:1 default a:b:c -->", "<!-- end -->")
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 8), func(parts []string) string { return strings.Join(parts, "") })
}

var mentionOrCommand = regexp.MustCompile(`(?m)@\w|#\d|^/`)

// A Markdown parser must find in a comment only what we put there, and the code as it was.
func TestUntrustedTextIsOnlyShown(t *testing.T) {
	parser := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser()
	rapid.Check(t, func(t *rapid.T) {
		words := markup("\n", "\r", "\n\n")
		lines := rapid.SliceOfN(markup(), 0, 3).Draw(t, "lines")
		fix := result.SavedFix{Summary: words.Draw(t, "summary"), Message: words.Draw(t, "message"), Safe: true}
		fix.RuleURL = "https://rule.example/" + words.Draw(t, "address")
		fix.Finding = result.Finding{Tool: words.Draw(t, "tool"), Rule: words.Draw(t, "rule")}
		o := offer{SavedSuggestion: result.SavedSuggestion{Hunks: []result.SavedHunk{{Lines: lines}}, Fixes: []result.SavedFix{fix}}}
		body := []byte(testStyle.body(o, form{o.hunks(), "suggestion", true}, "", nil))

		var blocks []string
		_ = ast.Walk(parser.Parse(text.NewReader(body)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
			if !entering {
				return ast.WalkContinue, nil
			}
			if node.Type() == ast.TypeBlock {
				blocks = append(blocks, node.Kind().String())
			}
			if problem := problemWith(node, body, lines); problem != "" {
				t.Fatalf("%s in\n%s", problem, body)
			}
			if node.Kind() == ast.KindCodeSpan {
				return ast.WalkSkipChildren, nil
			}
			return ast.WalkContinue, nil
		})
		mark, _ := readFingerprint(string(body))
		keys, _ := o.keys()
		if strings.Join(blocks, " ") != "Paragraph FencedCodeBlock Paragraph HTMLBlock HTMLBlock" || !slices.Equal(mark.keys, keys) {
			t.Fatalf("%v in\n%s", blocks, body)
		}
	})
}

// problemWith says what is wrong with a node of a comment that suggests some lines, if anything.
func problemWith(node ast.Node, body []byte, lines []string) string {
	switch node := node.(type) {
	case *ast.Document, *ast.Paragraph, *ast.HTMLBlock, *ast.CodeSpan:
	case *ast.Text:
		if shown := node.Value(body); mentionOrCommand.Match(append([]byte(" "), shown...)) {
			return fmt.Sprintf("%q is active", shown)
		}
	case *ast.Link:
		if !strings.HasPrefix(string(node.Destination), "https://rule.example/") || node.PreviousSibling() != nil {
			return "a link to " + string(node.Destination)
		}
	case *ast.FencedCodeBlock:
		if code := string(node.Lines().Value(body)); code != strings.Join(append(slices.Clone(lines), ""), "\n") {
			return fmt.Sprintf("the code is %q", code)
		}
	default:
		return node.Kind().String()
	}
	return ""
}
