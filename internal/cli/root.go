// Package cli is the croupier program: its commands and their output.
package cli

import (
	"context"
	"io"
	"os"

	"github.com/spf13/cobra"
	"google.golang.org/grpc/grpclog"

	"github.com/croupier/croupier/internal/cli/fairseedcmd"
	"github.com/croupier/croupier/internal/cli/servecmd"
	"github.com/croupier/croupier/internal/cli/tenhoucmd"
	"github.com/croupier/croupier/internal/exit"
)

// Main runs the program on the process's arguments and returns its exit status.
func Main() int {
	grpclog.SetLoggerV2(grpclog.NewLoggerV2(io.Discard, io.Discard, io.Discard))
	return exit.Report(os.Stderr, "croupier", newRoot().ExecuteContext(context.Background()))
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:           "croupier",
		Short:         "Deal cards between people who don't trust each other, with no dealer",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(fairseedcmd.New())
	root.AddCommand(tenhoucmd.New())
	root.AddCommand(servecmd.New())
	return root
}
