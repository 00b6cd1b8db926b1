package action_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reviewfix/internal/result"
	"reviewfix/repair"
)

var renaming = regexp.MustCompile(`rename <(\w+)> to <(\w+)>`)

// renameEverywhere answers "rename <old> to <new>", of a comment or a finding, in all text files.
func renameEverywhere(request repair.Request, old, replacement string) repair.Answer {
	files := map[string][]repair.Edit{}
	for _, path := range request.Files.Paths() {
		content, _ := request.Files.Read(path)
		if !strings.HasSuffix(path, ".txt") || !bytes.Contains(content, []byte(old)) {
			continue
		}
		for _, at := range regexp.MustCompile(old).FindAllIndex(content, -1) {
			files[path] = append(files[path], repair.Edit{Start: at[0], End: at[1], Text: replacement})
		}
	}
	fix := repair.Fix{Defect: request.Defect, Candidate: repair.Candidate{Summary: "Renames it."}}
	return repair.Answer{Candidates: []repair.Candidate{fix.WithFiles(files).Candidate}}
}

// finding is a SARIF result without a fix.
func finding(path string, line int, rule, message string) any {
	type object = map[string]any
	place := object{"artifactLocation": object{"uri": path}, "region": object{"startLine": line}}
	return object{"ruleId": rule, "message": object{"text": message}, "locations": []any{object{"physicalLocation": place}}}
}

// The change declares "tot" at line 11 of one file. The other, which it does not touch, uses that name.
const (
	declaring = "declaring.txt"
	using     = "a/using é.txt"
)

func declaredAs(name string) string {
	return numbered(1, 10) + "declare " + name + "\n" + numbered(12, 20)
}
func usedAs(name string) string { return "first\r\nuse " + name + "\r\nlast" }

func newPatchWorld(t *testing.T, open func(*world) server) *world {
	return newWorld(t, open, map[string]string{declaring: numbered(1, 10) + numbered(12, 20), using: usedAs("tot")},
		map[string]string{declaring: declaredAs("tot")})
}

// lintRename runs a job whose analyzer wants "tot" renamed.
func (w *world) lintRename() {
	w.t.Helper()
	line := 1 + slices.Index(strings.Split(w.files[declaring], "\n"), "declare tot")
	w.job().lint("lint", finding(declaring, line, "org.lint.checks.NamingCheck", "rename <tot> to <total>"))
}

func (w *world) cloneOfBranch() run {
	_, environment := w.host.job()
	isCredential := regexp.MustCompile(`^\w+_(TOKEN|USER|PASSWORD)=`)
	dir := w.shallowCheckout("feature")
	w.git(dir, "remote", "add", "server", "ssh://git@127.0.0.1:29418/shop")
	return run{w, dir, slices.DeleteFunc(environment, func(entry string) bool { return !isCredential.MatchString(entry) })}
}

func (r run) expectFiles(want map[string]string) {
	r.t.Helper()
	for path, content := range want {
		if got := read(r.t, r.dir+"/"+path); got != content {
			r.t.Errorf("%s is %q, want %q", path, got, content)
		}
	}
}

