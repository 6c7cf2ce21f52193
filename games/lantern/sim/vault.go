package sim

// The one map, and its size in pixels.
const (
	MapName = "vault"
	Width   = 1235
	Height  = 659
)

// Nook is a room with one opening, which a crate can close.
type Nook struct {
	Anchor  Point
	Opening [2]Point
}

// What is on the map. Lists of three are by rank. Callers must not change any of it.
var (
	Obstacles = []Rect{
		{0, 0, 16, 659}, {0, 0, 1235, 16}, {0, 643, 1235, 16}, {120, 470, 16, 100},
		{150, 180, 16, 120}, {188, 230, 128, 16}, {188, 246, 16, 60}, {188, 353, 16, 60},
		{188, 413, 128, 16}, {260, 60, 48, 48}, {300, 230, 16, 199}, {380, 430, 47, 16},
		{380, 446, 16, 67}, {380, 513, 141, 16}, {392, 132, 48, 48}, {392, 479, 48, 48},
		{430, 300, 220, 16}, {474, 430, 47, 16}, {505, 446, 16, 67}, {585, 343, 220, 16},
		{714, 130, 141, 16}, {714, 146, 16, 67}, {714, 213, 47, 16}, {795, 132, 48, 48},
		{795, 479, 48, 48}, {808, 213, 47, 16}, {839, 146, 16, 67}, {919, 230, 16, 199},
		{919, 230, 128, 16}, {919, 413, 128, 16}, {927, 551, 48, 48}, {1031, 246, 16, 60},
		{1031, 353, 16, 60}, {1069, 359, 16, 120}, {1099, 89, 16, 100}, {1219, 0, 16, 659},
	}
	Pen  = Rect{558, 545, 120, 110}
	Door = Rect{558, 545, 120, 8}
	// Walls are the obstacles and the pen's two sides.
	Walls = append([]Rect{{558, 545, 8, 110}, {670, 545, 8, 110}}, Obstacles...)

	HiderSpawns  = [TeamSize]Point{{150, 110}, {617, 110}, {1085, 110}}
	SeekerSpawns = [TeamSize]Point{{588, 600}, {617, 600}, {646, 600}}
	CaughtPen    = Point{617, 620}
	FarCorner    = Point{1085, 90}
	Centre       = Point{617, 329}

	CrateStarts = [MaxCrates]Point{
		{150, 329}, {1085, 330}, {250, 290}, {985, 369}, {450, 380},
		{785, 279}, {300, 180}, {935, 479}, {617, 270}, {618, 389},
	}
	Nooks = [TeamSize]Nook{
		{Point{240, 329}, [2]Point{{196, 306}, {196, 353}}},
		{Point{450, 490}, [2]Point{{427, 446}, {474, 446}}},
		{Point{995, 329}, [2]Point{{1039, 306}, {1039, 353}}},
	}
	SweepLanes = [TeamSize][5]Point{
		{{617, 500}, {205, 470}, {205, 100}, {340, 100}, {340, 440}},
		{{617, 500}, {617, 240}, {880, 300}, {400, 300}, {617, 380}},
		{{617, 500}, {1030, 470}, {1030, 100}, {890, 100}, {890, 440}},
	}
)

const (
	// A cog is a square that reaches smallBody pixels from its centre against
	// walls and cogs, and largeBody against crates.
	smallBody = 6
	largeBody = 10
	// CrateSize is the side of a crate.
	CrateSize = 48
	crateHalf = CrateSize / 2
	// MaxStride is the most pixels that a cog covers on one axis in a tick.
	MaxStride = seekerSpeed / Fine
)

// floor has a bit for each pixel at which some shape overlaps no wall. Pixels
// are numbered row by row, and the spare ones around the map are never open.
type floor [floorPixels / 64]uint64

const (
	floorRow    = 1280
	floorPixels = 1 << 20
)

var cogFloor, strideFloor, crateFloor floor

// The slip floors hold the pixels from which a sidestep leads onto cogFloor,
// for a cog that travels along x and along y.
var slipFloorX, slipFloorY floor

func init() {
	cogFloor.lay(smallBody, smallBody)
	strideFloor.lay(smallBody+MaxStride, smallBody+MaxStride)
	crateFloor.lay(crateHalf, crateHalf-1)
	for shift := 1; shift <= maxSidestep; shift++ {
		slipFloorX.include(&cogFloor, shift*floorRow)
		slipFloorY.include(&cogFloor, shift)
	}
}

// include opens the pixels whose number is a given distance from one that is open in other, either way.
func (f *floor) include(other *floor, distance int) {
	words, bits := distance/64, distance%64
	for i := range Height * floorRow / 64 {
		f[i] |= other[i+words]>>bits | other[i+words+1]<<(64-bits)
		f[i+words] |= other[i] << bits
		f[i+words+1] |= other[i] >> (64 - bits)
	}
}

// lay fills f for a square that reaches so far before and after its centre.
func (f *floor) lay(before, after int) {
	paint := func(r Rect, open uint64) {
		var row [floorRow / 64]uint64
		for x := max(r.X, 0); x < min(r.X+r.W, Width); x++ {
			row[x/64] |= 1 << (x % 64)
		}
		for y := max(r.Y, 0); y < min(r.Y+r.H, Height); y++ {
			for i, covered := range row {
				word := &f[y*len(row)+i]
				*word = *word&^covered | open&covered
			}
		}
	}
	paint(Rect{0, 0, Width, Height}, ^uint64(0))
	for _, wall := range Walls {
		paint(wall.grown(after, before), 0)
	}
}

func (f *floor) has(pixel int) bool { return f[uint(pixel)%floorPixels/64]&(1<<(uint(pixel)%64)) != 0 }

// open takes a point that is on the map or just outside it.
func (f *floor) open(p Point) bool { return f.has(p.Y*floorRow + p.X) }

// Free reports whether a cog can stand at p, as far as walls go.
func Free(p Point) bool { return Rect{0, 0, Width, Height}.Contains(p) && cogFloor.open(p) }
