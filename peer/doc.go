// Package peer runs one player's node, for a Go game to embed.
//
// Every player calls [Start] with the same terms and seats, in any order. Then
// [Node.Do] proposes moves, [Node.Watch] and [Node.Events] show what this seat
// may see, and [Node.Result] gives the audit's verdict. The game's own
// [game.Rules] decide which of the other seats' moves need no asking.
//
// A node keeps its table on disk. Starting again on the same folder, after
// [Node.Close] or a crash, goes on with the same cards.
package peer
