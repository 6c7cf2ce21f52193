package program

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/csv"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// ownPackage is the Python package that run_player comes from.
const ownPackage = "cogarena"

var (
	nameSeparators = regexp.MustCompile(`[-_.]+`)
	compiledFile   = regexp.MustCompile(`\.(so|dylib|pyd|dll)$`)
	// ownArchive is a wheel of ownPackage that the image can run, or its source distribution.
	ownArchive = regexp.MustCompile(`^` + ownPackage + `-.*((-|many)linux\w*_x86_64\.whl|\.tar\.gz)$`)
)

// wheel is an installed package that did not come from an index, and so must be carried into the image.
type wheel struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	// Info holds the texts of its .dist-info folder that do not depend on the installation, by name.
	Info map[string]string `json:"info"`
	// Files maps each name in the wheel to a file of this machine.
	Files map[string]string `json:"files"`
}

// build packs the installed files again, and returns the wheel's file name and bytes.
func (w wheel) build() (name string, archive []byte, err error) {
	stem := strings.ToLower(nameSeparators.ReplaceAllString(w.Name, "_")) + "-" + w.Version
	tag, contents := "py3-none-any", map[string][]byte{}
	for name, path := range w.Files {
		if compiledFile.MatchString(name) {
			if !isForImage(path) {
				return "", nil, w.otherSystem()
			}
			tag = "py3-none-linux_x86_64"
		}
		if contents[name], err = os.ReadFile(path); err != nil {
			return "", nil, err
		}
	}
	info := stem + ".dist-info/"
	for name, text := range w.Info {
		contents[info+name] = []byte(text)
	}
	contents[info+"WHEEL"] = fmt.Appendf(nil, "Wheel-Version: 1.0\nGenerator: cogarena\nRoot-Is-Purelib: %t\nTag: %s\n",
		strings.HasSuffix(tag, "any"), tag)
	archive, err = zipWithRecord(contents, info+"RECORD")
	return stem + "-" + tag + ".whl", archive, err
}

func (w wheel) otherSystem() error {
	if w.Name != ownPackage {
		return fmt.Errorf("the installed %s came from no index and is not built for linux/amd64, so an image cannot "+
			"have it: run package on such a machine", w.Name)
	}
	return fmt.Errorf("the installed %s is not built for linux/amd64, as an image needs: pass --wheel with a wheel "+
		"that is, or with the source that `python -m build --sdist python` makes in a clone", ownPackage)
}

func zipWithRecord(contents map[string][]byte, recordName string) ([]byte, error) {
	var archive, record bytes.Buffer
	names := slices.Sorted(maps.Keys(contents))
	var rows [][]string
	for _, name := range names {
		sum := sha256.Sum256(contents[name])
		digest := "sha256=" + base64.RawURLEncoding.EncodeToString(sum[:])
		rows = append(rows, []string{name, digest, strconv.Itoa(len(contents[name]))})
	}
	if err := csv.NewWriter(&record).WriteAll(append(rows, []string{recordName, "", ""})); err != nil {
		return nil, err
	}
	contents[recordName] = record.Bytes()
	zipper := zip.NewWriter(&archive)
	for _, name := range append(names, recordName) {
		file, err := zipper.Create(name)
		if err == nil {
			_, err = file.Write(contents[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := zipper.Close()
	return archive.Bytes(), err
}

// readOwnArchive reads the file that --wheel names.
func readOwnArchive(path string) (name string, archive []byte, err error) {
	if name = filepath.Base(path); !ownArchive.MatchString(name) {
		return "", nil, fmt.Errorf("--wheel takes %[1]s-VERSION-py3-none-linux_x86_64.whl or %[1]s-VERSION.tar.gz, "+
			"not %s", ownPackage, name)
	}
	archive, err = os.ReadFile(path)
	return name, archive, err
}
