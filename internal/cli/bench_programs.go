package cli

import (
	"os"
	"runtime"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"cogarena/game/protocol"
	"cogarena/internal/bench"
)

// asProgramFlag makes bench the exec: program that another bench measures.
const asProgramFlag = "as-program"

// measurePrograms has this very program take the seats, so that it needs nothing else installed.
func (f *benchFlags) measurePrograms(command *cobra.Command, p protocol.Protocol) ([]bench.Cost, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	quoted := shellescape.Quote(self)
	if runtime.GOOS == "windows" {
		quoted = `"` + self + `"`
	}
	line := quoted + " bench " + p.Game().Info().Name + " --" + asProgramFlag
	return bench.MeasurePrograms(command.Context(), p, line, f.duration)
}
