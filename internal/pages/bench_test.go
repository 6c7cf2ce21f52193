package pages

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/internal/store"
)

// fill stores an eval of that many episodes, which are one real episode with its score varied.
func (b *bench) fill(db *store.Store, like schedule.Result, episodes int) {
	planned, err := b.service.Schedule(b.Context(),
		request(schedule.Eval, "lantern", fmt.Sprint("1..", episodes/2), "warden", "moth"))
	b.must(err)
	run, err := db.Create(b.Context(), planned, spend.Unlimited, store.Status{})
	b.must(err)
	played, random := make([]store.Episode, episodes), rand.New(rand.NewPCG(uint64(run.ID), 0))
	for index := range played {
		moth := float64(random.IntN(1000)) / 1000
		like.Index, like.Scores = index, []float64{moth, 1 - moth, moth, 1 - moth, moth, 1 - moth}
		played[index].Result = like
	}
	b.must(db.Commit(b.Context(), run, played))
	run.State = store.Finished
	b.must(db.Update(b.Context(), run))
}

// BenchmarkPages serves a store of 500 runs: one of 100,000 episodes, and the others of 200.
func BenchmarkPages(b *testing.B) {
	pages := newBench(b, nil)
	pages.play(request(schedule.Eval, "lantern", "1", "warden", "moth"))
	first, err := pages.service.Report(b.Context(), "1")
	pages.must(err)
	db, err := store.Open(b.Context(), pages.service.Dir)
	pages.must(err)
	defer db.Close()
	pages.fill(db, *first.Results[0], 100_000)
	for range 498 {
		pages.fill(db, *first.Results[0], 200)
	}
	pages.get("/")
	for _, page := range [][2]string{
		{"list", "/"}, {"search", "/?q=moth+finished"}, {"new", "/new"}, {"small", "/runs/3"}, {"large", "/runs/2"},
		{"large-sorted", "/runs/2?sort=score&desc=true&page=400"}, {"large-filtered", "/runs/2?outcome=won&policy=2"},
		{"episode", "/watch/1.0/film/overview"},
	} {
		b.Run(page[0], func(b *testing.B) {
			pages.get(page[1])
			for b.Loop() {
				pages.get(page[1])
			}
		})
	}
	b.Run("large-first", func(b *testing.B) {
		for b.Loop() {
			benchAt(b, pages.service.Dir, nil).get("/runs/2")
		}
	})
}
