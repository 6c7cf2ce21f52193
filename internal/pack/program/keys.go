package program

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
)

const (
	// searchedBytes is how much of a file is searched for keys: all of any source or settings, and little of weights.
	searchedBytes = 1 << 20
	// shortestKey keeps values such as "true" from being taken for keys.
	shortestKey = 12
)

var (
	keyFileName = regexp.MustCompile(`(?i)^(\.env(\..*|rc)?|.*\.(env|pem|key|p12|pfx)|id_(rsa|dsa|ecdsa|ed25519).*|` +
		`\.(netrc|pypirc|npmrc|git-credentials)|` +
		`(.*[._-])?(credentials|secrets?|api[_-]?keys?)(\.(json|ya?ml|toml|txt|ini))?|(key|token)(\.txt)?)$`)
	// keyName matches a variable or a flag that is given a key.
	keyName = regexp.MustCompile(`(?i)(^|[_-])(api_?key|key|token|secret|password|credentials?)$`)
	keyText = regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY|\b(sk-[\w-]{24,}|AKIA[A-Z0-9]{16}|` +
		`(gh[opsu]|hf)_[A-Za-z0-9]{30,}|github_pat_\w{30,}|AIza[\w-]{35})`)
)

const keyAdvice = "have the program read it from a variable, and give that to `coworld upload-policy --secret-env`"

// holdsKey reports whether text has a key in a well-known form, or one that this process's environment holds.
func holdsKey(text []byte) bool {
	return keyText.Match(text) || slices.ContainsFunc(os.Environ(), func(variable string) bool {
		name, value, _ := strings.Cut(variable, "=")
		return keyName.MatchString(name) && len(value) >= shortestKey && bytes.Contains(text, []byte(value))
	})
}

func fileHoldsKey(path string) (bool, error) {
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, searchedBytes))
	return holdsKey(text), err
}

// checkForKeys refuses a command that would put a key in the Dockerfile. The error does not quote it.
func checkForKeys(words []string) error {
	for i, word := range words {
		name, value, joined := strings.Cut(word, "=")
		if !joined && strings.HasPrefix(name, "-") && i+1 < len(words) {
			value = words[i+1]
		}
		switch {
		case keyName.MatchString(name) && len(value) >= shortestKey:
			return fmt.Errorf("the command's %s looks like a key, which must not go into an image: %s", name, keyAdvice)
		case holdsKey([]byte(word)):
			return fmt.Errorf("word %d of the command holds a key, which must not go into an image: %s", i+1, keyAdvice)
		}
	}
	return nil
}
