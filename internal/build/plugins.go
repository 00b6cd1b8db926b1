package build

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reviewfix/internal/text"
)

// declaredPlugin is a plugin that a module's POM, or one that it inherits from, names.
type declaredPlugin struct {
	Plugin
	// isUsed is false if the plugin is only configured for those who ask for it.
	isUsed bool
	// profile is one that has to be turned on for it.
	profile string
}

// ModuleOf is the nearest folder with a POM or a Gradle script, at or above a source folder of a build.
func (c Checkout) ModuleOf(build Build, dir string) string {
	if module, _, isInSources := strings.Cut("/"+dir+"/", "/src/"); isInSources && IsWithin(path.Clean("."+module), build.Dir) {
		if dir = path.Clean("." + module); build.System == Gradle {
			return dir // A project needs no script of its own.
		}
	}
	folders := Ancestors(dir)
	return folders[max(slices.IndexFunc(folders, c.hasBuildFile), 0)]
}

// pluginsOf lists a module's own first. A company's parent is read from the local repository, if a build has put it there.
func (c Checkout) pluginsOf(module string) (plugins []declaredPlugin) {
	const mostParents = 20
	pom, isOwn := c.POM(module), true
	for range mostParents {
		plugins = append(plugins, pom.declaredPlugins(isOwn)...)
		parent := pom.Parent
		if parent.Artifact == "" {
			break
		}
		module = path.Join(module, strings.TrimSuffix(cmp.Or(strings.TrimSpace(parent.Path), ".."), "pom.xml"))
		if pom = c.POM(module); isOwn && pom.Artifact == parent.Artifact {
			continue
		}
		home, _ := os.UserHomeDir()
		folder := path.Join(strings.ReplaceAll(parent.Group, ".", "/"), parent.Artifact, parent.Version)
		name := path.Join(folder, parent.Artifact+"-"+parent.Version+".pom")
		content, _ := text.Root(filepath.Join(home, ".m2", "repository")).Read(name)
		pom, isOwn = parsePOM(content), false
	}
	return plugins
}

// declaredPlugins takes what the project's own POMs configure to be in use. A foreign parent offers many that are not.
func (p POM) declaredPlugins(isOwn bool) (plugins []declaredPlugin) {
	for _, plugin := range p.Plugins {
		plugins = append(plugins, declaredPlugin{plugin, true, ""})
	}
	for _, profile := range p.Profiles {
		for _, plugin := range profile.Plugins {
			if profile.IsActive == "true" {
				plugins = append(plugins, declaredPlugin{plugin, true, ""})
			} else {
				plugins = append(plugins, declaredPlugin{plugin, isOwn || profile.JDK != "", strings.TrimSpace(profile.ID)})
			}
		}
	}
	for _, plugin := range p.Managed {
		plugins = append(plugins, declaredPlugin{plugin, isOwn && plugin.Configuration != nil, ""})
	}
	return plugins
}

// configuredExecution returns "@id" if the plugin is configured inside an execution alone.
func (p Plugin) configuredExecution() string {
	for _, execution := range p.Executions {
		if execution.Configuration != nil && p.Configuration == nil {
			return "@" + cmp.Or(strings.TrimSpace(execution.ID), "default")
		}
	}
	return ""
}
