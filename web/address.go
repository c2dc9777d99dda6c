package web

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"golang.org/x/net/idna"
	"rsc.io/qr"

	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

// This file has the addresses of a table's page: its secret, and the name of a proxy.

// The secret is 50 bits, in letters and digits that are not mistaken for each other.
const (
	secretAlphabet = "0123456789abcdefghjkmnpqrstvwxyz"
	secretLength   = 10
)

func newSecret() string {
	secret := make([]byte, secretLength)
	rand.Read(secret)
	for i, b := range secret {
		secret[i] = secretAlphabet[int(b)%len(secretAlphabet)]
	}
	return string(secret)
}

var lookAlikes = strings.NewReplacer("o", "0", "i", "1", "l", "1")

// tidy mends what a person may make of a page's path: capitals, letters for digits, and a space
// or the end of a sentence after it.
func tidy(path string) (secret, page string) {
	trim := func(text string) string {
		return strings.TrimFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	}
	secret, page, _ = strings.Cut(trim(strings.ToLower(path)), "/")
	return lookAlikes.Replace(trim(secret)), trim(page)
}

// ParsePublicURL reads the address of a proxy, and gives it as a browser names its origin.
func ParsePublicURL(text string) (string, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" || address.User != nil {
		return "", errors.New("give the proxy's address, such as https://dice.example.org")
	}
	host, err := idna.ToASCII(strings.TrimSuffix(address.Host, ":443"))
	switch {
	case err != nil || host != safe.Line(host):
		return "", errors.New("that is not the name of a host")
	case address.Scheme != "https":
		return "", errors.New("the address must begin with https://, since the seats' secrets go through it")
	case strings.Trim(address.Path, "/") != "" || address.RawQuery != "" || address.Fragment != "":
		return "", fmt.Errorf("the page needs the whole of a host, with nothing after it: https://%s", host)
	}
	return "https://" + host, nil
}

func (s *server) URL() string {
	return cmp.Or(s.client.PublicURL, "http://"+s.listener.Best().String()) + "/" + s.secret
}

// Television goes by localhost where it can: a browser lets such a page keep the screen awake.
func (s *server) Television() string {
	host := s.listener.Best().String()
	if at, isTCP := s.listener.Addr().(*net.TCPAddr); isTCP && at.IP.IsUnspecified() {
		host = fmt.Sprint("localhost:", at.Port)
	}
	return "http://" + host + "/" + s.secret + "/tv"
}

// code draws the page's address for a camera.
func (s *server) code(w http.ResponseWriter, _ *http.Request) {
	code, err := qr.Encode(s.URL(), qr.M)
	if err != nil {
		http.Error(w, "The address is too long for a code.", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "image/png")
	_, _ = w.Write(code.PNG()) // the page has gone
}
