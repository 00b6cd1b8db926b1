package plain

import (
	"fmt"
	"strings"
	"testing"

	"reviewfix/internal/java/javac"
	"reviewfix/internal/java/javac/javactest"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// rareShapes has a declaration or a statement of each rare sort, on a line of its own.
var rareShapes = map[string]string{
	"shop/Cart.java": `»package shop;

import static java.lang.Math.*;

@Tag(size = 3)
sealed interface Cart permits Line, Unit {
    int MAX = 3;
    default int limit() { return 4; }
}
@interface Tag {
    int size() default 1;
}
record Line(int amount) implements Cart {
    static int made = 2;
    Line {
        assert amount > 0;
    }
    public int amount() { return amount; }
}
record Pair<T>(
    T left,
    int... rest) {}
enum Unit implements Cart {
    ONE(1) {
        int size = 5;
    };
    Unit(int factor) {}
}
class Uses {
    static { int first = 1; }
    Runnable task = new Runnable() {
        private int runs = 0;
        public void run() { runs++; }
    };
    int use(Uses this, Object any, int... all) throws Exception {
        outer:
        for (int i = 0, j = 1; i < j; i++) continue outer;
        for (var each : all) {}
        java.util.function.IntUnaryOperator twice =
            n -> n * 2;
        var local = new Object() { int inner = 1; };
        int[] grid[] = {{1}};
        try (var in = System.in; in) {
        } catch (IllegalStateException | Error failure) {
        }
        if (any instanceof Line line) return line.amount();
        return switch (all.length) {
            case 0 -> 7;
            default -> { int last = -1; yield last; }
        };
    }
}
`,
	"Script.java": `»private int count = 1;
static final String NAME = "a b";
private int twice(int n) { return n * count; }
void main() {
    int size = 2;
    System.out.println(twice(size) + NAME);
}
`,
	"a.go": `»package a

import . "fmt"

const (
	one = iota
	two
)

var ()
var a, b = 1, 2
var c int

type T[E any] struct {
	E E ` + "`json:\"e\"`" + `
	Stringer
}

func (T[E]) m(int, ...string) (n int) {
	switch v := any(n).(type) {
	case int:
		w := v
	}
	if n > 0 {
	} else {
	}
	for range 3 {
		x := func() {}
		defer x()
	}
	return
}

func outside()
`,
}

const everyKind = "rename to `other` | camelCase | UPPER_SNAKE_CASE | unexport | inline | return directly | use var | don't use var | " +
	"make this a constant | extract a constant OTHER | use the MAX constant | use := | use %w | remove this | remove this line | " +
	"unused | unused variable | unused parameter | unused field | remove this method | dead code | final | make it private | " +
	"make it static | add @Override | redundant else | unnecessary cast | no braces | missing braces | remove the null check | " +
	"redundant initialization | remove the throws clause | static import | `other(1)` | should be `long` | missing @since 1.0"

func TestNoInstructionFailsOnRareCode(t *testing.T) {
	for path, source := range rareShapes {
		file := workspace.FileOf(requestFor(t, path, "", source))
		if strings.HasSuffix(path, ".java") {
			javactest.Attach(t, file.Workspace, javac.Options{})
		}
		answered := 0
		for line := 1; line <= file.Lines.Count(); line++ {
			for comment := range strings.SplitSeq(everyKind, " | ") {
				defect := repair.Defect{Origin: repair.Reviewer, Message: comment, Path: path, StartLine: line, EndLine: line}
				edits, err := editsOf(file.Request(defect))
				if err != nil {
					t.Errorf("%q on %q: %v", comment, file.Lines.Text(line), err)
				}
				answered += min(len(edits), 1)
			}
		}
		if answered < 10 {
			t.Errorf("%s: only %d answers", path, answered)
		}
	}
}

func editsOf(request repair.Request) (edits []repair.Edit, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	for _, candidate := range carryOut(request).Candidates {
		edits = candidate.Edits
	}
	_, err = repair.Apply(request.Source, edits)
	return edits, err
}
