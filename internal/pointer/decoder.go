package pointer

import (
	"iter"
	"slices"
)

// stepKind tells the decoder's steps apart. It writes from, to and any words for each change, then end.
type stepKind int

const (
	stepStart stepKind = iota
	stepFrom
	stepTo
	stepWord
	stepEnd
)

type step struct {
	kind stepKind
	cut  int // The position of the latest from or to.
	word string
}

// decoder scores the steps that may follow others, for one input.
type decoder struct {
	*network
	example Example
	memory  matrix
	// choices are the words that can be written: the code vocabulary's, then the input's others.
	choices []string
	// choiceAt gives the index in choices of each position's word.
	choiceAt []int
}

func newDecoder(n *network, example Example) (*decoder, state) {
	memory, first := n.encode(example)
	d := &decoder{network: n, example: example, memory: memory, choices: slices.Clone(n.words[:n.writable])}
	for _, word := range example.Words {
		index := slices.Index(d.choices, word)
		if index < 0 {
			index, d.choices = len(d.choices), append(d.choices, word)
		}
		d.choiceAt = append(d.choiceAt, index)
	}
	return d, first
}

// read is the input after each beam's last step: its word, and the mean memory of where it points.
func (d *decoder) read(beams []beam) matrix {
	words, pointed := newMatrix(len(beams), d.size), newMatrix(len(beams), d.size)
	for i, beam := range beams {
		id, positions := startID, []int{}
		switch last := beam.last; last.kind {
		case stepFrom:
			id, positions = fromID, []int{last.cut}
		case stepTo:
			id, positions = toID, []int{last.cut}
		case stepWord:
			id, positions = d.id(last.word), d.uses(last.word)
		}
		copy(words.row(i), d.wordVectors.row(id))
		for _, position := range positions {
			addScaled(pointed.row(i), 1/float32(len(positions)), d.memory.row(position))
		}
	}
	return words.beside(pointed)
}

func (d *decoder) uses(word string) (positions []int) {
	for position, other := range d.example.Words {
		if other == word {
			positions = append(positions, position)
		}
	}
	return positions
}

// scores are the raw outputs of the network's last layers, with a row for each beam.
type scores struct {
	gate, runs, generated matrix
	pointed               [pointerCount]matrix
}

func (d *decoder) score(outputs matrix) scores {
	s := scores{gate: d.gate.apply(outputs), runs: d.runs.apply(outputs), generated: d.generator.apply(outputs)}
	queries := d.pointers.apply(outputs)
	for i := range s.pointed {
		s.pointed[i] = queries.part(i, pointerCount).timesTransposed(d.memory)
	}
	return s
}

// next yields the steps that may follow the beam in a row of s, with their probabilities.
func (d *decoder) next(b beam, s scores, row int) iter.Seq2[step, float32] {
	return func(yield func(step, float32) bool) {
		kind, pointer, lowest, share := stepFrom, pointFrom, b.last.cut+1, float32(1)
		switch b.last.kind {
		case stepFrom:
			kind, pointer, lowest = stepTo, pointTo, b.last.cut
		case stepTo, stepWord:
			gate := softmax(s.gate.row(row), everywhere)
			for choice, probability := range d.wordProbabilities(b, s, row, gate) {
				if choice >= len(reserved) && !yield(step{stepWord, b.last.cut, d.choices[choice]}, probability) {
					return
				}
			}
			if !yield(step{kind: stepEnd}, gate[gateFinish]) {
				return
			}
			share = gate[gateChange]
		}
		allowed := func(position int) bool { return position >= lowest && d.example.cuttable(position) }
		for position, probability := range softmax(s.pointed[pointer].row(row), allowed) {
			if !yield(step{kind: kind, cut: position}, share*probability) {
				return
			}
		}
	}
}

// wordProbabilities adds up, for each of choices, the ways to generate it and to copy it.
func (d *decoder) wordProbabilities(b beam, s scores, row int, gate []float32) []float32 {
	probabilities, words := make([]float32, len(d.choices)), d.example.Words
	addScaled(probabilities, gate[gateGenerate], softmax(s.generated.row(row), everywhere))
	copied, bonus := s.pointed[pointCopy].row(row), s.runs.row(row)
	for _, position := range d.uses(b.last.word) { // A framing word is first and last, so it has neighbours.
		copied[position+1] += bonus[0]
		if words[position-1] == b.beforeLast.word {
			copied[position+1] += bonus[1]
		}
	}
	for position, probability := range softmax(copied, d.example.copyable) {
		probabilities[d.choiceAt[position]] += gate[gateCopy] * probability
	}
	return probabilities
}
