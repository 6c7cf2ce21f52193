package workbench

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cogarena/game"
	"cogarena/internal/usage"
)

// Lineup gives each of count seats its policy: they fill the seats in order, and repeat.
// With none the showcase plays, and a lone policy in a competitive game takes one side against the fallback bot.
// A person takes one seat, and leaves its repeats to that bot.
func Lineup(info *game.Info, count int, policies []Policy) ([]Policy, error) {
	if len(policies) > count {
		return nil, usage.Errorf("%s has %d seats, and %d policies were named", info.Title, count, len(policies))
	}
	alone := len(policies) == 1 && info.Competitive()
	if len(policies) == 0 {
		for _, bot := range info.Showcase {
			policies = append(policies, BotPolicy(bot))
		}
	}
	seats := make([]Policy, count)
	for seat := range seats {
		seats[seat] = policies[seat%len(policies)]
		if alone && info.Side(seat) != 0 || seats[seat].Human && seat >= len(policies) {
			seats[seat] = BotPolicy(info.Fallback)
		}
	}
	return seats, nil
}

// Labels gives each policy its PublicName. Two different policies never share a label: prompt files
// show as many of their folders as tell them apart, and anything else is numbered.
func Labels(policies []Policy) []string {
	labels := make([]string, len(policies))
	for i, policy := range policies {
		labels[i] = policy.PublicName()
		for folders := 1; sharesLabel(policies, policy, folders-1); folders++ {
			if policy.withFolders(folders) == labels[i] {
				break
			}
			labels[i] = policy.withFolders(folders)
		}
	}
	plain := slices.Clone(labels)
	for i, policy := range policies {
		for j, other := range policies {
			if other != policy && plain[j] == plain[i] {
				labels[i] = fmt.Sprintf("%s #%d", plain[i], slices.Index(policies, policy)+1)
			}
		}
	}
	return labels
}

// WithModel adds a prompt's model to its label, unless the policy's name already has it.
func (p Policy) WithModel(label string) string {
	if p.IsPrompt() && !strings.HasSuffix(p.Name, "@"+p.Model) {
		return label + "@" + p.Model
	}
	return label
}

func sharesLabel(policies []Policy, policy Policy, folders int) bool {
	return slices.ContainsFunc(policies, func(other Policy) bool {
		return other != policy && other.withFolders(folders) == policy.withFolders(folders)
	})
}

// withFolders is the PublicName of a prompt file, with the last few folders of its path.
func (p Policy) withFolders(count int) string {
	folder := filepath.Dir(strings.TrimSuffix(p.Name, "@"+p.Model))
	if !p.IsPrompt() || folder == "." {
		return p.PublicName()
	}
	folders := strings.Split(filepath.ToSlash(folder), "/")
	return strings.Join(append(folders[max(len(folders)-count, 0):], p.PublicName()), "/")
}

// SamePrompt reports whether two policies put the same words to the same model, however they are spaced.
func SamePrompt(a, b Policy) bool {
	return a.IsPrompt() && b.IsPrompt() && a.Model == b.Model &&
		game.SameWords(a.Prompt, b.Prompt)
}
