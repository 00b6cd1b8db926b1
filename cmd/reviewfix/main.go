// Reviewfix turns analyzer findings and reviewers' comments into suggested changes.
package main

import (
	"context"
	"os"

	"reviewfix/action"
)

func main() { os.Exit(action.Main(context.Background(), os.Args[1:])) }
