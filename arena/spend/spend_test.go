package spend

import (
	"errors"
	"math/rand/v2"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestConcurrentSpendersStopJustShortOfTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		meter, worst := NewMeter(Amount{Calls: 1000, Cost: 10}), Amount{Calls: 1, Cost: 1}
		var mu sync.Mutex
		var total Amount
		var spenders sync.WaitGroup
		for i := range 50 {
			spenders.Go(func() {
				for random := rand.New(rand.NewPCG(uint64(i), 0)); ; {
					if _, err := meter.Reserve(t.Context(), worst, worst); errors.Is(err, ErrLimit) {
						return
					}
					time.Sleep(time.Duration(random.IntN(1000)))
					spent := Amount{Calls: 1, Cost: random.Float64()}
					mu.Lock()
					total = total.Plus(spent)
					mu.Unlock()
					meter.Settle(worst, spent)
				}
			})
		}
		if spenders.Wait(); total.Cost > 10 || total.Cost <= 9 {
			t.Errorf("of $10, with calls of at most $1, they spent %+v", total)
		}
	})
}
