// Package web is the game in a browser: a table's page for phones, and a match as one
// page that checks itself. It serves the yahtzee command, which calls [Serve] and [MatchPage].
package web

import (
	"golang.org/x/net/netutil"

	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/phones"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

// UsualPort is tried first, so that a page's address is much the same each time.
const UsualPort = 7776

// The secret is 50 bits, in letters and digits that are not mistaken for each other.
const (
	secretAlphabet = "0123456789abcdefghjkmnpqrstvwxyz"
	secretLength   = 10
)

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
	if len(secret) != secretLength {
		s.secret = newSecret()
	}
	s.closing, s.close = context.WithCancel(context.Background())

	routes := http.NewServeMux()
	routes.HandleFunc("GET /page/{file}", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, files, "page/"+r.PathValue("file"))
	})
	routes.Handle("GET /{secret}", s.withSecret(s.page))
	routes.Handle("GET /table/{secret}", s.withSecret(s.stream))
	routes.Handle("POST /table/{secret}", s.withSecret(s.act))
	routes.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { http.Error(w, noTable, http.StatusNotFound) })
	s.http = &http.Server{
		Handler:        s.guard.admit(routes),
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

func newSecret() string {
	secret := make([]byte, secretLength)
	rand.Read(secret)
	for i, b := range secret {
		secret[i] = secretAlphabet[int(b)%len(secretAlphabet)]
	}
	return string(secret)
}

// asTyped mends what a person may make of the secret.
var asTyped = strings.NewReplacer("o", "0", "i", "1", "l", "1")

const noTable = "There is no table at this address. Scan the code on the game's screen again."

func (s *server) withSecret(next http.HandlerFunc) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		given := asTyped.Replace(strings.ToLower(r.PathValue("secret")))
		right := subtle.ConstantTimeCompare([]byte(given), []byte(s.secret)) == 1
		switch {
		case len(given) == secretLength && !s.guard.mayGuess(r, right):
			http.Error(w, "Too many wrong addresses were tried. Wait a few seconds.", http.StatusTooManyRequests)
		case !right:
			http.Error(w, noTable, http.StatusNotFound)
		default:
			next(w, r)
		}
	})
}

func (s *server) page(w http.ResponseWriter, r *http.Request) {
	http.ServeFileFS(w, r, files, "page/phone.html")
}

func (s *server) tokenOf(r *http.Request) phones.Token {
	cookie, err := r.Cookie(s.cookie)
	if err != nil {
		return ""
	}
	return phones.Token(cookie.Value)
}

func (s *server) URL() string { return fmt.Sprintf("http://%v/%s", s.listener.Best(), s.secret) }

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
