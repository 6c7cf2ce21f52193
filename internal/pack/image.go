package pack

import (
	"archive/tar"
	"bytes"
	"context"
	"encoding/pem"
	"fmt"
	"io"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"golang.org/x/crypto/x509roots/fallback/bundle"

	"cogarena/game/protocol"
)

const (
	targetOS, targetArch = "linux", "amd64"
	// tagDigits of an image's id make its tag, as in the platform's own builds, so that a stale
	// image never answers to a new manifest.
	tagDigits = 12
)

func serverPath(p protocol.Protocol) string { return "/bin/" + p.Traits().Executable }
func playerPath(p protocol.Protocol) string { return serverPath(p) + "-player" }

// programPath is the one program in an image.
const programPath = "/bin/" + leanName

// entry is a file, folder or link in an image.
type entry struct {
	tar.Header
	content []byte
}

// imageContents is an image before it is assembled.
type imageContents struct {
	entries      []entry
	command, env []string
}

// RootFS returns the files of every image as a tar archive: cogame under each
// game's entry-point names, and the CA roots.
func (s Source) RootFS(ctx context.Context) ([]byte, error) {
	entries, err := s.entries(ctx)
	if err != nil {
		return nil, err
	}
	return archiveOf(entries)
}

func (s Source) entries(ctx context.Context) ([]entry, error) {
	program, err := s.compile(ctx, "GOOS="+targetOS, "GOARCH="+targetArch, "GOAMD64=v1")
	if err != nil {
		return nil, err
	}
	entries := baseEntries(program)
	for _, p := range s.Games {
		for _, path := range []string{serverPath(p), playerPath(p)} {
			link := tar.Header{Typeflag: tar.TypeSymlink, Name: path[1:], Linkname: leanName, Mode: 0o777}
			entries = append(entries, entry{Header: link})
		}
	}
	return entries, nil
}

func baseEntries(program []byte) []entry {
	folder := func(path string, mode int64) entry {
		return entry{Header: tar.Header{Typeflag: tar.TypeDir, Name: path, Mode: mode}}
	}
	return []entry{
		folder("bin/", 0o755), folder("etc/", 0o755), folder("etc/ssl/", 0o755), folder("etc/ssl/certs/", 0o755),
		folder("tmp/", 0o1777),
		{tar.Header{Name: "etc/ssl/certs/ca-certificates.crt", Mode: 0o644}, caRoots()},
		{tar.Header{Name: programPath[1:], Mode: 0o755}, program},
	}
}

func archiveOf(entries []entry) ([]byte, error) {
	var files bytes.Buffer
	archive := tar.NewWriter(&files)
	for _, entry := range entries {
		entry.Size = int64(len(entry.content))
		if err := archive.WriteHeader(&entry.Header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(entry.content); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return files.Bytes(), err
}

// caRoots are Mozilla's, not this machine's, which may include a private authority.
func caRoots() (roots []byte) {
	for root := range bundle.Roots() {
		// A file cannot say that a root is trusted only in part.
		if root.Constraint == nil {
			roots = append(roots, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Certificate})...)
		}
	}
	return roots
}

// image returns an archive for docker load, and the tag that it loads under.
// The image runs as root, since the platform's runner mounts a private folder for the artifacts.
func (c imageContents) image(repository string) (archive []byte, tag string, err error) {
	files, err := archiveOf(c.entries)
	if err != nil {
		return nil, "", err
	}
	config := &v1.ConfigFile{
		OS: targetOS, Architecture: targetArch, RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{Cmd: c.command, Env: append([]string{"PATH=/bin"}, c.env...)},
	}
	archive, tag, err = assemble(repository, config, files)
	if err != nil {
		return nil, "", fmt.Errorf("assembling the image: %w", err)
	}
	return archive, tag, nil
}

func assemble(repository string, config *v1.ConfigFile, files []byte) ([]byte, string, error) {
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(files)), nil }
	layer, err := tarball.LayerFromOpener(open, tarball.WithCompressedCaching)
	if err != nil {
		return nil, "", err
	}
	image, err := mutate.ConfigFile(empty.Image, config)
	if err != nil {
		return nil, "", err
	}
	if image, err = mutate.AppendLayers(image, layer); err != nil {
		return nil, "", err
	}
	id, err := image.ConfigName()
	if err != nil {
		return nil, "", err
	}
	tag, err := name.NewTag(repository + ":coworld-" + id.Hex[:tagDigits])
	if err != nil {
		return nil, "", err
	}
	var archive bytes.Buffer
	err = tarball.Write(tag, image, &archive)
	return archive.Bytes(), tag.String(), err
}
