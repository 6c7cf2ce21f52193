package sim

// SoundKind says what made a sound.
type SoundKind uint8

// The kinds of sound.
const (
	StepSound SoundKind = iota
	PushSound
	BreakSound
)

var soundKinds = [...]struct {
	name            string
	radius, scatter int
}{{"step", 260, 40}, {"push", 420, 60}, {"break", 900, 30}}

func (k SoundKind) String() string { return soundKinds[k].name }

// Radius is how far the sound carries, through walls too.
func (k SoundKind) Radius() int { return soundKinds[k].radius }

const (
	// SoundTicks is how long a sound lasts.
	SoundTicks = 24
	// The least ticks between one cog's footsteps, and between one crate's reported pushes.
	stepInterval = 24
	pushInterval = 12
	// maxSounds is room for every cog's steps and every crate's pushes and breaking.
	maxSounds = Seats*(SoundTicks/stepInterval+1) + MaxCrates*(SoundTicks/pushInterval+2)
)

// Sound is a noise, at a position that has been scattered from its source.
type Sound struct {
	Kind  SoundKind
	Pos   Point
	Birth int
}

// Audible reports whether the sound carries to p.
func (s Sound) Audible(p Point) bool { return s.Pos.Dist2(p) <= s.Kind.Radius()*s.Kind.Radius() }

// Sounds lists the live sounds, oldest first.
func (w *World) Sounds() []Sound { return w.sounds[:w.soundCount] }

func (w *World) makeSound(kind SoundKind, source Point) {
	scatter := soundKinds[kind].scatter
	source.X += w.rand.Below(2*scatter+1) - scatter
	source.Y += w.rand.Below(2*scatter+1) - scatter
	w.sounds[w.soundCount] = Sound{kind, source.Inset(0), w.Tick}
	w.soundCount++
	w.emit(Event{Kind: Sounded, Sound: kind, Pos: source.Inset(0)})
}

func (w *World) expireSounds() {
	for w.soundCount > 0 && w.Tick-w.sounds[0].Birth >= SoundTicks {
		w.soundCount = copy(w.sounds[:], w.Sounds()[1:])
	}
}
