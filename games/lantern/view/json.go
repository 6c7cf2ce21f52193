package view

import (
	"strconv"

	"cogarena/game"
	"cogarena/games/lantern/sim"
)

// A server sends six views a turn, and encoding them from their tags took a fifth of an episode's time. This file
// writes the same bytes directly. Only an order's texts can need escaping: every other string is one of our names.

// Writer writes the views of one moment, and works out only once what a team's views share.
type Writer struct {
	views Builder
	world *sim.World
	// These hold the fields from the map to the team, or nothing until they are first wanted.
	hiding, seeking object
}

// Begin starts on a world, which must not change until the next Begin.
func (x *Writer) Begin(w *sim.World) { x.world, x.hiding, x.seeking = w, x.hiding[:0], x.seeking[:0] }

// Append appends a seat's view.
func (x *Writer) Append(text []byte, seat int) []byte {
	if x.world.Cogs[seat].Hider {
		v := x.views.Hider(x.world, seat)
		if len(x.hiding) == 0 {
			x.hiding = v.sharedFields(x.hiding)
		}
		return v.append(text, x.hiding)
	}
	if len(x.seeking) == 0 {
		x.views.shareSeeking(x.world)
		x.seeking = x.views.seeker.sharedFields(x.seeking)
	}
	return x.views.personalise(x.world, seat).append(text, x.seeking)
}

// object is JSON text to which fields are being added. Each key comes with the punctuation around it.
type object []byte

func (o object) raw(text string) object { return append(o, text...) }

func (o object) name(key, name string) object { return append(append(append(o, key...), name...), '"') }

func (o object) int(key string, n int) object { return game.AppendInt(append(o, key...), n) }

func (o object) bool(key string, set bool) object { return strconv.AppendBool(append(o, key...), set) }

func (o object) pair(key string, p [2]int) object {
	return append(game.AppendInt(append(game.AppendInt(append(o, key...), p[0]), ','), p[1]), ']')
}

func (o object) seconds(key string, s float64) object {
	if whole := int(s); float64(whole) == s {
		return o.int(key, whole)
	}
	return strconv.AppendFloat(append(o, key...), s, 'f', -1, 64)
}

func (o object) crateOrNull(key string, name *string) object {
	if name == nil {
		return o.raw(key).raw("null")
	}
	return o.raw(key).name(`"`, *name)
}

// list adds a list of objects. Fields writes those of one, from its opening brace on.
func list[T any](o object, key string, items []T, fields func(*T, object) object) object {
	o = o.raw(key)
	for i := range items {
		if i > 0 {
			o = append(o, ',')
		}
		o = append(fields(&items[i], o), '}')
	}
	return append(o, ']')
}

func (v *Hider) sharedFields(o object) object {
	o = list(append(o.raw(`,"map":`), v.Map...), `,"crates":[`, v.Crates, (*Crate).fields)
	return list(o, `,"team":[`, v.Team, (*HiderMate).fields)
}

func (v *Hider) append(text []byte, shared object) []byte {
	you := &v.You
	o := v.Moment.fields(text).name(`,"you":{"alias":"`, you.Alias).pair(`,"pos":[`, you.Pos).int(`,"aim":`, you.Aim).
		bool(`,"crawl":`, you.Crawl).bool(`,"found":`, you.Found).seconds(`,"hidden_s":`, you.Hidden).
		int(`,"locks_left":`, you.LocksLeft)
	o = append(o.raw("}"), shared...)
	o = list(o, `,"seekers_seen":[`, v.Seekers, (*SeenSeeker).fields)
	o = list(o, `,"beams":[`, v.Beams, (*Beam).fields)
	o = list(o, `,"sounds":[`, v.Sounds, (*Sound).fields)
	return o.int(`,"found_count":`, v.FoundCount).lastOrder(v.LastOrder).raw("}")
}

func (v *Seeker) sharedFields(o object) object {
	o = list(append(o.raw(`,"map":`), v.Map...), `,"lit":{"crates":[`, v.Lit.Crates, (*Crate).fields)
	o = list(o, `,"hiders":[`, v.Lit.Hiders, (*LitHider).fields)
	return list(o, `},"team":[`, v.Team, (*SeekerMate).fields)
}

func (v *Seeker) append(text []byte, shared object) []byte {
	o := v.You.fields(v.Moment.fields(text).raw(`,"you":`)).crateOrNull(`,"prying":`, v.You.Prying)
	o = append(o.raw("}"), shared...)
	o = list(o, `,"sounds":[`, v.Sounds, (*Sound).fields)
	o = list(o, `,"found":[`, v.Found, (*Find).fields)
	return o.int(`,"found_count":`, v.FoundCount).int(`,"hiders_left":`, v.HidersLeft).lastOrder(v.LastOrder).raw("}")
}

func (o object) lastOrder(order *sim.OrderText) object {
	if order == nil {
		return o.raw(`,"your_last_order":null`)
	}
	o = o.name(`,"your_last_order":{"intent":"`, order.Intent).pair(`,"target":[`, order.Target).
		crateOrNull(`,"crate":`, order.Crate).name(`,"aim":"`, order.Aim).bool(`,"crawl":`, order.Crawl)
	o = game.AppendString(o.raw(`,"note":`), order.Note)
	return append(game.AppendString(o.raw(`,"say":`), order.Say), '}')
}

func (m *Moment) fields(o object) object {
	o = o.int(`{"turn":`, m.Turn).int(`,"of":`, m.Of).int(`,"half":`, m.Half).name(`,"act":"`, m.Act).
		seconds(`,"clock":{"act_left_s":`, m.Clock.ActLeft)
	if m.Clock.HuntLeft != 0 {
		o = o.seconds(`,"hunt_left_s":`, m.Clock.HuntLeft)
	}
	return o.raw("}")
}

func (c *Crate) fields(o object) object {
	return o.name(`{"id":"`, c.ID).pair(`,"pos":[`, c.Pos).name(`,"state":"`, c.State)
}

func (s *Sound) fields(o object) object {
	return o.name(`{"kind":"`, s.Kind).pair(`,"pos":[`, s.Pos).int(`,"age_ticks":`, s.Age)
}

func (m *HiderMate) fields(o object) object {
	return o.name(`{"alias":"`, m.Alias).pair(`,"pos":[`, m.Pos).bool(`,"found":`, m.Found).
		seconds(`,"hidden_s":`, m.Hidden)
}

func (s *SeenSeeker) fields(o object) object {
	return o.name(`{"alias":"`, s.Alias).pair(`,"pos":[`, s.Pos).int(`,"aim":`, s.Aim).int(`,"dist":`, s.Dist)
}

func (b *Beam) fields(o object) object {
	return o.int(`{"bearing":`, b.Bearing).name(`,"band":"`, b.Band)
}

func (m *SeekerMate) fields(o object) object {
	return o.name(`{"alias":"`, m.Alias).pair(`,"pos":[`, m.Pos).int(`,"aim":`, m.Aim).
		name(`,"heartbeat":"`, m.Heartbeat)
}

func (h *LitHider) fields(o object) object {
	return o.name(`{"alias":"`, h.Alias).pair(`,"pos":[`, h.Pos).name(`,"lit_by":"`, h.LitBy).
		int(`,"streak_ticks":`, h.Streak)
}

func (f *Find) fields(o object) object {
	return o.name(`{"alias":"`, f.Alias).seconds(`,"at_s":`, f.At).name(`,"by":"`, f.By).name(`,"mode":"`, f.Mode)
}
