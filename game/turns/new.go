package turns

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/game/settings"
)

const (
	defaultVariant    = "default"
	defaultTalkRunes  = 200
	defaultNoteRunes  = 400
	defaultAsideRunes = 140
	defaultHistory    = 20
	promptRunes       = 4000
)

const unevenSides = "for sides of different sizes, leave out Teams and Deal roles in Start"

var plainName = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)

// MustNew is New for a package's variable. It panics with New's error.
func MustNew[C, S, V, O any](rules Rules[C, S, V, O]) protocol.Protocol {
	made, err := New(rules)
	if err != nil {
		panic(err)
	}
	return made
}

// New makes a game of its rules. It checks them, and the opening position of every variant; its error names the fix.
func New[C, S, V, O any](rules Rules[C, S, V, O]) (protocol.Protocol, error) {
	k, err := build(rules)
	if err != nil {
		return nil, fmt.Errorf("the rules of %s: %w", cmp.Or(rules.Name, "a game"), err)
	}
	return k, nil
}

func build[C, S, V, O any](r Rules[C, S, V, O]) (*kit, error) {
	if err := r.checkComplete(); err != nil {
		return nil, err
	}
	k := &kit{
		logic:    &typedLogic[C, S, V, O]{r},
		viewType: reflect.TypeFor[V](), info: r.info(), board: r.Board,
		minSeats: cmp.Or(r.MinSeats, r.Seats), maxSeats: cmp.Or(r.MaxSeats, r.Seats),
		noteRunes: orDefault(r.NoteRunes, defaultNoteRunes), asideRunes: orDefault(r.AsideRunes, defaultAsideRunes),
		history: orDefault(r.History, defaultHistory),
	}
	k.hasPhases, k.info.Review = r.Phase != nil, game.ReviewTraits{Champion: r.Champion, Budget: r.ReviewBudget}
	k.info.Drill = r.Drill
	k.info.Showcase = []string{k.info.Champion()}
	if k.info.Competitive() {
		k.info.Showcase = slices.Compact(append(k.info.Showcase, k.info.Fallback))
	}
	if r.Talk != nil {
		k.talkRunes, k.talkDelay = orDefault(r.Talk.Runes, defaultTalkRunes), r.Talk.Delay
		k.talkIsOpen = r.Talk.Hears == nil
	}
	k.traits = k.newTraits(r.Tags)

	var orderErr error
	k.order, orderErr = newOrderShape(reflect.TypeFor[O]())
	err := errors.Join(
		k.checkSeats(), k.checkNames(), orderErr,
		checkStruct(reflect.TypeFor[C](), "Settings", plainView),
		checkStruct(reflect.TypeFor[S](), "State", plainState),
		checkStruct(reflect.TypeFor[V](), "View", plainView),
	)
	if err == nil {
		err = errors.Join(k.checkSettings(), checkSecretTags(reflect.TypeFor[S](), "State", map[reflect.Type]bool{}))
	}
	if err != nil {
		return nil, err
	}
	k.info.OrderKeys = k.order.keys()
	return k, k.checkVariants()
}

// orDefault reads a cap, in which zero asks for the default and Off for none.
func orDefault(value, standard int) int { return max(cmp.Or(value, standard), 0) }

func (r *Rules[C, S, V, O]) checkComplete() error {
	var problems []error
	need := func(present bool, field, what string) {
		if !present {
			problems = append(problems, fmt.Errorf("set %s to %s", field, what))
		}
	}
	need(plainName.MatchString(r.Name), "Name", `lower-case letters, digits, "-" and "_", starting with a letter`)
	need(r.Summary != "", "Summary", "one sentence about the game")
	need(r.Seats > 0, "Seats", "the usual number of seats")
	need(r.Starter != "", "Starter", "a strategy prompt for users to begin from")
	need(r.Limits != nil, "Limits", "a function that gives the most turns and the range of scores")
	need(r.Explain != nil, "Explain", "a function that states the rules to a model")
	need(r.Start != nil, "Start", "a function that returns the opening position")
	need(r.View != nil, "View", "a function that returns what a seat knows")
	need(r.Step != nil, "Step", "a function that carries out the orders")
	need(r.Score != nil, "Score", "a function that gives a seat's score")
	need(len(r.Bots) > 0, "Bots", "at least one bot, which stands in when a model fails")
	for i, bot := range r.Bots {
		place := fmt.Sprintf("Bots[%d].", i)
		need(plainName.MatchString(bot.Name), place+"Name", "a word in lower case")
		need(bot.Summary != "", place+"Summary", "one sentence about how it plays")
		need(bot.Play != nil, place+"Play", "a function that returns its order")
	}
	for i, variant := range r.Variants {
		place := fmt.Sprintf("Variants[%d].", i)
		need(plainName.MatchString(variant.ID), place+"ID", "a word in lower case")
		need(variant.Summary != "", place+"Summary", "one sentence about what it changes")
	}
	need(!r.Cooperative || len(r.Teams) == 0, "either Cooperative or Teams", "say who shares a score, not both")
	need(r.Board == nil || isBoard(r.Board), "Board", "files with board.js or controls.js at the top, not in a folder")
	need(r.Talk == nil || r.Talk.Delay >= 0, "Talk.Delay", "0 or more turns")
	return errors.Join(problems...)
}

