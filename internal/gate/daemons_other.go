//go:build !linux

package gate

// Only Linux hands a daemon back to the process that it came from.

func adoptDaemons() {}

func endDaemons(_, _ string) {}
