package cli

import (
	"os"

	"github.com/spf13/cobra"

	"cogarena/arena"
	"cogarena/game/protocol"
	"cogarena/internal/cluster"
	"cogarena/internal/runner"
	"cogarena/internal/usage"
	"cogarena/model"
	"cogarena/model/route"
)

// clusterFlags locate a Temporal cluster.
type clusterFlags struct {
	cluster.Address
}

func (f *clusterFlags) addTo(command *cobra.Command, meaning string) {
	command.Flags().StringVar(&f.HostPort, "temporal", "", meaning)
	command.Flags().StringVar(&f.Namespace, "namespace", "",
		"the Temporal namespace (default: the profile's, or default)")
	command.Flags().StringVar(&f.Queue, "queue", cluster.DefaultQueue, "the Temporal task queue")
}

// clusterArguments repeats the flags for a command that the user can paste, with a space before them.
func (f *clusterFlags) clusterArguments() string {
	if f.HostPort == "" {
		return ""
	}
	return " " + f.Flags()
}

func workerCommand(games protocol.Games) *cobra.Command {
	var flags clusterFlags
	var worker cluster.Worker
	command := &cobra.Command{
		Use:   "worker",
		Short: "Play episodes for a Temporal cluster",
		Long: "Play episodes for the runs that are started with --temporal, until Ctrl-C. A worker calls\n" +
			"models with its own keys, and needs no store.",
		Example: "  temporal server start-dev &\n  cogarena worker &\n" +
			"  cogarena eval tandem mover --temporal localhost:7233",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if worker.Jobs < 1 {
				return usage.Errorf("--jobs is %d, but must be at least 1", worker.Jobs)
			}
			waits := newPlainProgress(command.ErrOrStderr(), "")
			worker.Models = &runner.Models{OnWait: waits.waiting, Connect: func(name string) (model.Client, error) {
				return route.Named(name, os.Getenv)
			}}
			worker.Games, worker.Address, worker.Stderr = games, flags.Address, command.ErrOrStderr()
			return worker.Run(command.Context())
		},
	}
	flags.addTo(command, "the `ADDRESS` of the Temporal cluster (default: the profile's, or localhost:7233)")
	command.Flags().IntVar(&worker.Jobs, "jobs", arena.ModelJobs, "batches of episodes to play at once")
	command.Flags().BoolVar(&worker.AllowExec, "allow-exec", false,
		"run exec: policies, which lets anybody who reaches the cluster run commands here")
	return command
}
