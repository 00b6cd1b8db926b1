package pointer

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
)

// tensors reads a safetensors file: the header's length, a header in JSON, then the numbers.
// It keeps the first error, so that a network's weights can be listed without a test after each.
type tensors struct {
	entries map[string]tensorEntry
	data    []byte
	err     error
}

type tensorEntry struct {
	Type    string `json:"dtype"`
	Shape   []int  `json:"shape"`
	Offsets [2]int `json:"data_offsets"`
}

func readTensors(file []byte) (*tensors, error) {
	const lengthSize = 8
	if len(file) < lengthSize || binary.LittleEndian.Uint64(file) > uint64(len(file)-lengthSize) {
		return nil, errors.New("it is not a safetensors file")
	}
	end := lengthSize + binary.LittleEndian.Uint64(file)
	t := &tensors{data: file[end:]}
	if err := json.Unmarshal(file[lengthSize:end], &t.entries); err != nil {
		return nil, fmt.Errorf("it is not a safetensors file: %w", err)
	}
	return t, nil
}

func (t *tensors) values(name string, shape ...int) []float32 {
	const valueSize = 4
	count := 1
	for _, length := range shape {
		count *= length
	}
	entry, found := t.entries[name]
	start, end := entry.Offsets[0], entry.Offsets[1]
	switch {
	case t.err != nil:
	case !found:
		t.err = fmt.Errorf("the tensor %s is missing", name)
	case entry.Type != "F32" || !slices.Equal(entry.Shape, shape):
		t.err = fmt.Errorf("the tensor %s is %q %v where the description calls for \"F32\" %v", name, entry.Type, entry.Shape, shape)
	case start < 0 || end < start || end > len(t.data) || end-start != valueSize*count:
		t.err = fmt.Errorf("the tensor %s is cut short", name)
	}
	if t.err != nil {
		return nil
	}
	values := make([]float32, count)
	for i := range values {
		values[i] = math.Float32frombits(binary.LittleEndian.Uint32(t.data[start+valueSize*i:]))
		if value := float64(values[i]); math.IsNaN(value) || math.IsInf(value, 0) {
			t.err = fmt.Errorf("the tensor %s holds %v, so its training went wrong", name, value)
			return nil
		}
	}
	return values
}

func (t *tensors) matrix(name string, rows, columns int) matrix {
	return matrix{Rows: rows, Cols: columns, Stride: columns, Data: t.values(name, rows, columns)}
}

func (t *tensors) linear(name string, inputs, outputs int) linear {
	return linear{t.matrix(name+".weight", outputs, inputs), t.values(name+".bias", outputs)}
}

func (t *tensors) lstm(name string, inputs, size int) lstm {
	return lstm{
		input: linear{t.matrix(name+".weight_ih_l0", 4*size, inputs), t.values(name+".bias_ih_l0", 4*size)},
		state: linear{t.matrix(name+".weight_hh_l0", 4*size, size), t.values(name+".bias_hh_l0", 4*size)},
	}
}
