package proc_test

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"reviewfix/internal/proc"
)

func TestEnvironmentWithholdsSecrets(t *testing.T) {
	secret := map[string]string{
		"GITHUB_TOKEN": "ghs_0123456789", "COPY": "Bearer ghs_0123456789", "AWS_SECRET_ACCESS_KEY": "s", "npm_config__authToken": "s",
		"SONAR_PSW": "s", "SSH_AUTH_SOCK": "s", "CI_REPOSITORY_URL": "https://ci:password1@host/a.git",
		"GITHUB_ENV": "f", "REVIEWFIX_BUILD": "make",
	}
	kept := map[string]string{"JAVA_HOME": "/jdk", "KEYBOARD": "us", "GIT_AUTHOR_NAME": "a", "NEXUS_PASSWORD": "asked for"}
	for _, variables := range []map[string]string{secret, kept} {
		for name, value := range variables {
			t.Setenv(name, value)
		}
	}
	environment := proc.Environment("/dir", "NEXUS_PASSWORD", "GITHUB_TOKEN", "COPY")
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if passed := slices.Contains(environment, variable); secret[name] != "" && passed || kept[name] != "" && !passed {
			t.Errorf("%s: passed is %v", name, passed)
		}
	}
	if got := proc.Redact("ghs_0123456789, password1, /jdk, s"); got != "***, ***, /jdk, s" {
		t.Errorf("Redact gave %q", got)
	}
}

// given is what a child gets of the variable SETTING.
func given(pass ...string) string {
	for _, variable := range proc.Environment("/dir", pass...) {
		if value, isIt := strings.CutPrefix(variable, "SETTING="); isIt {
			return value
		}
	}
	return withheld
}

const withheld = "(withheld)"

func TestSecretsAreKnownByTheirValues(t *testing.T) {
	const secret = "s3cr3t-Value"
	t.Setenv("NPM_TOKEN", "copied-0123456789")
	for value, want := range map[string]string{
		"jdbc:postgresql://db/x?password=$P":                     "jdbc:postgresql://db/x",
		"jdbc:postgresql://db/x?password=$P&ssl=true":            "jdbc:postgresql://db/x?ssl=true",
		"jdbc:postgresql://db/x?user=a&PASSWORD=$P&ssl=true":     "jdbc:postgresql://db/x?user=a&ssl=true",
		"jdbc:sqlserver://db;user=a;password={$P};encrypt=true":  "jdbc:sqlserver://db;user=a;encrypt=true",
		"jdbc:mysql://a:$P@db/x":                                 "jdbc:mysql://db/x",
		"jdbc:oracle:thin:scott/$P@db:1521:x":                    "jdbc:oracle:thin:@db:1521:x",
		"Pwd=$P;Server=db":                                       "Server=db",
		"AccountName=a;AccountKey=$P;Suffix=b":                   "AccountName=a;Suffix=b",
		"host=db password=$P sslmode=off":                        "host=db sslmode=off",
		"root:$P@tcp(db)/x":                                      "tcp(db)/x",
		"redis://:$P@cache":                                      "redis://cache",
		"https://$P@host/r.git":                                  "https://host/r.git",
		"git+https://$P:x-oauth-basic@host/r.git":                "git+https://host/r.git",
		"https://a:$P@one/go,https://b:$P@two,direct":            "https://one/go,https://two,direct",
		"https://store/blob?sv=1&sig=$P":                         "https://store/blob?sv=1",
		"-Dhttps.proxyPassword=$P":                               withheld,
		"-Xmx1g -Dhttps.proxyHost=h -Dhttps.proxyPassword=$P -q": "-Xmx1g -Dhttps.proxyHost=h -q",
		`-Dgpg.passphrase="$P" -Dsonar.login=$P -Xmx1g`:          "-Xmx1g",
		`-Xmx1g "-Ddb.pass=$P" -PrepoToken=$P`:                   "-Xmx1g",
		"-Xmx1g\n-Durl=https://a:$P@repo/x":                      "-Xmx1g\n-Durl=https://repo/x",
		"--silent --api-key $P --user a:$P --fail":               "--silent --fail",
		`{"url": "u", "client_secret": "$P"}`:                    withheld,
		"user: a\npassword: $P\n":                                withheld,
		"Authorization: Basic $P":                                withheld,
		"-----BEGIN RSA PRIVATE KEY-----\n$P\n-----END":          withheld,
	} {
		t.Setenv("SETTING", strings.ReplaceAll(value, "$P", secret))
		if got := given(); got != want {
			t.Errorf("%q: a child gets %q, want %q", value, got, want)
		}
		if got := proc.Redact("it is " + secret); got != "it is ***" {
			t.Errorf("%q: Redact gave %q", value, got)
		}
		if got := given("SETTING"); got != os.Getenv("SETTING") {
			t.Errorf("%q: asked for by name, a child gets %q", value, got)
		}
	}
	for value, want := range map[string]string{
		"-q -Dx=copied-0123456789": "-q", "a copied-0123456789": withheld, "ghp_" + strings.Repeat("a1", 18): withheld,
		"https://a:b/c@host/x": "https://host/x", "https://a:b@c@host/x": "https://host/x",
	} {
		if t.Setenv("SETTING", value); given() != want {
			t.Errorf("%q: a child gets %q, want %q", value, given(), want)
		}
	}
}

