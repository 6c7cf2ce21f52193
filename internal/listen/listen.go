// Package listen runs an HTTP server whose every wait is bounded, and whose
// websockets end when it is closed.
package listen

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"
)

const (
	requestTimeout  = 10 * time.Second
	responseTimeout = 2 * time.Minute
	idleTimeout     = time.Minute
	maxHeaderBytes  = 64 << 10
)

// Server is a running HTTP server.
type Server struct {
	// Address is the host and port that it listens on.
	Address string

	http *http.Server
	stop context.CancelFunc
	// busy is read-locked by each handler. net/http itself forgets those that took over their connection.
	busy sync.RWMutex
}

// On serves handler at a host and port. A request's context ends when the server is closed.
func On(address string, handler http.Handler) (*Server, error) {
	ctx, stop := context.WithCancel(context.Background())
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		stop()
		return nil, fmt.Errorf("cannot serve: %w", err)
	}
	s := &Server{Address: listener.Addr().String(), stop: stop}
	s.http = &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			s.busy.RLock()
			defer s.busy.RUnlock()
			handler.ServeHTTP(w, r)
		}),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ReadTimeout:    requestTimeout,
		WriteTimeout:   responseTimeout,
		IdleTimeout:    idleTimeout,
		MaxHeaderBytes: maxHeaderBytes,
	}
	go s.http.Serve(listener) //nolint:errcheck // It returns only when Close says so.
	return s, nil
}

// Loopback serves handler to this machine alone; port 0 picks a free one. It
// refuses other sites' pages, which a browser would otherwise let reach it.
func Loopback(port int, handler http.Handler) (*Server, error) {
	return On("127.0.0.1:"+strconv.Itoa(port), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !isOwn(r) {
			http.Error(w, "this server answers only its own pages, on localhost", http.StatusForbidden)
			return
		}
		handler.ServeHTTP(w, r)
	}))
}

// isOwn reports whether a request names this machine, and comes from one of the server's own pages or from no page.
func isOwn(r *http.Request) bool {
	host, _, _ := net.SplitHostPort(r.Host)
	origin := r.Header.Get("Origin")
	return slices.Contains([]string{"127.0.0.1", "localhost", "::1"}, host) &&
		(origin == "" || origin == "http://"+r.Host)
}

// Close stops listening, and waits for the handlers to return.
func (s *Server) Close() {
	s.stop()
	s.http.Close()
	s.busy.Lock()
	defer s.busy.Unlock()
}
