package pack

import (
	"archive/tar"
	"context"
	"debug/buildinfo"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"cogarena/game/protocol"
	"cogarena/internal/usage"
)

// leanName is the file name of the program that has only the servers and the bundled players.
const leanName = "cogame"

// Installed is a program for Linux that is already built, and that has the running program's bundled players.
type Installed struct {
	// Path is the program's file.
	Path string
	// libraries maps a path in an image to a file of this machine. A static program has none.
	libraries map[string]string
}

// FindInstalled looks for cogame beside the running program and on the PATH, and then takes the running program itself.
func FindInstalled(ctx context.Context) (Installed, error) {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	running, known := debug.ReadBuildInfo()
	if err != nil || !known {
		return Installed{}, errors.Join(errors.New("cannot tell which program is running"), err)
	}
	dir := filepath.Dir(self)
	onPath, _ := exec.LookPath(leanName)
	// The second is where go install puts what it builds for another system.
	return firstUsable(ctx, running,
		filepath.Join(dir, leanName), filepath.Join(dir, targetOS+"_"+targetArch, leanName), onPath, self)
}

func firstUsable(ctx context.Context, running *debug.BuildInfo, paths ...string) (Installed, error) {
	var reasons []string
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			continue
		}
		installed, err := inspect(ctx, running, path)
		if err == nil {
			return installed, nil
		}
		if reason := fmt.Sprint(path, " ", err); !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	return Installed{}, usage.Errorf("a policy's image needs this program built for %s/%s, but %s: run package in the "+
		"program's module with Go on the PATH, or put beside it a %s from "+
		"`CGO_ENABLED=0 GOOS=%[1]s GOARCH=%[2]s go build -tags %[5]s -o %[4]s` in its main package",
		targetOS, targetArch, strings.Join(reasons, ", and "), leanName, HostedTag)
}

// inspect reads a program without running it. Its error completes a sentence about the file.
func inspect(ctx context.Context, running *debug.BuildInfo, path string) (Installed, error) {
	build, err := buildinfo.ReadFile(path)
	if err != nil {
		return Installed{}, errors.New("is not a Go program")
	}
	lean := strings.TrimSuffix(running.Path, "cogarena") + leanName
	system := setting(build, "GOOS") + "/" + setting(build, "GOARCH")
	switch {
	case build.Path != running.Path && build.Path != lean:
		return Installed{}, fmt.Errorf("is another program, %s", build.Path)
	case build.Main.Version != running.Main.Version:
		return Installed{}, fmt.Errorf("has the version %s, not %s", build.Main.Version, running.Main.Version)
	case system != targetOS+"/"+targetArch:
		return Installed{}, fmt.Errorf("is built for %s", system)
	}
	libraries, err := librariesOf(ctx, path)
	if err != nil {
		return Installed{}, fmt.Errorf("needs shared libraries that cannot be found here (%w)", err)
	}
	return Installed{Path: path, libraries: libraries}, nil
}

func setting(build *debug.BuildInfo, key string) string {
	for _, s := range build.Settings {
		if s.Key == key {
			return s.Value
		}
	}
	return ""
}

// resolvedLibrary is a line of a loader's list: "libc.so.6 => /lib/libc.so.6 (0x7f00)".
var resolvedLibrary = regexp.MustCompile(`(?m)^\s*(\S+) => (/.*) \(0x`)

// librariesOf finds a program's loader and libraries. Wherever there is a C compiler, Go links to the C library.
func librariesOf(ctx context.Context, path string) (map[string]string, error) {
	program, err := elf.Open(path)
	if err != nil {
		return nil, err
	}
	defer program.Close()
	index := slices.IndexFunc(program.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP })
	if index < 0 {
		return nil, nil
	}
	name, err := io.ReadAll(program.Progs[index].Open())
	if err != nil {
		return nil, err
	}
	loader := strings.TrimRight(string(name), "\x00")
	command := exec.CommandContext(ctx, loader, "--list", path)
	command.Env = []string{} // so that nothing preloaded is listed
	list, err := command.Output()
	if err != nil {
		return nil, err
	}
	libraries := map[string]string{loader: loader}
	for _, found := range resolvedLibrary.FindAllStringSubmatch(string(list), -1) {
		libraries[libraryFolder+"/"+filepath.Base(found[1])] = found[2]
	}
	return libraries, nil
}

// libraryFolder is where an image keeps shared libraries.
const libraryFolder = "/lib"

// Player is Source.Player with no compiling.
func (i Installed) Player(p protocol.Protocol, policy protocol.Bundled, dir string) (Built, error) {
	program, err := os.ReadFile(i.Path)
	if err != nil {
		return Built{}, err
	}
	entries := baseEntries(program)
	for _, name := range slices.Sorted(maps.Keys(i.libraries)) {
		content, err := os.ReadFile(i.libraries[name])
		if err != nil {
			return Built{}, err
		}
		entries = append(entries, entry{tar.Header{Name: name[1:], Mode: 0o755}, content})
	}
	// The workbench has no entry-point names, so the command is spelled out.
	contents := imageContents{entries: entries, command: []string{programPath, "player", p.Game().Info().Name}}
	if len(i.libraries) > 0 {
		// The C library's own resolver would look for files that the image lacks.
		contents.env = []string{"GODEBUG=netdns=go", "LD_LIBRARY_PATH=" + libraryFolder}
	}
	return contents.writePlayer(p, policy, dir)
}
