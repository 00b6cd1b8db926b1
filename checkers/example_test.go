package checkers_test

import (
	"fmt"

	"reviewfix/checkers"
)

// The report was written on another machine.
func ExampleRead() {
	reports, err := checkers.Read("testdata/shop", "testdata/reports/app/pmd.xml")
	if err != nil {
		panic(err)
	}
	for _, defect := range reports[0].Defects {
		fmt.Printf("%s:%d %s\n", defect.Path, defect.StartLine, defect.Rule)
	}
	// Output:
	// app/src/main/java/shop/Till.java:5 UseCollectionIsEmpty
	// app/src/main/java/shop/Till.java:9 UseIndexOfChar
}
