package pointer

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"reviewfix/internal/text"
)

// The files of a model's folder.
const (
	descriptionFile = "model.json"
	weightsFile     = "model.safetensors"
)

// The limits on a description, far above what a CPU can train.
const (
	maxDescriptionSize = 16 << 20
	maxNetworkSize     = 4096
)

type description struct {
	Header
	// Size is that of the embeddings and the decoder. Each direction of the encoder has half.
	Size          int      `json:"size"`
	Threshold     *float64 `json:"threshold"`
	WeightsSHA256 string   `json:"weights_sha256"`
	CodeWords     []string `json:"code_words"`
	CommentWords  []string `json:"comment_words"`
}

// Load reads a folder that the trainer wrote.
func Load(folder string) (*Engine, error) {
	d, err := readDescription(filepath.Join(folder, descriptionFile))
	if err != nil {
		return nil, err
	}
	file := filepath.Join(folder, weightsFile)
	weights, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("%w: copy the model's whole folder", err)
	}
	network, err := d.network(weights)
	if err != nil {
		return nil, fmt.Errorf("%s: %w: copy the model's folder again, or train it anew", file, err)
	}
	return &Engine{Width: DefaultWidth, Threshold: *d.Threshold, header: d.Header, network: network}, nil
}

func readDescription(file string) (description, error) {
	input, err := os.Open(file)
	if err != nil {
		return description{}, fmt.Errorf("%w: a local model is the folder that the trainer writes, with %s and %s",
			err, descriptionFile, weightsFile)
	}
	defer input.Close()
	var d description
	// A field of the wrong type does not stop the decoder, so the version of a later format is still read.
	err = json.NewDecoder(io.LimitReader(text.Decoded(input), maxDescriptionSize)).Decode(&d)
	if d.Version > Version {
		return d, fmt.Errorf("%s: the model is of version %d and this reviewfix reads version %d: upgrade it", file, d.Version, Version)
	}
	if err == nil {
		err = d.check()
	}
	if err != nil {
		return d, fmt.Errorf("%s is damaged: %w: copy the model's folder again, or train it anew", file, err)
	}
	return d, nil
}

func (d description) check() error {
	switch {
	case d.Version != Version:
		return errors.New(`"version" is missing`)
	case len(d.FileTypes) == 0:
		return errors.New(`"file_types" is missing`)
	case d.Size < 2 || d.Size > maxNetworkSize || d.Size%2 != 0:
		return fmt.Errorf(`"size" must be even, from 2 to %d`, maxNetworkSize)
	case d.Threshold == nil || *d.Threshold < 0 || *d.Threshold > 1:
		return errors.New(`"threshold" must be from 0 to 1`)
	}
	return d.Check()
}

func (d description) network(weights []byte) (*network, error) {
	if !strings.EqualFold(fmt.Sprintf("%x", sha256.Sum256(weights)), d.WeightsSHA256) {
		return nil, fmt.Errorf("its checksum is not the one in %s, so it is damaged or of another model", descriptionFile)
	}
	tensors, err := readTensors(weights)
	if err != nil {
		return nil, err
	}
	return newNetwork(tensors, newVocabulary(d.CodeWords, d.CommentWords), d.Size)
}
