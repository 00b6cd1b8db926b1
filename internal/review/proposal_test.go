package review

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"reviewfix/internal/git"
	"reviewfix/internal/result"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

var testStyle = style{Traits: Traits{MaxBody: 65536, HTML: true}, job: "core", head: strings.Repeat("ab", 20), inClone: "`reviewfix apply`"}

// Whatever the code holds, a comment gives back exactly the change that it shows, also once it is closed.
func TestACommentKeepsWhatItProposed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		code := markup("--- a/x", "@@ -1,1 +1,1 @@", "+", "-", "\t", "<!-- was QQ== -->", "<!-- proposed 000000000000 a b 1 1 [] -->")
		fix := result.SavedFix{Engine: "my, own]", Summary: code.Draw(t, "summary")}
		o := offer{SavedSuggestion: result.SavedSuggestion{Fixes: []result.SavedFix{fix}}}
		for i, path := range rapid.SliceOfN(rapid.SampledFrom([]string{"a b.java", "\"\n```é"}), 1, 3).Draw(t, "paths") {
			old, lines := rapid.SliceOfN(code, 1, 2).Draw(t, "old"), rapid.SliceOfN(code, 0, 2).Draw(t, "new")
			o.Hunks = append(o.Hunks, result.SavedHunk{Path: path, StartLine: 9*i + 1, EndLine: 9*i + len(old), Old: old, Lines: lines})
		}
		f, want := form{hunks: o.hunks()}, o.hunks()
		if len(want) == 1 && rapid.Bool().Draw(t, "block") {
			f.info, want[0].Old = "suggestion:-1+0", nil
		}
		body := testStyle.body(o, f, o.main().Path, nil)
		mark, _ := readFingerprint(body)
		closed := testStyle.closing(&post{mark, &Thread{}, Comment{Body: body}}, "Closed.").Body
		entry := readSummary(summary{entries: []entry{testStyle.entry(o)}}.body(testStyle)).entries[0]
		for shown, hunks := range map[string][]repair.Hunk{
			body: want, strings.ReplaceAll(body, "\n", "\r\n"): want, closed: want, entry.text: o.hunks(),
		} {
			got, _ := readProposal(shown, nil)
			if !got.Intact || got.Commit != testStyle.head || got.Engines[0] != "my, own]" || !reflect.DeepEqual(got.Hunks, hunks) {
				t.Fatalf("%+v comes of\n%s", got, shown)
			}
		}
		at := rapid.IntRange(0, strings.LastIndex(body, "\n")-1).Draw(t, "edited")
		if got, _ := readProposal(body[:at]+"7"+body[at:], nil); got.Intact {
			t.Fatalf("an edit at %d is not noticed in\n%s", at, body)
		}
	})
}

func TestAFixIsNeverAppliedTwice(t *testing.T) {
	lines := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "}", ""}), 1, 6)
	rapid.Check(t, func(t *rapid.T) {
		then := []byte("top\n" + strings.Join(lines.Draw(t, "file"), "\n") + "\n")
		before := text.NewLines(then)
		line := rapid.IntRange(1, before.Count()).Draw(t, "line")
		hunk := repair.Hunk{StartLine: line, EndLine: line, Old: before.Slice(line, line), Lines: lines.Draw(t, "new")[1:]}
		now, _ := repair.Apply(then, []repair.Edit{EditOf(before, hunk)})
		if !(drift{before, before, git.MapLines(then, then)}).isSamePlace(hunk) {
			t.Fatal("it does not fit its own text")
		}
		if string(now) != string(then) && (drift{before, text.NewLines(now), git.MapLines(then, now)}).isSamePlace(hunk) {
			t.Fatalf("%+v fits %q again", hunk, now)
		}
	})
}

func TestProtectedFiles(t *testing.T) {
	for want, paths := range map[bool]string{
		true: ".github/workflows/ci.yml .GitHub/x .gitlab-ci.yml ci/build.gitlab-ci.yml " +
			"Jenkinsfile ci/Jenkinsfile.release ci/a.jenkinsfile " +
			".mvn/extensions.xml app/.mvn/wrapper/A.java mvnw mvnw.cmd app/gradlew gradlew.bat gradle/wrapper/a.properties " +
			"CODEOWNERS docs/CODEOWNERS .reviewfix.yml .github./x gradlew. gradle//wrapper/a gradle/./wrapper/a .github/a\nb.yml",
		false: "src/JenkinsfileParser.java src/github/A.java pom.xml docs/codeowners.md src/mvnw.go",
	} {
		for path := range strings.SplitSeq(paths, " ") {
			if TouchesProtected([]repair.Hunk{{Path: "A.java"}, {Path: path}}) != want {
				t.Errorf("%s: want %v", path, want)
			}
		}
	}
}

func TestShortRules(t *testing.T) {
	for rule, want := range map[string]string{
		"com.puppycrawl.tools.checkstyle.checks.blocks.NeedBracesCheck": "NeedBraces", "java.lang.security.weak-hash": "weak-hash",
		"AvoidInstanceofCheck": "AvoidInstanceofCheck", "DM_DEFAULT_ENCODING": "DM_DEFAULT_ENCODING", "misra.rule.10.4": "misra.rule.10.4",
	} {
		if got := ShortRule(rule); got != want {
			t.Errorf("%s gives %s", rule, got)
		}
	}
}
