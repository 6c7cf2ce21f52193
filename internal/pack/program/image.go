package program

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"text/template"

	"al.essio.dev/pkg/shellescape"

	"cogarena/internal/files"
	"cogarena/internal/pack"
	"cogarena/internal/player"
	"cogarena/internal/usage"
)

const (
	// imageRoot is where an image has FilesFolder.
	imageRoot = "/" + FilesFolder
	// signature opens a Dockerfile of ours.
	signature = "# Written by `cogarena package`"
)

//go:embed Dockerfile.tmpl
var dockerfileText string

// image is all that goes into the folder.
type image struct {
	Request
	command *command
	files   *selection
	python  *traced
	// wheels holds the contents of WheelsFolder, by name.
	wheels map[string][]byte
}

// checkFolder refuses to replace folders that package did not write, whatever --force says.
func checkFolder(out string) error {
	earlier, _ := os.ReadFile(filepath.Join(out, Dockerfile))
	for _, name := range []string{FilesFolder, WheelsFolder} {
		if folder := filepath.Join(out, name); exists(folder) && !bytes.HasPrefix(earlier, []byte(signature)) {
			return usage.Errorf("%s is not from an earlier package, and would be replaced: choose another --out",
				folder)
		}
	}
	return nil
}

func (i *image) gatherWheels() error {
	i.wheels = map[string][]byte{}
	for _, w := range i.python.Wheels {
		build := w.build
		if w.Name == ownPackage && i.Wheel != "" {
			build = func() (string, []byte, error) { return readOwnArchive(i.Wheel) }
		}
		name, archive, err := build()
		if err != nil {
			return err
		}
		i.wheels[name] = archive
	}
	for _, file := range i.files.paths() {
		if compiledFile.MatchString(file) && !isForImage(file) {
			return fmt.Errorf("%s is not built for linux/amd64, as an image needs", i.files.shown(file))
		}
	}
	return nil
}

// importRoots gives the places in a copy of the folders that the program imports from.
func (i *image) importRoots(copyRoot string) (roots []string) {
	for _, root := range i.python.ImportRoots {
		if isWithin(root, i.files.root()) {
			roots = append(roots, filepath.ToSlash(i.files.moved(root, copyRoot)))
		}
	}
	return roots
}

func (i *image) dockerfile() ([]byte, error) {
	variables := []string{player.EnvLabel + "=" + i.Name}
	if i.command.isPython {
		variables = append(variables, "PYTHONUNBUFFERED=1")
	}
	if roots := i.importRoots(imageRoot); len(roots) > 0 {
		variables = append(variables, pythonPath+"="+strings.Join(roots, ":"))
	}
	variables = append(variables, i.command.variables...)
	workDir := filepath.ToSlash(i.files.moved(i.command.dir, imageRoot))
	if strings.ContainsAny(strings.Join(variables, "")+workDir, "\r\n") {
		return nil, usage.Errorf("a Dockerfile cannot hold the line break in the policy's name, folder or variables")
	}
	for index, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		variables[index] = name + "=" + dockerQuote(value)
	}
	command, _ := json.Marshal(i.command.words)
	source := slices.IndexFunc(i.wheelNames(), func(name string) bool { return path.Ext(name) == ".gz" })
	goVersion := strings.SplitN(strings.TrimPrefix(runtime.Version(), "go"), ".", 3)

	var text bytes.Buffer
	err := template.Must(template.New(Dockerfile).Parse(dockerfileText)).Execute(&text, map[string]any{
		"Signature": signature, "Game": i.Protocol.Game().Info().Title, "Python": i.python.Version,
		"Go": strings.Join(goVersion[:min(2, len(goVersion))], "."), "HasWheels": len(i.wheels) > 0,
		"Compiles": source >= 0, "Variables": variables, "WorkDir": dockerQuote(workDir), "Command": string(command),
	})
	return text.Bytes(), err
}

