package main

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

var browserName = flag.String("browser", "chromium", "which browser the tests of pages drive: chromium, firefox or webkit")

// browser is how to start one by WebDriver.
type browser struct {
	programs     []string // the driver first
	capabilities string
	pointer      string
}

var browsers = map[string]browser{
	"chromium": {[]string{"chromedriver", "chromium"}, `{"goog:loggingPrefs": {"browser": "SEVERE"}, "goog:chromeOptions": {
		"args": ["--headless", "--no-sandbox", "--disable-gpu", "--disable-features=InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup"],
		"mobileEmulation": {"deviceMetrics": {"width": 360, "height": 640, "pixelRatio": 1}}}}`, "touch"},
	"firefox": {[]string{"geckodriver", "firefox-esr"}, `{"moz:firefoxOptions": {"args": ["-headless"]}}`, "mouse"},
	"webkit":  {[]string{"WebKitWebDriver", "Xvfb"}, `{}`, "mouse"},
}

func needBrowser(t *testing.T) {
	t.Helper()
	b, known := browsers[*browserName]
	if !known {
		t.Fatalf("-browser %s: it is none of chromium, firefox and webkit", *browserName)
	}
	needPrograms(t, b.programs...)
}

// session is one browser, which must be in the lab: they call home by themselves.
type session struct {
	t   *testing.T
	url string
	browser
}

func (l lab) session() session {
	b := browsers[*browserName]
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil || listener.Close() != nil {
		l.t.Fatal("no free port:", err)
	}
	address := listener.Addr().(*net.TCPAddr)
	driver := exec.Command(b.programs[0], fmt.Sprint("--port=", address.Port))
	driver.Env = append(os.Environ(), "HOME="+l.t.TempDir())
	switch *browserName {
	case "firefox":
		driver.Args = append(driver.Args, "--websocket-port=0")
	case "webkit":
		driver.Env = append(driver.Env, "DISPLAY="+l.display(), "WEBKIT_DISABLE_COMPOSITING_MODE=1")
	}
	l.keepRunning(driver)

	s := session{l.t, "http://" + address.String(), b}
	for began := time.Now(); s.try("GET", "/status", nil, nil) != nil && time.Since(began) < patience; {
		time.Sleep(20 * time.Millisecond) // a driver does not say when it listens
	}
	var opened struct {
		ID string `json:"sessionId"`
	}
	s.call("POST", "/session", jsontext.Value(`{"capabilities": {"alwaysMatch": `+b.capabilities+`, "firstMatch": [{"acceptInsecureCerts": true}]}}`), &opened)
	s.url += "/session/" + opened.ID
	l.t.Cleanup(func() { s.call("DELETE", "", nil, nil) })
	s.call("POST", "/timeouts", map[string]int64{"script": 2 * patience.Milliseconds()}, nil)
	return s
}

// display starts an X server, since WebKit has no headless mode.
func (l lab) display() string {
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "unix", "-screen", "0", "800x900x24")
	out, err := server.StdoutPipe()
	if err != nil {
		l.t.Fatal(err)
	}
	l.keepRunning(server)
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		l.t.Fatal("Xvfb did not start:", err)
	}
	return ":" + strings.TrimSpace(number)
}

func (l lab) keepRunning(cmd *exec.Cmd) {
	if err := cmd.Start(); err != nil {
		l.t.Fatal(filepath.Base(cmd.Path), err)
	}
	l.t.Cleanup(func() {
		_ = cmd.Process.Kill() // it may have ended
		_ = cmd.Wait()         // it was killed
	})
}

// call sends one command, and reads its value into result, unless that is nil.
func (s session) call(method, path string, body, result any) {
	s.t.Helper()
	if err := s.try(method, path, body, result); err != nil {
		s.t.Fatalf("%s %.300s: %v", path, fmt.Sprint(body), err)
	}
}

func (s session) try(method, path string, body, result any) error {
	var content bytes.Buffer
	if body != nil {
		if err := json.MarshalWrite(&content, body); err != nil {
			return err
		}
	}
	request, err := http.NewRequest(method, s.url+path, &content)
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: 3 * patience}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	switch {
	case err != nil:
		return err
	case response.StatusCode != http.StatusOK:
		return fmt.Errorf("%.3000s", answer)
	}
	return json.Unmarshal(answer, &struct {
		Value any `json:"value"`
	}{result})
}
