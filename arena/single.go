package arena

import (
	"context"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/game"
	"cogarena/internal/store"
)

// KeepSingle stores an episode that was played by itself, as a finished run of one.
func KeepSingle(ctx context.Context, s *store.Store, info *game.Info, e workbench.Episode, systemFile string, played *workbench.Played) (*store.Run, error) {
	p := schedule.New(schedule.Play, info, e)
	p.Seeds, p.SystemFile = []int64{e.Seed}, systemFile
	p.SeatAs(e.Seats)
	models, _ := p.Models()
	p.Prices, _ = spend.PricesOf(models, nil)
	if err := p.Check(); err != nil {
		return nil, err
	}
	run, err := s.Create(ctx, p, spend.Unlimited)
	if err == nil {
		err = s.Commit(ctx, run, []store.Episode{record(0, e, played, &packedLog{loose: played.Log})})
	}
	if err != nil {
		return nil, err
	}
	run.Finished = true
	return run, s.Update(ctx, run)
}
