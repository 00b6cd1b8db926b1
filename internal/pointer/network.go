package pointer

// network computes what train/pointer/network.py does, and a test compares their beams.
type network struct {
	vocabulary
	size                            int
	wordVectors, featureVectors     matrix
	rightward, leftward, decoder    lstm
	bridge, attention, combine      linear
	gate, pointers, runs, generator linear
}

// The gate's choices.
const (
	gateGenerate = iota
	gateCopy
	gateChange
	gateFinish
	gateChoices
)

// The pointers into the input: for the word to copy, and for the two ends of a change.
const (
	pointCopy = iota
	pointFrom
	pointTo
	pointerCount
)

// runLengths is how many of the last words written make the word after them in the input likelier to be copied.
const runLengths = 2

func newNetwork(t *tensors, v vocabulary, size int) (*network, error) {
	n := &network{
		vocabulary:     v,
		size:           size,
		wordVectors:    t.matrix("words.weight", len(v.words), size),
		featureVectors: t.matrix("features.weight", featureCount*featureValues, size),
		rightward:      t.lstm("rightward", size, size/2),
		leftward:       t.lstm("leftward", size, size/2),
		bridge:         t.linear("bridge", size, 2*size),
		decoder: lstm{
			input: t.linear("decoder_input", 2*size, 4*size),
			state: linear{weight: t.matrix("decoder_state.weight", 4*size, 2*size)},
		},
		attention: linear{weight: t.matrix("attention.weight", size, size)},
		combine:   t.linear("combine", 2*size, size),
		gate:      t.linear("gate", size, gateChoices),
		pointers:  t.linear("pointers", size, pointerCount*size),
		runs:      t.linear("runs", size, runLengths),
		generator: t.linear("generator", size, v.writable),
	}
	return n, t.err
}

// state is the decoder's, with a row for each beam. The output is fed back as input.
type state struct{ hidden, cell, output matrix }

func (s state) pick(rows []int) state {
	return state{s.hidden.pick(rows), s.cell.pick(rows), s.output.pick(rows)}
}

// encode returns a vector for each position of the input, and the decoder's first state.
func (n *network) encode(example Example) (memory matrix, first state) {
	embedded := newMatrix(len(example.Words), n.size)
	for i, word := range example.Words {
		copy(embedded.row(i), n.wordVectors.row(n.id(word)))
		for feature, value := range example.Features[i] {
			addScaled(embedded.row(i), 1, n.featureVectors.row(feature*featureValues+value))
		}
	}
	memory = newMatrix(embedded.Rows, n.size)
	rightward, leftward := memory.part(0, 2), memory.part(1, 2)
	n.rightward.run(embedded, rightward, false)
	n.leftward.run(embedded, leftward, true)
	bridged := n.bridge.apply(rightward.pick([]int{memory.Rows - 1}).beside(leftward.pick([]int{0}))).tanh()
	addScaled(memory.Data, 1, embedded.Data)
	return memory, state{bridged.part(0, 2), bridged.part(1, 2), newMatrix(1, n.size)}
}

// advance takes one step for all beams. It reuses the rows of s.
func (n *network) advance(inputs matrix, s state, memory matrix) state {
	n.decoder.step(n.decoder.input.apply(inputs).Data, s.output.beside(s.hidden), s.hidden, s.cell)
	weights := n.attention.apply(s.hidden).timesTransposed(memory)
	for i := range weights.Rows {
		softmax(weights.row(i), everywhere)
	}
	s.output = n.combine.apply(weights.times(memory).beside(s.hidden)).tanh()
	return s
}
