//go:build !unix

package text

import "io/fs"

// A new file takes the rights of its folder.
func keepOwner(string, fs.FileInfo) {}
