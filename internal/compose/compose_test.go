package compose_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"reviewfix/internal/compose"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

const path = "app/A.java"

// fixesIn makes a fix of each "old => new; import; import".
func fixesIn(source string, changes ...string) (fixes []repair.Fix) {
	for i, change := range changes {
		old, rest, _ := strings.Cut(change, " => ")
		parts := strings.Split(rest, "; ")
		start := strings.Index(source, old)
		candidate := repair.Candidate{Edits: []repair.Edit{{Start: start, End: start + len(old), Text: parts[0]}}, Imports: parts[1:]}
		fixes = append(fixes, repair.Fix{
			ID: i + 1, Defect: repair.Defect{Path: path}, Candidate: candidate, Checks: []string{"parse", "build"},
		})
	}
	return fixes
}

func applied(t interface{ Fatal(...any) }, w *workspace.Workspace, suggestions ...repair.Suggestion) string {
	file, _ := w.File(path)
	after, err := file.Text(compose.Overlay(suggestions))
	if err != nil {
		t.Fatal(err)
	}
	return string(after)
}

const (
	gap    = "\n\n\n\n\n"
	body   = "class A {" + gap + "Object a = one();" + gap + "Object b = two();\n}\n"
	locale = "one() => java.util.Locale.ROOT; java.util.Locale"
	verify = "one() => org.mockito.Mockito.verify(); static org.mockito.Mockito.verify"
)

// header spells imports short: a word is an import, "+" makes it static, and "_" is a blank line.
func header(imports string) string {
	text := "package app;\n\n"
	for word := range strings.FieldsSeq(imports) {
		if word != "_" {
			text += "import " + strings.Replace(word, "+", "static ", 1) + ";"
		}
		text += "\n"
	}
	return strings.TrimRight(text, "\n") + "\n\n"
}

func TestAnImportFollowsTheOrderAndGroupsOfTheFileThenOfItsNeighbours(t *testing.T) {
	for _, test := range []struct{ before, neighbour, change, after string }{
		{"", "", locale, "java.util.Locale"},
		{"java.io.File java.util.Map _ org.a.B", "", locale, "java.io.File java.util.Locale java.util.Map _ org.a.B"},
		{"org.a.B _ java.io.File", "", locale, "org.a.B _ java.io.File java.util.Locale"},
		{"com.a.B org.a.B", "", locale, "com.a.B java.util.Locale org.a.B"},
		{"com.a.B org.a.B", "java.io.File _ com.a.B org.a.B", locale, "java.util.Locale _ com.a.B org.a.B"},
		{"org.a.B", "org.a.B _ java.io.File", locale, "org.a.B _ java.util.Locale"},
		{"+java.lang.Math.max", "", locale, "+java.lang.Math.max _ java.util.Locale"},
		{"org.a.B", "", verify, "+org.mockito.Mockito.verify _ org.a.B"},
		{"org.a.B", "com.a.B _ +java.lang.Math.max", verify, "org.a.B _ +org.mockito.Mockito.verify"},
		{"org.a.B _ org.spring.A org.spring.C", "", "one() => org.spring.Bee.X; org.spring.Bee",
			"org.a.B _ org.spring.A org.spring.Bee org.spring.C"},
		{"java.util.*", "", locale, "java.util.*"},
		{"java.util.Locale", "", locale, "java.util.Locale"},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			source := strings.ReplaceAll(header(test.before)+body, "\n", newline)
			w := workspace.InMemory(map[string][]byte{path: []byte(source), "app/B.java": []byte(header(test.neighbour))})
			suggestions, _ := compose.Suggest(w, fixesIn(source, test.change))
			head, code, _ := strings.Cut(applied(t, w, suggestions...), "class A")
			if head != strings.ReplaceAll(header(test.after), "\n", newline) || strings.Count(code, ".") > 1 {
				t.Errorf("%s, beside %q, became\n%s%s", test.before, test.neighbour, head, code)
			}
		}
	}
}

