package refactor

import (
	"errors"
	"strings"
	"testing"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// The rules' golden files and the tests of plain cover what one file shows. These cover what the other files do, with no compiler.
func TestAnotherFileStopsARefactoring(t *testing.T) {
	hide := func(name *syntax.Node) (repair.Candidate, error) { return HideConstructor(name.Parent, repair.Checker) }
	setting := func(change Modifiers) func(*syntax.Node) (repair.Candidate, error) {
		return func(name *syntax.Node) (repair.Candidate, error) {
			return SetModifiers(declarationOf(name), change, repair.Checker)
		}
	}
	remove := func(name *syntax.Node) (repair.Candidate, error) { return Remove(name, repair.Reviewer) }
	narrow, final := setting(Modifiers{Drop: Visibilities}), setting(Modifiers{Add: []string{"final"}})
	const utility = "package a;\npublic class »A {\n  static void f() {}\n}"
	for _, c := range []struct {
		refactoring         func(*syntax.Node) (repair.Candidate, error)
		source, path, other string
		want                repair.Reason
	}{
		{hide, utility, "B.java", "class B { Object a = new a.A(); }", repair.StillUsed},
		{hide, utility, "B.java", "class B extends A {}", repair.StillUsed},
		{hide, utility, "B.java", "class B { Object a = context.getBean(A.class); }", repair.StillUsed},
		{hide, utility, "beans.xml", `<bean class="a.A"/>`, repair.Framework},
		{hide, utility, "page.vm", "$a.A、", repair.Framework},
		{hide, utility, "META-INF/services/a.Plugin", "a.A", repair.Framework},
		{narrow, utility, "B.java", "package b; @SelectClasses(A.class) class B {}", repair.StillUsed},
		{narrow, "package a; public class A { @Test public void »f() {} }", "B.java", "package b; class B extends A {}", repair.StillUsed},
		{final, "class A { static int »n = 1; }", "B.java", "class B { void f() { A.n = 2; } }", repair.NoMechanicalFix},
		{remove, "@Data class A { private int »size; }", "B.java", "class B { int f(A a) { return a.getSize(); } }", repair.StillUsed},
	} {
		for other, want := range map[string]repair.Reason{c.other: c.want, "": ""} {
			files := workspace.InMemory(map[string][]byte{"A.java": []byte(strings.Replace(c.source, "»", "", 1)), c.path: []byte(other)})
			at := strings.Index(c.source, "»")
			candidate, err := c.refactoring(java.TreeOf(files, "A.java").Root.Covering(at, at+1))
			got := &repair.Refusal{}
			if errors.As(err, &got); got.Reason != want || (err == nil) != (len(candidate.Edits) > 0) {
				t.Errorf("%s beside %q: got %v, want %q", c.source, other, err, want)
			}
		}
	}
}
