package githubtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/validator"
)

var schema = sync.OnceValues(func() (*ast.Schema, error) {
	content, err := os.ReadFile(filepath.Join(os.Getenv("REVIEWFIX_TEST_TOOLS"), "github.graphql"))
	if err != nil {
		return nil, fmt.Errorf("%w; run scripts/test, or set REVIEWFIX_TEST_TOOLS to what scripts/install-tools prints", err)
	}
	return gqlparser.LoadSchema(&ast.Source{Name: "github.graphql", Input: string(content)})
})

// resolver is a field that takes arguments. It may return a graphError.
type resolver = func(arguments object) any

type graphError struct {
	Type    string `json:"type"`
	Message string `json:"message"`
}

var forbidden = graphError{"FORBIDDEN", "Resource not accessible by integration"}

// CheckQuery tells why GitHub would not run a GraphQL document with some variables.
func CheckQuery(query string, variables map[string]any) error {
	_, _, err := parse(query, variables)
	return err
}

func parse(query string, given object) (operation *ast.OperationDefinition, variables object, err error) {
	types, err := schema()
	if err != nil {
		return nil, nil, err
	}
	document, problems := gqlparser.LoadQueryWithRules(types, query, nil)
	if len(problems) > 0 {
		return nil, nil, problems
	}
	variables, err = validator.VariableValues(types, document.Operations[0], given)
	return document.Operations[0], variables, err
}

// graphQL checks a request against GitHub's schema, and answers with the fields that it selects and no others.
func (s *Server) graphQL(c call) (int, any) {
	var request struct {
		Query     string
		Variables object
	}
	c.decode(&request)
	operation, variables, err := parse(request.Query, request.Variables)
	if err != nil {
		s.t.Errorf("GitHub's GraphQL schema refuses %s: %v", request.Query, err)
		return http.StatusOK, object{"errors": []graphError{{Message: err.Error()}}}
	}
	run := execution{s, variables, nil}
	answer := object{"data": run.selected(operation.SelectionSet, object{
		"viewer": object{"login": s.Account}, "repository": s.graphRepository,
		"resolveReviewThread": s.resolve, "createCommitOnBranch": s.createCommit,
	})}
	if len(run.errors) > 0 {
		answer["errors"] = run.errors
	} else if operation.Operation == ast.Mutation && s.failAfterSaving > 0 {
		s.failAfterSaving--
		return refusal(http.StatusBadGateway, "Server Error")
	}
	return http.StatusOK, answer
}

type execution struct {
	*Server
	variables object
	errors    []graphError
}

func (e *execution) selected(selections ast.SelectionSet, value any) any {
	switch value := value.(type) {
	case graphError:
		e.errors = append(e.errors, value)
		return nil
	case []object:
		items := []any{}
		for _, item := range value {
			items = append(items, e.selected(selections, item))
		}
		return items
	case object:
		fields := object{}
		for _, selection := range selections {
			field := selection.(*ast.Field)
			fields[field.Alias] = e.selected(field.SelectionSet, e.field(field, value))
		}
		return fields
	}
	return value
}

func (e *execution) field(field *ast.Field, parent object) any {
	value, known := parent[field.Name]
	if !known {
		e.t.Errorf("the stand-in lacks the GraphQL field %s", field.Name)
	}
	if resolve, takesArguments := value.(resolver); takesArguments {
		return resolve(field.ArgumentMap(e.variables))
	}
	return value
}

// connection pages a list. The schema does not say that its size is required, and limited.
func connection(nodes []object) resolver {
	return func(arguments object) any {
		size, _ := strconv.Atoi(fmt.Sprint(arguments["first"]))
		if size < 1 || size > 100 {
			return graphError{"EXCESSIVE_PAGINATION", "A connection needs `first`, of at most 100 records."}
		}
		start, _ := strconv.Atoi(fmt.Sprint(arguments["after"]))
		end := min(start+size, len(nodes))
		return object{"nodes": nodes[start:end], "pageInfo": object{"hasNextPage": end < len(nodes), "endCursor": strconv.Itoa(end)}}
	}
}

func nodeID(root *Comment) string { return fmt.Sprint("PRRT_", root.ID) }

func (s *Server) graphRepository(arguments object) any {
	notFound := graphError{"NOT_FOUND", "Could not resolve to a node."}
	if fmt.Sprint(arguments["owner"], "/", arguments["name"]) != Repository {
		return notFound
	}
	return object{"pullRequest": func(arguments object) any {
		if fmt.Sprint(arguments["number"]) != strconv.Itoa(Number) {
			return notFound
		}
		return object{"reviewThreads": connection(s.threads())}
	}}
}

func (s *Server) threads() (nodes []object) {
	for _, c := range s.Comments {
		if _, _, current := s.Lines(c); c.Root == c {
			nodes = append(nodes, object{
				"id": nodeID(c), "isResolved": c.Resolved, "isOutdated": !current,
				"comments": connection([]object{{"fullDatabaseId": fmt.Sprint(c.ID)}}),
			})
		}
	}
	return nodes
}

func (s *Server) resolve(arguments object) any {
	id := arguments["input"].(object)["threadId"]
	for _, c := range s.Comments {
		if nodeID(c) == id && s.MayResolve && !s.ReadOnly {
			c.Resolved = true
			return object{"thread": object{"id": id, "isResolved": true}}
		}
	}
	return forbidden
}

func (s *Server) createCommit(arguments object) any {
	var input struct {
		Branch          struct{ RepositoryNameWithOwner, BranchName string }
		ExpectedHeadOid string
		Message         struct{ Headline, Body string }
		FileChanges     struct {
			Additions []struct {
				Path     string
				Contents []byte
			}
		}
	}
	encoded, _ := json.Marshal(arguments["input"])
	switch err := json.Unmarshal(encoded, &input); {
	case err != nil:
		return graphError{"UNPROCESSABLE", err.Error()}
	case !s.MayCommit || s.ReadOnly:
		return forbidden
	case s.Fork || input.Branch.RepositoryNameWithOwner != Repository || input.Branch.BranchName != Branch:
		s.t.Errorf("a commit went to another branch than the pull request's: %+v", input.Branch)
		return graphError{"NOT_FOUND", "Could not resolve to a branch."}
	case s.Protected:
		return graphError{"BRANCH_PROTECTION_RULE_VIOLATION", "protected branch 'feature' check failed"}
	case input.ExpectedHeadOid != s.branches().Tip(Branch):
		return graphError{"STALE_DATA", "Expected branch to point to " + input.ExpectedHeadOid + " but it did not. Pull and try again."}
	}
	files := map[string][]byte{}
	for _, file := range input.FileChanges.Additions {
		files[file.Path] = file.Contents
	}
	s.repo.head = s.branches().Commit(Branch, input.Message.Headline+"\n\n"+input.Message.Body, files)
	return object{"commit": object{"oid": s.repo.head}}
}
