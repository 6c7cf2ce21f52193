package program

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"cogarena/arena/workbench"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/files"
	"cogarena/model"
)

var (
	//go:embed sitecustomize.py
	tracer []byte
	//go:embed describe.py
	describer []byte
)

// machineVariable matches the variables that describe this machine or reach a model, and so say nothing of a policy.
var machineVariable = regexp.MustCompile(`(?i)^(PATH|HOME|USER\w*|LANG|SYSTEMROOT|COMSPEC|TE?MP\w*|` +
	`(LC|LD|DYLD|SSL|AWS|COWORLD)_\w+|PYTHON\w+|\w+_(BASE_URL|PROXY))$`)

// bareEnvironment lacks any variable that a program may have been getting its settings from, as an image will.
func bareEnvironment() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !machineVariable.MatchString(name) && !keyName.MatchString(name)
	})
}

// traced is what describe.py found a Python program to be made of. Any other has only an outcome.
type traced struct {
	// outcome is that of the trial.
	outcome    game.Outcome
	executable string
	// Version is Python's, as in "3.12".
	Version string `json:"version"`
	// Requirements are on the packages that an index has, and Wheels are the others.
	Requirements []string `json:"requirements"`
	Wheels       []wheel  `json:"wheels"`
	// Read are its own files that it opened, and Mentioned those that it may open in another episode.
	Read      []string `json:"read"`
	Mentioned []string `json:"mentioned"`
	// ImportRoots are the folders from which it imports its own packages.
	ImportRoots []string `json:"import_roots"`
}

func (t *traced) playedAs(other *traced) bool { return reflect.DeepEqual(t.outcome, other.outcome) }

// trial has a command play one seat of an episode beside bots. Python looks for modules in importRoots first.
func (r Request) trial(ctx context.Context, c *command, environment, importRoots []string) (*traced, error) {
	scratch, err := tempFolder()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	trace, describe := filepath.Join(scratch, "trace"), filepath.Join(scratch, "describe.py")
	err = errors.Join(files.Write(filepath.Join(scratch, "sitecustomize.py"), tracer, files.Private),
		files.Write(describe, describer, files.Private))
	if err != nil {
		return nil, err
	}
	inherited := os.Getenv(pythonPath)
	for _, variable := range c.variables {
		if value, sets := strings.CutPrefix(variable, pythonPath+"="); sets {
			inherited = value
		}
	}
	searched := slices.Concat([]string{scratch}, importRoots, filepath.SplitList(inherited))
	programs := workbench.Programs{Dir: c.dir, Env: slices.Concat(environment, c.ownVariables(), []string{
		"COGARENA_TRACE=" + trace, "PYTHONDONTWRITEBYTECODE=1",
		pythonPath + "=" + strings.Join(searched, string(filepath.ListSeparator)),
	})}
	played, err := r.play(ctx, shellescape.QuoteCommand(c.words), &programs)
	programs.Close()
	if err != nil {
		return nil, err
	}
	found := &traced{outcome: played.Outcome}
	if !c.isPython {
		return found, nil
	}
	return found, found.read(ctx, c.dir, trace, describe)
}

func (r Request) play(ctx context.Context, line string, programs *workbench.Programs) (*workbench.Played, error) {
	info, games := r.Protocol.Game().Info(), protocol.Games{r.Protocol}
	e := workbench.Episode{Game: info.Name, Variant: cmp.Or(r.Variant, game.CertificationVariant), Seed: 1}
	_, config, err := e.Resolve(games)
	if err != nil {
		return nil, err
	}
	e.Seats = slices.Repeat([]workbench.Policy{workbench.BotPolicy(info.Fallback)}, config.Terms().Seats())
	e.Seats[0] = workbench.Policy{Command: line}
	// A program that enters a prompt needs no answers to show what it reads.
	silent := func(string) (model.Client, error) { return workbench.SilentModel{}, nil }
	return workbench.Play(ctx, games, e, workbench.Options{Client: silent, Stderr: r.Stderr, Programs: programs})
}

func (t *traced) read(ctx context.Context, dir, trace, describe string) error {
	var first [2]string // the kind "python", and its path
	lines, err := os.ReadFile(trace)
	if err == nil {
		err = json.NewDecoder(bytes.NewReader(lines)).Decode(&first)
	}
	if err != nil {
		return errors.New("what it reads could not be watched: run Python 3.8 or later, without -E, -I or -S")
	}
	var complaints bytes.Buffer
	describing := exec.CommandContext(ctx, first[1], "-B", describe, trace)
	describing.Dir, describing.Stderr = dir, &complaints
	description, err := describing.Output()
	if err != nil {
		return fmt.Errorf("listing its packages: %s (%w)", bytes.TrimSpace(complaints.Bytes()), err)
	}
	t.executable = first[1]
	return json.Unmarshal(description, t)
}
