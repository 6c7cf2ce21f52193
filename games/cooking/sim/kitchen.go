package sim

import "slices"

// Cell is a place on the map: 16*y + x, from the top left.
type Cell uint8

const (
	// RowStride is the distance from a cell to the one below it.
	RowStride = 16
	// Cells bounds every kitchen's cells.
	Cells = 9 * RowStride
)

// At returns the cell in column x and row y.
func At(x, y int) Cell { return Cell(y*RowStride + x) }

// X is the cell's column.
func (c Cell) X() int { return int(c % RowStride) }

// Y is the cell's row.
func (c Cell) Y() int { return int(c / RowStride) }

// Distance is the number of moves to another cell, were nothing in the way.
func (c Cell) Distance(to Cell) int {
	return max(c.X()-to.X(), to.X()-c.X()) + max(c.Y()-to.Y(), to.Y()-c.Y())
}

var actionOffsets = [Actions]int8{North: -RowStride, South: RowStride, West: -1, East: 1}

// Toward is the cell that an action aims at. From the floor, it is always on the map.
func (c Cell) Toward(a Action) Cell { return c + Cell(actionOffsets[a]) }

// Tile is what a cell is made of. The stations come in the order in which a plan's choices are listed.
type Tile uint8

// The tiles.
const (
	Outside Tile = iota
	Floor
	Counter
	VegStation
	MeatStation
	PlateStation
	ChopStation
	Pot
	Fryer
	Pass
	Sink
	Board
	Tiles // the number of kinds
)

// Stations lists the tiles of which every kitchen has exactly one.
var Stations = [...]Tile{VegStation, MeatStation, PlateStation, ChopStation, Pot, Fryer, Pass, Sink, Board}

var tileNames = [Tiles]struct {
	letter       byte
	plan, object string
}{
	Floor:        {'.', "", ""},
	Counter:      {'#', "", "wall"},
	VegStation:   {'V', "veg", "veg_station"},
	MeatStation:  {'M', "meat", "meat_station"},
	PlateStation: {'L', "plate", "plate_station"},
	ChopStation:  {'X', "chop", "chopping_station"},
	Pot:          {'O', "pot", "cooking_station"},
	Fryer:        {'F', "fryer", "fryer_station"},
	Pass:         {'S', "pass", "serving_station"},
	Sink:         {'W', "sink", "wash_station"},
	Board:        {'B', "board", "order_board"},
}

// String is a station's name in a plan, and empty for other tiles.
func (t Tile) String() string { return tileNames[t].plan }

// Object is the tile's object type in tags and replays.
func (t Tile) Object() string { return tileNames[t].object }

// Letter is how a map draws the tile.
func (t Tile) Letter() byte { return tileNames[t].letter }

// Kitchen is a map. Callers must not change it.
type Kitchen struct {
	Name, Title string
	// Obstacle says in a sentence what makes this kitchen hard.
	Obstacle string
	// Rows draws the map, with @ where the cogs start.
	Rows []string

	Index         int // in Kitchens
	Width, Height int
	Tiles         [Cells]Tile
	Starts        [Seats]Cell
	// Place says where each of the Stations is.
	Place [Tiles]Cell
	// Counters lists every counter, in reading order.
	Counters []Cell
	// Inner marks the counters off the border that touch floor.
	Inner [Cells]bool
}

// FindKitchen returns the kitchen of that name, or nil.
func FindKitchen(name string) *Kitchen {
	if i := slices.IndexFunc(Kitchens, func(k *Kitchen) bool { return k.Name == name }); i >= 0 {
		return Kitchens[i]
	}
	return nil
}

// IsLeft reports whether a cell lies in the left half.
func (k *Kitchen) IsLeft(c Cell) bool { return c.X() < k.Width/2 }

// Reachable lists the Stations that a cog can walk up to from a floor cell, other cogs aside.
func (k *Kitchen) Reachable(from Cell) []Tile {
	var seen [Cells]bool
	for queue := []Cell{from}; len(queue) > 0; queue = queue[1:] {
		for _, move := range Moves {
			next := queue[0].Toward(move)
			if !seen[next] && k.Tiles[next] == Floor {
				queue = append(queue, next)
			}
			seen[next] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(Stations[:]), func(t Tile) bool { return !seen[k.Place[t]] })
}

// BesideInner reports whether a floor cell touches an inner counter.
func (k *Kitchen) BesideInner(c Cell) bool {
	return slices.ContainsFunc(Moves[:], func(move Action) bool { return k.Inner[c.Toward(move)] })
}

// survey fills in all that follows from the kitchens' rows.
func survey(kitchens []*Kitchen) []*Kitchen {
	for i, k := range kitchens {
		k.Index, k.Width, k.Height = i, len(k.Rows[0]), len(k.Rows)
		starts := k.Starts[:0]
		for y, row := range k.Rows {
			for x := range row {
				tile := tileDrawn(row[x])
				k.Tiles[At(x, y)], k.Place[tile] = tile, At(x, y)
				if row[x] == '@' {
					starts = append(starts, At(x, y))
				} else if tile == Counter {
					k.Counters = append(k.Counters, At(x, y))
				}
			}
		}
		for _, c := range k.Counters {
			k.Inner[c] = c.X() > 0 && c.X() < k.Width-1 && c.Y() > 0 && c.Y() < k.Height-1 &&
				slices.ContainsFunc(Moves[:], func(move Action) bool { return k.Tiles[c.Toward(move)] == Floor })
		}
	}
	return kitchens
}

func tileDrawn(letter byte) Tile {
	for tile := range Tiles {
		if tile.Letter() == letter {
			return tile
		}
	}
	return Floor
}
