//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func reportMedian(b *testing.B, samples []time.Duration) {
	slices.Sort(samples)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(samples[len(samples)/2].Microseconds())/1000, "median-ms")
}

// BenchmarkFourProcesses times the host's "started" to the last "finished".
func BenchmarkFourProcesses(b *testing.B) {
	var samples []time.Duration
	for b.Loop() {
		running := []*process{newPlayer(b, "Ada", "").auto("host", append(loopback, "--players", "4")...)}
		link := running[0].await("invite").Link
		for _, name := range []string{"Bob", "Cleo", "Dora"} {
			running = append(running, newPlayer(b, name, "").auto("join", append(loopback, link)...))
		}
		running[0].await("started")
		began := time.Now()
		for _, p := range running {
			p.await("finished")
		}
		samples = append(samples, time.Since(began))
		for _, p := range running {
			p.kill()
		}
	}
	reportMedian(b, samples)
}

// BenchmarkFirstFrame starts with an empty data folder, so it includes making a key.
func BenchmarkFirstFrame(b *testing.B) {
	var samples []time.Duration
	for b.Loop() {
		began := time.Now()
		term := (&player{t: b, name: "Ada", home: b.TempDir()}).terminal()
		term.see("Play the computer")
		samples = append(samples, time.Since(began))
		term.press("q")
	}
	reportMedian(b, samples)
}

// BenchmarkTableFound times the start of `yahtzee join` to the table on its screen.
func BenchmarkTableFound(b *testing.B) {
	needLab(b)
	newPlayer(b, "Ada", "").auto("host").await("invite")
	var samples []time.Duration
	for b.Loop() {
		bob, began := newPlayer(b, "Bob", ""), time.Now()
		term := bob.terminal("join")
		term.see("Ada's table")
		samples = append(samples, time.Since(began))
		term.press("q")
		term.expectCleanExit()
	}
	reportMedian(b, samples)
}

// BenchmarkFootprint reports a host's memory over a whole match of four on the
// screen, and what it costs to wait for a player who is away.
func BenchmarkFootprint(b *testing.B) {
	const idle = 5 * time.Second
	for b.Loop() {
		term, guests := tableOf(b, 4)
		term.playTurns(12)
		term.see("space rolls")
		time.Sleep(time.Second)
		drawn := len(term.raw.String())
		time.Sleep(idle)
		b.ReportMetric(float64(len(term.raw.String())-drawn), "idle-bytes-drawn")

		guests[0].kill()
		before := term.cpuTime()
		time.Sleep(idle)
		b.ReportMetric(100*float64(term.cpuTime()-before)/float64(idle), "waiting-%CPU")
		guests[0].auto("resume", loopback...)
		term.playTurns(2)
		b.ReportMetric(megabytes(term.cmd, "VmRSS:"), "RSS-MB")
		b.ReportMetric(megabytes(term.cmd, "VmHWM:"), "peak-RSS-MB")
		b.ReportMetric(0, "ns/op")
	}
}

// BenchmarkLargestTable reports a host's peak memory at a table of Yatzy for eight,
// which has the largest odds to build.
func BenchmarkLargestTable(b *testing.B) {
	for b.Loop() {
		term, _ := tableOf(b, 8, "--game", "yatzy", "--chances")
		term.playTurns(3)
		term.see(`to win\W+\d`)
		term.playTurns(3)
		b.ReportMetric(megabytes(term.cmd, "VmHWM:"), "peak-RSS-MB")
		b.ReportMetric(0, "ns/op")
	}
}

// tableOf seats a host on the screen, and guests who play by themselves.
func tableOf(b *testing.B, players int, flags ...string) (host *terminal, guests []*process) {
	host = newPlayer(b, "Ada", "").terminal(slices.Concat([]string{"host", "--players", strconv.Itoa(players)}, flags, loopback)...)
	host.see("show link")
	host.press("s")
	link := host.see(`(?s)yahtzee:.*?\n\s*\n`)
	for _, name := range []string{"Bob", "Cleo", "Dora", "Emil", "Finn", "Gus", "Hana"}[:players-1] {
		guests = append(guests, newPlayer(b, name, "").auto("join", append(loopback, link)...))
	}
	return host, guests
}

// megabytes reads a field of a running process's status.
func megabytes(cmd *exec.Cmd, name string) float64 {
	var kilobytes float64
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
	_, rest, _ := strings.Cut(string(status), name)
	_, _ = fmt.Sscan(rest, &kilobytes)
	return kilobytes / 1000
}

func (t *terminal) cpuTime() time.Duration {
	const userField, tick = 13, 10 * time.Millisecond
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", t.cmd.Process.Pid))
	var user, system time.Duration
	_, _ = fmt.Sscan(strings.Join(strings.Fields(string(stat))[userField:], " "), &user, &system)
	return (user + system) * tick
}
