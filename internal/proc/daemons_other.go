//go:build !linux

package proc

// Only Linux hands a daemon back to the process that it came from.

func adoptDaemons() {}

func endDaemons(TempDir) {}