// dockerQuote keeps a word as it is in ENV and WORKDIR.
func dockerQuote(word string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, `$`, `\$`).Replace(word) + `"`
}

func (i *image) wheelNames() []string { return slices.Sorted(maps.Keys(i.wheels)) }

// tag ends in a digest of the contents, so that an upload never picks up an older image.
func (i *image) tag(texts ...[]byte) (string, error) {
	digest := sha256.New()
	digest.Write(bytes.Join(texts, nil))
	for _, name := range i.wheelNames() {
		digest.Write(i.wheels[name])
	}
	root := i.files.root()
	for _, file := range i.files.paths() {
		sum, err := files.Checksum(file)
		if err != nil {
			return "", err
		}
		fmt.Fprintln(digest, relativeTo(root, file), sum)
	}
	return fmt.Sprintf("%s-%s:coworld-%.6x", i.Protocol.Traits().Executable, pack.Slug(i.Name), digest.Sum(nil)), nil
}

func (i *image) commands(tag, folder string) [][]string {
	return [][]string{
		{"docker", "build", "--platform", "linux/amd64", "--tag", tag, folder},
		{"coworld", "upload-policy", tag, "--name", i.Name},
	}
}

func (i *image) uploadScript(tag string) []byte {
	script := "#!/bin/sh\n# Builds the image and uploads it. With a league's id, it also enters the policy there.\n" +
		"set -e\ncd \"$(dirname \"$0\")\"\n"
	for _, command := range i.commands(tag, ".") {
		script += shellescape.QuoteCommand(command) + "\n"
	}
	const submit = "if [ $# -gt 0 ]; then\n  coworld submit %s --league \"$1\"\nfi\n"
	return fmt.Appendf([]byte(script), submit, shellescape.Quote(i.Name))
}

func (i *image) write() (*Packed, error) {
	packed := &Packed{Wheels: i.wheelNames(), Notes: i.files.notes()}
	packed.Requirements = slices.Compact(slices.Sorted(slices.Values(i.python.Requirements)))
	for _, file := range i.files.paths() {
		packed.Files, packed.Bytes = append(packed.Files, i.files.shown(file)), packed.Bytes+i.files.chosen[file].Size()
	}
	requirements := []byte(strings.Join(append(slices.Clone(packed.Requirements), ""), "\n"))
	dockerfile, err := i.dockerfile()
	if err != nil {
		return nil, err
	}
	tag, err := i.tag(dockerfile, requirements)
	if err != nil {
		return nil, err
	}
	packed.Commands = i.commands(tag, filepath.ToSlash(i.Out))

	// The program's files may be those of the earlier package, so that is removed only once they are copied.
	staged, err := os.MkdirTemp(i.Out, ".pending-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(staged)
	err = errors.Join(i.files.copyTo(filepath.Join(staged, FilesFolder)),
		files.Write(filepath.Join(staged, Dockerfile), dockerfile, files.Public),
		files.Write(filepath.Join(staged, UploadScript), i.uploadScript(tag), files.Public|0o111))
	if i.command.isPython {
		err = errors.Join(err, files.Write(filepath.Join(staged, RequirementsFile), requirements, files.Public))
	}
	for name, archive := range i.wheels {
		err = errors.Join(err, files.Write(filepath.Join(staged, WheelsFolder, name), archive, files.Public))
	}
	if err != nil {
		return nil, err
	}
	return packed, replaceWith(i.Out, staged)
}

// replaceWith moves the Dockerfile first, so that the folder is known as ours whatever happens after.
func replaceWith(out, staged string) error {
	for _, name := range []string{Dockerfile, UploadScript, RequirementsFile, WheelsFolder, FilesFolder} {
		from, to := filepath.Join(staged, name), filepath.Join(out, name)
		err := os.RemoveAll(to)
		if err == nil && exists(from) {
			err = os.Rename(from, to)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
