package pointer

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
)

// matrix has a row for each position of the input, or for each beam.
type matrix blas32.General

func newMatrix(rows, columns int) matrix {
	return matrix{Rows: rows, Cols: columns, Stride: columns, Data: make([]float32, rows*columns)}
}

func (m matrix) row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// part is a view of one of count equal groups of columns.
func (m matrix) part(index, count int) matrix {
	columns := m.Cols / count
	return matrix{Rows: m.Rows, Cols: columns, Stride: m.Stride, Data: m.Data[index*columns:]}
}

func (m matrix) pick(rows []int) matrix {
	picked := newMatrix(len(rows), m.Cols)
	for i, row := range rows {
		copy(picked.row(i), m.row(row))
	}
	return picked
}

func (m matrix) beside(right matrix) matrix {
	joined := newMatrix(m.Rows, m.Cols+right.Cols)
	for i := range m.Rows {
		copy(joined.row(i), m.row(i))
		copy(joined.row(i)[m.Cols:], right.row(i))
	}
	return joined
}

func (m matrix) times(other matrix) matrix {
	product := newMatrix(m.Rows, other.Cols)
	blas32.Gemm(blas.NoTrans, blas.NoTrans, 1, blas32.General(m), blas32.General(other), 0, blas32.General(product))
	return product
}

// timesTransposed reads each row of other once for all rows of m, which is the gain of batching the beams.
// It is faster than Gemm, which cuts the rows into pieces too short for the vector instructions.
func (m matrix) timesTransposed(other matrix) matrix {
	product, kernels := newMatrix(m.Rows, other.Rows), blas32.Implementation()
	for j := range other.Rows {
		kernels.Sgemv(blas.NoTrans, m.Rows, m.Cols, 1, m.Data, m.Stride, other.row(j), 1, 0, product.Data[j:], product.Stride)
	}
	return product
}

// tanh works in place.
func (m matrix) tanh() matrix {
	for i, value := range m.Data {
		m.Data[i] = tanh(value)
	}
	return m
}

func addScaled(sum []float32, scale float32, values []float32) {
	blas32.Implementation().Saxpy(len(values), scale, values, 1, sum, 1)
}

// linear is PyTorch's Linear. The bias may be empty.
type linear struct {
	weight matrix
	bias   []float32
}

func (l linear) apply(input matrix) matrix {
	output := input.timesTransposed(l.weight)
	for i := range output.Rows {
		addScaled(output.row(i), 1, l.bias)
	}
	return output
}

// lstm has its gates in PyTorch's order: input, forget, cell, output.
type lstm struct{ input, state linear }

// step takes the input's share of the gates, and updates hidden and cell in place.
func (l lstm) step(gates []float32, recurrent, hidden, cell matrix) {
	sums := l.state.apply(recurrent)
	addScaled(sums.Data, 1, gates)
	for i := range sums.Rows {
		sum, h, c, n := sums.row(i), hidden.row(i), cell.row(i), cell.Cols
		for j := range n {
			c[j] = sigmoid(sum[n+j])*c[j] + sigmoid(sum[j])*tanh(sum[2*n+j])
			h[j] = sigmoid(sum[3*n+j]) * tanh(c[j])
		}
	}
}

// run writes the hidden state at each row of inputs to that row of outputs.
func (l lstm) run(inputs, outputs matrix, backwards bool) {
	gates, hidden, cell := l.input.apply(inputs), newMatrix(1, outputs.Cols), newMatrix(1, outputs.Cols)
	for i := range inputs.Rows {
		if backwards {
			i = inputs.Rows - 1 - i
		}
		l.step(gates.row(i), hidden, hidden, cell)
		copy(outputs.row(i), hidden.Data)
	}
}

func sigmoid(x float32) float32 { return float32(1 / (1 + math.Exp(float64(-x)))) }

func tanh(x float32) float32 { return 2*sigmoid(2*x) - 1 }

func everywhere(int) bool { return true }

// softmax turns scores into probabilities in place. What is not allowed gets 0.
func softmax(scores []float32, allowed func(index int) bool) []float32 {
	highest, sum := float32(math.Inf(-1)), float32(0)
	for i, score := range scores {
		if allowed(i) {
			highest = max(highest, score)
		}
	}
	for i, score := range scores {
		scores[i] = 0
		if allowed(i) {
			scores[i] = float32(math.Exp(float64(score - highest)))
			sum += scores[i]
		}
	}
	for i := range scores {
		scores[i] /= max(sum, 1) // The sum is below 1 only if nothing is allowed.
	}
	return scores
}
