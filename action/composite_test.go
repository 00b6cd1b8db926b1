package action_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// composite is action.yml.
type composite struct {
	Inputs  map[string]struct{ Description, Default string }
	Outputs map[string]struct{ Description, Value string }
	Runs    struct{ Steps []step }
}

type step struct {
	ID, If, Uses, Run string
	With, Env         map[string]string
	Dir               string `yaml:"working-directory"`
}

func readYAML[T any](t *testing.T, file string) (value T) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(read(t, file)), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// runner runs the Action's steps in a job, with as much of an Actions runner as they need.
type runner struct {
	run
	ref string
	// cache maps a key to the file that is saved under it. Jobs may share it.
	cache map[string]string
}

// used is what came of a use of the Action.
type used struct {
	status int
	// log has a line "uses NAME" for each other action.
	log     string
	outputs map[string]string
}

var (
	expression = regexp.MustCompile(`\$\{\{ (\S+) \}\}`)
	comparison = regexp.MustCompile(`^(\S+) ([=!])= '(.*)'$`)
)

type contexts map[string]string

func (c contexts) expand(text string) string {
	return expression.ReplaceAllStringFunc(text, func(match string) string { return c[strings.Trim(match, "${} ")] })
}

func (c contexts) allow(condition string) bool {
	return condition == "" || !slices.ContainsFunc(strings.Split(condition, " && "), func(term string) bool {
		parts := comparison.FindStringSubmatch(term)
		return (c[parts[1]] == parts[3]) != (parts[2] == "=")
	})
}

func (r runner) use(inputs map[string]string) used {
	source, _ := filepath.Abs("..")
	action := readYAML[composite](r.t, "../action.yml")
	values := contexts{"github.action_path": source, "github.action_repository": "acme/reviewfix", "github.action_ref": r.ref}
	// A runner does not export the token.
	r.environment = slices.DeleteFunc(slices.Clone(r.environment), func(variable string) bool {
		token, found := strings.CutPrefix(variable, "GITHUB_TOKEN=")
		if found {
			values["github.token"] = token
		}
		return found
	})
	r.run = r.with("GITHUB_ACTION_PATH="+source, "RUNNER_TEMP="+r.t.TempDir(), "RUNNER_OS=Linux", "RUNNER_ARCH=X64")
	for name, input := range action.Inputs {
		values["inputs."+name] = cmp.Or(inputs[name], values.expand(input.Default))
	}

	result := used{outputs: map[string]string{}}
	for _, step := range action.Runs.Steps {
		switch {
		case result.status != 0 || !values.allow(step.If):
		case step.Uses != "":
			result.log += "uses " + step.Uses + "\n"
			r.useCache(step, values)
		default:
			status, log := r.shell(step, values)
			result.status, result.log = status, result.log+log
		}
	}
	for name, output := range action.Outputs {
		result.outputs[name] = values.expand(output.Value)
	}
	return result
}

func (r runner) useCache(step step, values contexts) {
	key, file := values.expand(step.With["key"]), values.expand(step.With["path"])
	if strings.HasPrefix(step.Uses, "actions/cache/save@") && r.cache != nil {
		r.cache[key] = file
	}
	if strings.HasPrefix(step.Uses, "actions/cache/restore@") && os.Link(r.cache[key], file) == nil {
		values["steps."+step.ID+".outputs.cache-hit"] = "true"
	}
}

func (r runner) shell(step step, values contexts) (int, string) {
	outputs := filepath.Join(r.t.TempDir(), "outputs")
	command := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
	command.Dir = filepath.Join(r.dir, values.expand(step.Dir))
	command.Env = slices.Concat(cleanEnvironment(), r.environment, []string{"GITHUB_OUTPUT=" + outputs})
	for name, value := range step.Env {
		command.Env = append(command.Env, name+"="+values.expand(value))
	}
	log, _ := command.CombinedOutput()
	written, _ := os.ReadFile(outputs)
	for line := range strings.Lines(string(written)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		values["steps."+step.ID+".outputs."+name] = value
	}
	return command.ProcessState.ExitCode(), string(log)
}

// expect takes phrases of the log, and outputs as "name=value;".
func (u used) expect(t *testing.T, status int, phrases ...string) {
	t.Helper()
	if u.status != status {
		t.Fatalf("the Action ended with %d, want %d\n%s", u.status, status, u.log)
	}
	all := u.log
	for _, name := range slices.Sorted(maps.Keys(u.outputs)) {
		all += fmt.Sprintf("%s=%s;", name, u.outputs[name])
	}
	contains(t, all, phrases...)
}
