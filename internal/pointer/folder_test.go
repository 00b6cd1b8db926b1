package pointer

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// descriptionV1 and weightsV1 pin version 1 of a model's folder. Users keep such folders: do not change them.
const descriptionV1 = `{
 "version": 1,
 "tokenization": "hard",
 "comment_tokens": 200,
 "code_tokens": 400,
 "output_tokens": 100,
 "file_types": [".java"],
 "size": 8,
 "threshold": 0.5,
 "weights_sha256": "CHECKSUM",
 "code_words": [" ", "this", ";", "\n"],
 "comment_words": ["remove"]
}`

func weightsV1(size, code, comment int, value func() float32) []byte {
	shapes := map[string][]int{
		"words.weight": {10 + code + comment, size}, "features.weight": {80, size},
		"decoder_state.weight": {4 * size, 2 * size}, "attention.weight": {size, size},
	}
	for name, shape := range map[string][]int{
		"bridge": {2 * size, size}, "decoder_input": {4 * size, 2 * size}, "combine": {size, 2 * size},
		"gate": {4, size}, "pointers": {3 * size, size}, "runs": {2, size}, "generator": {10 + code, size},
	} {
		shapes[name+".weight"], shapes[name+".bias"] = shape, shape[:1]
	}
	for _, name := range []string{"rightward", "leftward"} {
		shapes[name+".weight_ih_l0"], shapes[name+".weight_hh_l0"] = []int{2 * size, size}, []int{2 * size, size / 2}
		shapes[name+".bias_ih_l0"], shapes[name+".bias_hh_l0"] = []int{2 * size}, []int{2 * size}
	}
	var data []byte
	entries := map[string]any{"__metadata__": map[string]string{"format": "pt"}}
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		start, count := len(data), 1
		for _, length := range shapes[name] {
			count *= length
		}
		for range count {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(value()))
		}
		entries[name] = map[string]any{"dtype": "F32", "shape": shapes[name], "data_offsets": []int{start, len(data)}}
	}
	header, _ := json.Marshal(entries)
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header, data)
}

func randomValues(spread float32) func() float32 {
	random := rand.New(rand.NewPCG(1, 1))
	return func() float32 { return spread * (random.Float32() - 0.5) }
}

func writeModel(t testing.TB, description string, weights []byte) string {
	folder := t.TempDir()
	description = strings.Replace(description, "CHECKSUM", fmt.Sprintf("%x", sha256.Sum256(weights)), 1)
	must(t, os.WriteFile(filepath.Join(folder, "model.json"), []byte(description), 0o644))
	if weights != nil {
		must(t, os.WriteFile(filepath.Join(folder, "model.safetensors"), weights, 0o644))
	}
	return folder
}

func TestVersion1KeepsItsMeaning(t *testing.T) {
	for _, description := range []string{descriptionV1, "\uFEFF" + strings.ReplaceAll(descriptionV1, "\n", "\r\n")} {
		engine, err := Load(writeModel(t, description, weightsV1(8, 4, 1, randomValues(2))))
		must(t, err)
		input := engine.header.window(commentOn("Cart.java", cart, 5, "Remove this.b")).input()
		beams, err := search{50, 100, 0, func([]Change) bool { return true }}.run(t.Context(), engine.network, input)
		must(t, err)
		got := fmt.Sprint(engine.Threshold)
		for _, beam := range beams[:min(len(beams), 3)] {
			got += fmt.Sprintf(" %.3g %v", beam.probability, beam.changes)
		}
		if want := "0.5 0.0356 [{16 28 []}] 0.0107 [{16 28 [;]}] 0.0105 [{16 28 [this]}]"; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestBadFoldersAreRefused(t *testing.T) {
	good := weightsV1(8, 4, 1, randomValues(2))
	edited := func(old, replacement string) string { return strings.Replace(descriptionV1, old, replacement, 1) }
	for _, test := range []struct {
		description string
		weights     []byte
		want        string
	}{
		{`{"version": 2, "size": {"encoder": 8}}`, good,
			"model.json: the model is of version 2 and this reviewfix reads version 1: upgrade it"},
		{descriptionV1[:50], good, "model.json is damaged: unexpected EOF"},
		{"{}", good, `"version" is missing`},
		{edited(`"threshold": 0.5,`, ""), good, `"threshold" must be from 0 to 1`},
		{edited(`"hard"`, `"bytes"`), good, `the tokenization is "bytes"`},
		{edited("400", "-1"), good, "code tokens"},
		{edited(`"size": 8`, `"size": 7`), good, `"size" must be even`},
		{descriptionV1, nil, "copy the model's whole folder"},
		{edited("CHECKSUM", "00"), good, "model.safetensors: its checksum is not the one in model.json"},
		{edited(`"remove"`, `"remove", "drop"`), good, `words.weight is "F32" [15 8] where the description calls for "F32" [16 8]`},
		{descriptionV1, good[:len(good)-1], "words.weight is cut short"},
		{descriptionV1, []byte("version of a large file's pointer"), "not a safetensors file"},
		{descriptionV1, []byte("\x02\x00\x00\x00\x00\x00\x00\x00{}"), "words.weight is missing"},
		{descriptionV1, weightsV1(8, 4, 1, func() float32 { return float32(math.NaN()) }), "holds NaN"},
	} {
		if _, err := Load(writeModel(t, test.description, test.weights)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}
