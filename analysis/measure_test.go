//go:build unix

package analysis_test

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"cogarena/analysis"
	"cogarena/arena/schedule"
	"cogarena/game"
)

// go test ./analysis -run Measure -v -measure lantern -seeds 1..20
var (
	measured     = flag.String("measure", "", "measure the reviews of these games, with commas between")
	measureSeeds = flag.String("seeds", "1..10", "the seeds to measure on")
	checks       = flag.String("checks", "spoiled,clean,better", "what to measure")
	variant      = flag.String("variant", "", "the variant (default: the first, or each in turn if they are peers)")
	spoiler      = flag.String("spoiler", "", "what spoils turns: a bot, still or random (default: each of the game's)")
	spoiledTurns = flag.Int("spoil", 3, "how many turns in a row are spoiled")
	harm         = flag.Float64("harm", 0.05, "the share of the range of scores that harmful spoiling costs")
	oneSeat      = flag.Bool("one-seat", false, "spoil one seat, and not the whole side")
	weakBot      = flag.String("weak", "", "the bot whose worst mistake is mended (default: the fallback)")
	variations   = flag.Int("variations", 0, "also average each gain over so many variations, in a game.Varier")
	eachEpisode  = flag.Bool("each", false, "print a line for each episode")
)

// TestMeasure prints the figures in docs/review.md.
func TestMeasure(t *testing.T) {
	if *measured == "" {
		t.Skip("needs -measure GAME")
	}
	for name := range strings.SplitSeq(*measured, ",") {
		m := &measurement{T: t, name: name}
		for index, seed := range must(schedule.ParseSeeds(*measureSeeds)) {
			tr := newTrial(name, seed)
			if info := tr.game.Info(); info.VariantsArePeers {
				peers := slices.DeleteFunc(info.VariantIDs(), func(id string) bool { return id == "certification" })
				tr.variant = peers[index%len(peers)]
			}
			tr.variant, tr.spoiler = cmp.Or(*variant, tr.variant), cmp.Or(*spoiler, tr.spoiler)
			m.trials = append(m.trials, tr)
		}
		for check := range strings.SplitSeq(*checks, ",") {
			map[string]func(){"spoiled": m.spoiled, "clean": m.clean, "better": m.better, "plans": m.plans}[check]()
		}
		slices.Sort(m.times)
		fmt.Printf("%s CPU: median %.2f s, most %.2f s, in %d reviews; %.0f µs for each turn of roll-outs\n", name,
			m.times[len(m.times)/2], m.times[len(m.times)-1], len(m.times), 1e6*sum(m.times)/float64(m.effort))
	}
}

type measurement struct {
	*testing.T
	name   string
	trials []trial
	times  []float64
	effort int
}

func cpuTime() time.Duration {
	var used syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used)
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}

func (m *measurement) review(tr trial, note string) *analysis.Review {
	replay, began := tr.replay(), cpuTime()
	review := must(analysis.Episode(m.Context(), tr.game, replay, analysis.Options{}))
	m.times, m.effort = append(m.times, (cpuTime()-began).Seconds()), m.effort+review.Effort
	if *eachEpisode {
		fmt.Printf("  seed %d %s%s: %.3f to %.3f, %s, %d turns, %.2f s;", tr.seed, tr.variant, note,
			review.Curve[0].Value, review.Score, review.Verdict, review.Effort, m.times[len(m.times)-1])
		for _, mistake := range review.Mistakes[:min(len(review.Mistakes), 4)] {
			fmt.Printf(" turn %d seat %d %.3f±%.3f;", mistake.Turn, mistake.Seat, mistake.Loss, mistake.Margin)
		}
		fmt.Println()
	}
	return review
}

// spoiled spoils each episode in each of the game's ways.
func (m *measurement) spoiled() {
	ways := spoilers[m.name]
	if *spoiler != "" || ways == nil {
		ways = []string{m.trials[0].spoiler}
	}
	var all spoilings
	for _, way := range ways {
		var these spoilings
		for _, tr := range m.trials {
			tr.spoiler = way
			m.spoil(tr, &these, &all)
		}
		fmt.Printf("%s spoiled by %s: %v\n", m.name, way, these)
	}
	fmt.Printf("%s spoiled: %v\n%[1]s better, the champion playing on: %[3]v\n", m.name, all, all.mended)
}

// spoil spoils turns that the seed picks. Many such cost nothing, so it picks again until the score falls.
func (m *measurement) spoil(tr trial, these, all *spoilings) {
	const mostDraws = 12
	unspoiled := tr
	clean, turns := tr.play()
	score, terms := clean.Outcome().Scores[0], must(tr.game.ReadReplay(clean.Replay())).Config().Terms()
	enough := *harm * (terms.MaxScore - terms.MinScore)
	for draw := range mostDraws {
		tr = tr.spoil(turns, *spoiledTurns, *oneSeat, draw)
		spoiled, _ := tr.play()
		fell := score-spoiled.Outcome().Scores[0] >= enough
		if draw > 0 && !fell {
			continue
		}
		cost, last := 0.0, tr.spoiled[len(tr.spoiled)-1]
		if fell && *variations > 0 {
			cost = unspoiled.expected(last, *variations) - tr.expected(last, *variations)
		}
		review := m.review(tr, fmt.Sprintf(" (%.3f unspoiled) %s in %v cost %.3f", score, tr.spoiler, tr.spoiled, cost))
		mistakes := review.Mistakes
		hit := len(mistakes) > 0 && slices.Contains(tr.spoiled, mistakes[0].Turn) &&
			slices.Contains(tr.spoiledSeats, mistakes[0].Seat)
		for _, s := range []*spoilings{these, all} {
			s.any.add(draw == 0, hit)
			s.fell.add(fell, hit)
			s.costly.add(cost >= enough/2, hit)
			s.elsewhere += count(!hit && len(mistakes) > 0)
		}
		if draw == 0 {
			// The later draws are picked for their bad luck too, which any change would undo.
			all.mended.add(tr, review)
		}
		if fell {
			return
		}
	}
}

