package plain

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

var sources = map[string]string{
	"A.java": `package a;

import java.util.List;

/** Holds items. */
public class A<T> extends B {
    private int count = 0;;
    enum E { X; }

    @Override
    public int size(List<String> items, int n) throws Exception {
        // Count thw items.
        final int a = (int) (items.size() + 1); 
        List<String> b = new java.util.ArrayList<String>();
        if(a > 0 && items != null) {
            return a;
        } else {
            log.info("a" + this.count);
        }

        for (String s : b) Math.abs(n);
        run(() -> { return; });
        return b.stream()
            .count();
    }
}
`,
	"a.py": "import os\n\n@cache\ndef size(items, n=1):\n    # Count thw items.\n    a = len(items) \n    if a:\n" +
		"        log.info(a, n);\n    return a\n",
	"a.go": "package a\n\nimport \"fmt\"\n\nfunc size(items []int) int {\n\ta := len(items)\n\tif a > 0 {\n\t\tfmt.Println(a)\n" +
		"\t}\n\treturn a\n}\n",
	"a.js": "import { n } from 'n';\nfunction size(items) {\n  let a = items.size();;\n  if (a) log.info(`${a}`);\n  return a;\n}\n",
	"a.md": "# Items\n\nCount thw (items. \n",
}

var orders = strings.Split("remove this line|remove these lines|unused|unused import|unused variable|remove this comment|"+
	"remove this block|remove this method|"+
	"remove `a`|remove `size()`|remove `.`|remove `items`|remove the annotation|remove the null check|redundant initialization|"+
	"remove the cast|remove throws|remove the else|"+
	"remove `this.`|remove parentheses|remove braces|add braces|remove the semicolon|add a semicolon|remove the blank line|"+
	"add a blank line above|add a blank line below|"+
	"trailing whitespace|missing space|extra space|no tabs|add spaces around `=`|use diamond|static import|import this|"+
	"make it final|make it static|make it private|"+
	"remove final|use const|add @Deprecated|use debug|inline|merge these lines|rename to `z`|rename `a` to `z`|"+
	"rename `items` to `z`|`a` -> `n`|`size` -> `length`|s/thw/the/|s/a//|"+
	"use isEmpty()|use `n + 1` instead of `a`|use `return n;`|use `log.info(a)`|use `if (a >= 0)`|use `a = 2`|use `}`|use `;`|"+
	"use Set|simplify|use var|extract a constant LIMIT|add @since 2.0|remove @since|add a period|capitalize|fix the typo|"+
	"use single quotes|add a trailing comma|remove this word|use \"Count the items\"|add NON-NLS|use `n=2`|missing closing paren", "|")

// drawRequest marks some lines of a file, from which it may first cut a piece.
func drawRequest(t *rapid.T) repair.Request {
	path := rapid.SampledFrom([]string{"A.java", "A.java", "A.java", "a.py", "a.go", "a.js", "a.md"}).Draw(t, "path")
	source := sources[path]
	if rapid.Bool().Draw(t, "broken") {
		from := rapid.IntRange(0, len(source)-1).Draw(t, "from")
		source = source[:from] + source[rapid.IntRange(from, len(source)-1).Draw(t, "to"):]
	}
	lines := text.NewLines([]byte(source))
	first := rapid.IntRange(1, lines.Count()).Draw(t, "first")
	last := min(first+rapid.SampledFrom([]int{0, 0, 0, 1, 4}).Draw(t, "more"), lines.Count())
	defect := repair.Defect{Origin: repair.Reviewer, Path: path, StartLine: first, EndLine: last}
	defect.Start, defect.End = lines.Start(first), lines.End(last)
	if rapid.IntRange(0, 4).Draw(t, "selects") == 4 {
		defect.Start = rapid.IntRange(defect.Start, defect.End).Draw(t, "start")
		defect.End = rapid.IntRange(defect.Start, defect.End).Draw(t, "end")
	}
	return workspace.Alone(path, []byte(source)).Request(defect)
}

