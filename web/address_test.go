package web

import (
	"fmt"
	"io"
	"mime"
	"net/http"
	"strings"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func TestAnAddressIsFoundAsPeopleTypeAndPasteIt(t *testing.T) {
	b := host(t, protocol.Yahtzee{}, 0).browser()
	path := b.url.Path
	for typed, want := range map[string]string{
		path: "phone.js", path + "/": "phone.js", path + ".": "phone.js", path + "%20": "phone.js", path + ").": "phone.js",
		strings.ToUpper(path): "phone.js", strings.NewReplacer("0", "O", "1", "l").Replace(path): "phone.js",
		path + "/tv": "tv.js", path + "/TV/": "tv.js",
	} {
		answer := b.request("GET", typed, "", asItIs)
		page, _ := io.ReadAll(answer.Body)
		if arrived := strings.TrimSuffix(answer.Request.URL.Path, "/tv"); arrived != path || !strings.Contains(string(page), want) {
			t.Errorf("%s leads to %s: %.60s", typed, arrived, page)
		}
	}
}

func TestAStyleSheetIsOneWhateverTheSystemSays(t *testing.T) {
	if err := mime.AddExtensionType(".css", "text/plain"); err != nil {
		t.Fatal(err)
	}
	answer := host(t, protocol.Yahtzee{}, 0).browser().request("GET", "/page/look.css", "", asItIs)
	if kind := answer.Header.Get("Content-Type"); !strings.HasPrefix(kind, "text/css") {
		t.Error(kind)
	}
}

func TestAProxysAddressIsAnOrigin(t *testing.T) {
	for text, want := range map[string]string{
		"https://dice.example.org": "https://dice.example.org", "Dice.Example.org/": "https://dice.example.org",
		"https://dice.example.org:443": "https://dice.example.org", "https://würfel.example:8443": "https://xn--wrfel-kva.example:8443",
		"http://dice.example.org": "", "https://example.org/dice": "", "https://me@example.org": "", "": "",
	} {
		if got, err := ParsePublicURL(text); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func TestBehindAProxyEachVisitorHasTheirOwnLimits(t *testing.T) {
	const public = "https://dice.example.org"
	b := serve(t, client.HostForPhones(lobby.Setup{Rules: lobby.Rules{Game: protocol.Yahtzee{}}}), public).browser()
	via := func(addresses, host, origin string) func(*http.Request) {
		return func(r *http.Request) {
			forwardedFor(addresses)(r)
			r.Host = host
			r.Header.Set("Origin", origin)
		}
	}
	from := func(addresses string) func(*http.Request) { return via(addresses, "dice.example.org", public) }
	expect := func(want int, what string, answer *http.Response) {
		t.Helper()
		if answer.StatusCode != want {
			t.Errorf("%s: %s", what, answer.Status)
		}
	}
	const sit = `{"do":"sit","text":"Gran"}`
	api := "/table" + b.url.Path
	expect(403, "another host", b.request("POST", api, sit, via("203.0.113.1", "evil.example", public)))
	expect(403, "another origin", b.request("POST", api, sit, via("203.0.113.1", "dice.example.org", "https://evil.example")))
	expect(403, "plain HTTP", b.request("POST", api, sit, via("203.0.113.1", "dice.example.org", "http://dice.example.org")))
	if cookies := b.request("POST", api, sit, from("203.0.113.1")).Cookies(); len(cookies) != 1 || !cookies[0].Secure {
		t.Errorf("the cookies are %v", cookies)
	}

	for n := range 2 * guessBurst {
		b.request("HEAD", "/0123456789", "", from(fmt.Sprintf("198.51.100.%d, 2001:db8::%[1]d", n)))
	}
	expect(429, "a guesser who makes up addresses", b.request("GET", b.url.Path, "", from("2001:db8::beef")))
	expect(200, "someone else", b.request("GET", b.url.Path, "", from("203.0.113.1")))

	for range maxConnectionsEach {
		b.request("GET", api, "", from("203.0.113.2"))
	}
	expect(429, "one stream too many", b.request("GET", api, "", from("203.0.113.2")))
	expect(200, "another's stream", b.request("GET", api, "", from("203.0.113.1")))
}
