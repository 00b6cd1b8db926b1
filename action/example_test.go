package action_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"reviewfix/action"
	"reviewfix/repair"
)

// britishSpelling is an engine for one house rule.
type britishSpelling struct{}

func (britishSpelling) Name() string { return "spelling" }

func (britishSpelling) Propose(_ context.Context, request repair.Request) (repair.Answer, error) {
	defect := request.Defect
	offset := bytes.Index(request.Source[defect.Start:defect.End], []byte("color"))
	if offset < 0 {
		return repair.Answer{}, nil
	}
	edit := repair.Edit{Start: defect.Start + offset, End: defect.Start + offset + len("color"), Text: "colour"}
	return repair.Answer{Candidates: []repair.Candidate{{Edits: []repair.Edit{edit}, Summary: "Use the British spelling."}}}, nil
}

// A main package passes os.Args[1:] and its engines, and exits with the status.
func ExampleMain() {
	project, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(project)
	if err := os.CopyFS(project, fstest.MapFS{
		"guide.txt":      {Data: []byte("Pick a color.\n")},
		"comments.jsonl": {Data: []byte(`{"path": "guide.txt", "start_line": 1, "end_line": 1, "body": "Our readers are in London."}`)},
	}); err != nil {
		log.Panic(err)
	}
	previous, _ := os.Getwd()
	if err := os.Chdir(project); err != nil {
		log.Panic(err)
	}
	defer func() { _ = os.Chdir(previous) }()

	status := action.Main(context.Background(), []string{"fix", "--comments", "comments.jsonl", "--format", "diff"}, britishSpelling{})
	fmt.Println("exit status", status)
	// Output:
	// --- a/guide.txt
	// +++ b/guide.txt
	// @@ -1 +1 @@
	// -Pick a color.
	// +Pick a colour.
	// exit status 0
}
