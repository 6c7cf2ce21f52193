package pack

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/game/settings"
	"cogarena/internal/files"
	"cogarena/internal/player"
	"cogarena/internal/usage"
)

// What a package's folder holds.
const (
	ManifestFile = "coworld_manifest.json"
	ImageFile    = "image.tar"
	ViewerFolder = "static-replay-viewer"
	PlayerFile   = "player.tar"
)

// DefaultOwner stands in a manifest whose maker names nobody.
const DefaultOwner = "cogarena"

// maxSlugRunes keeps a policy's name well inside the limit on an image's.
const maxSlugRunes = 48

var (
	// publicVersion is the canonical form in PEP 440, by which the platform orders releases.
	publicVersion = regexp.MustCompile(`^\d+(\.\d+)*((a|b|rc)\d+)?(\.post\d+)?(\.dev\d+)?$`)
	notInSlug     = regexp.MustCompile(`[^a-z0-9]+`)
)

// Release is how a game is listed on the platform.
type Release struct {
	Name, Version, Owner string
	// Protocol, if set, is the version in which every variant greets its players.
	Protocol string
	// NoLogHints leaves out the one field of the manifest that early versions of the platform refuse.
	NoLogHints bool
}

// Built is an image that has been written.
type Built struct {
	Tag   string
	Bytes int
}

// Game writes a game's viewer, image and manifest into dir, the manifest last.
func (s Source) Game(ctx context.Context, p protocol.Protocol, release Release, dir string) (Built, error) {
	if !publicVersion.MatchString(release.Version) {
		return Built{}, usage.Errorf("the platform would refuse the version %q: use a form such as 1.2.0 or 1.2.0rc1",
			release.Version)
	}
	viewer := filepath.Join(dir, ViewerFolder)
	if err := checkViewerFolder(viewer); err != nil {
		return Built{}, err
	}
	entries, err := s.entries(ctx)
	if err != nil {
		return Built{}, err
	}
	contents := imageContents{entries: entries, command: []string{serverPath(p)}}
	archive, tag, err := contents.image("cogarena-" + p.Traits().Executable)
	if err != nil {
		return Built{}, err
	}
	manifest, err := manifestOf(p, release, tag)
	if err == nil {
		err = s.writeViewer(ctx, viewer)
	}
	if err == nil {
		err = files.Write(filepath.Join(dir, ImageFile), archive, files.Public)
	}
	if err == nil {
		err = files.Write(filepath.Join(dir, ManifestFile), manifest, files.Public)
	}
	return Built{Tag: tag, Bytes: len(archive)}, err
}

// Player writes into dir an image of the bundled player that enters one policy,
// labelled with its ID. The file is private, since it may hold a prompt.
func (s Source) Player(ctx context.Context, p protocol.Protocol, policy protocol.Bundled, dir string) (Built, error) {
	entries, err := s.entries(ctx)
	if err != nil {
		return Built{}, err
	}
	return imageContents{entries: entries, command: []string{playerPath(p)}}.writePlayer(p, policy, dir)
}

func (c imageContents) writePlayer(p protocol.Protocol, policy protocol.Bundled, dir string) (Built, error) {
	if strings.ContainsRune(policy.Prompt, 0) {
		return Built{}, usage.Errorf("the prompt holds a NUL character, which an image's environment cannot")
	}
	env := playerEnv(policy)
	env[player.EnvLabel] = policy.ID
	for _, variable := range slices.Sorted(maps.Keys(env)) {
		c.env = append(c.env, variable+"="+env[variable])
	}
	archive, tag, err := c.image(p.Traits().Executable + "-" + Slug(policy.ID))
	if err != nil {
		return Built{}, err
	}
	return Built{Tag: tag, Bytes: len(archive)}, files.Write(filepath.Join(dir, PlayerFile), archive, files.Private)
}

// Slug turns a label into a name that an image and a policy can both have.
func Slug(label string) string {
	slug := notInSlug.ReplaceAllString(strings.ToLower(label), "-")
	return cmp.Or(strings.Trim(game.Cut(slug, maxSlugRunes), "-"), "policy")
}

// CheckProtocol refuses a Protocol that the game does not speak.
func (r Release) CheckProtocol(p protocol.Protocol) error {
	key := p.Traits().VersionSetting
	switch {
	case r.Protocol == "":
		return nil
	case key == "":
		return usage.Errorf("--protocol does not apply to %s, which greets every player in the same way",
			p.Game().Info().Title)
	}
	if err := settings.ApplyAll(p.Game().NewConfig(), game.AppendJSON(nil, game.Object{key: r.Protocol})); err != nil {
		return usage.Errorf("--protocol: %w", err)
	}
	return nil
}
