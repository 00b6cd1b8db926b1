package githubtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
)

var (
	reference = regexp.MustCompile(`"#/components/(\w+)/([^"]+)"`)
	parameter = regexp.MustCompile(`\{(\w+)\}`)
)

// description loads the paths that are served, and what they refer to. All of it would take many seconds.
var description = sync.OnceValues(func() (*openapi3.T, error) {
	content, err := os.ReadFile(filepath.Join(os.Getenv("REVIEWFIX_TEST_TOOLS"), "api.github.com.json"))
	if err != nil {
		return nil, fmt.Errorf("%w; run scripts/test, or set REVIEWFIX_TEST_TOOLS to what scripts/install-tools prints", err)
	}
	type document struct {
		OpenAPI    string                                `json:"openapi"`
		Paths      map[string]json.RawMessage            `json:"paths"`
		Components map[string]map[string]json.RawMessage `json:"components"`
	}
	var whole document
	if err := json.Unmarshal(content, &whole); err != nil {
		return nil, err
	}
	pruned := document{whole.OpenAPI, map[string]json.RawMessage{}, map[string]map[string]json.RawMessage{}}
	for kind := range whole.Components {
		pruned.Components[kind] = map[string]json.RawMessage{}
	}
	var follow func(json.RawMessage)
	follow = func(part json.RawMessage) {
		for _, match := range reference.FindAllSubmatch(part, -1) {
			if kind, name := string(match[1]), string(match[2]); pruned.Components[kind][name] == nil {
				pruned.Components[kind][name] = whole.Components[kind][name]
				follow(whole.Components[kind][name])
			}
		}
	}
	for route := range (*Server).routes(nil) {
		_, path, _ := strings.Cut(route, " ")
		pruned.Paths[path] = whole.Paths[path]
		follow(whole.Paths[path])
	}
	if content, err = json.Marshal(pruned); err != nil {
		return nil, err
	}
	spec, err := openapi3.NewLoader().LoadFromData(content)
	if err == nil {
		// GitHub sends null for an outdated comment, although the description does not allow it.
		spec.Components.Schemas["pull-request-review-comment"].Value.Properties["line"].Value.Nullable = true
	}
	return spec, err
})

// conform validates a request and its answer, to which it first adds the required fields that no test cares about.
func conform(route string, request *http.Request, body []byte, status int, answer any) (any, error) {
	spec, err := description()
	if err != nil {
		return answer, err
	}
	method, path, _ := strings.Cut(route, " ")
	item := spec.Paths.Value(path)
	input := &openapi3filter.RequestValidationInput{
		Request: request, PathParams: map[string]string{},
		Route: &routers.Route{Spec: spec, Path: path, PathItem: item, Method: method, Operation: item.GetOperation(method)},
	}
	for _, match := range parameter.FindAllStringSubmatch(path, -1) {
		input.PathParams[match[1]] = request.PathValue(match[1])
	}
	request.Body = io.NopCloser(bytes.NewReader(body))
	if err := openapi3filter.ValidateRequest(request.Context(), input); err != nil {
		return answer, err
	}

	response := input.Route.Operation.Responses.Status(status)
	if response == nil && status < http.StatusBadRequest {
		return answer, fmt.Errorf("it has no status %d", status)
	}
	if response == nil || response.Value.Content.Get("application/json") == nil {
		return answer, nil
	}
	var plain any
	encoded, err := json.Marshal(answer)
	if err = errors.Join(err, json.Unmarshal(encoded, &plain)); err != nil {
		return answer, err
	}
	schema := response.Value.Content.Get("application/json").Schema.Value
	plain = filled(plain, schema)
	return plain, schema.VisitJSON(plain, openapi3.VisitAsResponse())
}

func filled(value any, schema *openapi3.Schema) any {
	for _, choice := range schema.OneOf {
		if choice.Value.Type.Is("object") {
			return filled(value, choice.Value)
		}
	}
	switch value := value.(type) {
	case []any:
		for i := range value {
			value[i] = filled(value[i], schema.Items.Value)
		}
	case object:
		for _, name := range schema.Required {
			if _, given := value[name]; !given {
				value[name] = emptyValue(schema.Properties[name].Value)
			}
		}
		for name := range value {
			if property := schema.Properties[name]; property != nil {
				value[name] = filled(value[name], property.Value)
			}
		}
	}
	return value
}

func emptyValue(schema *openapi3.Schema) any {
	switch {
	case schema.Nullable:
		return nil
	case len(schema.Enum) > 0:
		return schema.Enum[0]
	case schema.Format == "date-time":
		return "2026-01-01T00:00:00Z"
	}
	return map[string]any{"string": "", "integer": 0.0, "boolean": false, "array": []any{}, "object": object{}}[schema.Type.Slice()[0]]
}
