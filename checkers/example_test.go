package checkers_test

import (
	"context"
	"fmt"
	"os"
	"testing/fstest"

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

// Builds write into the root, so the example runs on a copy.
func ExampleRun() {
	root, err := os.MkdirTemp("", "example")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(root)
	err = os.CopyFS(root, fstest.MapFS{
		"go.mod":  {Data: []byte("module lamp\n")},
		"lamp.go": {Data: []byte("package lamp\n\nfunc IsLit(on bool) bool { return on == true }\n")},
	})
	if err != nil {
		panic(err)
	}
	reports, err := checkers.Run(context.Background(), checkers.Job{Root: root, Tool: "golangci-lint"})
	if err != nil {
		panic(err)
	}
	for _, defect := range reports[0].Defects {
		fmt.Printf("%s:%d %s, with %d fix\n", defect.Path, defect.StartLine, defect.Rule, len(defect.Fixes))
	}
	// Output: lamp.go:3 S1002, with 1 fix
}
