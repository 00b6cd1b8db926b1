package cli

import (
	"errors"
	"io/fs"
	"strings"

	"reviewfix/internal/git"
	"reviewfix/internal/proc"
	"reviewfix/internal/prompt"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// defaultGuidance is read unless the configuration names other files.
const defaultGuidance = "AGENTS.md"

// describeProject tells the model's prompts what a reviewer knows beyond the files.
func (a *App) describeProject(flags *modelFlags, job Job, change git.Change, comments []repair.Defect, private *privacy) {
	if style, _ := flags.style(); flags.config.URL == "" || style.Kind != prompt.P8 {
		flags.project = prompt.Project{IsExcluded: job.Config.excludesPath}
		return
	}
	project := prompt.Project{Change: change, IsExcluded: job.Config.excludesPath}
	for _, comment := range comments {
		if job.exclude(comment) == "" {
			comment.Message, comment.Replies = proc.Redact(comment.Message), nil
			project.Threads = append(project.Threads, comment)
		}
	}
	names, read := job.Config.Guidance, job.ReadTarget
	if names == nil {
		names = []string{defaultGuidance}
	}
	if read == nil {
		read = job.Root.Read
	}
	for _, name := range names {
		if private.refusal(name) != nil || job.Config.namesAsExcluded(name) {
			continue
		}
		content, err := read(name)
		if guide := strings.TrimSpace(strings.TrimPrefix(string(content), text.ByteOrderMark)); err == nil && guide != "" {
			project.Guidance = append(project.Guidance, prompt.Guide{Path: name, Text: proc.Redact(guide)})
		} else if err != nil && (job.Config.Guidance != nil || !errors.Is(err, fs.ErrNotExist)) {
			a.Warnf("the model does not get the guidance in %s: %v", name, err)
		}
	}
	flags.project = project
}

func (c Config) excludesPath(path string) bool { return c.excludes(repair.Defect{Path: path}) }

// namesAsExcluded is false for a file that only lies outside the included folders, as guidance in the root usually does.
func (c Config) namesAsExcluded(path string) bool {
	return Config{Paths: filter{Exclude: c.Paths.Exclude}}.excludesPath(path)
}
