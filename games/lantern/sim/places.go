package sim

// Room is a walled place with one doorway. All but the north room are Nooks.
type Room struct {
	Name  string
	Floor Rect
	// Door is the middle of the doorway.
	Door Point
}

// Rooms lists the map's rooms. Callers must not change it.
var Rooms = [...]Room{
	{"the west room", Rect{204, 246, 96, 167}, Point{196, 329}},
	{"the east room", Rect{935, 246, 96, 167}, Point{1039, 329}},
	{"the north room", Rect{730, 146, 109, 67}, Point{784, 221}},
	{"the south room", Rect{396, 446, 109, 67}, Point{450, 438}},
}

// RoomAt is the room that holds p, or nil.
func RoomAt(p Point) *Room {
	for i := range Rooms {
		if Rooms[i].Floor.Contains(p) {
			return &Rooms[i]
		}
	}
	return nil
}

// PlaceName names the room, the pen or else the ninth of the floor in which p lies. It reads well after "in".
func PlaceName(p Point) string {
	if room := RoomAt(p); room != nil {
		return room.Name
	}
	if Pen.Contains(p) {
		return "the pen"
	}
	p = p.Inset(0)
	return "the " + [3][3]string{
		{"north-west", "north", "north-east"},
		{"west", "middle", "east"},
		{"south-west", "south", "south-east"},
	}[3*p.Y/Height][3*p.X/Width]
}
