package command

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/croupier/croupier/internal/app/control"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

func leaving() []*Command {
	return []*Command{
		{Name: "leave", Args: "[anyway]", Group: Leaving, Ends: true, Help: "Leave the table, which goes on without you", switches: []string{"anyway"}, run: leave},
		{Name: "close", Group: Leaving, Yields: true, Ends: true, Help: "Close the table for all and audit it, if all agree", run: closeTable},
		{Name: "abort", Args: "[REASON]", Text: true, Group: Leaving, Ends: true, Help: "Go at once, without finishing the hand or signing the log", run: abort},
		{
			Name: "again", Args: "[--game G] [--set KEY=VALUE] [--without NAME] [--add N] [--clock D] [--drop-after D]", Group: Leaving, Ends: true,
			Help: "Close the table and start another", run: again,
			Flags: func(flags *pflag.FlagSet) {
				flags.String("game", "", "play this `game` or game file instead")
				flags.StringArray("set", nil, "change an option of the game, as `KEY=VALUE`")
				flags.StringArray("without", nil, "leave out the player of this `name`")
				flags.Int32("add", 0, "invite `N` newcomers")
				flags.String("clock", "", "give each decision this `time`, or off")
				flags.String("drop-after", "", "drop a player who is silent for this `time`, or off")
			},
		},
	}
}

func leave(ctx context.Context, c *call) (Reply, error) {
	if c.none(); c.err != nil {
		return Reply{}, c.err
	}
	response, err := c.client.Leave(ctx, &controlv1.LeaveRequest{VoidHand: c.has("anyway")})
	if control.Reason(err) == control.NotNow {
		err = fmt.Errorf("%s To leave all the same: leave anyway. To finish the hand first: sit out", Message(err))
	}
	// The node may have exited already, and then there is nothing to wait for.
	if now, _ := c.client.GetStatus(ctx, &controlv1.GetStatusRequest{}); err == nil && now.GetStatus().GetAbsence() != "" {
		return Reply{Message: response, Lines: Absence(now.GetStatus()), Told: now.GetStatus().GetAbsence() != c.status.GetAbsence()}, nil
	}
	return Reply{Message: response, Lines: parting("Left the table.", response.GetLobby()), Told: true}, err
}

func closeTable(ctx context.Context, c *call) (Reply, error) {
	response, err := c.client.Close(ctx, &controlv1.CloseRequest{})
	return Reply{Message: response, Lines: parting("Closed the table.", response.GetLobby()), Told: true}, err
}

func parting(done string, lobby bool) []string {
	if lobby {
		return []string{"You left the lobby."}
	}
	return []string{done + " The node prints the verdict."}
}

func abort(ctx context.Context, c *call) (Reply, error) {
	response, err := c.client.Abort(ctx, &controlv1.AbortRequest{Reason: strings.Join(c.Args, " ")})
	return Reply{Message: response, Lines: parting("You aborted.", response.GetLobby()), Told: true}, err
}

func again(ctx context.Context, c *call) (Reply, error) {
	if c.none(); c.err != nil {
		return Reply{}, c.err
	}
	req := &controlv1.AgainRequest{}
	// These fail only for a flag that was not declared.
	req.Game, _ = c.Flags.GetString("game")
	req.Without, _ = c.Flags.GetStringArray("without")
	req.Set, _ = c.Flags.GetStringArray("set")
	req.Add, _ = c.Flags.GetInt32("add")
	req.Clock, _ = c.Flags.GetString("clock")
	req.DropAfter, _ = c.Flags.GetString("drop-after")
	// The node may run in another folder.
	if _, err := os.Stat(req.GetGame()); err == nil && strings.ContainsAny(req.GetGame(), `./\`) {
		if req.Game, err = filepath.Abs(req.GetGame()); err != nil {
			return Reply{}, err
		}
	}
	response, err := c.client.Again(ctx, req)
	return Reply{Message: response, Lines: []string{"Starting another table."}, Told: true}, err
}
