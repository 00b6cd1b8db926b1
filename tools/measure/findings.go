package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
)

type ruleID struct{ tool, name string }

// shortName drops the package and the suffix from the class of a Checkstyle check.
func shortName(rule string) string {
	if dot := strings.LastIndex(rule, "."); dot >= 0 {
		return strings.TrimSuffix(rule[dot+1:], "Check")
	}
	return rule
}

type finding struct {
	rule ruleID
	path string
	line int
}

// filterReport copies the findings that keep accepts from a SARIF file to another, and returns them.
// The report is read here, not by reviewfix's reader, so that a finding which reviewfix loses still counts.
func filterReport(tool, from, to string, keep func(finding) bool) (findings []finding, err error) {
	data, err := os.ReadFile(from)
	if err != nil {
		return nil, err
	}
	var report struct {
		Version string                       `json:"version"`
		Runs    []map[string]json.RawMessage `json:"runs"`
	}
	if err := json.Unmarshal(data, &report); err != nil {
		return nil, fmt.Errorf("%s: %w", from, err)
	}
	for _, run := range report.Runs {
		var results []json.RawMessage
		err = errors.Join(err, json.Unmarshal(run["results"], &results))
		results = slices.DeleteFunc(results, func(result json.RawMessage) bool {
			found, failure := readFinding(tool, result)
			if err = errors.Join(err, failure); !keep(found) {
				return true
			}
			findings = append(findings, found)
			return false
		})
		run["results"], _ = json.Marshal(results)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", from, err)
	}
	data, _ = json.Marshal(report)
	return findings, os.WriteFile(to, data, 0o644)
}

func readFinding(tool string, data []byte) (finding, error) {
	var result struct {
		RuleID    string
		Locations []struct {
			PhysicalLocation struct {
				ArtifactLocation struct{ URI string }
				Region           struct{ StartLine int }
			}
		}
	}
	err := json.Unmarshal(data, &result)
	found := finding{rule: ruleID{tool, shortName(result.RuleID)}}
	if len(result.Locations) > 0 {
		place := result.Locations[0].PhysicalLocation
		found.path, found.line = place.ArtifactLocation.URI, place.Region.StartLine
	}
	if tool == spotBugs {
		found.path = path.Join(mainRoot, found.path)
	}
	return found, err
}
