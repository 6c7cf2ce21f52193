package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"cogarena/arena/workbench"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/cli/app"
	"cogarena/internal/pack"
	"cogarena/internal/pack/program"
	"cogarena/internal/usage"
)

// mostListed is how many of a program's files or packages are named.
const mostListed = 12

// programFlags are those of package that apply only to an exec: policy.
var programFlags = []string{"include", "variant", "wheel"}

func (f *packageFlags) addProgramFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(&f.program.Include, "include", nil,
		"with an exec: policy, also take this `PATH`, a file or a folder (may be repeated)")
	flags.StringVar(&f.program.Variant, "variant", "",
		"with an exec: policy, the variant of its trial episodes (default: certification)")
	flags.StringVar(&f.program.Wheel, "wheel", "",
		"with an exec: policy, take the Python package from this wheel or source `FILE` (default: the installed one)")
}

func (f *packageFlags) checkProgramFlags(command *cobra.Command) error {
	for _, name := range programFlags {
		if command.Flags().Changed(name) && !strings.HasPrefix(f.policy, "exec:") {
			return usage.Errorf("--%s applies only to a program, as in --policy 'exec:python player.py'", name)
		}
	}
	return nil
}

func (f *packageFlags) packProgram(command *cobra.Command, p protocol.Protocol, policy workbench.Policy) error {
	err := app.PrepareFolder(command, f.out, program.Dockerfile, program.UploadScript, program.RequirementsFile,
		program.FilesFolder+"/", program.WheelsFolder+"/")
	if err != nil {
		return err
	}
	script := strings.TrimPrefix(policy.PublicName(), "exec:")
	request := f.program
	request.Protocol, request.Command, request.Out, request.Stderr = p, policy.Command, f.out, command.ErrOrStderr()
	request.Name = cmp.Or(f.release.Name, pack.Slug(strings.TrimSuffix(script, filepath.Ext(script))))
	packed, err := program.Pack(command.Context(), request)
	if err != nil {
		return err
	}
	command.PrintErrf("\nWrote %s.\n", f.out)
	printList(command, fmt.Sprintf("Files (%.2f MB)", float64(packed.Bytes)/1e6), packed.Files)
	printList(command, "Requirements", packed.Requirements)
	printList(command, "Wheels", packed.Wheels)
	for _, note := range packed.Notes {
		command.PrintErrln(wrapped(game.PrintableLine(note)))
	}
	command.PrintErrf("\nNext, run %s LEAGUE, which does this and then enters the policy:\n",
		shellescape.Quote(f.printedPath(program.UploadScript)))
	printCommands(command, packed.Commands...)
	return nil
}

func printList(command *cobra.Command, heading string, names []string) {
	if len(names) > mostListed {
		names = append(names[:mostListed:mostListed], fmt.Sprintf("and %d more", len(names)-mostListed))
	}
	if len(names) > 0 {
		command.PrintErrln(wrapped(game.PrintableLine(heading + ": " + strings.Join(names, ", "))))
	}
}
