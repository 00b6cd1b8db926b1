package model

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"reviewfix/internal/text"
)

const cacheVersion = 1

// cache is a folder with a file for each endpoint and query. The empty one keeps nothing.
type cache string

type cacheEntry struct {
	Version int `json:"version"`
	answers
}

func openCache(dir string) (cache, error) {
	if dir == "" {
		return "", nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", fmt.Errorf("--cache: %w", err)
	}
	return cache(dir), nil
}

// get returns the stored answers, or asks and stores them. An entry that cannot be read or written only costs a call.
func (c cache) get(endpoint string, asked query, ask func() (answers, error)) (answers, error) {
	if c == "" {
		return ask()
	}
	key, _ := json.Marshal([]any{endpoint, asked})
	file := filepath.Join(string(c), fmt.Sprintf("%x.json", sha256.Sum256(key)))

	var entry cacheEntry
	if stored, err := os.ReadFile(file); err == nil && json.Unmarshal(stored, &entry) == nil && entry.Version == cacheVersion &&
		len(entry.Choices) > 0 {
		return entry.answers, nil
	}
	got, err := ask()
	if err == nil {
		stored, _ := json.Marshal(cacheEntry{cacheVersion, got})
		_ = text.WriteFile(file, stored, 0o644)
	}
	return got, err
}
