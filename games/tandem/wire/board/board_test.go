package board

import (
	"flag"
	"image"
	"image/png"
	"os"
	"testing"

	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/wire/sprite"
)

var pictureFile = flag.String("png", "", "write a picture of the board to this file")

// crash is a world that has scraped a wall and just dropped its couch.
func crash(t *testing.T) *Scene {
	w := sim.New(sim.Rules{
		MaxTicks: 2400, TurnTicks: 48, RegripTicks: 2, MaxForce: 600_000, GripLimit: 1, DamageCap: 1000,
	}, sim.Generate(3))
	w.Give(sim.Fore, 0, sim.Order{Drive: sim.Vec{X: 100, Y: 90}, Effort: sim.Full})
	w.Give(sim.Aft, 0, sim.Order{Drive: sim.Vec{X: 100, Y: 40}, Effort: 200, Twist: 40})
	scene := NewScene(w)
	for len(scene.scuffs) == 0 || len(scene.dustPlaces()) == 0 || w.Phase != sim.Carrying ||
		w.Carriers[sim.Aft].Force == (sim.Vec{}) {
		if w.Done {
			t.Fatal("the couch never crashed")
		}
		w.Step()
		scene.Stepped(w.EventsAt(w.Tick - 1))
	}
	return scene
}

func open(t *testing.T, scene *Scene, viewer int) *sprite.Screen {
	t.Helper()
	screen := sprite.NewScreen()
	for _, batch := range append(Opening(scene.world.Course), Sprites(viewer), scene.Frame(viewer, nil)) {
		if err := screen.Apply(batch); err != nil || len(batch) > sprite.MaxMessageBytes {
			t.Fatalf("a batch of %d bytes: %v", len(batch), err)
		}
	}
	return screen
}

func TestObjectsHaveTheProtocolsIDsLabelsAndSizes(t *testing.T) {
	scene := crash(t)
	screen := open(t, scene, sim.Aft)
	for _, want := range []struct {
		object, width uint16
		z             int16
		label         string
	}{
		{30, 2220, -1000, "floor"}, {36, 2220, -1000, "floor"}, {1422, 52, 90, "doorway"}, {1000, 136, 100, "couch"},
		{1010, 176, 120, "cog Cobalt"}, {1011, 176, 121, "cog Rust"}, {1200, 18, 200, "scuff"},
		{1109, 10, 401, "force Rust"},
		{1147, 10, 411, "strain"}, {1401, 60, 520, "dust"}, {1020, 20, 300, "own cog"}, {1022, 1, 999, "own seat Rust"},
	} {
		object := screen.Objects[want.object]
		shown := screen.Sprites[object.Sprite]
		if object.Z != want.z || shown.Label != want.label || shown.Width != want.width {
			t.Errorf("%+v shows %q, %d wide; want %+v", object, shown.Label, shown.Width, want)
		}
	}
	own, marker := pixel(scene.world.Handle(sim.Aft)), screen.Objects[1020]
	if int(marker.X) != own.X-10 || int(marker.Y) != own.Y-108 || screen.Viewports[0] != image.Pt(2220, 1260) ||
		screen.Sprites[36].Height != 108 {
		t.Errorf("the marker %+v for a cog at %v, or the floor's size, is off", marker, own)
	}
	for _, partners := range []uint16{1100, 1140} {
		_, toSeat := screen.Objects[partners]
		if _, toSpectator := open(t, scene, Spectator).Objects[partners]; toSeat || !toSpectator {
			t.Errorf("object %d: shown to the partner %v, to a spectator %v", partners, toSeat, toSpectator)
		}
	}
}

func TestThePictureShowsWallsWhereTheyAre(t *testing.T) {
	scene := crash(t)
	picture := image.NewNRGBA(image.Rect(0, 0, Width, Height))
	open(t, scene, Spectator).Draw(picture, 0)
	light := func(p sim.Vec) bool { return picture.NRGBAAt(pixel(p).X, pixel(p).Y).G > 128 }
	for _, wall := range scene.world.Course.Walls {
		if wall.Kind == sim.Block && light(wall.Centre()) {
			t.Errorf("%+v looks like floor", wall)
		}
	}
	for _, room := range scene.world.Course.Route[1:] {
		if !light(room.Centre().Add(sim.Vec{X: 300_000, Y: 500_000})) {
			t.Errorf("%+v looks like wall", room)
		}
	}
	if *pictureFile != "" {
		file, err := os.Create(*pictureFile)
		if err != nil || png.Encode(file, picture) != nil || file.Close() != nil {
			t.Fatal("cannot write the picture", err)
		}
	}
}

func BenchmarkOpening(b *testing.B) {
	for course := sim.Generate(3); b.Loop(); {
		Opening(course)
	}
}
