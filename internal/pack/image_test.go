package pack

import (
	"archive/tar"
	"bytes"
	"crypto/x509"
	"debug/elf"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/validate"
	"pgregory.net/rapid"

	"cogarena/game/protocol"
	"cogarena/games"
)

const maxImageBytes = 15e6

func TestAnImage(t *testing.T) {
	t.Parallel()
	const prompt = "Say \"é✅\", $HOME and $(x).\nThen=hide."
	dir, p := t.TempDir(), games.All()[0]
	built := must(workbench(t).Player(t.Context(), p, protocol.Bundled{ID: "My Hider", Prompt: prompt}, dir))(t)
	path := filepath.Join(dir, PlayerFile)
	image := must(tarball.ImageFromPath(path, new(must(name.NewTag(built.Tag))(t))))(t)
	if err := validate.Image(image); err != nil {
		t.Error(err)
	}
	if file := must(os.Stat(path))(t); file.Size() > maxImageBytes || file.Mode().Perm() != 0o600 {
		t.Errorf("the archive has %d bytes and mode %v", file.Size(), file.Mode())
	}
	config := must(image.ConfigFile())(t)
	wantEnv := []string{"PATH=/bin", "PLAYER_POLICY_LABEL=My Hider", "PLAYER_PROMPT=" + prompt}
	if config.Platform().String() != "linux/amd64" || !slices.Equal(config.Config.Env, wantEnv) ||
		!slices.Equal(config.Config.Cmd, []string{playerPath(p)}) {
		t.Errorf("the image's config is %+v", config)
	}

	layer := must(io.ReadAll(must(must(image.Layers())(t)[0].Uncompressed())(t)))(t)
	files := map[string][]byte{}
	for archive := tar.NewReader(bytes.NewReader(layer)); ; {
		header, err := archive.Next()
		if err != nil {
			break
		}
		files[header.Name] = must(io.ReadAll(archive))(t)
	}
	binary := must(elf.NewFile(bytes.NewReader(files["bin/cogame"])))(t)
	if binary.Machine != elf.EM_X86_64 || binary.Section(".interp") != nil {
		t.Error("cogame is not a static amd64 program")
	}
	roots := files["etc/ssl/certs/ca-certificates.crt"]
	if !x509.NewCertPool().AppendCertsFromPEM(roots) || bytes.Count(roots, []byte("BEGIN")) < 50 {
		t.Error("the CA roots are missing")
	}
	if !bytes.Equal(layer, dockerfileFiles(t)) {
		t.Error("the Dockerfile makes other files")
	}
}

// dockerfileFiles runs the Dockerfile's build command on only what .dockerignore lets through.
func dockerfileFiles(t *testing.T) []byte {
	source, out := t.TempDir(), filepath.Join(t.TempDir(), "out")
	for line := range strings.Lines(string(must(os.ReadFile(inClone(t, ".dockerignore")))(t))) {
		if kept, ok := strings.CutPrefix(strings.TrimSpace(line), "!"); ok {
			for _, path := range must(filepath.Glob(inClone(t, kept)))(t) {
				must(exec.CommandContext(t.Context(), "cp", "-R", path, source).Output())(t)
			}
		}
	}
	script := regexp.MustCompile(`go run .*`).FindString(string(must(os.ReadFile(inClone(t, "Dockerfile")))(t)))
	// With -trimpath the build cache serves this folder too.
	build := exec.CommandContext(t.Context(), "sh", "-c", strings.ReplaceAll(script, "/out", out))
	build.Dir, build.Env = source, append(os.Environ(), "GOFLAGS=-trimpath", "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return must(os.ReadFile(out + ".tar"))(t)
}

func TestAnyLabelGivesAnImageName(t *testing.T) {
	// Docker's grammar for one part of a name, which is stricter than the library's.
	valid := regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	rapid.Check(t, func(t *rapid.T) {
		if slug := Slug(rapid.String().Draw(t, "label")); !valid.MatchString(slug) || len(slug) > maxSlugRunes {
			t.Fatalf("got %q", slug)
		}
	})
}
