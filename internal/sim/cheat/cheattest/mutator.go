// Package cheattest makes seeded changes to messages, for tests that play dishonest seats.
package cheattest

import (
	"math/rand/v2"
	"slices"

	"google.golang.org/protobuf/reflect/protoreflect"

	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// A Mutator makes one small change at a time.
type Mutator struct {
	*rand.Rand
	// Any is a copy of some true envelope, to put in the place of an attached one.
	Any func() *tablev1.Envelope
}

// Bytes returns a changed copy of b.
func (m Mutator) Bytes(b []byte) []byte {
	b = slices.Clone(b)
	if len(b) == 0 {
		return []byte{byte(m.Uint32())}
	}
	switch i := m.IntN(len(b)); m.IntN(6) {
	case 0:
		return b[:i]
	case 1:
		return slices.Insert(b, i, byte(m.Uint32()))
	case 2:
		return append(b, b...)
	default:
		b[i] ^= 1 << m.IntN(8)
		return b
	}
}

// Field changes one field, at any depth, and mostly one that is set.
func (m Mutator) Field(message protoreflect.Message) {
	fields := message.Descriptor().Fields()
	field := fields.Get(m.IntN(fields.Len()))
	for try := 0; try < 3 && !message.Has(field); try++ {
		field = fields.Get(m.IntN(fields.Len()))
	}
	switch {
	case m.IntN(8) == 0:
		message.Clear(field)
	case field.IsList():
		list := message.Mutable(field).List()
		if list.Len() == 0 || m.IntN(4) == 0 {
			list.Append(list.NewElement())
		}
		i := m.IntN(list.Len())
		list.Set(i, m.value(field, list.Get(i)))
	case field.Message() != nil:
		m.Field(message.Mutable(field).Message())
	default:
		message.Set(field, m.value(field, message.Get(field)))
	}
}

func (m Mutator) value(field protoreflect.FieldDescriptor, v protoreflect.Value) protoreflect.Value {
	near := func(n int64) int64 { return []int64{n - 1, n + 1, n + 1, n + 2, 0, 1 << 30, -1}[m.IntN(7)] }
	switch old := v.Interface().(type) {
	case bool:
		return protoreflect.ValueOf(!old)
	case int32:
		return protoreflect.ValueOf(int32(near(int64(old))))
	case uint32:
		return protoreflect.ValueOf(uint32(near(int64(old))))
	case int64:
		return protoreflect.ValueOf(near(old))
	case uint64:
		return protoreflect.ValueOf(uint64(near(int64(old))))
	case protoreflect.EnumNumber:
		return protoreflect.ValueOf(protoreflect.EnumNumber(m.IntN(field.Enum().Values().Len() + 1)))
	case string:
		return protoreflect.ValueOf(old + "x")
	case []byte:
		return protoreflect.ValueOf(m.Bytes(old))
	}
	if _, ok := v.Message().Interface().(*tablev1.Envelope); ok && m.IntN(2) == 0 {
		return protoreflect.ValueOf(m.Any().ProtoReflect())
	}
	m.Field(v.Message())
	return v
}
