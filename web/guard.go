package web

import (
	"cmp"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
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

	requestsPerSecond, requestBurst = 50, 250
	guessEvery, guessBurst          = 2 * time.Second, 10

	requestPatience = 10 * time.Second
	idlePatience    = time.Minute
	closePatience   = 500 * time.Millisecond
)

var headers = map[string]string{
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; " +
		"img-src 'self' data:; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "same-origin",
	"X-Content-Type-Options":       "nosniff",
	"Cache-Control":                "no-store",
}

// guard keeps each address within its limits.
type guard struct {
	public   string // the origin of the proxy, if there is one
	mu       sync.Mutex
	visitors map[netip.Addr]*visitor
}

type visitor struct {
	connections       int
	requests, guesses *rate.Limiter
}

// visit runs a job on the one at an address. It reports false if there is no room for them.
func (g *guard) visit(from netip.Addr, job func(*visitor) bool) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.visitors[from] == nil {
		maps.DeleteFunc(g.visitors, func(_ netip.Addr, v *visitor) bool {
			return v.connections == 0 && v.guesses.Tokens() >= guessBurst
		})
		if len(g.visitors) >= maxAddresses {
			return false
		}
		g.visitors[from] = &visitor{
			requests: rate.NewLimiter(requestsPerSecond, requestBurst),
			guesses:  rate.NewLimiter(rate.Every(guessEvery), guessBurst),
		}
	}
	return job(g.visitors[from])
}

// addressOf gives those that cannot be read one address, and so one limit.
func addressOf(hostAndPort string) netip.Addr {
	at, _ := netip.ParseAddrPort(hostAndPort)
	return at.Addr().Unmap()
}

// isProxy reports whether a connection may be the proxy's, which must run on this machine to be believed.
func (g *guard) isProxy(remote, local string) bool {
	from := addressOf(remote)
	return g.public != "" && (from.IsLoopback() || from == addressOf(local))
}

// visitorOf says whose a request is. Only the last forwarded address counts, since the proxy
// added that one, and the visitor may have made up the others.
func (g *guard) visitorOf(r *http.Request) (from netip.Addr, viaProxy bool) {
	if !g.isProxy(r.RemoteAddr, localAddress(r).String()) {
		return addressOf(r.RemoteAddr), false
	}
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	from, err := netip.ParseAddr(strings.TrimSpace(hops[len(hops)-1]))
	if err != nil {
		return addressOf(r.RemoteAddr), true
	}
	if from = from.Unmap(); from.Is6() {
		const oneHome = 64
		from = netip.PrefixFrom(from, oneHome).Masked().Addr()
	}
	return from, true
}

// arrive counts a connection of a visitor's, and reports whether it is within their limit.
func (g *guard) arrive(from netip.Addr) bool {
	return g.visit(from, func(v *visitor) bool {
		v.connections++
		return v.connections <= maxConnectionsEach
	})
}

func (g *guard) depart(from netip.Addr) {
	g.visit(from, func(v *visitor) bool {
		v.connections = max(v.connections-1, 0)
		return true
	})
}

// count hangs up on a connection that is one too many. The proxy's are everyone's, so there each request counts as one.
func (g *guard) count(conn net.Conn, state http.ConnState) {
	remote := conn.RemoteAddr().String()
	switch {
	case g.isProxy(remote, conn.LocalAddr().String()):
	case state == http.StateClosed:
		g.depart(addressOf(remote))
	case state == http.StateNew && !g.arrive(addressOf(remote)):
		_ = conn.Close() // nothing was said on it
	}
}

// mayGuess refuses even the right secret after too many wrong ones, or it would limit nothing.
func (g *guard) mayGuess(r *http.Request, right bool) bool {
	from, _ := g.visitorOf(r)
	return g.visit(from, func(v *visitor) bool {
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
		from, viaProxy := g.visitorOf(r)
		hasRoom := true
		if viaProxy {
			hasRoom = g.arrive(from)
			defer g.depart(from)
		}
		switch {
		case !hasRoom, !g.visit(from, func(v *visitor) bool { return v.requests.Allow() }):
			http.Error(w, "That was too fast. Wait a second.", http.StatusTooManyRequests)
		case g.public == "" && isForwarded(r):
			http.Error(w, "This table answers only its own network. To let in a proxy, its host adds --web-url.", http.StatusForbidden)
		case !g.isForUs(r):
			http.Error(w, "Open the address as the game's screen shows it.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func isForwarded(r *http.Request) bool {
	return r.Header.Get("X-Forwarded-For") != "" || r.Header.Get("Forwarded") != "" || r.Header.Get("X-Real-Ip") != ""
}

func localAddress(r *http.Request) *net.TCPAddr {
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return cmp.Or(local, &net.TCPAddr{})
}

// isForUs reports whether a request is for the address at which it arrived, or for the proxy's, and
// comes from a page of ours. Under any other name, a foreign site could have pointed that name at us.
func (g *guard) isForUs(r *http.Request) bool {
	local := localAddress(r)
	isLocal := r.Host == local.String() || local.IP.IsLoopback() && r.Host == "localhost:"+strconv.Itoa(local.Port)
	origin := r.Header.Get("Origin")
	return (isLocal || "https://"+r.Host == g.public) &&
		(origin == "" || origin == g.public || isLocal && origin == "http://"+r.Host)
}

// isEncrypted reports whether a request comes from the page as the proxy serves it.
func (g *guard) isEncrypted(r *http.Request) bool {
	return g.public != "" && r.Header.Get("Origin") == g.public
}
