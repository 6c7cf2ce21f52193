// Package program makes an exec: policy into a folder from which Docker builds a player's image.
//
// It finds what a program is made of by watching it play, and then proves that nothing is missing by having a copy of
// those files play too.
package program

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"cogarena/game/protocol"
	"cogarena/internal/usage"
)

// What the folder holds.
const (
	Dockerfile       = "Dockerfile"
	UploadScript     = "upload.sh"
	RequirementsFile = "requirements.txt"
	FilesFolder      = "program"
	WheelsFolder     = "wheels"
)

// Request says what to package.
type Request struct {
	Protocol protocol.Protocol
	// Command is the policy, without "exec:", and Name what the platform is to call it.
	Command, Name string
	// Variant is played in the trials. Empty is the game's short certification episode.
	Variant string
	// Include names more files and folders.
	Include []string
	// Wheel, if set, is a wheel or a source distribution of cogarena, to take in place of the installed one.
	Wheel string
	// Out is the folder to write.
	Out string
	// Stderr takes a word on progress, and what the program prints.
	Stderr io.Writer
}

// Packed is what was written.
type Packed struct {
	// Files are the program's, as the user would name them, and Bytes their size.
	Files []string
	Bytes int64
	// Requirements are the lines of RequirementsFile, and Wheels the names of what is in WheelsFolder.
	Requirements, Wheels []string
	// Notes tell of what was left out.
	Notes []string
	// Commands build and upload the image.
	Commands [][]string
}

// Pack writes the folder. Nothing in it changes unless the trials have passed.
func Pack(ctx context.Context, r Request) (*Packed, error) {
	if err := checkFolder(r.Out); err != nil {
		return nil, err
	}
	original, err := parseCommand(r.Command)
	if err == nil && r.Wheel != "" {
		_, _, err = readOwnArchive(r.Wheel)
	}
	if err != nil {
		return nil, usage.Wrap(err)
	}
	chosen, err := newSelection(original.dir, r.Out)
	if err == nil {
		err = chosen.addNamed(original.paths(), r.Include)
	}
	if err != nil {
		return nil, usage.Wrap(err)
	}
	fmt.Fprintln(r.Stderr, "Playing two trial episodes: one to see what the program reads, and one from a copy.")
	traced, err := r.trial(ctx, original, os.Environ(), nil)
	if err != nil {
		return nil, fmt.Errorf("the program must play a trial episode before it is packaged: %w", err)
	}
	if err := chosen.addFound(slices.Concat(traced.Read, traced.Mentioned)); err != nil {
		return nil, usage.Wrap(err)
	}
	image := &image{Request: r, command: original.portable(), files: chosen, python: traced}
	if err := image.gatherWheels(); err != nil {
		return nil, usage.Wrap(err)
	}
	if err := r.tryCopy(ctx, original, image); err != nil {
		return nil, err
	}
	return image.write()
}

// tryCopy has the chosen files play from another place, as they will in the image.
func (r Request) tryCopy(ctx context.Context, original *command, image *image) error {
	root, err := tempFolder()
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	if err := image.files.copyTo(root); err != nil {
		return err
	}
	copied := *image.command
	copied.dir = image.files.moved(original.dir, root)
	if original.isPython {
		copied.words = append([]string{image.python.executable}, copied.words[1:]...)
	}
	playCopy := func() (*traced, error) { return r.trial(ctx, &copied, bareEnvironment(), image.importRoots(root)) }
	trialOfCopy, err := playCopy()
	if err != nil {
		return image.files.withOmissions(fmt.Errorf("the program plays from here, but a copy of its files does not "+
			"(name a missing file with --include, and set any variable in the command itself): %w", err))
	}
	for _, path := range trialOfCopy.Read {
		if _, packed := image.files.chosen[path]; packed {
			return usage.Errorf("the program finds %s by a path that an image will not have: "+
				"give it a path from the working folder, or from the script's own", image.files.shown(path))
		}
	}
	// A program may fall back on other weights, and play on, when it lacks a variable or a file.
	for _, path := range image.python.Read {
		_, packed := image.files.chosen[path]
		if packed && !image.files.named[path] && !slices.Contains(trialOfCopy.Read, image.files.moved(path, root)) {
			return usage.Errorf("the program reads %s here, but a copy of it does not, and so may be another "+
				"policy: set any variable that it needs in the command itself, or pass --include %[1]s if this is "+
				"as it should be", image.files.shown(path))
		}
	}
	if trialOfCopy.playedAs(image.python) {
		return nil
	}
	// A difference proves nothing of a program that plays at random, so each side must also repeat itself.
	fmt.Fprintln(r.Stderr, "The two episodes differ. Playing again, to see whether that is chance.")
	if again, err := playCopy(); err != nil || !again.playedAs(trialOfCopy) {
		return err
	}
	if again, err := r.trial(ctx, original, os.Environ(), nil); err != nil || !again.playedAs(image.python) {
		return err
	}
	return image.files.withOmissions(usage.Errorf("a copy of the program plays otherwise than it does here, and so " +
		"is another policy: name a missing file with --include, and set any variable in the command itself"))
}

// tempFolder has no links in its path, so that a program which runs there reports the same path.
func tempFolder() (string, error) {
	dir, err := os.MkdirTemp("", "cogarena-package")
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}
