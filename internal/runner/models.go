package runner

import (
	"errors"
	"strings"
	"sync"

	"cogarena/internal/usage"
	"cogarena/model"
)

// Models holds what all the episodes in a process share for each model. It is safe for concurrent use.
type Models struct {
	// Connect returns the client of a model such as "anthropic/claude-haiku-4-5".
	Connect func(name string) (model.Client, error)
	// OnWait is told of each wait for an outage or a rate limit.
	OnWait func(model.Wait)
	// Dearest holds, by model, the cost of the dearest call that an earlier process made.
	Dearest map[string]float64

	mu     sync.Mutex
	models map[string]*sharedModel
}

type sharedModel struct {
	model.Client
	retrier model.Retrier
	marker  model.Marker

	mu sync.Mutex
	// dearest is the cost of the dearest call so far whose usage the provider gave.
	dearest float64
}

func (m *Models) find(name string) (*sharedModel, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if shared, ok := m.models[name]; ok {
		return shared, nil
	}
	client, err := m.Connect(name)
	if err != nil {
		return nil, usage.Wrap(err)
	}
	if m.models == nil {
		m.models = map[string]*sharedModel{}
	}
	m.models[name] = &sharedModel{Client: client, retrier: model.Retrier{OnWait: m.OnWait}, dearest: m.Dearest[name]}
	return m.models[name], nil
}

// noteCost takes in the cost of a call, and returns the dearest so far.
func (s *sharedModel) noteCost(cost float64) float64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dearest = max(s.dearest, cost)
	return s.dearest
}

// PublicMessage makes an error fit for a report that is shared: a provider's own words may quote the request.
func PublicMessage(err error) string {
	if failure, ok := errors.AsType[*model.Error](err); ok {
		return strings.Replace(err.Error(), failure.Error(), failure.Public, 1)
	}
	return err.Error()
}
