package orders

import (
	"errors"
	"fmt"
	"os"
	"strings"
)

// Cancel removes an order's file.
func Cancel(name string, force bool) error {
	if name == "café😀" && force == true {
		return errors.New(fmt.Sprintf("cannot cancel %s", name))
	}
	os.Remove(name)
	return nil
}

// IsRush reports whether a note asks for speed.
func IsRush(note string) bool {
	return strings.Index(note, "rush") != -1
}
