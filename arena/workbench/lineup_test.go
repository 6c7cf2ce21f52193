package workbench

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestLabelsTellPoliciesApart(t *testing.T) {
	for names, want := range map[string]string{
		"home/a.md home/b.md":                 "a.md b.md",
		"/home/me/old/p.md /home/me/new/p.md": "old/p.md new/p.md",
		"a/x/p.md b/x/p.md p.md p.md":         "a/x/p.md b/x/p.md p.md p.md",
		"a/p.md@o/m b/p.md@o/m":               "a/p.md@o/m b/p.md@o/m",
		"p.md ./p.md":                         "p.md #1 p.md #2",
	} {
		var policies []Policy
		for name := range strings.FieldsSeq(names) {
			policies = append(policies, Policy{Name: name, Model: "o/m"})
		}
		if got := strings.Join(Labels(policies), " "); got != want {
			t.Errorf("%s are labelled %s, want %s", names, got, want)
		}
	}
}

func TestAProgramsFilesAreFoundFromItsCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("PATH", "")
	for path, text := range map[string]string{
		"bot.py": "from helper import plan\n# other is not loaded", "helper.py": "import deep", "deep.py": "",
		"other.py":       "",
		"my dir/main.js": "require('./lib.js')", "my dir/lib.js": "", "weights.bin": "",
	} {
		_ = os.MkdirAll(filepath.Dir(path), 0o700)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for command, want := range map[string][]string{
		"python bot.py --weights=weights.bin": {"bot.py", "helper.py", "deep.py", "weights.bin"},
		"python -m helper":                    {"helper.py", "deep.py"},
		`sh -c 'python deep.py'`:              {"deep.py"},
		`node "my dir/main.js"`:               {"my dir/main.js", "my dir/lib.js"},
		`cd "my dir" && node lib.js`:          {"my dir/lib.js"},
	} {
		if got := (Policy{Command: command}).Files(); !slices.Equal(got, want) {
			t.Errorf("%s is made of %q, want %q", command, got, want)
		}
	}
}
