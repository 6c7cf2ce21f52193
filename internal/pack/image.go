package pack

import (
	"archive/tar"
	"bytes"
	"context"
	"encoding/pem"
	"fmt"
	"io"
	"maps"
	"slices"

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

// RootFS returns the files of every image as a tar archive: cogame under each
// game's entry-point names, and the CA roots.
func (s Source) RootFS(ctx context.Context) ([]byte, error) {
	binary, err := s.compile(ctx, "GOOS="+targetOS, "GOARCH="+targetArch, "GOAMD64=v1")
	if err != nil {
		return nil, err
	}
	type entry struct {
		tar.Header
		content []byte
	}
	folder := func(path string, mode int64) entry {
		return entry{Header: tar.Header{Typeflag: tar.TypeDir, Name: path, Mode: mode}}
	}
	entries := []entry{
		folder("bin/", 0o755), folder("etc/", 0o755), folder("etc/ssl/", 0o755), folder("etc/ssl/certs/", 0o755),
		folder("tmp/", 0o1777),
		{tar.Header{Name: "etc/ssl/certs/ca-certificates.crt", Mode: 0o644}, caRoots()},
		{tar.Header{Name: "bin/cogame", Mode: 0o755}, binary},
	}
	for _, p := range s.Games {
		for _, path := range []string{serverPath(p), playerPath(p)} {
			link := tar.Header{Typeflag: tar.TypeSymlink, Name: path[1:], Linkname: "cogame", Mode: 0o777}
			entries = append(entries, entry{Header: link})
		}
	}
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
	err = archive.Close()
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
func (s Source) image(
	ctx context.Context, repository, command string, env map[string]string,
) (archive []byte, tag string, err error) {
	files, err := s.RootFS(ctx)
	if err != nil {
		return nil, "", err
	}
	config := &v1.ConfigFile{
		OS: targetOS, Architecture: targetArch, RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{Cmd: []string{command}, Env: []string{"PATH=/bin"}},
	}
	for _, variable := range slices.Sorted(maps.Keys(env)) {
		config.Config.Env = append(config.Config.Env, variable+"="+env[variable])
	}
	if archive, tag, err = assemble(repository, config, files); err != nil {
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