func (r *Rules[C, S, V, O]) info() game.Info {
	info := game.Info{
		Name: r.Name, Title: cmp.Or(r.Title, capitalised(r.Name)), Summary: r.Summary,
		Seats: r.Seats, Teams: r.Teams,
		FreeForAll: !r.Cooperative && len(r.Teams) == 0 && max(r.Seats, r.MaxSeats) > 1,
		Variants:   completeVariants(r.Variants),
		LooseRange: true,
		Fallback:   cmp.Or(r.Fallback, r.Bots[0].Name),
		Starter:    strings.TrimSpace(r.Starter) + "\n", PromptCap: promptRunes,
	}
	for _, bot := range r.Bots {
		info.Bots = append(info.Bots, game.Bot{Name: bot.Name, Summary: bot.Summary})
	}
	return info
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// completeVariants adds the two variants that every game has, and puts the default first.
func completeVariants(own []game.Variant) []game.Variant {
	variants := slices.Clone(own)
	find := func(id string) int {
		return slices.IndexFunc(variants, func(v game.Variant) bool { return v.ID == id })
	}
	first := game.Variant{ID: defaultVariant, Summary: "The game with its usual settings."}
	if index := find(defaultVariant); index >= 0 {
		first = variants[index]
		variants = slices.Delete(variants, index, index+1)
	}
	variants = slices.Insert(variants, 0, first)
	if find(game.CertificationVariant) < 0 {
		variants = append(variants, game.Variant{
			ID: game.CertificationVariant, Settings: `{"seed":42}`,
			Summary: "The platform's smoke test, which bots play.",
		})
	}
	for i, v := range variants {
		variants[i].Title, variants[i].Settings = cmp.Or(v.Title, capitalised(v.ID)), cmp.Or(v.Settings, "{}")
	}
	return variants
}

func (k *kit) checkSeats() error {
	switch seats := k.info.Seats; {
	case k.maxSeats > len(aliases):
		return fmt.Errorf("there may be %d seats: set Seats and MaxSeats to at most %d", k.maxSeats, len(aliases))
	case k.minSeats < 1 || k.minSeats > seats || k.maxSeats < seats:
		return fmt.Errorf("set MinSeats (%d) and MaxSeats (%d) so that Seats (%d) lies between them, and from 1 up",
			k.minSeats, k.maxSeats, seats)
	case len(k.info.Teams) == 1:
		return errors.New("there is one team: set Cooperative in place of Teams")
	case len(k.info.Teams) > 0 && seats%len(k.info.Teams) != 0:
		return fmt.Errorf("make Seats (%d) a multiple of the %d teams; %s", seats, len(k.info.Teams), unevenSides)
	case checkDistinct("teams are called", k.info.Teams) != nil:
		return errors.New("a name is in Teams twice: name each team once; " + unevenSides)
	}
	return nil
}

func (k *kit) checkNames() error {
	bots := k.info.BotNames()
	for _, role := range [][2]string{{"Fallback", k.info.Fallback}, {"Champion", k.info.Champion()}} {
		if !k.info.HasBot(role[1]) {
			return fmt.Errorf("%s: %w", role[0], game.Unknown("bot", role[1], bots))
		}
	}
	if i := slices.IndexFunc(bots, func(bot string) bool { return slices.Contains(reservedBotNames, bot) }); i >= 0 {
		return fmt.Errorf("%q has a meaning of its own as a policy: give the bot another name", bots[i])
	}
	return errors.Join(
		checkDistinct("bots are called", bots),
		checkDistinct("variants have the id", k.info.VariantIDs()),
	)
}

// reservedBotNames mean something else on the command line or in a registration.
var reservedBotNames = []string{"human", "recorded", "true", "false", "yes", "no"}

func checkDistinct(what string, names []string) error {
	for i, name := range names {
		if slices.Index(names, name) < i {
			return fmt.Errorf("two %s %q: rename one", what, name)
		}
	}
	return nil
}

func checkStruct(t reflect.Type, place string, p forbiddenKinds) error {
	if t.Kind() != reflect.Struct {
		return fmt.Errorf("%s is a %v: make it a struct", place, t)
	}
	return p.check(t, place, map[reflect.Type]bool{})
}

// describeTagged describes a struct, and insists on a json and a help tag for each field.
func describeTagged(t reflect.Type, place string) (described []settings.Setting, err error) {
	for _, field := range reflect.VisibleFields(t) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if !field.Anonymous && (key == "" || field.Tag.Get("help") == "") {
			return nil, fmt.Errorf("%s.%s needs tags, such as `json:%q help:\"What it means.\"`",
				place, field.Name, strings.ToLower(field.Name))
		}
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf(`%s: %v; write bounds as in range:"1..10"`, place, cause)
		}
	}()
	return settings.Describe(reflect.New(t).Interface()), nil
}

func keysOf(described []settings.Setting) []string {
	keys := make([]string, len(described))
	for i, setting := range described {
		keys[i] = setting.Key
	}
	return keys
}

// checkVariants starts every variant, and learns the results' own keys from the first.
func (k *kit) checkVariants() error {
	for _, id := range k.info.VariantIDs() {
		made, err := settings.ForVariant(k, id)
		if err == nil {
			err = settings.Validate(made)
		}
		if err == nil && id == defaultVariant {
			err = k.learnResults(made.(*config))
		}
		if err == nil {
			err = attempt(func() { made.(*config).start().rehearse() })
		}
		if err != nil {
			return fmt.Errorf("variant %s: %w", id, err)
		}
	}
	return nil
}

// rehearse calls the functions that an episode would otherwise first meet after it has cost money.
// It also notes whether the game deals roles.
func (m *match) rehearse() {
	m.kit.dealsRoles = m.kit.dealsRoles || m.roles != nil
	m.config.systemPrompt()
	for seat := range Seat(m.config.Seats) {
		m.observe(seat)
	}
	encode(m.world.spectate())
	m.conclude(reasonDeadline)
}
