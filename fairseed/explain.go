package fairseed

// Explanation is every step from a seed pair to a round's result.
type Explanation struct {
	Message string // what the server seed signs to give the round seed
	Blocks  [][BlockSize]byte
	Steps   []Step
}

// Step is one reading of four bytes. A draw from a range of 1 reads nothing, and
// so has no step.
type Step struct {
	Block    int    `json:"block"`
	Offset   int    `json:"offset"` // of the bytes in the block
	Raw      uint32 `json:"raw"`    // the bytes, little-endian
	Range    uint64 `json:"range"`
	Limit    uint64 `json:"limit"` // a Raw at or above it is rejected
	Rejected bool   `json:"rejected"`
	Value    uint32 `json:"value"` // Raw modulo Range, unless rejected
}

// Explain is [Verifier.Round] with its working shown.
func (v *Verifier) Explain(nonce uint64) (*Round, Explanation) {
	v.start(nonce)
	e := &explainer{stream: &v.stream, Explanation: Explanation{Message: string(v.message)}}
	round := v.finish(e)
	return round, e.Explanation
}

type explainer struct {
	stream *Stream
	Explanation
}

func (e *explainer) read(n uint64) *Step {
	raw := e.stream.Uint32()
	if uint64(len(e.Blocks)) < e.stream.blocks {
		e.Blocks = append(e.Blocks, e.stream.block)
	}
	e.Steps = append(e.Steps, Step{
		Block: len(e.Blocks) - 1, Offset: e.stream.offset - 4,
		Raw: raw, Range: n, Limit: MaxRange - MaxRange%n,
	})
	return &e.Steps[len(e.Steps)-1]
}

func (e *explainer) Uint32() uint32 {
	step := e.read(MaxRange)
	step.Value = step.Raw
	return step.Value
}

func (e *explainer) Unbiased(n uint32) uint32 {
	if n == 1 {
		return 0
	}
	for {
		step := e.read(uint64(n))
		if value, ok := reduce(step.Raw, n); ok {
			step.Value = value
			return value
		}
		step.Rejected = true
	}
}