// spoilings counts the episodes whose worst mistake is in the spoiled turns: among the first draws, among those whose
// score fell, and among those of them in which the turns also cost half as much on average over variations.
type spoilings struct {
	any, fell, costly share
	elsewhere         int
	mended            mendings
}

func (s spoilings) String() string {
	return fmt.Sprintf("found in %v where the score fell, %v where that was not chance, and %v of any; elsewhere in %d",
		s.fell, s.costly, s.any, s.elsewhere)
}

type share struct{ hits, of int }

func (s *share) add(counts, hit bool) { s.hits, s.of = s.hits+count(counts && hit), s.of+count(counts) }

func (s share) String() string { return fmt.Sprintf("%d of %d", s.hits, s.of) }

func (m *measurement) clean() {
	var large, some int
	for _, tr := range m.trials {
		review := m.review(tr, "")
		some += count(len(review.Mistakes) > 0)
		large += count(len(review.Mistakes) > 0 && review.Mistakes[0].Loss >= (review.MaxScore-review.MinScore)/10)
	}
	fmt.Printf("%s clean: of %d, %d show a mistake worth a tenth of the range, and %d any\n",
		m.name, len(m.trials), large, some)
}

// better mends the worst mistake of a weak bot, which then plays on.
func (m *measurement) better() {
	var mended mendings
	for _, tr := range m.trials {
		tr.bot = cmp.Or(*weakBot, tr.game.Info().Fallback)
		mended.add(tr, m.review(tr, " by "+tr.bot))
	}
	fmt.Printf("%s better, a weak bot playing on: %v\n", m.name, mended)
}

// mendings holds what reviews said that some turns lost, and what playing their better orders really gained: in the
// episode itself, and as expected over variations of it.
type mendings struct{ claims, gains, expected []float64 }

// add plays an episode again, with the better orders in the turn of its worst mistake.
func (m *mendings) add(tr trial, review *analysis.Review) {
	claim, unmended := 0.0, tr
	for _, mistake := range review.Mistakes {
		if mistake.Turn == review.Mistakes[0].Turn {
			tr.mend, claim = append(tr.mend, mistake), claim+mistake.Loss
		}
	}
	if tr.mend != nil {
		mended, _ := tr.play()
		m.claims, m.gains = append(m.claims, claim), append(m.gains, mended.Outcome().Scores[0]-review.Score)
	}
	if tr.mend != nil && *variations > 0 {
		turn := tr.mend[0].Turn
		m.expected = append(m.expected, tr.expected(turn, *variations)-unmended.expected(turn, *variations))
	}
}

func (m mendings) String() string {
	text := fmt.Sprintf("%d mistakes were said to cost %.3f; %s", len(m.claims), sum(m.claims)/float64(len(m.claims)),
		describeGains("mending them", m.gains))
	if m.expected != nil {
		text += "; " + describeGains("the champion, in fresh variations,", m.expected)
	}
	return text
}

func describeGains(label string, gains []float64) string {
	n, squares, rose, fell := float64(len(gains)), 0.0, 0, 0
	for _, gain := range gains {
		squares += math.Pow(gain-sum(gains)/n, 2)
		rose, fell = rose+count(gain > 0), fell+count(gain < 0)
	}
	return fmt.Sprintf("%s gained %+.3f ± %.3f (of %d, %d rose and %d fell)",
		label, sum(gains)/n, 2*math.Sqrt(squares/(n-1)/n), len(gains), rose, fell)
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}

// plans has four prompts give the advised plan, but for "hold" in one seat's spoiled turns. It then gives the better
// plan in their place.
func (m *measurement) plans() {
	var found, elsewhere int
	var gains []float64
	for _, tr := range m.trials {
		_, turns := tr.play()
		spoiled, began := tr.spoil(turns[1:], *spoiledTurns, true, 0), cpuTime()
		review := spoiled.reviewPlanned(m, 4, game.Object{"station": "hold"})
		m.times, m.effort = append(m.times, (cpuTime()-began).Seconds()), m.effort+review.Effort
		gains = append(gains, tr.planned(4, nil).Outcome().Scores[0]-review.Score)
		if len(review.Mistakes) > 0 {
			worst := review.Mistakes[0]
			hit := worst.Seat == spoiled.spoiledSeats[0] && strings.Contains(worst.Played, "hold")
			found, elsewhere = found+count(hit), elsewhere+count(!hit)
		}
	}
	fmt.Printf("%s plans: the worst mistake is the spoiled plan in %d of %d, and elsewhere in %d; the better plans "+
		"gained %+.2f\n", m.name, found, len(m.trials), elsewhere, sum(gains)/float64(len(gains)))
}
