package fixrange

import (
	"strings"
	"testing"

	"reviewfix/repair"
)

func TestKnownRangeHoldsTheChangedLines(t *testing.T) {
	const before = "a;\nb;\n\nc;\nd;\n"
	for after, want := range map[string]Range{
		"a;\nx;\n\nc;\nd;\n":        {2, 2},
		"a;\r\nx;\r\n  c ;\r\nd;":   {2, 2},
		"a;\nb;\n\nfinal c;\nd;\n":  {4, 4},
		"x;\nb;\n\nx;\nd;\n":        {1, 4},
		"a;\nb;\n\nd;\n":            {4, 4},
		"a;\nb;\n\nnew;\nc;\nd;\n":  {2, 2},
		"new;\na;\nb;\n\nc;\nd;\n":  {1, 1},
		"a;\nb;\n\n    c;\nd;\n":    {4, 4},
		"a;\nb;\n\nc;\nd;\nlast;\n": {5, 5},
	} {
		got := Known([]byte(before), []byte(after))
		if got != want || !got.Contains([]byte(before), []byte(after)) {
			t.Errorf("%q: got %v, want %v", after, got, want)
		}
	}
	if (Range{1, 3}).Contains([]byte(before), []byte("x;\nb;\n\nx;\nd;\n")) {
		t.Error("a range contains a change below it")
	}
}

const report = `class Report {
    void print(Out out) {
        out.open();
        header(out);
        int n = rows.size();
        out.write(title);
        out.write(date);
        footer(out, n);
        out.flush();
        if (rows.size()
                == 0) {
            out.warn();
        }
        out.close();
    }
}
`

func TestThePredictedRangeFollowsTheComment(t *testing.T) {
	predict := func(line int, message string) Range {
		defect := repair.Defect{Origin: repair.Reviewer, Path: "Report.java", StartLine: line, EndLine: line, Message: message}
		return Predict(defect, []byte(report))
	}
	if got := predict(5, "Rename n to count."); !got.Holds(Range{5, 8}) || got.Size() > 6 {
		t.Errorf("a variable and its use: %v", got)
	}
	if got := predict(14, "Remove this."); !got.Holds(Range{14, 14}) || got.Size() > 2 {
		t.Errorf("one statement: %v", got)
	}
}

func TestAFindingsRangeComesFromItsRule(t *testing.T) {
	start := strings.LastIndex(report, "rows.size()")
	defect := repair.Defect{
		Origin: repair.Checker, Tool: "pmd", Rule: "UseCollectionIsEmpty", Path: "Report.java",
		StartLine: 10, EndLine: 10, Start: start, End: start + len("rows.size()"),
	}
	if got := Predict(defect, []byte(report)); got != (Range{10, 11}) {
		t.Errorf("got %v", got)
	}
}
