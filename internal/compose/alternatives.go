package compose

import (
	"slices"

	javaimports "reviewfix/internal/java/imports"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// AddAlternatives gives its Alternatives to each of some suggestions, made together, that is a patch only for its new imports.
func AddAlternatives(w *workspace.Workspace, suggestions []repair.Suggestion) {
	var fixes []repair.Fix
	home, qualified := map[int]int{}, map[int]repair.Fix{} // Both by a fix's ID.
	for i, suggestion := range suggestions {
		for _, fix := range suggestion.Fixes {
			fixes, home[fix.ID] = append(fixes, fix), i
			if long, possible := javaimports.Qualify(w, fix); possible && len(suggestion.Hunks) > 1 {
				// The project's build and its analyzers have seen only the short names.
				ranOnShortForm := func(check string) bool { return check == "build" || check == "analyze" }
				long.Checks = slices.DeleteFunc(slices.Clone(long.Checks), ranOnShortForm)
				qualified[fix.ID] = long
			}
		}
	}
	for len(qualified) > 0 {
		variants, leftOut := Suggest(w, replaced(fixes, qualified))
		if len(leftOut) > 0 {
			return
		}
		if !dropStillPatches(variants, qualified) {
			attach(suggestions, variants, home, qualified)
			return
		}
	}
}

func replaced(fixes []repair.Fix, byID map[int]repair.Fix) []repair.Fix {
	fixes = slices.Clone(fixes)
	for i, fix := range fixes {
		if other, found := byID[fix.ID]; found {
			fixes[i] = other
		}
	}
	return fixes
}

// dropStillPatches lets the fixes keep their imports that would be in a patch anyway, and reports whether there were any.
func dropStillPatches(variants []repair.Suggestion, qualified map[int]repair.Fix) bool {
	before := len(qualified)
	for _, variant := range variants {
		for _, fix := range variant.Fixes {
			if len(variant.Hunks) > 1 {
				delete(qualified, fix.ID)
			}
		}
	}
	return len(qualified) < before
}

// attach gives variants to the suggestions that gain by them, and whose fixes they hold and no others.
func attach(suggestions, variants []repair.Suggestion, home map[int]int, qualified map[int]repair.Fix) {
	gains, mixed := map[int]bool{}, map[int]bool{}
	for id := range qualified {
		gains[home[id]] = true
	}
	for _, variant := range variants {
		for _, fix := range variant.Fixes {
			if first := home[variant.Fixes[0].ID]; home[fix.ID] != first {
				mixed[first], mixed[home[fix.ID]] = true, true
			}
		}
	}
	for _, variant := range variants {
		if at := home[variant.Fixes[0].ID]; gains[at] && !mixed[at] {
			suggestions[at].Alternatives = append(suggestions[at].Alternatives, variant)
		}
	}
}
