package javac

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reviewfix/internal/proc"
	"reviewfix/internal/text"
)

//go:embed helper/*.java
var helperSources embed.FS

const oldestJDK = 11

// ErrNoJDK means that nothing can be compiled. It is no failure: fixes then go without the check.
var ErrNoJDK = fmt.Errorf("found no JDK %d or later; set JAVA_HOME, or put javac on PATH", oldestJDK)

// JDK is an installation of Java that has a compiler.
type JDK struct {
	Home string
	// Version is the feature release, such as 17.
	Version int
	// release tells builds apart.
	release []byte
}

var javaVersion = regexp.MustCompile(`(?m)^JAVA_VERSION="(\d+)`)

// FindJDK returns the JDK of JAVA_HOME, as a build would use, or else that of the javac on PATH.
func FindJDK(ctx context.Context) (JDK, error) {
	if jdk, isFit := JDKAt(os.Getenv("JAVA_HOME")); isFit {
		return jdk, nil
	}
	program, err := exec.LookPath("javac")
	if err != nil {
		return JDK{}, ErrNoJDK
	}
	program, _ = filepath.EvalSymlinks(program)
	if jdk, isFit := JDKAt(filepath.Dir(filepath.Dir(program))); isFit {
		return jdk, nil
	}
	if jdk, isFit := JDKAt(homeBehind(ctx, program)); isFit {
		return jdk, nil
	}
	return JDK{}, ErrNoJDK
}

var javaHome = regexp.MustCompile(`java\.home = (.*\S)`)

// homeBehind asks a javac that only passes the call on, as that of macOS and those of version managers do.
func homeBehind(ctx context.Context, program string) string {
	var output proc.Tail
	command := javaCommand(ctx, filepath.Dir(program), program, "-J-XshowSettings:properties", "-version")
	command.Stderr = &output
	_ = command.Run()
	if match := javaHome.FindStringSubmatch(output.String()); match != nil {
		return match[1]
	}
	return ""
}

// JDKAt returns the JDK in a folder, if it is new enough.
func JDKAt(home string) (jdk JDK, isFit bool) {
	release, _ := os.ReadFile(filepath.Join(home, "release"))
	match := javaVersion.FindSubmatch(release)
	if !filepath.IsAbs(home) || match == nil {
		return JDK{}, false
	}
	jdk = JDK{Home: home, release: release}
	jdk.Version, _ = strconv.Atoi(string(match[1]))
	_, err := exec.LookPath(jdk.program("javac"))
	return jdk, err == nil && jdk.Version >= oldestJDK
}

func (j JDK) program(name string) string { return filepath.Join(j.Home, "bin", name) }

// javaCommand leaves out the variables through which a JVM gets agents and classes.
func javaCommand(ctx context.Context, dir, program string, args ...string) proc.Cmd {
	command := proc.Command(ctx, dir, program, args...)
	command.Env = slices.DeleteFunc(command.Env, func(variable string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
		return slices.Contains([]string{"CLASSPATH", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS"}, name)
	})
	return command
}

// exports opens javac's trees to the helper, which drops method bodies from them and adds Lombok's members.
func exports() (flags []string) {
	for _, name := range []string{"api", "code", "comp", "main", "parser", "platform", "tree", "util"} {
		flags = append(flags, "--add-exports=jdk.compiler/com.sun.tools.javac."+name+"=ALL-UNNAMED")
	}
	return flags
}

// cacheFolder is where the helper is kept for this JDK. It is empty if there is no place that a pull request cannot fill.
func (j JDK) cacheFolder(checkout text.Root) string {
	cache, err := os.UserCacheDir()
	if err == nil {
		err = os.MkdirAll(cache, 0o700)
	}
	if err != nil || isInside(cache, checkout) {
		return ""
	}
	digest := sha256.New()
	fmt.Fprintln(digest, j.Home, string(j.release), jvmFlags)
	names, _ := fs.Glob(helperSources, "helper/*")
	for _, name := range names {
		source, _ := helperSources.ReadFile(name)
		digest.Write(source)
	}
	folder := filepath.Join(cache, "reviewfix", fmt.Sprintf("javac-%d-%x", j.Version, digest.Sum(nil)[:8]))
	if os.MkdirAll(folder, 0o700) != nil {
		return ""
	}
	return folder
}

func isInside(folder string, checkout text.Root) bool {
	resolved, err := filepath.EvalSymlinks(folder)
	for _, name := range []string{folder, resolved} {
		if relative, err := filepath.Rel(string(checkout), name); checkout != "" && err == nil && filepath.IsLocal(relative) {
			return true
		}
	}
	return err != nil
}

// buildHelper compiles the helper in an empty folder, and returns its jar.
func (j JDK) buildHelper(ctx context.Context, dir string) ([]byte, error) {
	if err := os.CopyFS(dir, helperSources); err != nil {
		return nil, err
	}
	sources, _ := fs.Glob(helperSources, "helper/*")
	// Joining strings in place spares each run the start of the JVM's machinery for that.
	flags := []string{"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-XDstringConcat=inline", "-proc:none", "-nowarn", "-d", "classes"}
	var output proc.Tail
	command := javaCommand(ctx, dir, j.program("javac"), slices.Concat(flags, exports(), sources)...)
	command.Stdout, command.Stderr = &output, &output
	if err := command.Run(); err != nil {
		return nil, fmt.Errorf("the JDK in %s cannot compile it: %w\n%s", j.Home, err, text.Shorten(output.String(), 1000))
	}
	var jar bytes.Buffer
	archive := zip.NewWriter(&jar)
	err := errors.Join(archive.AddFS(os.DirFS(filepath.Join(dir, "classes"))), archive.Close())
	return jar.Bytes(), err
}

func isJar(file string) bool {
	archive, err := zip.OpenReader(file)
	return err == nil && archive.Close() == nil
}
