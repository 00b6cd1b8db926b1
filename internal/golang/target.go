package golang

import (
	"bytes"
	"go/build"
	"go/build/constraint"
	"io"
	"path"
	"runtime"
	"slices"
	"strings"
)

// target is one way to build: it decides which files count.
type target struct {
	os, arch string
	// tags are parted by spaces.
	tags  string
	noCgo bool
}

// platforms names each system and each processor at least once, the common ones first.
var platforms = strings.Fields(runtime.GOOS + "/" + runtime.GOARCH + ` linux/amd64 windows/amd64 darwin/arm64 linux/arm64 darwin/amd64
	windows/arm64 windows/386 freebsd/amd64 netbsd/amd64 openbsd/amd64 dragonfly/amd64 solaris/amd64 illumos/amd64 aix/ppc64 plan9/amd64
	js/wasm wasip1/wasm android/arm64 ios/arm64 zos/s390x linux/386 linux/arm linux/riscv64 linux/s390x linux/ppc64 linux/ppc64le
	linux/loong64 linux/mips linux/mipsle linux/mips64 linux/mips64le`)

func (t target) includes(file *source) bool {
	context := build.Default
	context.GOOS, context.GOARCH, context.BuildTags, context.CgoEnabled = t.os, t.arch, strings.Fields(t.tags), !t.noCgo
	context.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(file.text)), nil }
	matches, _ := context.MatchFile("", path.Base(file.path))
	return matches
}

// targetsFor gives few targets, so that each file that can be built at all is in one.
func targetsFor(files []*source) []target {
	var targets []target
	if host := (target{os: runtime.GOOS, arch: runtime.GOARCH}); slices.ContainsFunc(files, host.includes) {
		targets = append(targets, host)
	}
	for _, file := range files {
		if !slices.ContainsFunc(targets, func(t target) bool { return t.includes(file) }) {
			if found, exists := targetFor(file); exists {
				targets = append(targets, found)
			}
		}
	}
	return targets
}

func targetFor(file *source) (found target, exists bool) {
	const maxTags = 6
	tags := ownTags(file)
	tags = tags[:min(len(tags), maxTags)]
	for subset := range 1 << len(tags) {
		var chosen []string
		for i, tag := range tags {
			if subset>>i&1 == 1 {
				chosen = append(chosen, tag)
			}
		}
		for _, platform := range platforms {
			os, arch, _ := strings.Cut(platform, "/")
			for _, noCgo := range []bool{false, true} {
				if found = (target{os, arch, strings.Join(chosen, " "), noCgo}); found.includes(file) {
					return found, true
				}
			}
		}
	}
	return target{}, false
}

// ownTags lists the tags of a file's constraint that only "go build -tags" sets.
func ownTags(file *source) (tags []string) {
	head, _, _ := bytes.Cut(file.text, []byte("\npackage "))
	for line := range strings.Lines(string(head)) {
		if expression, err := constraint.Parse(strings.TrimSpace(line)); err == nil {
			expression.Eval(func(tag string) bool {
				isPlatform := slices.ContainsFunc(platforms, func(one string) bool { return slices.Contains(strings.Split(one, "/"), tag) })
				if !isPlatform && tag != "unix" && tag != "cgo" && !slices.Contains(tags, tag) {
					tags = append(tags, tag)
				}
				return false
			})
		}
	}
	return tags
}
