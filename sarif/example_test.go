package sarif_test

import (
	"fmt"
	"strings"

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
