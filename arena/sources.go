package arena

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/internal/files"
	"cogarena/internal/runner"
	"cogarena/internal/store"
	"cogarena/internal/usage"
	"cogarena/internal/version"
)

// sources notes what a schedule's policies are made of here and now. It also finds a missing key or an
// unknown provider, unless the keys are those of a cluster's workers.
func (s *Service) sources(planned *schedule.Schedule, onCluster bool) (store.Sources, error) {
	now := store.Sources{Build: version.Build(), Endpoints: map[string]string{}, Files: map[string]string{}}
	policies := planned.Policies
	if planned.Improvement != nil {
		policies = append(slices.Clip(policies), workbench.Policy{Model: planned.Improvement.Coach})
	}
	for _, policy := range policies {
		for _, path := range policy.Files() {
			now.Files[path], _ = files.Checksum(path)
		}
		if policy.Model == "" || onCluster {
			continue
		}
		client, err := s.connect(policy.Model)
		if err == nil {
			now.Endpoints[policy.Model] = client.Identity().Endpoint
		} else if policy.IsPrompt() {
			return now, usage.Wrap(err)
		}
	}
	return now, nil
}

// adopt refuses to go on with a run whose policies have changed, since each of its rows would blend two of them.
func (s *Service) adopt(run *store.Run, now store.Sources) error {
	before := run.Sources
	var changes []string
	if s.needsItsOwnBuild(run) {
		changes = append(changes,
			fmt.Sprintf("it was begun with cogarena %s, whose bots, prompts and rules may differ "+
				"from those of this one (%s)", cmp.Or(before.Build, run.Version), now.Build))
	}
	for _, name := range slices.Sorted(maps.Keys(now.Endpoints)) {
		if was, known := before.Endpoints[name]; known && was != now.Endpoints[name] {
			changes = append(changes,
				fmt.Sprintf("the base URL of %s was %s and is now %s", name, was, now.Endpoints[name]))
		}
	}
	changes = append(changes, changedFiles(before.Files, now.Files)...)
	if len(changes) > 0 {
		return usage.Errorf(
			"run %d cannot go on, or its scores would blend two policies: %s. Put that back, or start a new run",
			run.ID, strings.Join(changes, "; "))
	}
	maps.Copy(now.Endpoints, before.Endpoints)
	run.Sources.Endpoints = now.Endpoints
	return nil
}

// needsItsOwnBuild reports whether another build began a run whose policies may play differently in this one.
func (s *Service) needsItsOwnBuild(run *store.Run) bool {
	everySeat := run.Schedule.Setup
	everySeat.Seats = run.Schedule.Policies
	return run.Sources.Build != version.Build() && !runner.IsReproducible(s.Games, everySeat)
}

func changedFiles(before, now map[string]string) (changes []string) {
	for _, path := range slices.Sorted(maps.Keys(before)) {
		if sum, found := now[path]; !found {
			changes = append(changes, path+" is no longer found")
		} else if sum != before[path] {
			changes = append(changes, path+" has changed")
		}
	}
	for _, path := range slices.Sorted(maps.Keys(now)) {
		if _, found := before[path]; !found && workbench.IsCode(path) {
			changes = append(changes, path+" is new")
		}
	}
	return changes
}

// watchFiles returns a check, to follow each episode, that no exec: policy has been edited while the run plays.
// A file other than code that changes in the first episode is one that the program writes, and is forgotten.
func watchFiles(ctx context.Context, db *store.Store, run *store.Run) func() error {
	first, checked := run.Played == 0, map[string]time.Time{}
	return func() error {
		defer func() { first = false }()
		for path, before := range run.Sources.Files {
			stat, err := os.Stat(path)
			if err == nil && stat.ModTime().Equal(checked[path]) {
				continue
			}
			sum, _ := files.Checksum(path)
			switch {
			case err == nil && sum == before:
				checked[path] = stat.ModTime()
			case first && !workbench.IsCode(path):
				delete(run.Sources.Files, path)
				if err := db.Update(context.WithoutCancel(ctx), run); err != nil {
					return err
				}
			default:
				return fmt.Errorf("%s has changed while the run was playing, and its scores would blend two policies: "+
					"put it back, or start a new run", path)
			}
		}
		return nil
	}
}
