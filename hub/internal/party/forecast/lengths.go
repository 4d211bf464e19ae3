package forecast

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"siam/hub/internal/party/lobby"
)

// How long one game takes. All times in this file are seconds.

// habit is how a crowd plays: beginners finish in a few quick moves, and a club thinks through many.
type habit struct {
	plies float64 // of a typical game under the standard rules
	pace  float64 // the share of its budget that a move takes
	prior float64 // how common such crowds are taken to be
}

var habits = [...]habit{{10, .25, 1}, {12, .35, 2}, {14, .43, 3}, {17, .5, 3}, {21, .55, 3}, {26, .6, 2}, {33, .7, .8}, {44, .95, .2}}

const (
	samples = 200

	movesInHand  = 20  // a move's budget is this share of the time left, and the increment
	mostBudget   = 45  // however long the clock
	tapTime      = 1.5 // of a move that needs no thought
	computerMove = .8
	callTime     = 20 // for both to tap Ready
	paceSpread   = .3 // between one guest and another, as the deviation of a logarithm
)

// kind is all that the length of a game depends on, but for the crowd's habit.
type kind struct {
	initial, increment float64
	plies, spread      float64 // against the standard rules; the deviation of their logarithm
	guests             int     // how many of its two players are not computers
}

func kindOf(s lobby.Settings, guests int) kind {
	k := kind{float64(s.Clock.InitialMs) / 1000, float64(s.Clock.IncrementMs) / 1000, 1, .55, guests}
	if s.Rules.Blocked != 0 && s.Rules.BlockedPlies == 0 {
		k.plies, k.spread = 1.3, .7
	}
	if s.Rules.EntryPush {
		k.plies, k.spread = k.plies*.8, k.spread+.1
	}
	return k
}

// decider is the game that settles a level tie, at half the clock.
func (k kind) decider() kind {
	k.initial, k.increment = k.initial/2, k.increment/2
	return k
}

func (k kind) call() float64 { return callTime * math.Sqrt(float64(k.guests)/2) }

// play returns the length of one game between players of two paces. A flag ends it.
func (k kind) play(plies float64, paces [2]float64) (total float64) {
	left := [2]float64{k.initial, k.initial}
	for ply := range max(int(plies), 1) {
		side, thought := ply%2, computerMove
		if side < k.guests {
			thought = tapTime + paces[side]*min(left[side]/movesInHand+k.increment, mostBudget)
		}
		if thought >= left[side] {
			return total + left[side]
		}
		total, left[side] = total+thought, left[side]-thought+k.increment
	}
	return total
}

// lengths are samples of one kind of game in one crowd, shortest first.
type lengths struct {
	one, two     spread  // a game; two games between the same players
	mean         float64 // of one
	logMean, dev float64 // of its logarithm
}

func newLengths(k kind, h habit) *lengths {
	random := rand.New(rand.NewPCG(1, 1))
	l := &lengths{one: make(spread, samples), two: make(spread, samples)}
	var squares float64
	for i := range samples {
		pace := func() float64 { return h.pace * math.Exp(paceSpread*random.NormFloat64()) }
		plies := func(z float64) float64 { return h.plies * k.plies * math.Exp(k.spread*z) }
		// Even steps through the normal curve, so that few samples reach its tails.
		z, paces := math.Sqrt2*math.Erfinv((2*float64(i)+1)/samples-1), [2]float64{pace(), pace()}
		l.one[i] = k.play(plies(z), paces)
		// Two who play one long game tend to play another.
		l.two[i] = l.one[i] + k.play(plies(.6*z+.8*random.NormFloat64()), paces)
		log := math.Log(l.one[i])
		l.mean, l.logMean, squares = l.mean+l.one[i]/samples, l.logMean+log/samples, squares+log*log/samples
	}
	l.dev = max(math.Sqrt(max(squares-l.logMean*l.logMean, 0)), leastDeviation)
	slices.Sort(l.one)
	slices.Sort(l.two)
	return l
}

// leastDeviation keeps one odd game from ruling a habit out.
const leastDeviation = .5

// logLikelihood says how well the samples explain a game that lasted some time or, if it is not over, longer.
func (l *lengths) logLikelihood(lasted float64, over bool) float64 {
	const outlier = .01 // a resignation on the third move, or a phone that went to sleep
	z := (math.Log(max(lasted, 1)) - l.logMean) / l.dev
	if over {
		return math.Log(outlier + math.Exp(-z*z/2)/l.dev)
	}
	return math.Log(outlier + math.Erfc(z/math.Sqrt2)/2)
}

// spread is a sorted sample.
type spread []float64

func (s spread) at(share float64) float64 { return s[min(int(share*float64(len(s))), len(s)-1)] }

// longestOf draws the longest of n.
func (s spread) longestOf(n int, random *rand.Rand) float64 {
	return s.at(math.Pow(random.Float64(), 1/float64(n)))
}

// rest draws what is left of a game that has lasted some time.
func (s spread) rest(lasted float64, random *rand.Rand) float64 {
	if longer := s[sort.SearchFloat64s(s, lasted):]; len(longer) > 0 {
		return longer.at(random.Float64()) - lasted
	}
	return s.at(random.Float64()) / 2
}