func syntaxErrors(path, source string) int {
	tree, err := syntax.Parse(syntax.LanguageOf(path), []byte(source))
	if err != nil {
		return 0
	}
	return len(tree.Errors)
}

func TestAnEditChangesTheFileAndKeepsItParsing(t *testing.T) {
	var asked, edited int
	rapid.Check(t, func(r *rapid.T) {
		request := drawRequest(r)
		path, source := request.Defect.Path, string(request.Source)
		for _, request.Defect.Message = range drawOrders(r) {
			got := outcome(t, request)
			if got == source || !strings.HasPrefix(got, "!") && syntaxErrors(path, got) > syntaxErrors(path, source) {
				r.Fatalf("%q gave\n%s", request.Defect.Message, got)
			}
			if asked++; !strings.HasPrefix(got, "!") {
				edited++
			}
		}
	})
	if edited < asked/50 {
		t.Errorf("only %d of %d orders got an edit", edited, asked)
	}
}

func TestAHedgedOrderGivesNoEdit(t *testing.T) {
	hedges := []string{"don't …", "Do not …", "never …", "… once the release is out", "If it is safe, …", "…, unless it breaks",
		"why …?", "…. Never mind.", "… and add a test", "…. Is that safe?"}
	held := 0
	rapid.Check(t, func(r *rapid.T) {
		request, hedge := drawRequest(r), rapid.SampledFrom(hedges).Draw(r, "hedge")
		for _, order := range drawOrders(r) {
			if strings.HasPrefix(order, "add ") || order == "use `;`" {
				continue // "Do not add braces" is an order of its own.
			}
			if request.Defect.Message = order; !strings.HasPrefix(outcome(t, request), "!") {
				held++
			}
			request.Defect.Message = strings.Replace(hedge, "…", order, 1)
			if got := outcome(t, request); !strings.HasPrefix(got, "!") {
				r.Fatalf("%q gave\n%s", request.Defect.Message, got)
			}
		}
	})
	if held < 20 {
		t.Errorf("only %d orders would have got an edit without their hedge", held)
	}
}

// Whatever is computed before, beside and after a variable, inlining or removing it leaves what the program prints.
func TestMovingOrDroppingAValueKeepsBehaviour(t *testing.T) {
	operand := rapid.SampledFrom([]string{"1", "count", "count++", "total", "++total", "next()", "items.size()", "name.length()",
		"calls"})
	statement := rapid.SampledFrom([]string{
		"send(A - n, B);", "send(n - A, B);", "total += A * n;", "send(A > 0 ? n : B);", "send(A > 1 && n > B);", "send(A);\nsend(n);",
		"for (int i = 0; i < 2; i++) send(n);", "send(new int[] {A, n}[1]);", "total = n + A;", "send(A, B);",
	})
	edited := 0
	rapid.Check(t, func(r *rapid.T) {
		use := strings.NewReplacer("A", operand.Draw(r, "a"), "B", operand.Draw(r, "b")).Replace(statement.Draw(r, "use"))
		source := inMethod.around("»int n = " + operand.Draw(r, "value") + ";\n" + use + "\nsend(count, total, calls);")
		comment := "inline this variable"
		if !marked.HasWord(use, "n") {
			comment = "unused variable"
		}
		got := outcome(t, requestFor(t, inMethod.path, comment, source))
		if strings.HasPrefix(got, "!") {
			return
		}
		edited++
		if before, after := runJava(t, strings.ReplaceAll(source, "»", "")), runJava(t, got); before != after {
			r.Fatalf("%s\nprints %q, not %q", got, after, before)
		}
	})
	if edited < 15 {
		t.Errorf("only %d variables went", edited)
	}
}

func drawOrders(t *rapid.T) []string { return rapid.Permutation(orders).Draw(t, "orders")[:12] }
