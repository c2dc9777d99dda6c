package history

import (
	"fmt"
	"path/filepath"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

const (
	// cacheVersion changes whenever what is cached does, or an audit's verdicts.
	cacheVersion  = 5
	maxCacheBytes = 256 << 20
)

// stamp changes whenever a match's files do.
type stamp struct {
	Version  int   `json:"version"`
	Size     int64 `json:"size"`
	Modified int64 `json:"modified,string"`
	Recorded int64 `json:"recorded,string"`
}

func stampOf(m store.Saved) stamp {
	return stamp{cacheVersion, m.Size, m.Modified.UnixNano(), m.Recorded().UnixNano()}
}

type cached[T any] struct {
	stamp
	Summary T `json:"summary"`
}

func cachePath(p *store.Profile, name string) string {
	return filepath.Join(p.Home.Cache(), fmt.Sprintf("%s-%.16s.json", name, p.Key()))
}

// readCache gives an empty map for a file that is missing or damaged.
func readCache[T any](path string) map[string]T {
	content := map[string]T{}
	if data, err := disk.Read(path, maxCacheBytes); err == nil && json.Unmarshal(data, &content) != nil || content == nil {
		return map[string]T{}
	}
	return content
}

func writeCache[T any](path string, content map[string]T) {
	if data, err := json.Marshal(content); err == nil {
		_ = disk.Replace(path, data) // without it, the next time is slower
	}
}

// sumUp gives what summarize makes of each match. It audits only those that are new or
// have changed since the last time, and tells progress how far that has got.
func sumUp[T any](path string, matches []store.Saved, summarize func(audit.Report) T,
	progress func(done, total int)) []T {
	old := readCache[cached[T]](path)
	fresh := map[string]cached[T]{}
	all := make([]T, len(matches))
	unseen := []string{}
	places := map[string]int{}
	stamps := make([]stamp, len(matches))
	for i, m := range matches {
		stamps[i] = stampOf(m)
		if o := old[m.ShortID()]; o.stamp == stamps[i] {
			fresh[m.ShortID()] = o
			all[i] = o.Summary
		} else {
			unseen = append(unseen, m.Path)
			places[m.Path] = i
		}
	}
	done := 0
	for report := range audit.Files(unseen, nil) {
		i := places[report.File]
		all[i] = summarize(report)
		if report.Status != audit.Unreadable {
			fresh[matches[i].ShortID()] = cached[T]{stamps[i], all[i]}
		}
		done++
		progress(done, len(unseen))
	}
	if len(unseen) > 0 || len(old) != len(fresh) {
		writeCache(path, fresh)
	}
	return all
}
