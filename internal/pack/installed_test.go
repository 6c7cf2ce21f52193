package pack

import (
	"debug/buildinfo"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"cogarena/internal/testenv"
)

func TestOnlyTheSameProgramIsTakenForAPolicysImage(t *testing.T) {
	if runtime.GOOS != targetOS || runtime.GOARCH != targetArch {
		t.Skip("the image's programs run only on linux/amd64")
	}
	cogame, script := testenv.Build(t, "cogame"), filepath.Join(t.TempDir(), "cogame")
	if err := os.WriteFile(script, []byte("#!/bin/sh\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	module := must(buildinfo.ReadFile(cogame))(t).Main
	workbench := debug.BuildInfo{Path: "cogarena/cmd/cogarena", Main: module}
	if found := must(firstUsable(t.Context(), &workbench, "", "lost", script, cogame))(t); found.Path != cogame {
		t.Errorf("found %+v", found)
	}
	for want, running := range map[string]debug.BuildInfo{
		"is another program": {Path: "cogarena/examples/salvage/cmd/salvage", Main: module},
		"not v9.0.0":         {Path: workbench.Path, Main: debug.Module{Version: "v9.0.0"}},
	} {
		_, err := firstUsable(t.Context(), &running, script, cogame)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "not a Go program") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestADynamicProgramBringsItsLoaderAndLibraries(t *testing.T) {
	libraries, err := librariesOf(t.Context(), "/bin/sh")
	if err != nil || libraries == nil {
		t.Skipf("/bin/sh is no dynamic program for Linux: %v", err)
	}
	for inImage, here := range libraries {
		if _, err := os.Stat(here); err != nil || !strings.HasPrefix(inImage, libraryFolder) {
			t.Errorf("%s comes from %s: %v", inImage, here, err)
		}
	}
	if _, hasC := libraries["/lib/libc.so.6"]; !hasC && len(libraries) > 1 {
		t.Errorf("the C library is not among %v", libraries)
	}
}
