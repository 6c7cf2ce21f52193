package server_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/internal/artifact"
	"cogarena/internal/server"
	"cogarena/internal/server/servertest"
	"cogarena/internal/usage"
)

// bucket is an artifact server that answers 503 twice to each upload before it takes it.
type bucket struct {
	*httptest.Server
	mu      sync.Mutex
	tries   map[string]int
	stored  []string
	content map[string][]byte
	logged  int
}

func newBucket(t *testing.T, config []byte) *bucket {
	b := &bucket{tries: map[string]int{}, content: map[string][]byte{}}
	b.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		b.mu.Lock()
		defer b.mu.Unlock()
		if !strings.HasPrefix(r.UserAgent(), "cogarena/") {
			t.Errorf("the user agent is %q", r.UserAgent())
		}
		switch b.tries[r.URL.Path]++; {
		case r.URL.Path == "/config":
			_, _ = w.Write(config)
		case r.URL.Path == "/log":
			b.logged++
		case r.URL.Path == "/denied":
			w.WriteHeader(http.StatusForbidden)
		case r.URL.Path == "/moved":
			http.Redirect(w, r, "/config", http.StatusFound)
		case b.tries[r.URL.Path] <= 2:
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			b.stored = append(b.stored, r.Method+" "+r.URL.Path+" "+r.Header.Get("Content-Type"))
			b.content[r.URL.Path] = body
		}
	}))
	t.Cleanup(b.Close)
	return b
}

func TestHTTPArtifactsAreRetriedAndTheFailureDocumentComesLast(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		dir := t.TempDir()
		servertest.Environment(t, p, dir, options(t, p, nil))
		b := newBucket(t, append([]byte("\xef\xbb\xbf"), servertest.AwaitFile(t, filepath.Join(dir, "config.json"))...))
		const credential = "?signature=planted-signature"
		s := servertest.Start(t, p, options(t, p, map[string]string{
			server.EnvConfig: b.URL + "/config" + credential, artifact.EnvReplay: b.URL + "/replay" + credential,
			artifact.EnvResults: b.URL + "/results" + credential, "COGAME_RESULTS_METHOD": "POST",
			artifact.EnvPlayerFailure: b.URL + "/failure", "COGAME_LOG_URI": b.URL + "/log",
		}, impatient))
		last := s.Seats - 1
		for slot := range last {
			s.RunPlayer(slot, asBot(p))
		}
		servertest.Eventually(t, "the failure is written", func() bool {
			return strings.Contains(s.Log(), "wrote the player failure")
		})
		if err := s.Stop(); err != nil {
			t.Fatal(err)
		}

		want := []string{
			"PUT /replay " + p.Traits().ReplayType, "POST /results application/json", "PUT /failure application/json",
		}
		if !slices.Equal(b.stored, want) {
			t.Errorf("the uploads were %q, want %q", b.stored, want)
		}
		gametest.AuditArtifacts(t, p.Game(), b.content["/replay"], b.content["/results"])
		var failure map[string]any
		err := json.Unmarshal(b.content["/failure"], &failure)
		if err != nil || len(failure) != 2 || failure["failed_policy_index"] != float64(last) ||
			failure["message"] == "" {
			t.Errorf("the failure document is %s", b.content["/failure"])
		}
		if strings.Contains(s.Log(), "planted-signature") || b.logged == 0 {
			t.Errorf("%d lines were posted, of this log:\n%s", b.logged, s.Log())
		}
	})
}

func TestLostResultsAreAnErrorAndTheReplayIsKept(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		b := newBucket(t, nil)
		notAFolder := filepath.Join(t.TempDir(), "file")
		if err := os.WriteFile(notAFolder, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		for uri, want := range map[string]string{
			notAFolder + "/results.json":  "not a directory",
			b.URL + "/denied?key=planted": "403 Forbidden",
			b.URL + "/moved":              "302 Found",
		} {
			s := servertest.Start(t, p, options(t, p, map[string]string{artifact.EnvResults: uri}))
			fillSeats(s, 0, asBot(p))
			err := s.Wait()
			if err == nil || usage.Is(err) || !strings.Contains(err.Error(), "writing the results") ||
				!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "planted") {
				t.Errorf("want an error with %q, got %v", want, err)
			}
			s.File("replay")
		}
		if b.tries["/denied"] != 1 {
			t.Errorf("a 403 was tried %d times", b.tries["/denied"])
		}
	})
}
