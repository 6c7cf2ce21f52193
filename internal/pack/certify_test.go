package pack

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"al.essio.dev/pkg/shellescape"

	"cogarena/game/protocol"
	"cogarena/games"
	"cogarena/internal/testenv"
	"cogarena/internal/vectors"
)

// readTrajectory puts the training records through the platform's own reader, which the certifier leaves out.
const readTrajectory = `import pathlib, sys
from coworld.decision_trajectory import complete_episodes, read_trajectory_jsonl
(episode,) = complete_episodes(read_trajectory_jsonl(pathlib.Path(sys.argv[1])))`

// operator runs the platform's real command line, with testdata/docker.py for docker.
type operator struct {
	*testing.T
	home, python string
	env          []string
}

func newOperator(t *testing.T) *operator {
	if runtime.GOOS != targetOS || runtime.GOARCH != targetArch {
		t.Skip("the image's programs run only on linux/amd64")
	}
	coworld, err := exec.LookPath("coworld")
	if err != nil {
		testenv.Missing(t, "needs coworld on the PATH: pip install -r internal/pack/testdata/requirements.txt")
	}
	python := filepath.Join(filepath.Dir(must(filepath.EvalSymlinks(coworld))(t)), "python3")
	o := &operator{T: t, home: t.TempDir(), python: python}
	standIn := []string{python, must(filepath.Abs("testdata/docker.py"))(t)}
	wrapper := "#!/bin/sh\nexec " + shellescape.QuoteCommand(standIn) + ` "$@"`
	if err := os.WriteFile(filepath.Join(o.home, "docker"), []byte(wrapper), 0o700); err != nil {
		t.Fatal(err)
	}
	o.env = append(os.Environ(),
		"PATH="+o.home+":"+os.Getenv("PATH"), "STANDIN_STATE="+o.home, "COWORLD_AGENT_GUIDANCE=0")
	return o
}

// offline keeps a command from the user's login and caches, and from the platform's server.
func (o *operator) offline(args ...string) []string {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		o.Errorf("the platform was asked for %s", r.URL)
	}))
	o.Cleanup(server.Close)
	return append(append([]string{"HOME=" + o.home, "XDG_CACHE_HOME=" + o.home}, args...), "--server", server.URL)
}

// run goes through env(1), which takes leading assignments and searches the operator's own PATH.
func (o *operator) run(args ...string) string {
	o.Helper()
	command := exec.CommandContext(o.Context(), "env", args...)
	command.Dir, command.Env = o.home, o.env
	output, err := command.CombinedOutput()
	if err != nil {
		o.Fatalf("%q: %v\n%s", args, err, output)
	}
	return string(output)
}

func (o *operator) loadGame(source Source, p protocol.Protocol) (manifest string) {
	dir := filepath.Join(o.home, "package")
	release := Release{Name: p.Traits().PlatformName, Version: "1.2.3", Owner: DefaultOwner}
	built := must(source.Game(o.Context(), p, release, dir))(o)
	if built.Bytes > maxImageBytes {
		o.Errorf("the image has %d bytes", built.Bytes)
	}
	o.run("docker", "load", "-i", filepath.Join(dir, ImageFile))
	return filepath.Join(dir, ManifestFile)
}

// certify expects every step to pass, and returns the folder of the episode that was played.
func (o *operator) certify(manifest string) (episode string) {
	output := o.run(o.offline("coworld", "certify", manifest, "--no-open-report")...)
	passed := strings.Count(output, "[pass]")
	charted := strings.Contains(output, "Log richness: tier 2")
	if passed != 10 || !charted || !strings.Contains(output, "\nCertified ") {
		o.Fatalf("%d steps passed:\n%s", passed, output)
	}
	return must(filepath.Glob(filepath.Join(o.home, "tmp", "*")))(o)[0]
}

func (o *operator) verifyEpisode(games protocol.Games, dir string) {
	recording := must(games.ReadReplay(bytes.NewReader(must(os.ReadFile(filepath.Join(dir, "replay")))(o))))(o)
	if record, err := recording.Verify(); err != nil || !record.Outcome().Complete {
		o.Errorf("the episode is not complete, or its replay does not verify: %v", err)
	}
	if failure, err := os.ReadFile(filepath.Join(dir, "player_failure.json")); err == nil {
		o.Errorf("a player failed: %s", failure)
	}
	o.run(o.python, "-c", readTrajectory, filepath.Join(dir, "trajectory.jsonl"))
}

func TestCertification(t *testing.T) {
	t.Parallel()
	// An episode is mostly waiting, so all run at once, whatever -parallel says.
	var all sync.WaitGroup
	defer all.Wait()
	for _, source := range sources(t) {
		for _, p := range source.Games {
			all.Go(func() {
				t.Run(p.Game().Info().Name, func(t *testing.T) {
					o := newOperator(t)
					o.verifyEpisode(source.Games, o.certify(o.loadGame(source, p)))
				})
			})
		}
	}
}

func TestAPolicyImagePlaysUnderThePlatformsRunner(t *testing.T) {
	t.Parallel()
	o, source, p := newOperator(t), workbench(t), games.All()[0]
	manifest := vectors.Decode[map[string]any](t, must(os.ReadFile(o.loadGame(source, p)))(t))
	policy := protocol.Bundled{ID: "hider", Prompt: "the private prompt"}
	player := must(source.Player(t.Context(), p, policy, o.home))(t)
	o.run("docker", "load", "-i", PlayerFile)
	// As in a league, the seat is the image alone: no command and no environment.
	bundled := manifest["player"].([]any)[0].(map[string]any)
	bundled["image"] = player.Tag
	delete(bundled, "run")
	delete(bundled, "env")
	path := filepath.Join(o.home, "package", ManifestFile)
	if err := os.WriteFile(path, must(json.Marshal(manifest))(t), 0o600); err != nil {
		t.Fatal(err)
	}
	o.run(o.offline("coworld", "run-episode", path, "--output-dir", "episode")...)
	o.verifyEpisode(games.All(), filepath.Join(o.home, "episode"))
	log := string(must(os.ReadFile(filepath.Join(o.home, "episode", "logs", "game.stderr.log")))(t))
	if strings.Count(log, "kind=prompted") != p.Game().Info().Seats || strings.Contains(log, "private prompt") {
		t.Errorf("every seat should be prompted, and the prompt private:\n%s", log)
	}
}

func TestThePlatformsBuilderMakesTheSameManifest(t *testing.T) {
	t.Parallel()
	o, source, p := newOperator(t), workbench(t), games.All()[0]
	ours := o.loadGame(source, p)
	// The builder insists on a repository with an origin.
	o.run("git", "init", "-q")
	o.run("git", "remote", "add", "origin", o.home)
	theirs := filepath.Join(o.home, "built", ManifestFile)
	o.run("GIT_DIR="+filepath.Join(o.home, ".git"), "STANDIN_BUILT="+filepath.Join(filepath.Dir(ours), ImageFile),
		"coworld", "build", "--version", "1.2.3",
		"--project", inClone(t, "deploy/"+p.Game().Info().Name), "--output", theirs)
	// It spells out defaults, which reading both into our own type leaves out again.
	normal := func(path string) []byte {
		return must(json.Marshal(vectors.Decode[manifest](t, must(os.ReadFile(path))(t))))(t)
	}
	if diff := vectors.Diff(t, normal(ours), normal(theirs)); diff != "" {
		t.Error(diff)
	}
	must(os.Stat(filepath.Join(filepath.Dir(theirs), ViewerFolder, "index.html")))(t)
}
