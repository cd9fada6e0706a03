package crazyeights

import (
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/croupier/croupier/internal/control/controltest"
	"github.com/croupier/croupier/internal/testenv"
)

func TestBotsPlayThroughAReshuffle(t *testing.T) {
	node := testenv.Program(t, "node")
	if _, err := os.Stat("node_modules"); err != nil {
		testenv.Missing(t, "npm ci --prefix examples/crazy-eights")
	}
	// The first bot uses loopback and a token, and the others their sockets.
	var bots sync.WaitGroup
	for _, seat := range controltest.Table(t, controltest.Options{Game: "crazy-eights.toml", Players: 3, TCP: "127.0.0.1:0"}) {
		bots.Go(func() {
			out, err := exec.CommandContext(controltest.Context(t), node, "bot.js", seat.Home).CombinedOutput()
			if err != nil || !strings.Contains(string(out), "\nreshuffle: ") || !strings.Contains(string(out), "Verdict: clean") {
				t.Errorf("want a reshuffle and a clean verdict, got %v:\n%s", err, out)
			}
		})
	}
	bots.Wait()
}