func TestANameStaysQualifiedOnlyWhereTheSimpleOneIsTaken(t *testing.T) {
	for _, test := range []struct{ source, change, has string }{
		{header("my.Locale") + body, locale, "a = java.util.Locale.ROOT"},
		{header("") + body + "class Locale {}\n", locale, "a = java.util.Locale.ROOT"},
		{header("") + body + "class B { Locale ofThisPackage; }\n", locale, "a = java.util.Locale.ROOT"},
		{header("") + body + "class B<Locale> {}\n", locale, "a = java.util.Locale.ROOT"},
		{"package app; " + body, locale, "a = java.util.Locale.ROOT"},
		{header("java.awt.* java.util.*") + body, "one() => java.util.List.of(); java.util.List", "java.util.*;\nimport java.util.List;"},
		{header("") + body, "one() => java.lang.Math.PI; java.lang.Math", "a = java.lang.Math.PI"},
		{header("") + body, "one() => java.lang.Long.SIZE; java.lang.Long", "app;\n\nclass A {" + gap + "Object a = Long.SIZE"},
		{header("") + body + "class B { void verify() {} }\n", verify, "a = Mockito.verify()"},
		{header("") + body, `one() => "java.util.Locale"; java.util.Locale`, "app;\n\nclass A {" + gap + `Object a = "java.util.Locale"`},
		{"\uFEFF/** Doc. */\n" + body, locale, "\uFEFFimport java.util.Locale;\n\n/** Doc. */"},
		{"// Licence\n\n" + body, locale, "Licence\n\nimport java.util.Locale;\n\nclass"},
		{header("") + body, "one() => Exit; a.b\nclass C {}.Exit", "app;\n\nclass A"},
	} {
		w := workspace.InMemory(map[string][]byte{path: []byte(test.source), "app/Math.java": []byte("class Math {}\n")})
		suggestions, _ := compose.Suggest(w, fixesIn(test.source, test.change))
		if got := applied(t, w, suggestions...); len(suggestions) != 1 || !strings.Contains(got, test.has) {
			t.Errorf("want %q in\n%s", test.has, got)
		}
	}
}

func TestAnImportGoesWithItsLastUse(t *testing.T) {
	code := strings.NewReplacer("one()", "Set.of(1)", "two()", "Set.of(2)").Replace(body)
	both := []string{"Set.of(1) => 1", "Set.of(2) => 2"}
	for _, test := range []struct {
		before, doc string
		changes     []string
		after       string
		suggestions int
	}{
		{"java.util.Map java.util.Set", "", both[:1], "java.util.Map java.util.Set", 1},
		{"java.util.Map java.util.Set", "", both, "java.util.Map", 1},
		{"java.util.Set", "", both, "", 1},
		{"com.a.B _ java.util.Set _ org.a.B", "", both, "com.a.B _ org.a.B", 1},
		{"java.util.Set", "/** See {@link Set}. */\n", both, "java.util.Set", 2},
		{"java.util.Set", "", []string{both[0], "Set.of(2) => Set.of(3)"}, "java.util.Set", 2},
		{"java.util.Set", "", []string{both[0], "Set.of(2) => java.util.List.of(); java.util.List"}, "java.util.List", 1},
		{"java.util.Set", "", append([]string{"of(2) => of(3)"}, both...), "java.util.Set", 2},
	} {
		source := header(test.before) + test.doc + code
		w := workspace.Alone(path, []byte(source)).Workspace
		suggestions, _ := compose.Suggest(w, fixesIn(source, test.changes...))
		got := applied(t, w, suggestions...)
		if !strings.HasPrefix(got, header(test.after)+test.doc+"class") || len(suggestions) != test.suggestions {
			t.Errorf("%q gave %d suggestions and\n%s", test.changes, len(suggestions), got)
		}
	}
}

func TestANewImportFitsBesideCommentsAndRemovedImports(t *testing.T) {
	for _, test := range []struct{ before, removal, after string }{
		{"// Why.\nimport java.util.Map;\n\n", "", "import java.util.Locale;\n// Why.\nimport java.util.Map;\n\n"},
		{"import java.util.List;\n\n", "import java.util.List;\n\n", "import java.util.Locale;\n\n"},
		{"import java.util.Map;\n\n", "import java.util.Map;\n\n", "import java.util.Locale;\n\n"},
		{"import java.util.List;\n\n", "\nimport java.util.List;\n", "import java.util.Locale;\n\n"},
		{"import java.util.Map;\n\n", "\nimport java.util.Map;\n", "import java.util.Locale;\n\n"},
		{"import java.io.File;\nimport java.util.Map;\n\n", "import java.util.Map;\n",
			"import java.io.File;\nimport java.util.Locale;\n\n"},
	} {
		source, changes := header("")+test.before+body, []string{locale}
		if test.removal != "" {
			changes = append(changes, test.removal+" => ")
		}
		w := workspace.Alone(path, []byte(source)).Workspace
		suggestions, leftOut := compose.Suggest(w, fixesIn(source, changes...))
		if got := applied(t, w, suggestions...); len(leftOut) > 0 || !strings.HasPrefix(got, header("")+test.after+"class") {
			t.Errorf("%q without %q left out %v, and became\n%s", test.before, test.removal, leftOut, got)
		}
	}
}