func TestHarmlessValuesStay(t *testing.T) {
	t.Setenv("SECRET_NAME", "my-service")
	t.Setenv("DB_PASSWORD", "password")
	for _, value := range []string{
		"-Dsonar.projectKey=shop -Dbypass=all -Dpassword.file=a -Dhttp.auth=false -Djavax.net.ssl.trustStorePassword=changeit",
		"ssh://git@host/r.git", "git@host:r.git", "https://registry:8443/@scope/name", "https://host/a?by=me@example.com",
		"--no-auth --quiet", "--user 1000:1000", "/srv/my-service/bin:/usr/bin", "rs=0:di=01;34", "",
	} {
		if t.Setenv("SETTING", value); given() != value {
			t.Errorf("%q: a child gets %q", value, given())
		}
	}
	t.Setenv("CI_COMMIT_MESSAGE", "Add the --token argument")
	if code := "check(password, argument)"; proc.HoldsSecret(code) {
		t.Errorf("%s is taken for a secret", code)
	}
}

func TestRedactKnowsEachSpelling(t *testing.T) {
	t.Setenv("DATABASE", "postgres://a:p%40ss-0123456@db")
	t.Setenv("DEPLOY_KEY", "first-line-of-the-key-0123\nsecond-line-of-the-key-0123\n")
	t.Setenv("OPTS", "-Dpassword=short")
	for text, want := range map[string]string{
		"p%40ss-0123456 p@ss-0123456": "*** ***", "> second-line-of-the-key-0123": "> ***",
		"cut at p@ss-0123…": "cut at ***…", "short": "short",
	} {
		if got := proc.Redact(text); got != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
	if got := proc.RedactPassed("short p@ss-0123456", []string{"OPTS"}); got != "*** ***" {
		t.Errorf("RedactPassed gave %q", got)
	}
}

func TestQuoteKeepsAWordWhole(t *testing.T) {
	const word = `a b'$(c) "d" *`
	if got, err := proc.Shell(t.Context(), t.TempDir(), "printf %s "+proc.Quote(word)).Output(); string(got) != word {
		t.Errorf("got %q, %v", got, err)
	}
}

// Each child holds the pipe open, so reading reaches its end only once they are all gone.
func TestNoChildOutlivesACommand(t *testing.T) {
	for script, interrupt := range map[string]bool{"sleep 600 & echo started; wait": true, "sleep 600 & echo started": false} {
		ctx, cancel := context.WithCancel(t.Context())
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		command := proc.Shell(ctx, t.TempDir(), script)
		command.Stdout = writer
		go func() {
			if _, _ = reader.Read(make([]byte, 8)); interrupt {
				cancel()
			}
		}()
		if err := command.Run(); (err != nil) != interrupt {
			t.Errorf("%s: got %v", script, err)
		}
		writer.Close()
		if _, err := io.ReadAll(reader); err != nil {
			t.Error(err)
		}
		cancel()
	}
}
