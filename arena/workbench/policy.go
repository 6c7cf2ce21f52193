// Package workbench plays episodes on this machine, between policies as the command line names them.
package workbench

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/internal/files"
	"cogarena/internal/usage"
)

const (
	execPrefix = "exec:"
	humanName  = "human"
)

// Policy is a bot, a prompt on a model, a program, a person or a replay's orders. It is plain data, so that a run can
// keep it and a worker can be sent it.
type Policy struct {
	// Name is the policy as the user wrote it.
	Name string `json:"name"`
	Bot  string `json:"bot,omitempty"`
	// Prompt is the strategy's text. It may be empty.
	Prompt string `json:"prompt,omitempty"`
	// Model answers the prompt; for a Command, the prompt that the program registers, if it does.
	Model   string `json:"model,omitempty"`
	Command string `json:"command,omitempty"`
	// Human marks a seat that is played from the browser.
	Human bool `json:"human,omitempty"`
	// Recorded marks a seat of a fork that repeats its orders from the replay.
	Recorded bool `json:"recorded,omitempty"`
}

// IsBuiltIn reports whether the policy needs no model, program or person.
func (p Policy) IsBuiltIn() bool { return p.Bot != "" || p.Recorded }

// IsPrompt reports whether the policy is a prompt on a model.
func (p Policy) IsPrompt() bool { return p.Model != "" && p.Command == "" }

// PublicName is the name that goes into replays and results. It has no folder, and of a command only its program.
func (p Policy) PublicName() string {
	if p.Command != "" {
		return execPrefix + programOf(p.Command)
	}
	if file, named := strings.CutSuffix(p.Name, "@"+p.Model); named && file != "" {
		return filepath.Base(file) + "@" + p.Model
	} else if named {
		return p.Name
	}
	return filepath.Base(p.Name)
}

var (
	// shellWord keeps a quoted or substituted value in one piece.
	shellWord = regexp.MustCompile(`(?s)(?:"(?:[^"\\]|\\.)*"|'[^']*'|\$\([^)]*\)|\x60[^\x60]*\x60|\\.|\S)+`)
	script    = regexp.MustCompile(`^[\pL\pM\pN_ ./~()+-]+\.(py|js|mjs|ts|sh|rb|jar)$`)
	module    = regexp.MustCompile(`\bpython[\d.]* (?:-[A-Za-z]+ )*?-m ([\w.]+)`)
	// changeOfFolder is what may come before the program, as in "cd bots && python bot.py".
	changeOfFolder = regexp.MustCompile(`^cd\s+(?:\\.|'[^']*'|"[^"]*"|[^\s&;])+\s*(?:&&|;)`)
	unquote        = strings.NewReplacer(`"`, "", `'`, "", `\ `, " ")
)

// programOf names a command by its first script, or else its Python module or its first word that sets no variable.
// Any other word may be a secret.
func programOf(command string) string {
	var words []string
	for _, word := range shellWord.FindAllString(changeOfFolder.ReplaceAllString(command, ""), -1) {
		if !strings.Contains(word, "=") {
			words = append(words, unquote.Replace(word))
		}
	}
	if len(words) == 0 {
		return ""
	}
	for i, word := range words {
		// An option's value may be a sentence that ends in a file's name.
		isSentence := i > 0 && strings.HasPrefix(words[i-1], "--") && strings.Contains(word, " ")
		if script.MatchString(word) && !isSentence {
			return filepath.Base(word)
		}
	}
	if found := module.FindStringSubmatch(strings.Join(words, " ")); found != nil {
		return found[1]
	}
	return filepath.Base(words[0])
}

// OnlyBots reports whether all the policies are built in.
func OnlyBots(policies []Policy) bool {
	return !slices.ContainsFunc(policies, func(p Policy) bool { return !p.IsBuiltIn() })
}

// BotPolicy returns the policy of a built-in bot.
func BotPolicy(name string) Policy { return Policy{Name: name, Bot: name} }

// ParsePolicy reads a POLICY argument, and the prompt file that it names.
func ParsePolicy(info *game.Info, argument, defaultModel string) (Policy, error) {
	if info.HasBot(argument) {
		return BotPolicy(argument), nil
	}
	if argument == humanName {
		return Policy{Name: argument, Human: true}, nil
	}
	if argument == episode.RecordedPolicy && !isFile(argument) {
		return Policy{Name: argument, Recorded: true}, nil
	}
	policy := Policy{Name: argument, Model: defaultModel}
	if command, ok := strings.CutPrefix(argument, execPrefix); ok {
		if policy.Command = strings.TrimSpace(command); policy.Command == "" {
			return policy, usage.Errorf("exec: needs a command, as in 'exec:python player.py'")
		}
		return policy, nil
	}
	path := argument
	if at := modelSeparator(info, argument); at >= 0 {
		path, policy.Model = argument[:at], argument[at+1:]
		if policy.Model == "" {
			return policy, usage.Errorf("%s names no model after the @, such as @%s", argument, defaultModel)
		}
		if path == "" {
			return policy, nil
		}
	}
	var err error
	policy.Prompt, err = readPrompt(info, path)
	if errors.Is(err, fs.ErrNotExist) {
		err = missingPolicy(info, argument, path)
	}
	return policy, usage.Wrap(err)
}

// namedModel finds the model's @ even when the path or the model's name holds another.
var namedModel = regexp.MustCompile(`@(anthropic|openai)/`)

// modelSeparator finds the @ between a prompt file and its model, or returns -1. A path may have an @ of its own.
func modelSeparator(info *game.Info, argument string) int {
	if _, err := os.Stat(argument); err == nil {
		return -1
	}
	if provider := namedModel.FindStringIndex(argument); provider != nil {
		return provider[0]
	}
	at := strings.LastIndex(argument, "@")
	if at <= 0 || info.HasBot(argument[:at]) {
		return at
	}
	if !isFile(argument[:at]) {
		return -1
	}
	return at
}

// missingPolicy suggests a bot only for an argument that could be a bot's name.
func missingPolicy(info *game.Info, argument, path string) error {
	if !strings.ContainsAny(argument, `./\@`) {
		return game.Unknown(info.Name+" bot or prompt file", argument, info.BotNames())
	}
	return fmt.Errorf("there is no prompt file %s; `cogarena games %s --starter` prints one to begin from",
		path, info.Name)
}

func readPrompt(info *game.Info, path string) (string, error) {
	text, err := files.ReadText(path)
	if err != nil {
		return "", fmt.Errorf("reading the prompt: %w", err)
	}
	prompt, err := info.CleanPrompt(text)
	if errors.Is(err, game.ErrNoPrompt) {
		return "", fmt.Errorf("%s %w; to play with none, name just the model, as in @anthropic/claude-haiku-4-5",
			path, err)
	} else if err != nil {
		return "", fmt.Errorf("%s %w", path, err)
	}
	return prompt, nil
}
