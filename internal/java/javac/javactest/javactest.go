// Package javactest gives tests a real Java compiler. All tests of a package share one helper, which ends with them.
package javactest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"reviewfix/internal/java/javac"
	"reviewfix/internal/workspace"
)

var helper = sync.OnceValues(func() (*javac.Helper, error) {
	jdk, err := javac.FindJDK(context.Background())
	return javac.NewHelper(context.Background(), jdk, ""), err
})

// NewerHome is the folder of the JDK 25 that scripts/install-tools provides.
func NewerHome() string { return filepath.Join(os.Getenv("REVIEWFIX_TEST_TOOLS"), "jdk-new") }

var newerHelper = sync.OnceValues(func() (*javac.Helper, error) {
	jdk, isFit := javac.JDKAt(NewerHome())
	if !isFit {
		return nil, fmt.Errorf("%s is no JDK; run scripts/install-tools", NewerHome())
	}
	return javac.NewHelper(context.Background(), jdk, ""), nil
})

// Attach gives a workspace, on disk or in memory, its compiler. Each file costs a compilation when it is first asked about,
// unless it is named to Expect.
func Attach(t testing.TB, files *workspace.Workspace, options javac.Options) *javac.Compiler {
	t.Helper()
	return attach(t, helper, files, options)
}

// AttachNewer is Attach with JDK 25.
func AttachNewer(t testing.TB, files *workspace.Workspace, options javac.Options) *javac.Compiler {
	t.Helper()
	return attach(t, newerHelper, files, options)
}

func attach(t testing.TB, start func() (*javac.Helper, error), files *workspace.Workspace, options javac.Options) *javac.Compiler {
	t.Helper()
	shared, err := start()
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
