package checkers

import "slices"

// Read implements repair.Files.
func (c *checkout) Read(name string) ([]byte, error) {
	if source := c.sources[name]; source != nil {
		return source.bytes, source.err
	}
	return c.Root.Read(name)
}

// Paths implements repair.Files, but for what a build wrote rather than what git ignores.
func (c *checkout) Paths() []string {
	if c.paths == nil {
		c.Walk(".", func(name string, isFolder bool) bool {
			if !isFolder {
				c.paths = append(c.paths, name)
			}
			return isFolder && !c.IsOutput(name)
		})
		slices.Sort(c.paths)
	}
	return c.paths
}
