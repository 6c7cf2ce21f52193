package sim

import (
	"bytes"
	"encoding/csv"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cogarena/internal/vectors"
)

var usualRules = Rules{
	MinPlayers: 2, StartWaitTicks: 24, GameOverTicks: 48, MaxTicks: 2400, TurnTicks: 48, RegripTicks: 48,
	MaxForce: 600_000, GripLimit: 850_000, DamageCap: 1000,
}

// traceRow lays the world out in the columns of a reference trace.
func traceRow(w *World) []string {
	values := []int64{
		int64(w.Tick), int64(w.Phase), bit(w.Phase == GameOver), int64(w.EndRule.Reason()), int64(w.EndRule),
		int64(w.overTimer), int64(w.StartTick), int64(w.Countdown), int64(w.joinMark), int64(w.Course.Digest),
		w.Pos.X, w.Pos.Y, w.Vel.X, w.Vel.Y, w.Heading, w.Spin, w.SpinCarry,
		w.Damage, w.Progress, int64(w.DeliveryTick), int64(w.RegripTick), int64(w.Drops()), int64(w.DoorsCleared),
	}
	for seat, carrier := range w.Carriers {
		q := carrier.Order.Numbers()
		values = slices.Concat(values, []int64{carrier.Slip, w.Strain[seat].X, w.Strain[seat].Y}, q[:],
			[]int64{int64(carrier.Turn)})
	}
	fore, aft := w.Carriers[Fore].Force, w.Carriers[Aft].Force
	values = append(values, int64(len(w.Roster)), fore.X, fore.Y, aft.X, aft.Y,
		int64(w.Contacts.Count), int64(w.Touched), int64(w.Impacts), int64(w.ScrapeTicks))
	var row []string
	for _, v := range values {
		row = append(row, strconv.FormatInt(v, 10))
	}
	return append(row, strconv.FormatUint(w.Hash(), 10))
}

func TestStepsMatchReferenceTraces(t *testing.T) {
	type episode struct {
		Name   string
		Config struct{ Seed, MaxSeatForceMilliNewtons, GripLimitMilliNewtons, DamageCap int64 }
	}
	episodes := vectors.Lines[episode](t, "tandem/episodes.jsonl")
	for _, file := range vectors.Glob(t, "tandem/traces/*.csv.gz") {
		name := strings.TrimSuffix(path.Base(file), ".csv.gz")
		t.Run(name, func(t *testing.T) {
			rows, err := csv.NewReader(bytes.NewReader(vectors.Read(t, file))).ReadAll()
			if err != nil {
				t.Fatal(err)
			}
			index := slices.IndexFunc(episodes, func(e episode) bool { return e.Name == name })
			config, rules := episodes[index].Config, usualRules
			if config.DamageCap != 0 {
				rules.MaxForce, rules.GripLimit = config.MaxSeatForceMilliNewtons, config.GripLimitMilliNewtons
				rules.DamageCap = config.DamageCap
			}
			w := New(rules, Generate(config.Seed))
			w.Join()
			w.Join()
			for _, want := range rows[1:] {
				if w.TurnDue() {
					for seat := range Seats {
						var q [6]int64
						for i := range q {
							q[i], _ = strconv.ParseInt(want[slices.Index(rows[0], "drive"+strconv.Itoa(seat)+"_x")+i],
								10, 64)
						}
						w.Give(seat, w.Turn(), OrderOf(q))
					}
				}
				w.Step()
				for column, got := range traceRow(w) {
					if got != want[column] {
						t.Fatalf("tick %d: %s is %s, want %s", w.Tick, rows[0][column], got, want[column])
					}
				}
			}
			if !w.Done {
				t.Error("the episode is not done at the end of the trace")
			}
		})
	}
}

func TestSteppingAllocatesNothing(t *testing.T) {
	w := New(usualRules, Generate(1))
	w.Join()
	w.Join()
	w.Give(Fore, 0, Order{Drive: Vec{-One, 900}, Effort: Full, Twist: Full})
	w.Give(Aft, 0, Order{Twist: Full})
	allocations := testing.AllocsPerRun(1, func() {
		for range 1000 {
			w.Step()
		}
	})
	if allocations != 0 || w.Damage == 0 {
		t.Errorf("%v allocations, and %d damage where a crash was meant", allocations, w.Damage)
	}
}
