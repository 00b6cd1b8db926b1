package action_test

import (
	"regexp"
	"strings"
	"testing"

	"reviewfix/internal/host/github/githubtest"
)

func TestTheReadmeShowsWhatIsPosted(t *testing.T) {
	t.Parallel()
	w, g := onGitHub(t, map[string]string{"README.md": "A shop.\n"}, map[string]string{
		cart: "import java.util.List;\n\nclass Cart {\n" +
			"    boolean check(List<String> xs) {\n        return xs.size() == 0;\n    }\n}\n",
		"src/Tax.java":  "class Tax {\n    static int calc(int price) {\n        return price / 5;\n    }\n}\n",
		"src/Till.java": "class Till {\n    int total(int price) {\n        return price + Tax.calc(price);\n    }\n}\n",
	})
	g.Start(githubtest.Reviewer, "src/Tax.java", 2, 2, "rename `calc` to `vatOn`")
	w.job().with("REVIEWFIX_NO_COMPILE=false").expect(0, "pr --offer-apply")
	var posted strings.Builder
	for _, comment := range g.Comments {
		posted.WriteString(regexp.MustCompile(`\]\(\S+\)`).ReplaceAllString(comment.Body, "]") + "\n")
	}
	quotes := regexp.MustCompile(`(?m)(^>.*\n)+`).FindAllString(read(t, "../README.md"), -1)
	if len(quotes) != 2 {
		t.Fatalf("the README quotes %d comments, want a suggestion and a patch", len(quotes))
	}
	for _, quote := range quotes {
		quote = regexp.MustCompile(`(?m)^> ?`).ReplaceAllString(strings.TrimSpace(quote), "")
		contains(t, strings.NewReplacer("[`", "`", "`]", "`").Replace(posted.String()), quote)
	}
}
