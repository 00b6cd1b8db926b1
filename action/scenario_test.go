package action_test

import (
	"fmt"
	"strings"
	"testing"
)

const cart = "src/Cart.java"

// class has a method of three lines for each name, from line 4 on. A name in upper case gets a defect.
func class(names ...string) string {
	var source strings.Builder
	source.WriteString("import java.util.List;\n\nclass Cart {\n")
	for _, name := range names {
		test := "xs.isEmpty()"
		if name == strings.ToUpper(name) {
			test = "xs.size() == 0"
		}
		fmt.Fprintf(&source, "    boolean %s(List<String> xs) {\n        return %s;\n    }\n", strings.ToLower(name), test)
	}
	return source.String() + "}\n"
}

// lineOf is the line of the statement in a class's method, counted from 0.
func lineOf(method int) int { return 5 + 3*method }

// The methods that the scenarios start from. The change adds the last three. OLD's defect is not its own.
var (
	oldMethods = []string{"OLD", "p", "q", "r"}
	newMethods = []string{"A", "b", "C"}
)

func cartWith(methods ...string) string { return class(append(oldMethods[:4:4], methods...)...) }

func newCartWorld(t *testing.T, open func(*world) server) *world {
	return newWorld(t, open, map[string]string{cart: cartWith()}, map[string]string{cart: cartWith(newMethods...)})
}

// expectThreads takes the number of comments in each thread.
func (w *world) expectThreads(sizes ...int) {
	w.t.Helper()
	var got []int
	for _, thread := range w.host.threads() {
		got = append(got, len(thread.bodies))
	}
	if fmt.Sprint(got) != fmt.Sprint(sizes) {
		w.t.Fatalf("the threads have %v comments, want %v: %+v", got, sizes, w.host.threads())
	}
}

func (w *world) expectApplied(path, want string) {
	w.t.Helper()
	got, changed := w.host.applied()[path]
	if !changed {
		got = w.files[path]
	}
	if got != want {
		w.t.Errorf("with the suggestions applied, %s is\n%s\nwant\n%s", path, got, want)
	}
}

func (w *world) expectSummaries(count int, phrases ...string) {
	w.t.Helper()
	summaries := w.host.summaries()
	if len(summaries) != count {
		w.t.Fatalf("there are %d summaries, want %d: %q", len(summaries), count, summaries)
	}
	if count > 0 {
		contains(w.t, summaries[count-1], phrases...)
	}
}

// scenarios hold for every host. Each starts from newCartWorld.
var scenarios = map[string]func(*world){
	"first post": func(w *world) {
		w.pushToBase(map[string]string{cart: "// The merge has\n// two more lines.\n" + cartWith()})
		w.pr()
		w.expectThreads(1, 1)
		w.expectSummaries(0)
		contains(w.t, w.host.threads()[0].bodies[0], "UseCollectionIsEmpty", "https://pmd.example/rules#usecollectionisempty",
			"Checks passed: parse")
		w.expectApplied(cart, cartWith("a", "b", "c"))
	},
	"re-run": func(w *world) {
		w.pr()
		w.host.resolve(0)
		w.pr()
		w.expectThreads(1, 1)
		w.expectSummaries(0)
		w.host.resolve(1)
		w.expectApplied(cart, cartWith(newMethods...))
	},
	"push that moves lines": func(w *world) {
		w.pr()
		w.push(map[string]string{cart: cartWith("x", "y", "A", "b", "z", "C")})
		w.pr()
		w.expectThreads(1, 1)
		w.expectSummaries(0)
		w.expectApplied(cart, cartWith("x", "y", "a", "b", "z", "c"))
	},
	"defect fixed": func(w *world) {
		w.pr()
		w.push(map[string]string{cart: cartWith("a", "b", "C")})
		w.pr()
		w.pr()
		threads := w.host.threads()
		closings := strings.Count(fmt.Sprint(threads), "the defect is gone")
		if len(threads) != 2 || !threads[0].resolved || threads[1].resolved || closings != 1 {
			w.t.Errorf("only the first of two threads should be closed: %+v", threads)
		}
		w.expectApplied(cart, cartWith("a", "b", "c"))
	},
	"thread answered": func(w *world) {
		w.host.ask(cart, lineOf(5)-1, lineOf(5), "Please swap <isEmpty()> for <contains(null)>.")
		w.host.ask(cart, lineOf(6)+1, lineOf(6)+1, "LGTM, thanks!")
		w.pr()
		w.pr()
		if asked := w.questions(); len(asked) != 1 {
			w.t.Errorf("the engine was asked %q", asked)
		}
		w.expectThreads(2, 1, 1, 1)
		w.expectApplied(cart, strings.Replace(cartWith("a", "b", "c"), "b(List<String> xs) {\n        return xs.isEmpty()",
			"b(List<String> xs) {\n        return xs.contains(null)", 1))
	},
	"refused anchor": func(w *world) {
		w.host.refuseAnchor(cart, lineOf(4))
		w.pr()
		w.expectThreads(1)
		w.expectSummaries(1, fmt.Sprint("line ", lineOf(4)), "-        return xs.size() == 0;\n+        return xs.isEmpty();")
		w.expectApplied(cart, cartWith("A", "b", "c"))
	},
	"rate limit": func(w *world) {
		w.host.limitRate()
		contains(w.t, w.pr(), "rate limit")
		w.expectThreads(1, 1)
		w.expectApplied(cart, cartWith("a", "b", "c"))
	},
	"server error after saving": func(w *world) {
		w.host.failAfterSaving()
		w.pr()
		w.expectThreads(1, 1)
		w.expectSummaries(0)
		w.expectApplied(cart, cartWith("a", "b", "c"))
	},
}

// runScenarios is called by one test for each host.
func runScenarios(t *testing.T, open func(*world) server) {
	for name, scenario := range scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			scenario(newCartWorld(t, open))
		})
	}
}
