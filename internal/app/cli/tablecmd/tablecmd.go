// Package tablecmd holds the one-shot commands that talk to a running node.
package tablecmd

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/croupier/croupier/internal/app/console"
	"github.com/croupier/croupier/internal/app/console/command"
	"github.com/croupier/croupier/internal/app/control"
	"github.com/croupier/croupier/internal/games"
	"github.com/croupier/croupier/internal/sys/safetext"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

// Commands returns a command for each of the console's, then events and api.
// home gives the node's folder once the flags are parsed.
func Commands(home func() string) []*cobra.Command {
	var commands []*cobra.Command
	for _, c := range command.All() {
		commands = append(commands, oneShot(c, home))
	}
	return slices.Concat(commands, gameMoves(home), []*cobra.Command{events(home), api(home)})
}

// gameMoves lets `croupier raise 20` stand for `croupier do raise 20`.
func gameMoves(home func() string) (commands []*cobra.Command) {
	taken := map[string]bool{}
	for _, book := range games.Books() {
		for _, u := range book.Commands {
			if !taken[u.Name] && command.Find(u.Name) == nil {
				cmd := oneShot(&command.Command{Name: u.Name, Args: u.Arguments, Help: u.Help, Group: command.Moving}, home)
				cmd.Hidden, taken[u.Name] = true, true
				commands = append(commands, cmd)
			}
		}
	}
	return commands
}

func oneShot(c *command.Command, home func() string) *cobra.Command {
	req := command.Request{Name: c.Name}
	cmd := &cobra.Command{Use: c.Usage(), Short: c.Help, Args: cobra.ArbitraryArgs}
	asJSON := jsonFlag(cmd)
	if c.Group == command.Playing || c.Group == command.Moving {
		cmd.Flags().BoolVar(&req.Wait, "wait", false, "wait until the command applies")
	}
	if c.Group == command.Moving || c.Name == "do" || c.Name == "say" {
		cmd.Flags().StringVar(&req.ID, "id", "", "make the move only once, however often this `id` is sent")
	}
	if c.Flags != nil {
		c.Flags(cmd.Flags())
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		req.Args, req.Flags = args, cmd.Flags()
		return withClient(cmd, home(), func(ctx context.Context, client controlv1.ControlServiceClient) error {
			reply, err := command.Run(ctx, client, req)
			if err != nil {
				return err
			}
			return printReply(cmd.OutOrStdout(), *asJSON, reply.Message, reply.Lines...)
		})
	}
	return cmd
}

func jsonFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print the local API's answer as JSON")
}

func withClient(cmd *cobra.Command, home string, use func(context.Context, controlv1.ControlServiceClient) error) error {
	conn, err := control.Dial(home)
	if err != nil {
		return err
	}
	defer conn.Close()
	switch err = use(cmd.Context(), controlv1.NewControlServiceClient(conn)); {
	case err == nil:
		return nil
	case status.Code(err) == codes.Unavailable && control.Reason(err) == "":
		return control.NoNode(home)
	}
	return errors.New(command.Message(err))
}

// printReply writes one line of JSON, or the lines.
func printReply(out io.Writer, asJSON bool, message proto.Message, lines ...string) error {
	if !asJSON {
		console.NewScreen(out).Print(lines...)
		return nil
	}
	data, err := protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}.Marshal(message)
	if err != nil {
		return err
	}
	var line bytes.Buffer
	if err := json.Compact(&line, data); err != nil { // protojson's spacing varies on purpose
		return err
	}
	_, err = fmt.Fprintln(out, safetext.JSON(line.Bytes()))
	return err
}