// patchScenarios hold for every host. Each starts from newPatchWorld.
var patchScenarios = map[string]func(*world){
	"a fix in two files": func(w *world) {
		w.pushToBase(map[string]string{using: "only in the merge\r\n" + usedAs("tot")})
		w.lintRename()
		w.lintRename()
		w.expectThreads(1)
		w.expectSummaries(0)
		thread := w.host.threads()[0]
		contains(w.t, thread.path+"\n"+thread.bodies[0],
			declaring+"\n`Naming` (lint): rename &lt;tot&gt; to &lt;total&gt;. Fix: Renames it.",
			"--- a/"+using+"\n+++ b/"+using+"\n@@ -2,1 +2,1 @@\n-use tot\n+use total\n",
			"@@ -11,1 +11,1 @@\n-declare tot\n+declare total\n")

		renamed := map[string]string{declaring: declaredAs("total"), using: usedAs("total")}
		if _, hasOneClick := w.host.(gerrit); !hasOneClick {
			contains(w.t, thread.bodies[0], "run `reviewfix apply "+w.host.page()+"` in a clone")
		} else if applied := w.host.applied(); !maps.Equal(applied, renamed) {
			w.t.Errorf("one click gives %q", applied)
		}
		clone := w.cloneOfBranch()
		clone.expect(0, "apply "+w.host.page(), "wrote 1 fix into 2 files")
		clone.expect(0, "apply "+w.host.page(), "wrote 0 fixes", "its lines have changed")
		clone.expectFiles(renamed)
	},
	"a push between showing and applying in a clone": func(w *world) {
		w.lintRename()
		w.push(map[string]string{declaring: "new\n" + declaredAs("tot")})
		w.lintRename()
		w.expectThreads(1)
		clone := w.cloneOfBranch()
		clone.expect(0, "apply "+w.host.page())
		clone.expectFiles(map[string]string{declaring: "new\n" + declaredAs("total"), using: usedAs("total")})

		w.push(map[string]string{using: usedAs("tot twice")})
		clone = w.cloneOfBranch()
		clone.expect(0, "apply "+w.host.page(), "declaring.txt:11 is left out")
		clone.expectFiles(map[string]string{declaring: w.files[declaring], using: w.files[using]})
	},
	"a patch that a push outgrows is replaced": func(w *world) {
		w.lintRename()
		w.push(map[string]string{"more.txt": "tot\n"})
		w.lintRename()
		w.lintRename()
		threads := w.host.threads()
		if len(threads) != 2 || strings.Count(fmt.Sprint(threads), "**Replaced**") != 1 {
			w.t.Fatalf("the first of two threads should be replaced: %+v", threads)
		}
		clone := w.cloneOfBranch()
		clone.expect(0, "apply "+w.host.page(), "wrote 1 fix into 3 files")
	},
	"a patch answers a reviewer": func(w *world) {
		w.host.ask(declaring, 11, 11, "Please rename <tot> to <sum>")
		w.pr()
		w.pr()
		w.expectThreads(2)
		contains(w.t, w.host.threads()[0].bodies[1], "For this comment", "+use sum", "+declare sum")
	},
}

func runPatchScenarios(t *testing.T, open func(*world) server) {
	for name, scenario := range patchScenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			scenario(newPatchWorld(t, open))
		})
	}
}

func TestGitHubPatches(t *testing.T) { runPatchScenarios(t, openGitHub) }
func TestGitLabPatches(t *testing.T) { runPatchScenarios(t, openGitLabMergedResults) }
func TestGerritPatches(t *testing.T) { runPatchScenarios(t, openGerrit) }

var everyHost = map[string]func(*world) server{"GitHub": openGitHub, "GitLab": openGitLab, "Gerrit": openGerrit}

func onEveryHost(t *testing.T, test func(t *testing.T, open func(*world) server)) {
	for name, open := range everyHost {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, open)
		})
	}
}

// capitalize has a finding of one rule, with its fix, for each of some lines of numbered.
func capitalize(rule string, lines ...int) (findings []any) {
	for _, line := range lines {
		findings = append(findings, fixedFinding(notes, rule, lintEdit{line, 1, 2, "L"}))
	}
	return findings
}

func capitalized(text string, lines ...int) string {
	for _, line := range lines {
		text = strings.Replace(text, fmt.Sprintf("line %d\n", line), fmt.Sprintf("Line %d\n", line), 1)
	}
	return text
}

func TestNearFixesOfOneRuleShareAThread(t *testing.T) {
	onEveryHost(t, func(t *testing.T, open func(*world) server) {
		w := newWorld(t, open, map[string]string{"base.txt": "base\n"}, map[string]string{notes: numbered(1, 30)})
		twelve := []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 14}
		others := slices.Concat(capitalize("Braces", 18), capitalize("Other", 20))
		for range 2 {
			w.job().lint("lint", slices.Concat(capitalize("Braces", twelve...), others)...)
			w.expectThreads(1, 1, 1)
		}
		contains(t, fmt.Sprint(w.host.threads()), "(12 places)")
		all := capitalized(numbered(1, 30), append(twelve, 18, 20)...)
		w.expectApplied(notes, all)

		// One of the twelve is mended by hand. The others still have one thread that can be applied.
		w.push(map[string]string{notes: capitalized(numbered(1, 30), 5)})
		for range 2 {
			w.job().lint("lint", slices.Concat(capitalize("Braces", slices.Delete(slices.Clone(twelve), 4, 5)...), others)...)
		}
		if threads := fmt.Sprint(w.host.threads()); len(w.host.threads()) != 4 || !strings.Contains(threads, "(11 places)") {
			t.Fatal(threads)
		}
		w.expectApplied(notes, all)
	})
}