func TestAPatchForAnImportHasAlternativesOfOneClick(t *testing.T) {
	source := header("") + body
	w := workspace.Alone(path, []byte(source)).Workspace
	suggestions, _ := compose.Suggest(w, fixesIn(source, locale, "two() => java.util.Locale.UK; java.util.Locale"))
	compose.AddAlternatives(w, suggestions)
	var got []string
	for _, alternative := range suggestions[0].Alternatives {
		got = append(got, fmt.Sprint(len(alternative.Hunks), alternative.Hunks[0].Lines, alternative.Checks()))
	}
	want := []string{"1 [Object a = java.util.Locale.ROOT;] [parse]", "1 [Object b = java.util.Locale.UK;] [parse]"}
	if len(suggestions) != 1 || !slices.Equal(got, want) {
		t.Errorf("got %d suggestions, and %q", len(suggestions), got)
	}
}

// Whichever suggestions the author takes, each class that is used is imported once, and no import has lost its uses.
func TestEverySubsetHasTheImportsThatItUses(t *testing.T) {
	classes := []string{"com.a.B", "java.io.File", "java.util.Map", "java.util.Set", "org.a.C", "org.b.D"}
	simple := func(class string) string { return class[strings.LastIndex(class, ".")+1:] }
	rapid.Check(t, func(t *rapid.T) {
		used := rapid.SliceOfN(rapid.SampledFrom(classes), 1, 5).Draw(t, "used")
		imports := slices.Compact(slices.Sorted(slices.Values(used)))
		source := header(strings.Join(imports, rapid.SampledFrom([]string{" ", " _ "}).Draw(t, "gap"))) + "class A {" + gap
		var changes, wanted []string
		for i, class := range used {
			old := fmt.Sprintf("%s.X%d", simple(class), i)
			source += fmt.Sprintf("Object f%d = %s;%s", i, old, gap)
			other := rapid.SampledFrom(classes).Draw(t, "other")
			changes, wanted = append(changes, fmt.Sprintf("%s => %s.Y; %[2]s", old, other)), append(wanted, other)
		}
		source += "}\n"
		w := workspace.Alone(path, []byte(source)).Workspace
		suggestions, leftOut := compose.Suggest(w, fixesIn(source, changes...))
		taken := slices.DeleteFunc(slices.Clone(suggestions), func(repair.Suggestion) bool { return rapid.Bool().Draw(t, "left") })
		head, code, _ := strings.Cut(applied(t, w, taken...), "class A")
		for _, class := range classes {
			lines, isUsed := strings.Count(head, "import "+class+";"), strings.Contains(code, "= "+simple(class)+".")
			mayLinger := slices.Contains(wanted, class) && len(taken) < len(suggestions) // A fix that was not taken needs it.
			if len(leftOut) > 0 || isUsed && lines != 1 || !isUsed && lines > 0 && !mayLinger || strings.Contains(code, class) {
				t.Fatalf("%s is wrong in\n%s%s", class, head, code)
			}
		}
	})
}

func TestANameIsShortBesideAFixThatSpellsOutItsWildcard(t *testing.T) {
	source := header("java.util.*") + body
	w := workspace.InMemory(map[string][]byte{path: []byte(source)})
	suggestions, _ := compose.Suggest(w, fixesIn(source, "import java.util.*; => import java.util.Locale;", locale))
	if got := applied(t, w, suggestions...); !strings.Contains(got, "a = Locale.ROOT") || strings.Count(got, "import ") != 1 {
		t.Errorf("got\n%s", got)
	}
}

func TestConstantsForOneClassAreDeclaredTogether(t *testing.T) {
	w := workspace.InMemory(map[string][]byte{path: []byte(body)})
	fixes, top := fixesIn(body, "one() => ONE", "two() => TWO", "Object b => ONE b"), len("class A {\n")
	for i := range fixes {
		name := fixes[i].Candidate.Edits[0].Text[:3]
		declaration := repair.Edit{Start: top, End: top, Text: fmt.Sprintf("private static final int %s = %d;\n\n", name, i)}
		fixes[i].Defect.Origin, fixes[i].Candidate.Edits = repair.Reviewer, append(fixes[i].Candidate.Edits, declaration)
	}
	suggestions, leftOut := compose.Suggest(w, fixes)
	got := applied(t, w, suggestions...)
	const want = "ONE = 0;\nprivate static final int TWO = 1;\n\n"
	if len(suggestions) != 1 || !slices.Equal(leftOut, []int{2}) || !strings.Contains(got, want) {
		t.Errorf("left out %v, and gave %q", leftOut, got)
	}
}
