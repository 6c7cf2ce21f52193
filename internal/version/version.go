// Package version says which program is running.
package version

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"cogarena/internal/files"
)

// Number is the release that this source is, or leads up to.
const Number = "0.2.0"

const module = "cogarena"

// Program is the name by which the user runs this program: a game's own module builds a workbench of its own.
func Program() string {
	if info, ok := debug.ReadBuildInfo(); !ok || info.Main.Path == module || info.Main.Path == "" {
		return module
	}
	return strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
}

// Build identifies the running code, which Number does not: it stays the same while the source is edited.
// A build of a clean commit is known by that commit, on any platform, and any other by its file's checksum.
var Build = sync.OnceValue(func() string {
	if commit := cleanCommit(); commit != "" {
		return fmt.Sprintf("%s, commit %.12s", Number, commit)
	}
	path, _ := os.Executable()
	sum, err := files.Checksum(path)
	if err != nil {
		return Number
	}
	return Number + ", build " + sum
})

func cleanCommit() string {
	info, ok := debug.ReadBuildInfo()
	// A replaced module can change with no commit in this one.
	if !ok || slices.ContainsFunc(info.Deps, func(m *debug.Module) bool { return m.Replace != nil }) {
		return ""
	}
	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	if settings["vcs.modified"] != "false" {
		return ""
	}
	return settings["vcs.revision"]
}
