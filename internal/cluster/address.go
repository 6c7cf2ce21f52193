package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"
)

// DefaultQueue is the task queue of commands and workers that name none.
const DefaultQueue = "cogarena"

// callTimeout bounds connecting, and each request that does not wait for a worker.
const callTimeout = 10 * time.Second

// Address locates a cluster's queue of work. It holds no secret: certificates and keys come from Temporal's own
// environment variables and profile, as do HostPort and Namespace if they are empty.
type Address struct {
	HostPort, Namespace, Queue string
}

// Flags repeats the address for a command that the user can paste.
func (a Address) Flags() string {
	words := []string{"--temporal", a.HostPort}
	if a.Namespace != "" && a.Namespace != client.DefaultNamespace {
		words = append(words, "--namespace", a.Namespace)
	}
	if a.Queue != DefaultQueue {
		words = append(words, "--queue", a.Queue)
	}
	return shellescape.QuoteCommand(words)
}

// connection is a client, with the complete address that it reached.
type connection struct {
	client.Client
	Address
	// identity is how Temporal lists this process.
	identity string
}

func (a Address) dial(ctx context.Context, stderr io.Writer) (*connection, error) {
	options, err := envconfig.LoadDefaultClientOptions()
	if err != nil {
		return nil, fmt.Errorf("reading the Temporal settings: %w", err)
	}
	var note string
	if a.HostPort != "" && options.HostPort != "" && a.HostPort != options.HostPort {
		// A key must not go to a server for which it was not meant.
		note = fmt.Sprintf(" (without the TLS settings and key that are set for %s)", options.HostPort)
		options = client.Options{}
	}
	a.HostPort = cmp.Or(a.HostPort, options.HostPort, client.DefaultHostPort)
	a.Namespace = cmp.Or(a.Namespace, options.Namespace, client.DefaultNamespace)
	options.HostPort, options.Namespace, options.Identity = a.HostPort, a.Namespace, newIdentity()
	errorsOnly := &slog.HandlerOptions{Level: slog.LevelError}
	options.Logger = log.NewStructuredLogger(slog.New(slog.NewTextHandler(stderr, errorsOnly)))

	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	c, err := client.DialContext(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("connecting to Temporal at %s%s: %w", a.HostPort, note, err)
	}
	return &connection{Client: c, Address: a, identity: options.Identity}, nil
}

// newIdentity has the SDK's form, PID@HOST@. Its random end tells a restarted container from the one before.
func newIdentity() string {
	host, _ := os.Hostname()
	return fmt.Sprintf("%d@%s@%s", os.Getpid(), host, rand.Text())
}

// workerName puts an identity into words.
func workerName(identity string) string {
	pid, rest, _ := strings.Cut(identity, "@")
	host, _, _ := strings.Cut(rest, "@")
	return fmt.Sprintf("the worker on %s (pid %s)", host, pid)
}
