package turns

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"

	"cogarena/game"
)

// The values of a state field's secret tag, which tells the secrecy test what no view may depend on.
const (
	secretFromAll    = "all"    // no seat knows it
	secretFromOthers = "others" // it lists an entry for each seat, which only that seat knows
)

func checkSecretTags(t reflect.Type, place string, seen map[reflect.Type]bool) error {
	if seen[t] {
		return nil
	}
	seen[t] = true
	if isList(t) || t.Kind() == reflect.Map {
		return checkSecretTags(t.Elem(), place+"[]", seen)
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	for field := range t.Fields() {
		place, tag := place+"."+field.Name, field.Tag.Get("secret")
		if tag != "" && tag != secretFromAll && (tag != secretFromOthers || !isList(field.Type)) {
			return fmt.Errorf(`%s is tagged secret:%q: use "all", or "others" on a list with an entry for each seat`,
				place, tag)
		}
		if err := checkSecretTags(field.Type, place, seen); err != nil {
			return err
		}
	}
	return nil
}

func isList(t reflect.Type) bool { return t.Kind() == reflect.Slice || t.Kind() == reflect.Array }

// State returns a pointer to a match's state, for package turnstest.
func (k *kit) State(played game.Match) any { return played.(*match).world.state() }

// IsFault reports whether an error is a fault of the rules and not a refusal, for package turnstest.
func (k *kit) IsFault(err error) bool { return errors.As(err, new(fault)) }

// Hide changes what a seat must not know, for package turnstest: the other seats' notes, the messages that have not
// reached it, and the state's secret fields. Those take their values from a match with another seed, played as far.
func (k *kit) Hide(played game.Match, seat int, random *rand.Rand) bool {
	m := played.(*match)
	other := m.config.published()
	other.Seed = int64(random.Int32())
	donor := other.start()
	for !donor.Over() && donor.turn < m.turn {
		donor.playTurn(k.info.Fallback)
	}
	hide(reflect.ValueOf(m.world.state()).Elem(), reflect.ValueOf(donor.world.state()).Elem(), seat, false)

	const changed = "something else"
	m.talk = slices.Clone(m.talk)
	for i, message := range m.talk {
		if !m.hasReached(message, Seat(seat)) {
			m.talk[i].Text = changed
		}
	}
	for i, latest := range m.standing {
		if latest != nil && i != seat {
			m.standing[i] = &order{move: latest.move, shape: latest.shape, texts: texts{changed, changed, changed}}
		}
	}
	return true
}

func (m *match) playTurn(bot string) {
	requests, _ := m.Open()
	decisions := make([]game.Decision, len(requests))
	for i, request := range requests {
		decisions[i] = game.Decision{Request: request, Order: m.BotOrder(request, bot), Source: game.FromBot}
	}
	m.Answer(decisions)
	m.Advance(m.limits.Ticks)
}

// hide copies the secret parts of donor into v. Lists keep their lengths, since a hand's size is usually public.
func hide(v, donor reflect.Value, seat int, secret bool) {
	switch {
	case isList(v.Type()):
		for i := range min(v.Len(), donor.Len()) {
			hide(v.Index(i), donor.Index(i), seat, secret)
		}
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			field, given, tag := v.Field(i), donor.Field(i), v.Type().Field(i).Tag.Get("secret")
			if tag != secretFromOthers {
				hide(field, given, seat, secret || tag == secretFromAll)
				continue
			}
			for owner := range min(field.Len(), given.Len()) {
				hide(field.Index(owner), given.Index(owner), seat, secret || owner != seat)
			}
		}
	case secret:
		v.Set(donor)
	case v.Kind() == reflect.Map:
		for _, key := range v.MapKeys() {
			if given := donor.MapIndex(key); given.IsValid() {
				entry := detached(v.MapIndex(key), false)
				hide(entry, given, seat, false)
				v.SetMapIndex(key, entry)
			}
		}
	}
}
