// Package hosted holds the two commands that run on the platform, and the lean binary's choice between them.
package hosted

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"cogarena/episode"
	"cogarena/game/protocol"
	"cogarena/internal/artifact"
	"cogarena/internal/cli/app"
	"cogarena/internal/player"
	"cogarena/internal/server"
)

// Root is the command tree of cogame.
func Root(games protocol.Games) *cobra.Command {
	root := &cobra.Command{
		Use:   "cogame",
		Short: "Game servers and bundled players for the Coworld platform",
		Long: "Game servers and bundled players for the Coworld platform.\n\n" +
			"Run under a game's entry-point name, such as lantern or lantern-player, it needs no arguments.",
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.AddCommand(Serve(games), Player(games))
	return root
}

// Arguments puts the command and game that a program's name stands for in front of its arguments.
func Arguments(games protocol.Games, commandLine []string) []string {
	for _, p := range games {
		switch strings.TrimSuffix(filepath.Base(commandLine[0]), ".exe") {
		case p.Traits().Executable:
			return append([]string{"serve", p.Game().Info().Name}, commandLine[1:]...)
		case p.Traits().Executable + "-player":
			return append([]string{"player", p.Game().Info().Name}, commandLine[1:]...)
		}
	}
	return commandLine[1:]
}

// Serve is the serve command.
func Serve(games protocol.Games) *cobra.Command {
	var config, out string
	command := &cobra.Command{
		Use:   "serve GAME",
		Short: "Host one episode as a Coworld game server",
		Long: `Host one episode as a Coworld game server.

It listens on COGAME_HOST and COGAME_PORT (0.0.0.0:8080), reads COGAME_CONFIG_URI,
and writes to COGAME_SAVE_REPLAY_URI and COGAME_RESULTS_URI. With
COGAME_LOAD_REPLAY_URI it shows that replay instead. The flags override these.`,
		Example:           "  cogarena serve lantern --config config.json --out episode",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: app.CompleteGame(games),
		RunE: func(command *cobra.Command, args []string) error {
			p, err := app.FindGame(games, args[0])
			if err != nil {
				return err
			}
			overrides := map[string]string{server.EnvConfig: config}
			if out != "" {
				overrides[artifact.EnvReplay] = filepath.Join(out, episode.ReplayFile)
				overrides[artifact.EnvResults] = filepath.Join(out, episode.ResultsFile)
				overrides[artifact.EnvDecisions] = filepath.Join(out, episode.DecisionsFile)
				if err := app.PrepareOut(command, out); err != nil {
					return err
				}
			}
			getenv := func(name string) string { return cmp.Or(overrides[name], os.Getenv(name)) }
			server := server.Server{Protocol: p, Games: games, Getenv: getenv, Stderr: command.ErrOrStderr()}
			return server.Run(command.Context())
		},
	}
	command.Flags().StringVar(&config, "config", "", "read the episode's configuration from this JSON `FILE`")
	app.AddOutFlags(command, &out)
	return command
}

// Player is the player command.
func Player(games protocol.Games) *cobra.Command {
	return &cobra.Command{
		Use:   "player GAME",
		Short: "Take a seat on a game server as the bundled player",
		Long: `Take a seat on a game server as the bundled player.

It connects to COWORLD_PLAYER_WS_URL and enters the strategy in PLAYER_PROMPT or
the bot named in PLAYER_SCRIPTED, under the label in PLAYER_POLICY_LABEL.`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: app.CompleteGame(games),
		RunE: func(command *cobra.Command, args []string) error {
			p, err := app.FindGame(games, args[0])
			if err != nil {
				return err
			}
			return player.Run(command.Context(), p, os.Getenv, command.ErrOrStderr())
		},
	}
}
