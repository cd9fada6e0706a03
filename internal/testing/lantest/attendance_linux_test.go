package lantest

import (
	"strings"
	"testing"
)

func TestTheHostsCableIsCutInMidHand(t *testing.T) {
	t.Parallel()
	l := newLAN(t, 3, ipv4)
	tb := &table{t: t, dir: t.TempDir()}
	tb.start(l.machines[0], "host", "--yes", "--game", "holdem", "--drop-after", "2s")
	invite := tb.await(0, `^croupier join (\w+)\n`)
	tb.start(l.machines[1], "join", invite, "--yes")
	tb.await(0, "joined")
	tb.start(l.machines[2], "join", invite, "--yes", "--auto")
	tb.await(0, "you to move")
	cards := tb.await(1, `^Your hand: (.+)\n`)

	l.plug("island", l.machines[0])
	tb.await(1, "dropped p1")
	tb.say(1, "call")
	for range 3 {
		tb.say(1, "check")
	}
	tb.await(1, "Your hand: "+cards)
	tb.await(1, ` (wins|ties)[^>]*you to say next`)
	if output := tb.seats[1].Output(); strings.Contains(output, "is void") {
		t.Fatal("the hand was not finished")
	}

	l.plug("lan", l.machines[0])
	tb.await(0, "The others dropped you")
	tb.say(0, "sit in")
	tb.await(1, "p1 will play the next hand")
	tb.say(1, "next")
	tb.await(0, `^Hand 2[^>]*Your hand: `)
	tb.say(1, "yes")
	tb.say(0, "close")
	tb.finish(0)
}

// The newcomer cannot dial p2, whom nobody has given the newcomer's address.
func TestANewcomerReachesASeatThatOnlyDialsOut(t *testing.T) {
	t.Parallel()
	l := newLAN(t, 3, ipv4)
	l.machines[1].drop("tcp flags & (syn | ack) == syn")
	tb := sitDown(t, dealing(1), l.machines[:2]...)
	tb.await(0, "say next")
	tb.say(0, "invite")
	tb.start(l.machines[2], "join", tb.await(0, `^croupier join (\w+)\n`), "--yes", "--auto")
	tb.await(0, "check words: ")
	tb.say(0, "yes")
	tb.await(0, "p3 sits in")
	tb.next()
	tb.await(2, "^Your hand: ")
	tb.finish(4)
}
