// Croupier-sim plays hands between real nodes on this machine, and audits them.
package main

import (
	"os"

	"github.com/croupier/croupier/internal/sim/simcmd"
)

func main() { os.Exit(simcmd.Main()) }
