package gamefile

import "github.com/croupier/croupier/peer/game"

// Version is the latest version of the file format. Each version only adds words.
const Version = 2

// Limits of a game file.
const (
	maxSteps      = 64
	maxMoves      = 64
	maxTransfers  = 16 // in one step or move
	stageSize     = 6  // transfers in one action, so that 16 seats fit
	maxConditions = 4
	maxCounters   = 12 // so that 16 seats and the table can each have them all
	maxTitles     = 8
	maxWords      = 64 // that a move chooses among
	maxDice       = 48 // in one roll, since each die is a stock
	maxRepeat     = 1000
	maxKeys       = 6000 // more than the largest file of version 1 has
	maxWord       = 48   // bytes
	maxHelp       = 200  // characters
)

// The labels of the steps that the engine adds by itself. A file's own steps
// cannot have the first five names, nor a name with a space.
const (
	StepShuffle   = "shuffle"   // a hand begins without a fit stock
	StepReshuffle = "reshuffle" // the refill pile becomes the stock
	StepSkip      = "skip"      // the seats that a step waits for cannot move
	StepExhausted = "exhausted" // the stock is down to a step's floor
	StepEnd       = "end"       // the hand ends and the next stock is shuffled

	stepDealer    = "pass the deal"  // to a seat that the hand's number does not give
	stepCounters  = "set up"         // counters get their first values
	stepOut       = "drop out"       // a seat has nothing left
	stepOtherwise = "go on"          // a step's if does not hold
	stepHide      = "shuffle a hand" // before a card leaves it face down
	stepLook      = "look again"     // its owner sees that hand again
	stepLimit     = "at the limit"   // the table can take no more
)

// Zones with a meaning of their own.
var (
	// Stock is the zone that a game's deck is shuffled into.
	Stock = game.Pile("stock")
	// box holds what is out of the game, from version 2 on.
	box = game.Pile("box")
)

// gatheredName is where cards lie on their way into a refill. No file can use a name with a space.
const gatheredName = "to reshuffle"

// A role names seats by their part in the hand. A file's titles are roles too.
type role string

const (
	roleNobody   role = "nobody"
	roleAll      role = "all"    // folded seats too
	roleAnyone   role = "anyone" // any one seat in the hand
	roleEach     role = "each"   // every seat in the hand
	roleAround   role = "around" // the same, one after another
	roleOthers   role = "others" // all but the one whose turn it is; for show, all but the owner
	roleDealer   role = "dealer"
	roleTurn     role = "turn"
	roleNext     role = "next"     // on the left of the one whose turn it is
	rolePrevious role = "previous" // on that one's right
	rolePartner  role = "partner"  // opposite the mover or, with no mover, the turn
	roleMe       role = "me"       // who makes the move
	roleTarget   role = "target"
	roleOwner    role = "owner"
)

var (
	oneSeatRoles = []role{roleDealer, roleTurn, roleNext, rolePrevious, rolePartner, roleMe, roleTarget}
	otherRoles   = []role{roleNobody, roleAll, roleAnyone, roleEach, roleAround, roleOthers, roleOwner}
)

// A place is a zone or a counter whose owner is a role, or the table if that is empty.
type place struct {
	name  string
	owner role
}

func (p place) String() string {
	if p.owner == "" {
		return p.name
	}
	return p.name + ":" + string(p.owner)
}

func (p place) many() bool { return p.owner != "" && count(oneSeatRoles, p.owner) == 0 }

// anyOwner is the same for two places that can be the same zone.
func (p place) anyOwner() place {
	if p.owner != "" {
		p.owner = roleEach
	}
	return p
}

// An amount is a fixed number or, if word is set, what that word or counter comes to.
type amount struct {
	n    int
	word string
}

const (
	amountSaid = "number" // the one that the player gave with the move
	amountAll  = "all"
)

func (a amount) set() bool { return a != amount{} }

// A verb is what a transfer does.
type verb int

const (
	verbMove    verb = iota // moves cards, shows them, or both
	verbCount               // takes amount from one counter, adds it to another, or both
	verbSet                 // sets a counter to amount
	verbShuffle             // shuffles the zone to
	verbDeck                // puts a new copy of a deck there
	verbRoll                // fills it with dice
)

// makesStocks reports whether the verb takes actions of its own: a stock cannot be used in the one that makes it.
func (v verb) makesStocks() bool { return v >= verbShuffle }

// A transfer is one item of a do. A verbMove with no count takes the whole zone.
type transfer struct {
	verb             verb
	from, to         place // to is zero if the cards stay
	top, fill        amount
	pickMin, pickMax int
	same             string // "rank" or "suit", which the picked cards must share
	round, under     bool
	shift            []int  // how many seats to the left the cards go, hand by hand
	refill           string // the pile of the same owner that is shuffled under from when that runs short
	show             role

	amount  amount
	deck    string
	inOrder bool
	sides   int

	line int
}

// A condition bounds the cards in a zone, a counter, or the seats that have a title.
type condition struct {
	of          place
	least, most int
}

// A grant gives a title to just the seats that have one of some roles.
type grant struct {
	title role
	to    []role
}

// A deed is what steps and moves have in common.
type deed struct {
	name       string
	conditions []condition
	transfers  []transfer
	stages     [][]transfer // the transfers, divided into actions
	grants     []grant
	line       int
}

// A step is a phase of the hand. If it waits for a role, players' moves finish
// it; otherwise the table runs its transfers once everyone has said next.
type step struct {
	deed
	wait         role
	atOnce       bool
	passTurn     role
	skipEvery    int
	repeat, back int // go back to that step until this one has run so many times
	then         int // the next step; len(steps) is the end of the hand, and one more the end of the game
	floor        int // or -1
	otherwise    int // where to go at the floor, or if a condition fails
}

// An outcome is what a move does to the course of the hand: one of these, or
// the index of the step that it goes to.
type outcome int

const (
	done outcome = -1 - iota // the seat has done its part of a waiting step
	stay
	fold
)

// A move is something that a player may do without asking.
type move struct {
	deed
	help       string
	during     []int
	by, except role // by is empty for whom the step waits for
	actsFor    role // the seat whose part it does, if not the mover's own
	limit      int  // for each seat in one run of a step; 0 for none
	then       outcome

	pick    transfer // a copy of the one transfer that picks, or zero
	targets role     // whom it may name: empty for no target, others for all but the mover
	number  *game.Range
	words   []string
	rising  bool // its number and word must top the last such move's
}

// advances reports whether the move takes a waiting hand forward, other than by folding.
func (m *move) advances() bool { return m.then != stay && m.then != fold }

// A counter is a number that each seat, or the table, has.
type counter struct {
	name             string
	start            int
	ofSeats, ofTable bool
}
