package eval

import (
	"encoding/json"
	"fmt"
	"math"
)

// Share is a count out of a total.
type Share struct{ Count, Of int }

// Interval is the 95% Wilson score interval, which unlike the usual one holds near 0 and 1 and for few records.
func (s Share) Interval() (low, high float64) {
	if s.Of == 0 {
		return 0, 1
	}
	const z = 1.959964
	n, p := float64(s.Of), s.value()
	centre, reach := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max(0, (centre-reach)/(1+z*z/n)), min(1, (centre+reach)/(1+z*z/n))
}

func (s Share) value() float64 { return mean(float64(s.Count), s.Of) }

func (s Share) String() string {
	if s.Of == 0 {
		return "-"
	}
	low, high := s.Interval()
	return fmt.Sprintf("%d %.1f%% (%.1f-%.1f)", s.Count, 100*s.value(), 100*low, 100*high)
}

// MarshalJSON gives the share and its interval as fractions, or null for a share of nothing.
func (s Share) MarshalJSON() ([]byte, error) {
	if s.Of == 0 {
		return []byte("null"), nil
	}
	low, high := s.Interval()
	return json.Marshal(struct {
		Value float64 `json:"value"`
		Low   float64 `json:"low"`
		High  float64 `json:"high"`
	}{rounded(s.value()), rounded(low), rounded(high)})
}

func mean(sum float64, count int) float64 { return sum / float64(max(count, 1)) }

func rounded(x float64) float64 { return math.Round(x*1e4) / 1e4 }
