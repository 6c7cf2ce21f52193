package model

import (
	"context"
	"errors"
	"time"
)

// Default is the model of a prompt that names none.
const Default = "anthropic/claude-haiku-4-5"

// Wait is a pause in a client's calls.
type Wait struct {
	Until time.Time
	Cause string
}

// Hosted has no route yet.
func Hosted(context.Context, func(string) string, string, func(context.Context, string) ([]byte, error)) Client {
	return nil
}

// Warm has no connection to warm yet.
func Warm(context.Context, Client) {}

// Named has no provider yet.
func Named(string, func(string) string) (Client, error) {
	return nil, errors.New("no provider is built yet")
}

// Patient has nothing to wait for yet.
func Patient(client Client, _ func(Wait)) Client { return client }
