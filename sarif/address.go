package sarif

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/analyzer"
)

// maxBases bounds a chain of originalUriBaseIds, which may be a circle.
const maxBases = 16

var (
	absoluteURI = regexp.MustCompile(`^([/\\]|[A-Za-z][A-Za-z0-9+.-]*:)`)
	// Checkstyle escapes nothing else, not even a percent sign.
	checkstyleEscapes = strings.NewReplacer("%20", " ", "%22", `"`)
)

// pathsOf lists the ways to read an address: below its base and alone, unescaped and as written.
func (r *run) pathsOf(file address) []string {
	file = r.complete(file)
	if file.URI == "" {
		return nil
	}
	key := [2]string{file.URIBaseID, file.URI}
	if _, isKnown := r.paths[key]; !isKnown {
		var paths []string
		for _, path := range slices.Concat(r.readings(r.belowBase(file)), r.readings(file.URI)) {
			if !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
		r.paths[key] = paths
	}
	return r.paths[key]
}

// complete looks up an address that is only an index. With a URI the index means nothing: golangci-lint always writes 0.
func (r *run) complete(file address) address {
	if file.URI == "" {
		file, _ = item(r.artifacts, file.Index)
	}
	return file
}

func (r *run) isSameFile(a, b address) bool {
	a, b = r.complete(a), r.complete(b)
	// Semgrep gives the base in a result and leaves it out in the fix.
	return a.URI == b.URI && (a.URIBaseID == "" || b.URIBaseID == "") || r.belowBase(a) == r.belowBase(b)
}

// belowBase follows the bases as far as they are defined. %SRCROOT% mostly is not.
func (r *run) belowBase(file address) string {
	uri := file.URI
	for range maxBases {
		base, isDefined := r.bases[file.URIBaseID]
		if !isDefined || absoluteURI.MatchString(uri) {
			break
		}
		if base.URI != "" {
			uri = strings.TrimSuffix(base.URI, "/") + "/" + uri
		}
		file = base
	}
	return uri
}

func (r *run) readings(uri string) []string {
	written, hasScheme := withoutScheme(uri)
	unescaped, err := url.PathUnescape(written)
	switch {
	case err != nil:
		return []string{checkstyleEscapes.Replace(written), written}
	case r.tool == analyzer.Checkstyle:
		return []string{checkstyleEscapes.Replace(written), unescaped, written}
	case !hasScheme && (r.tool == analyzer.PMD || r.tool == analyzer.Golangci || r.tool == analyzer.Semgrep):
		return []string{written, unescaped}
	}
	return []string{unescaped, written}
}

// withoutScheme takes "file:///a", "file:/a", "file://host/a" and Checkstyle's "file:a".
// It is no job for url.Parse: tools leave "#", "?" and "%" in a name as they are.
func withoutScheme(uri string) (path string, hadScheme bool) {
	const scheme = "file:"
	if len(uri) < len(scheme) || !strings.EqualFold(uri[:len(scheme)], scheme) {
		return uri, false
	}
	path = uri[len(scheme):]
	if rest, hasHost := strings.CutPrefix(path, "//"); hasHost {
		if rest = strings.TrimPrefix(rest, "localhost/"); !strings.HasPrefix(rest, "/") {
			rest = "/" + rest
		}
		path = rest
	}
	return path, true
}
