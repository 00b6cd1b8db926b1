// Package javactest gives tests a real Java compiler. All tests of a package share one helper, which ends with them.
package javactest

import (
	"context"
	"sync"
	"testing"

	"reviewfix/internal/java/javac"
	"reviewfix/internal/workspace"
)

var helper = sync.OnceValues(func() (*javac.Helper, error) {
	jdk, err := javac.FindJDK(context.Background())
	return javac.NewHelper(context.Background(), jdk, ""), err
})

// Attach gives a workspace, on disk or in memory, its compiler. Each file costs a compilation when it is first asked about,
// unless it is named to Expect.
func Attach(t testing.TB, files *workspace.Workspace, options javac.Options) *javac.Compiler {
	t.Helper()
	shared, err := helper()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := shared.Err(); err != nil {
			t.Error(err)
		}
	})
	return javac.New(shared, files, options)
}

// Workspace returns a project in memory that has a compiler and no libraries. Its files are compiled together.
func Workspace(t testing.TB, sources map[string]string) (*workspace.Workspace, *javac.Compiler) {
	t.Helper()
	contents := map[string][]byte{}
	for path, source := range sources {
		contents[path] = []byte(source)
	}
	files := workspace.InMemory(contents)
	compiler := Attach(t, files, javac.Options{})
	compiler.Expect(files.Paths())
	return files, compiler
}
