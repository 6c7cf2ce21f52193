package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"cogarena/arena/workbench"
	"cogarena/game/protocol"
	"cogarena/internal/cli/app"
	"cogarena/internal/pack"
	"cogarena/internal/pack/program"
	"cogarena/internal/usage"
	"cogarena/internal/version"
	"cogarena/model"
)

// mainPackage is what package compiles.
var mainPackage = pack.RunningProgram()

const compilingNotice = "Compiling for Linux; the first time takes a few minutes."

type packageFlags struct {
	games       protocol.Games
	out, policy string
	release     pack.Release
	program     program.Request
}

func packageCommand(games protocol.Games) *cobra.Command {
	f := packageFlags{games: games}
	command := &cobra.Command{
		Use:   "package GAME --out DIR",
		Short: "Build a game or a policy for the Coworld platform",
		Long: `Build a game's manifest, image and static viewer, or with --policy a player's
image, and print the commands that upload them.

For a game it compiles this program again, for Linux and for WebAssembly, so it
needs Go and must run inside the program's module. Elsewhere a policy's image
takes an installed program for linux/amd64: cogame, or else this one.

For an exec: policy it writes a folder with a Dockerfile, the program's files and
its requirements, which it finds by having the program play a short episode.

It needs no Docker engine. Uploading needs Docker 25 or later.`,
		Example: `  cogarena package lantern --out dist/lantern
  cogarena package lantern --policy hider.md --out dist/hider
  cogarena package tandem --policy "exec:python play.py weights.npz" --out dist/carrier`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: app.CompleteGame(games),
		RunE: func(command *cobra.Command, args []string) error {
			p, err := app.FindGame(games, args[0])
			err = cmp.Or(err, f.checkProgramFlags(command))
			switch {
			case err != nil:
				return err
			case f.out == "":
				return usage.Errorf("package needs a folder to write to, as in --out dist/%s", args[0])
			case command.Flags().Changed("policy"):
				return f.packPlayer(command, p)
			}
			return f.packGame(command, p)
		},
	}
	flags := command.Flags()
	flags.StringVar(&f.out, "out", "", "write the package into `DIR`")
	app.AddForceFlag(command)
	flags.StringVar(&f.policy, "policy", "", "build a player for this prompt file, bot or exec: program, not the game")
	f.addProgramFlags(command)
	flags.StringVar(&f.release.Name, "name", "", "the game's or policy's name on the platform (default: its own)")
	flags.StringVar(&f.release.Version, "version", version.Number, "the game's version on the platform")
	flags.StringVar(&f.release.Protocol, "protocol", "",
		"greet players in this `VERSION` of the game's protocol, such as v2 (default: the published one)")
	flags.StringVar(&f.release.Owner, "owner", pack.DefaultOwner,
		"the game's maintainer, as an email address or a handle")
	flags.BoolVar(&f.release.NoLogHints, "no-log-hints", false,
		"leave game.log out of the manifest, for a coworld that is too old to accept it")
	return command
}

func (f *packageFlags) packGame(command *cobra.Command, p protocol.Protocol) error {
	if err := f.release.CheckProtocol(p); err != nil {
		return err
	}
	source, err := pack.Find(command.Context(), mainPackage, f.games)
	if err == nil {
		err = app.PrepareFolder(command, f.out, pack.ManifestFile, pack.ImageFile, pack.ViewerFolder+"/")
	}
	if err != nil {
		return err
	}
	command.PrintErrln(compilingNotice)
	f.release.Name = cmp.Or(f.release.Name, p.Traits().PlatformName)
	f.release.Owner = cmp.Or(f.release.Owner, pack.DefaultOwner)
	built, err := source.Game(command.Context(), p, f.release, f.out)
	if err != nil {
		return err
	}
	manifest := f.printedPath(pack.ManifestFile)
	f.printNextSteps(command, built, pack.ImageFile,
		[]string{"coworld", "certify", manifest}, []string{"coworld", "upload-coworld", manifest})
	return nil
}

func (f *packageFlags) packPlayer(command *cobra.Command, p protocol.Protocol) error {
	if command.Flags().Changed("version") || command.Flags().Changed("owner") {
		return usage.Errorf("--version and --owner describe a game; the platform numbers a policy's uploads itself")
	}
	if f.release.Protocol != "" {
		return usage.Errorf("--protocol describes a game; the bundled player speaks whichever version it meets")
	}
	policy, err := workbench.ParsePolicy(p.Game().Info(), f.policy, "")
	switch {
	case err != nil:
		return err
	case policy.Command != "":
		return f.packProgram(command, p, policy)
	case policy.Model != "":
		return usage.Errorf("the platform chooses the model, usually %s: leave @%s out of --policy",
			model.Default, policy.Model)
	case policy.Bot == "" && policy.Prompt == "":
		return usage.Errorf("--policy takes a prompt file, a bot or an exec: program")
	}
	name := cmp.Or(f.release.Name, pack.Slug(strings.TrimSuffix(policy.PublicName(), filepath.Ext(policy.Name))))
	bundled := protocol.Bundled{ID: name, Bot: policy.Bot, Prompt: policy.Prompt}
	built, err := f.buildPlayer(command, p, bundled)
	if err != nil {
		return err
	}
	f.printNextSteps(command, built, pack.PlayerFile, []string{"coworld", "upload-policy", built.Tag, "--name", name})
	return nil
}

// buildPlayer compiles the player where its source is at hand, and otherwise takes one that is installed.
func (f *packageFlags) buildPlayer(
	command *cobra.Command, p protocol.Protocol, policy protocol.Bundled,
) (pack.Built, error) {
	if err := app.PrepareFolder(command, f.out, pack.PlayerFile); err != nil {
		return pack.Built{}, err
	}
	if source, err := pack.Find(command.Context(), mainPackage, f.games); err == nil {
		command.PrintErrln(compilingNotice)
		return source.Player(command.Context(), p, policy, f.out)
	}
	installed, err := pack.FindInstalled(command.Context())
	if err != nil {
		return pack.Built{}, err
	}
	command.PrintErrf("The player is %s.\n", installed.Path)
	return installed.Player(p, policy, f.out)
}

func (f *packageFlags) printNextSteps(command *cobra.Command, built pack.Built, archive string, steps ...[]string) {
	command.PrintErrf("Wrote %s, with the image %s (%.1f MB). Next:\n", f.out, built.Tag, float64(built.Bytes)/1e6)
	printCommands(command, append([][]string{{"docker", "load", "-i", f.printedPath(archive)}}, steps...)...)
}

// printCommands is all that goes to stdout, so that a script can run it.
func printCommands(command *cobra.Command, steps ...[]string) {
	for _, step := range steps {
		fmt.Fprintln(command.OutOrStdout(), shellescape.QuoteCommand(step))
	}
}

// printedPath has forward slashes on Windows too, where backslashes would bring quotes that cmd does not know.
func (f *packageFlags) printedPath(name string) string {
	return filepath.ToSlash(filepath.Join(f.out, name))
}
