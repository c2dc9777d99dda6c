package web

import (
	"maps"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	maxHeaderBytes = 8 << 10
	maxBodyBytes   = 2 << 10

	maxConnections     = 128
	maxConnectionsEach = 32 // from one address
	maxAddresses       = 256

	requestsPerSecond, requestBurst = 50, 150
	guessEvery, guessBurst          = 2 * time.Second, 10

	requestPatience = 10 * time.Second
	idlePatience    = time.Minute
	closePatience   = 500 * time.Millisecond
)

var headers = map[string]string{
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; " +
		"img-src data:; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "same-origin",
	"X-Content-Type-Options":       "nosniff",
	"Cache-Control":                "no-store",
}

// guard keeps each address within its limits.
type guard struct {
	mu       sync.Mutex
	visitors map[netip.Addr]*visitor
}

type visitor struct {
	connections       int
	requests, guesses *rate.Limiter
}

// visit runs a job on the one at an address. It reports false if there is no room for them.
func (g *guard) visit(remote string, job func(*visitor) bool) bool {
	from, _ := netip.ParseAddrPort(remote) // those that cannot be read share one limit
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.visitors[from.Addr()] == nil {
		maps.DeleteFunc(g.visitors, func(_ netip.Addr, v *visitor) bool {
			return v.connections == 0 && v.guesses.Tokens() >= guessBurst
		})
		if len(g.visitors) >= maxAddresses {
			return false
		}
		g.visitors[from.Addr()] = &visitor{
			requests: rate.NewLimiter(requestsPerSecond, requestBurst),
			guesses:  rate.NewLimiter(rate.Every(guessEvery), guessBurst),
		}
	}
	return job(g.visitors[from.Addr()])
}

// count hangs up on a connection that is one too many.
func (g *guard) count(conn net.Conn, state http.ConnState) {
	allowed := g.visit(conn.RemoteAddr().String(), func(v *visitor) bool {
		switch {
		case state == http.StateNew:
			v.connections++
		case state == http.StateClosed && v.connections > 0:
			v.connections--
		}
		return v.connections <= maxConnectionsEach
	})
	if state == http.StateNew && !allowed {
		_ = conn.Close() // nothing was said on it
	}
}

// mayGuess refuses even the right secret after too many wrong ones, or it would limit nothing.
func (g *guard) mayGuess(r *http.Request, right bool) bool {
	return g.visit(r.RemoteAddr, func(v *visitor) bool {
		if right {
			return v.guesses.Tokens() >= 1
		}
		return v.guesses.Allow()
	})
}

func (g *guard) admit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range headers {
			w.Header().Set(name, value)
		}
		origin := r.Header.Get("Origin")
		switch {
		case !g.visit(r.RemoteAddr, func(v *visitor) bool { return v.requests.Allow() }):
			http.Error(w, "That was too fast. Wait a second.", http.StatusTooManyRequests)
		case !namesUs(r), origin != "" && origin != "http://"+r.Host:
			http.Error(w, "Open the address as the game's screen shows it.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// namesUs reports whether a request is for the address at which it arrived. Under any
// other name, a foreign site could have pointed that name at us.
func namesUs(r *http.Request) bool {
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ok && (r.Host == local.String() || local.IP.IsLoopback() && r.Host == "localhost:"+strconv.Itoa(local.Port))
}
