package link

import (
	"bytes"
	"testing"
)

func TestEveryPairTalks(t *testing.T) {
	var nodes []*node
	for _, config := range configs(t, 9) {
		nodes = append(nodes, start(t, config))
	}
	for i, a := range nodes {
		for _, b := range nodes[:i] {
			talk(a, b)
			neverDropped(a, b)
		}
	}
}

func TestPayloadsArriveWholeAndInOrder(t *testing.T) {
	eachWay(t, func(t *testing.T, ca, cb Config) {
		a, b := start(t, ca), start(t, cb)
		awaitUp(a, b)
		var sent [][]byte
		for i, size := range []int{0, 1, 127, 128, 1024, 16379, 16384, 20000, MaxPayload, 0, 200} {
			payload := bytes.Repeat([]byte{byte(i), 1, 2, 3, 4, 5, 6}, size/7+1)[:size]
			sent = append(sent, payload)
			a.Send(cb.Self, payload)
		}
		eventually(t, "all arrive", func() bool { return len(b.of(ca.Self).payloads) == len(sent) })
		for i, got := range b.of(ca.Self).payloads {
			if !bytes.Equal(got, sent[i]) {
				t.Errorf("payload %d changed", i)
			}
		}
	})
}
