package listen

import (
	"crypto/rand"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// UnlockPath is the page that takes a Guard's token from its address and keeps it for the server's other pages.
const UnlockPath = "/unlock"

// Guard stands before every request that spends money, writes or starts a program. Anyone on the machine can reach a
// loopback port, so such a request also needs a token. No response holds the token: it leaves only by UnlockLink.
//
// A page sends it in a header, with web/static/shell/token.js. A cookie would not do, because a browser sends a
// host's cookies to all of its ports.
type Guard struct{ token string }

// NewGuard makes a guard with a token of its own.
func NewGuard() *Guard { return &Guard{token: rand.Text()} }

// UnlockLink is the address, within the server, that gives a browser the token and then opens the page at start.
// The token is in the fragment, which a browser sends to no server and puts in no Referer.
func (g *Guard) UnlockLink(start string) string {
	link := UnlockPath + "#token=" + g.token
	if start != "/" {
		link += "&to=" + url.QueryEscape(start)
	}
	return link
}

// Allows reports whether a request has the token, and comes from this machine and from no other site's page.
func (g *Guard) Allows(r *http.Request) bool {
	peer, err := netip.ParseAddrPort(r.RemoteAddr)
	token, isBearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	return err == nil && peer.Addr().IsLoopback() && isOwn(r) && isBearer &&
		subtle.ConstantTimeCompare([]byte(token), []byte(g.token)) == 1
}

// Require answers 401 to any request that the guard does not allow.
func (g *Guard) Require(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !g.Allows(r) {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "this page is locked: open the unlock link that the view command printed",
				http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
