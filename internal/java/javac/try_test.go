package javac_test

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"reviewfix/internal/gate/compile"
	"reviewfix/internal/java/javac"
	"reviewfix/internal/java/javac/javactest"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

var editMark = regexp.MustCompile(`(?s)«(.*?)→(.*?)»`)

// unmarked takes texts with edits written «old→new» apart.
func unmarked(marked map[string]string) (map[string][]byte, workspace.Overlay) {
	sources, overlay := map[string][]byte{}, workspace.Overlay{}
	for file, rest := range marked {
		var source []byte
		for match := editMark.FindStringSubmatchIndex(rest); match != nil; match = editMark.FindStringSubmatchIndex(rest) {
			start := len(source) + match[0]
			source = append(append(source, rest[:match[0]]...), rest[match[2]:match[3]]...)
			overlay[file] = append(overlay[file], repair.Edit{Start: start, End: len(source), Text: rest[match[4]:match[5]]})
			rest = rest[match[1]:]
		}
		sources[file] = append(source, rest...)
	}
	return sources, overlay
}

// gravest names the worst that a verdict says, with its messages.
func gravest(verdict compile.Verdict) (kind string, messages []string) {
	kinds := []string{"error", "rebound", "unseen", "unresolved"}
	for i, problems := range [][]compile.Problem{verdict.Errors, verdict.Rebound, verdict.Unseen, verdict.Unresolved} {
		for _, problem := range problems {
			kind, messages = kinds[i], append(messages, problem.Message)
		}
		if kind != "" {
			return kind, messages
		}
	}
	return "clean", nil
}

var bothJDKs = map[string]func(testing.TB, *workspace.Workspace, javac.Options) *javac.Compiler{
	"default": javactest.Attach, "newer": javactest.AttachNewer,
}

func TestVerdicts(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/verdicts.txtar")
	must(t, err)
	marked, folders := map[string]string{}, []string{}
	for _, file := range archive.Files {
		marked[file.Name] = "package " + path.Dir(file.Name) + ";\n" + string(file.Data)
		folders = append(folders, path.Dir(file.Name))
	}
	folders = slices.Compact(folders)
	sources, overlay := unmarked(marked)
	for jdk, attach := range bothJDKs {
		compiler := attach(t, workspace.InMemory(sources), javac.Options{})
		compiler.Expect(slices.Collect(maps.Keys(overlay)))
		for _, folder := range folders {
			own := workspace.Overlay{}
			for file, edits := range overlay {
				if path.Dir(file) == folder {
					own[file] = edits
				}
			}
			verdict, err := compiler.Try(t.Context(), own)
			must(t, err)
			if kind, messages := gravest(verdict); !strings.HasPrefix(folder, kind+"_") {
				t.Errorf("%s JDK, %s: %s %q", jdk, folder, kind, messages)
			}
		}
	}
}

func TestDependenciesFollowDeclarations(t *testing.T) {
	marked := map[string]string{
		"a/A.java": "package a;\nclass A {\n«→static »int of() { return 1; }\nint other() { return «(2)→2»; } }",
		"a/B.java": "package a;\nclass B { int f() { return «new A()→A».of(); }\n" +
			"Object g() { return «(java.util.List.of())→java.util.List.of()»; } }",
	}
	sources, overlay := unmarked(marked)
	verdict, err := javactest.Attach(t, workspace.InMemory(sources), javac.Options{}).Try(t.Context(), overlay)
	must(t, err)
	first := func(file string) workspace.Place {
		return workspace.Place{Path: file, Start: overlay[file][0].Start, End: overlay[file][0].End}
	}
	if want := []compile.Dependency{{Reader: first("a/B.java"), Writer: first("a/A.java")}}; !slices.Equal(verdict.Depends, want) {
		t.Errorf("the dependencies are %v, want %v", verdict.Depends, want)
	}
}

// Each dependency costs rounds, so a library full of namesakes must not have any.
func TestRenamesOfUnrelatedMembersDoNotDependOnEachOther(t *testing.T) {
	const class = " { int «_size→size»() { return 0; } int «_max→max»() { return 1; }\n" +
		"int sum() { return «_size→size»() + «_max→max»(); } }\n"
	sources, overlay := unmarked(map[string]string{"A.java": "class A" + class, "B.java": "class B" + class})
	verdict, err := javactest.Attach(t, workspace.InMemory(sources), javac.Options{}).Try(t.Context(), overlay)
	must(t, err)
	for _, pair := range verdict.Depends {
		spelling := func(at workspace.Place) string { return at.Path + " " + string(sources[at.Path][at.Start:at.End]) }
		if spelling(pair.Reader) != spelling(pair.Writer) {
			t.Errorf("%s depends on %s", spelling(pair.Reader), spelling(pair.Writer))
		}
	}
	if len(verdict.Depends) != 4 {
		t.Errorf("the dependencies are %v, want one of each use on its declaration", verdict.Depends)
	}
}

// Whether two fixes conflict is told by comparing what the names of one mean with and without the other.
func TestALocalThatIsMovedKeepsItsMeaning(t *testing.T) {
	meanings := func(head, declaration string) (all []string) {
		loop := "for (" + head + ") {\n" + declaration + "\nif («s.equals(\"a\")→\"a\".equals(s)») { return; } }\n"
		sources, overlay := unmarked(map[string]string{"A.java": "class A { void f(String[] all) {\n" + loop + loop + "} }"})
		verdict, err := javactest.Attach(t, workspace.InMemory(sources), javac.Options{}).Try(t.Context(), overlay)
		must(t, err)
		for _, binding := range verdict.Written {
			if binding.Name == "s" {
				all = append(all, binding.Meaning)
			}
		}
		return all
	}
	const head, declaration = "int i = 0; i < all.length; i++", "String s = all[i];"
	want := []string{"the variable of line 3", "the variable of line 6"}
	if got := meanings(head, declaration); !slices.Equal(got, want) {
		t.Errorf("alone: %q", got)
	}
	if got := meanings("«"+head+"→String s : all»", "«"+declaration+"→»"); !slices.Equal(got, want) {
		t.Errorf("moved: %q", got)
	}
	if got := meanings("«"+head+"→Object s : all»", "«"+declaration+"→»"); len(got) != 2 || got[0] == want[0] {
		t.Errorf("replaced by another: %q", got)
	}
}

func TestALocalThatIsMovedIsNoRenameOfTheOneThatItReplaces(t *testing.T) {
	sources, overlay := unmarked(map[string]string{"A.java": "class A { void f(String[] all) {\n" +
		"for («int i = 0; i < all.length; i++→var s : all») {\n«var s = all[i];→»\ns.length(); } } }"})
	verdict, err := javactest.Attach(t, workspace.InMemory(sources), javac.Options{}).Try(t.Context(), overlay)
	must(t, err)
	if len(verdict.Rebound)+len(verdict.Unseen) > 0 {
		t.Errorf("got %v and %v", verdict.Rebound, verdict.Unseen)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
