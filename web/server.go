// Package web is the game in a browser: a table's page for phones, and a match as one
// page that checks itself. It serves the yahtzee command, which calls [Serve] and [MatchPage].
package web

import (
	"context"
	"crypto/subtle"
	"embed"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"path"
	"sync"
	"sync/atomic"

	"golang.org/x/net/netutil"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/phones"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

// UsualPort is tried first, so that a page's address is much the same each time.
const UsualPort = 7776

//go:embed page
var files embed.FS

type server struct {
	client   *client.Client
	listener peernet.LANListener
	secret   string
	cookie   string // its name, which differs from that of another table at the same address
	guard    guard

	http      *http.Server
	closing   context.Context
	close     context.CancelFunc
	running   sync.WaitGroup
	preparing atomic.Bool // the odds
	// lookingBack lets one request at a time go through saved matches, which can be slow.
	lookingBack sync.Mutex
}

// Serve shows a table to the phones that know a secret, or with none, to those that
// know a new one.
func Serve(c *client.Client, listener peernet.LANListener, secret string) client.Page {
	s := &server{
		client:   c,
		listener: listener,
		secret:   secret,
		cookie:   fmt.Sprintf("seat-%.8s", c.Profile.Key()),
	}
	s.guard.visitors = map[netip.Addr]*visitor{}
	s.guard.public = c.PublicURL
	if len(secret) != secretLength {
		s.secret = newSecret()
	}
	s.closing, s.close = context.WithCancel(context.Background())

	s.http = &http.Server{
		Handler:        s.guard.admit(s.routes()),
		ConnState:      s.guard.count,
		ErrorLog:       slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug),
		MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout:    requestPatience,
		WriteTimeout:   requestPatience,
		IdleTimeout:    idlePatience,
	}
	s.running.Go(func() {
		if err := s.http.Serve(netutil.LimitListener(listener, maxConnections)); !errors.Is(err, http.ErrServerClosed) {
			slog.Info("the page for phones has stopped", "err", err)
		}
	})
	return s
}

func (s *server) routes() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /page/{file}", func(w http.ResponseWriter, r *http.Request) { serveFile(w, r, r.PathValue("file")) })
	for pattern, handle := range map[string]http.HandlerFunc{
		"GET /table/{secret}":                s.stream,
		"POST /table/{secret}":               s.act,
		"GET /table/{secret}/tv":             s.streamTelevision,
		"GET /table/{secret}/code":           s.code,
		"GET /table/{secret}/hint":           answer(s, s.hint),
		"GET /table/{secret}/season":         answer(s, s.season),
		"GET /table/{secret}/record":         answer(s, s.record),
		"GET /table/{secret}/review/{match}": answer(s, s.review),
		"GET /table/{secret}/page/{match}":   s.matchPage,
	} {
		routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if s.admits(w, r, r.PathValue("secret")) {
				handle(w, r)
			}
		})
	}
	routes.HandleFunc("/", s.page)
	return routes
}

// contentTypes are set here, since on Windows Go would take them from the registry.
var contentTypes = map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript"}

func serveFile(w http.ResponseWriter, r *http.Request, name string) {
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)]+"; charset=utf-8")
	// A browser opens six connections for these. Kept open, a few phones behind one address would use up its share.
	w.Header().Set("Connection", "close")
	http.ServeFileFS(w, r, files, "page/"+name)
}

const noTable = "There is no table at this address. Scan the code on the game's screen again."

// admits answers a request that does not have the table's secret.
func (s *server) admits(w http.ResponseWriter, r *http.Request, given string) bool {
	right := subtle.ConstantTimeCompare([]byte(given), []byte(s.secret)) == 1
	switch {
	case len(given) == secretLength && !s.guard.mayGuess(r, right):
		http.Error(w, "Too many wrong addresses were tried. Wait a few seconds.", http.StatusTooManyRequests)
	case !right:
		http.Error(w, noTable, http.StatusNotFound)
	default:
		return true
	}
	return false
}

// page serves the phone's or the television's, at one address each, which its scripts can rely on.
func (s *server) page(w http.ResponseWriter, r *http.Request) {
	secret, page := tidy(r.URL.Path)
	file := "phone.html"
	proper := "/" + s.secret
	if page == "tv" {
		file = "tv.html"
		proper += "/tv"
	}
	switch {
	case !s.admits(w, r, secret):
	case r.URL.Path != proper:
		http.Redirect(w, r, proper, http.StatusSeeOther)
	default:
		serveFile(w, r, file)
	}
}

func (s *server) tokenOf(r *http.Request) phones.Token {
	cookie, err := r.Cookie(s.cookie)
	if err != nil {
		return ""
	}
	return phones.Token(cookie.Value)
}

func (s *server) Place() table.Page {
	return table.Page{Port: int(s.listener.Best().Port()), Secret: s.secret}
}

func (s *server) Close() {
	s.close()
	ctx, cancel := context.WithTimeout(context.Background(), closePatience)
	defer cancel()
	if s.http.Shutdown(ctx) != nil {
		_ = s.http.Close() // a phone that does not read is left behind
	}
	s.running.Wait()
}