func TestNoThreadTakesInAnotherRulesFix(t *testing.T) {
	t.Parallel()
	w, _ := onGitHub(t, nil, map[string]string{notes: numbered(1, 3)})
	w.job().lint("lint", slices.Concat(capitalize("Braces", 1, 3), capitalize("Other", 2))...)
	w.expectThreads(1, 1, 1)
	w.expectApplied(notes, capitalized(numbered(1, 3), 1, 2, 3))
}

// savedImport is a saved file with one patch, whose import two fixes share.
func savedImport(w *world, head string) string {
	hunk := func(line int, lines ...string) result.SavedHunk {
		return result.SavedHunk{Path: notes, StartLine: line, EndLine: line, Old: []string{fmt.Sprint("line ", line)}, Lines: lines}
	}
	saved := result.Saved{Version: 1, Name: "default", Head: head, Covered: []result.Coverage{{Tool: "lint", Dir: "."}}}
	patch := result.SavedSuggestion{Hunks: []result.SavedHunk{hunk(1, "import a.B", "line 1")}}
	for _, line := range []int{10, 20} {
		found := result.Finding{Tool: "lint", Rule: "UseB", Path: notes, Line: line, Code: result.CodeHash(fmt.Sprint("line ", line))}
		fixes := []result.SavedFix{{Finding: found, Engine: "rule"}}
		saved.Live = append(saved.Live, found)
		patch.Fixes, patch.Hunks = append(patch.Fixes, fixes...), append(patch.Hunks, hunk(line, "B"))
		patch.Alternatives = append(patch.Alternatives, result.SavedSuggestion{Hunks: []result.SavedHunk{hunk(line, "a.B")}, Fixes: fixes})
	}
	saved.Suggestions = []result.SavedSuggestion{patch}
	encoded, _ := json.Marshal(saved)
	dir := w.t.TempDir()
	writeFiles(w.t, dir, map[string]string{"saved.json": string(encoded)})
	return dir
}

func TestOneClickComesFirst(t *testing.T) {
	onEveryHost(t, func(t *testing.T, open func(*world) server) {
		for _, setting := range []string{"", "offered", "offered on a fork"} {
			w := newWorld(t, open, map[string]string{"base.txt": "base\n"}, map[string]string{notes: numbered(1, 20)})
			host, commits := w.host.(committing)
			if commits && setting == "offered on a fork" {
				host.moveToFork()
			}
			job := w.job()
			head := w.git(w.dir, "rev-parse", map[bool]string{true: "feature", false: "patch-set"}[commits])
			for range 2 {
				job.with(fmt.Sprint("REVIEWFIX_OFFER_APPLY=", setting != "")).expect(0, "post "+savedImport(w, head))
			}
			switch {
			case !commits:
				w.expectThreads(1)
				w.expectApplied(notes, "import a.B\n"+numbered(1, 9)+"B\n"+numbered(11, 19)+"B\n")
				return
			case setting == "offered":
				w.expectThreads(1)
				contains(t, w.host.threads()[0].bodies[0], "+import a.B", "reply `/reviewfix apply`")
			default:
				w.expectThreads(1, 1)
				w.expectApplied(notes, numbered(1, 9)+"a.B\n"+numbered(11, 19)+"a.B\n")
			}
		}
	})
}

func TestAFixThatIsAPatchAnywayKeepsItsImport(t *testing.T) {
	t.Parallel()
	w, _ := onGitHub(t, map[string]string{notes: numbered(1, 20)}, map[string]string{notes: "line 1\nchanged\n" + numbered(3, 20)})
	w.job().expect(0, "post "+savedImport(w, w.git(w.dir, "rev-parse", "feature")))
	w.expectThreads(1)
	contains(t, w.host.threads()[0].bodies[0], "+import a.B", "+B\n")
}
