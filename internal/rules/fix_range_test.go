package rules

import (
	"strings"
	"testing"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

// In each case the finding is on the line marked with !, and the model must get the lines marked with ! or >.
func TestFixRangeWhereARuleDeclines(t *testing.T) {
	for rule, marked := range map[string]string{
		"AvoidInstanceofChecksInCatchClause": " try {\n f();\n>} catch (Exception e) {\n>close();\n!if (e instanceof Busy) " +
			"retry();\n>}\n g();",
		"EmptyControlStatement":         " f();\n!while (in.read() > 0) {\n>}\n g();",
		"UnnecessaryReturn":             " try {\n f();\n>} catch (Exception e) {\n!return;\n>}",
		"UnusedLocalVariable":           " f();\n!int n = 0;\n>g();\n>n = a() + b();\n g();",
		"UnnecessaryCaseChange":         ">if (ready\n!&& a.toLowerCase().equals(b)\n>&& set) {\n f();\n }",
		"SimplifyBooleanReturns":        " f();\n!if (ready) {\n>return true;\n>}\n>return true;",
		"ConsecutiveLiteralAppends":     " f();\n!out.append(\"a\");\n>out.append(\"b\");\n g(out.capacity());",
		"UnsynchronizedStaticFormatter": " f();\n!if (DAY.format(now).isEmpty()) {\n>g();\n>}\n g();",
	} {
		source, defect := "class A { static final DateFormat DAY = make(); void m() {\n", repair.Defect{Path: "A.java", Rule: rule}
		var wanted []int
		for i, line := range strings.Split(marked, "\n") {
			if source += line[1:] + "\n"; line[0] != ' ' {
				wanted = append(wanted, i+2)
			}
			if line[0] == '!' {
				defect.StartLine, defect.EndLine = i+2, i+2
			}
		}
		request := repair.Request{Source: []byte(source + "} }")}
		lines := text.NewLines(request.Source)
		defect.Start, defect.End = lines.Start(defect.StartLine), lines.End(defect.EndLine)
		request.Defect = defect
		if answer := Run(rule, request); answer.Reason == "" {
			t.Errorf("%s did not decline", rule)
		}
		if first, last, _ := FixRange(request.Source, defect); first != wanted[0] || last != wanted[len(wanted)-1] {
			t.Errorf("%s: got lines %d to %d, want %v", rule, first, last, wanted)
		}
	}
}

func TestStaleFindingsAreDeclined(t *testing.T) {
	source := []byte("package p;\n\n// Nothing is wrong here.\ninterface A {\n}\n")
	for _, doc := range All() {
		for _, line := range []int{2, 3, 99} {
			lines := text.NewLines(source)
			defect := repair.Defect{Path: "A.java", Rule: doc.Name, StartLine: line, EndLine: line, Start: lines.Start(line),
				End: lines.End(line)}
			if answer := Run(doc.Name, repair.Request{Source: source, Defect: defect}); !strings.HasPrefix(answer.Reason, "stale") {
				t.Errorf("%s, line %d: got %+v", doc.Name, line, answer)
			}
			if _, _, found := FixRange(source, defect); found {
				t.Errorf("%s, line %d: a stale finding has a fix range", doc.Name, line)
			}
		}
	}
}
