package cli

import (
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"
)

func TestSchemaAgreesWithTheReader(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("../../reviewfix.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	var keys []string
	for field := range reflect.TypeFor[Config]().Fields() {
		keys = append(keys, field.Tag.Get("yaml"))
	}
	slices.Sort(keys)
	if described := slices.Sorted(maps.Keys(schema.Properties)); !slices.Equal(described, keys) {
		t.Errorf("the schema has %v, and the reader %v", described, keys)
	}

	page, err := os.ReadFile("../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	documented := strings.TrimPrefix(strings.Split(string(page), "```")[1], "yaml")
	for content, valid := range map[string]bool{
		documented: true, sampleConfig: true, "": true, "rules:": true, "paths: {include: }": true,
		"version: 2": false, "model-url: x": false, "rules: [a]": false, "paths: {only: [a]}": false, "max-suggestions: -1": false,
	} {
		var document any
		if err := yaml.Unmarshal([]byte(content), &document); err != nil {
			t.Fatal(err)
		}
		_, ours := ParseConfig([]byte(content))
		if theirs := schema.Validate(document); (ours == nil) != valid || (theirs == nil) != valid {
			t.Errorf("%q: the reader says %v, and the schema %v", content, ours, theirs)
		}
	}
}
