package workbench

import (
	"sync"

	"cogarena/internal/usage"
	"cogarena/model"
	"cogarena/model/route"
)

// Models gives out one retrying client for each model, so that all episodes share its pacing.
type Models struct {
	Getenv func(string) string
	// OnWait is told of each wait for an outage or a rate limit.
	OnWait func(model.Wait)

	mu      sync.Mutex
	clients map[string]model.Client
}

// Client returns the client of a model such as "anthropic/claude-haiku-4-5".
func (m *Models) Client(name string) (model.Client, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if client, ok := m.clients[name]; ok {
		return client, nil
	}
	client, err := route.Named(name, m.Getenv)
	if err != nil {
		return nil, usage.Wrap(err)
	}
	if m.clients == nil {
		m.clients = map[string]model.Client{}
	}
	m.clients[name] = (&model.Retrier{OnWait: m.OnWait}).Wrap(client)
	return m.clients[name], nil
}
