package sarif_test

import (
	"fmt"
	"strings"

	"reviewfix/repair"
	"reviewfix/sarif"
)

func ExampleRead() {
	log, err := sarif.Read(strings.NewReader(`{"version": "2.1.0", "runs": [{
		"tool": {"driver": {"name": "PMD", "version": "7.19.0"}},
		"results": [{"ruleId": "UnnecessaryImport", "message": {"text": "Unused import"}, "locations": [{
			"physicalLocation": {"artifactLocation": {"uri": "file:///ci/src/Cart.java"}, "region": {"startLine": 3}}}]}]}]}`))
	if err != nil {
		panic(err)
	}
	for _, finding := range log.Findings {
		fmt.Println(finding.Tool, finding.Rule, finding.Paths[0], finding.Region.StartLine)
	}
	// Output: pmd UnnecessaryImport /ci/src/Cart.java 3
}

// What Write writes, Read reads.
func ExampleWrite() {
	unfixed := repair.Defect{
		Origin: repair.Checker, Tool: "pmd", Rule: "GodClass", Message: "Split this class", Path: "src/Cart.java", StartLine: 7,
	}
	var report strings.Builder
	if err := sarif.Write(&report, ".", nil, []repair.Defect{unfixed}); err != nil {
		panic(err)
	}
	log, err := sarif.Read(strings.NewReader(report.String()))
	if err != nil {
		panic(err)
	}
	fmt.Println(log.Tools, log.Findings[0].Tool, log.Findings[0].Paths[0], log.Findings[0].Message)
	// Output: [reviewfix] pmd src/Cart.java Split this class
}
