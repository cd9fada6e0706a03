// Package curve stands in for the protocol's curve package in long runs of the
// simulation, by way of overlay.json. A point is its own logarithm and a signature
// is a hash, so IT KEEPS NO SECRET; the simulation's cheats do not try to break it.
// Every proof is still made and checked, and every message has its real size.
package curve

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"io"

	"filippo.io/edwards25519"
)

const (
	PointSize = 32
	WideSize  = 64
)

type (
	Point     struct{ log edwards25519.Scalar }
	Scalar    = Point
	Multiples = Point
)

var Base = MapToPoint(&[WideSize]byte{1})

func NewMultiples(p *Point) *Multiples { return new(*p) }

func Encode(p *Point) [PointSize]byte { return [PointSize]byte(p.log.Bytes()) }

func Decode(p *Point, b []byte) bool {
	_, err := p.SetBits(b)
	return err == nil
}

func MapToPoint(uniform *[WideSize]byte) *Point { return new(Reduce(uniform)) }

func Reduce(wide *[WideSize]byte) (s Scalar) {
	_, _ = s.log.SetUniformBytes(wide[:]) // fails only on another length
	return s
}

func (p *Point) SetBits(b []byte) (*Point, error) {
	_, err := p.log.SetCanonicalBytes(b)
	return p, err
}

func (p *Point) SetUint64(n uint64) *Point {
	*p = Reduce((*[WideSize]byte)(binary.LittleEndian.AppendUint64(make([]byte, 0, WideSize), n)[:WideSize]))
	return p
}

func (p *Point) Basepoint() *Point  { return new(*p) }
func (p *Point) Equal(q *Point) int { return p.log.Equal(&q.log) }
func (p *Point) IsIdentity() bool   { return *p == Point{} }

func (p *Point) Identity() *Point {
	*p = Point{}
	return p
}

func (p *Point) Add(a, b *Point) *Point {
	p.log.Add(&a.log, &b.log)
	return p
}

func (p *Point) Sub(a, b *Point) *Point {
	p.log.Subtract(&a.log, &b.log)
	return p
}

func (p *Point) Mul(q *Point, s *Scalar) *Point {
	p.log.Multiply(&q.log, &s.log)
	return p
}

func (p *Point) MulBasepoint(q *Multiples, s *Scalar) *Point { return p.Mul(q, s) }

func (p *Point) MultiscalarMul(scalars []*Scalar, points []*Point) *Point {
	var sum, term Point
	for i, s := range scalars {
		sum.Add(&sum, term.Mul(points[i], s))
	}
	*p = sum
	return p
}

func (p *Point) MultiscalarMulVartime(scalars []*Scalar, points []*Point) *Point {
	return p.MultiscalarMul(scalars, points)
}

func (p *Point) DoubleScalarMulBasepointVartime(a *Scalar, q *Point, b *Scalar) *Point {
	return p.MultiscalarMul([]*Scalar{a, b}, []*Point{q, Base})
}

type Verifier struct{ public []byte }

func NewVerifier(public []byte) (*Verifier, error) { return &Verifier{bytes.Clone(public)}, nil }

func Sign(private, text []byte) []byte { return (&Verifier{private[PointSize:]}).tag(text) }

func (v *Verifier) tag(text []byte) []byte {
	sum := sha256.Sum256(text)
	return append(sum[:], v.public...)
}

func (v *Verifier) Verify(text, signature []byte) bool { return bytes.Equal(v.tag(text), signature) }

type Signed struct {
	Key             *Verifier
	Text, Signature []byte
}

// VerifyBatch leaves each signature to Verify.
func VerifyBatch([]Signed, io.Reader) bool { return false }
