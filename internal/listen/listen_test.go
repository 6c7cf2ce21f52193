package listen

import (
	"net/http"
	"strings"
	"testing"
)

func TestLoopbackRefusesOtherSites(t *testing.T) {
	server, err := Loopback(0, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	port, isLoopback := strings.CutPrefix(server.Address, "127.0.0.1")
	if !isLoopback {
		t.Fatalf("it listens on %s", server.Address)
	}
	for _, test := range []struct {
		host, origin string
		want         int
	}{
		{server.Address, "", http.StatusOK},
		{"localhost" + port, "http://localhost" + port, http.StatusOK},
		{"rebound.example" + port, "", http.StatusForbidden},
		{server.Address, "http://other.example", http.StatusForbidden},
		{server.Address, "http://127.0.0.1:1", http.StatusForbidden},
		{server.Address, "null", http.StatusForbidden},
	} {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+server.Address, nil)
		request.Host = test.host
		request.Header.Set("Origin", test.origin)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != test.want {
			t.Errorf("%+v got status %d", test, response.StatusCode)
		}
	}
}
