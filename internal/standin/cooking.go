package standin

import (
	"regexp"
	"slices"
	"strings"
)

// Cooking's view is in words.
var (
	legalStations = regexp.MustCompile(`Legal stations: ([a-z, ]+)`)
	ownAlias      = regexp.MustCompile(`You are Cog-([A-D])`)
)

// duties has, for each alias, the stations that it would take, the best first.
var duties = [][]string{{"pot", "veg"}, {"chop", "plate"}, {"fryer", "meat"}, {"pass", "chop"}}

func (p player) plan(report string) object {
	legal, rank := strings.Split(legalStations.FindStringSubmatch(report)[1], ", "), 0
	if alias := ownAlias.FindStringSubmatch(report); alias != nil {
		rank = int(alias[1][0] - 'A')
	}
	wanted := duties[rank]
	switch {
	case p.slips(Resting):
		wanted = []string{"hold"}
	case p.slips(Washing):
		wanted = []string{"sink", "board"}
	case p.slips(Fickle):
		wanted = []string{pick(p, legal)}
	}
	plan := object{"station": legal[0]}
	isLegal := func(station string) bool { return slices.Contains(legal, station) }
	if index := slices.IndexFunc(wanted, isLegal); index >= 0 {
		plan["station"] = wanted[index]
	}
	if p.slips(Fussy) {
		plan["recipe"] = "fries"
	}
	if p.slips(Fenced) {
		plan["zone"] = pick(p, []string{"left", "right"})
	}
	if p.slips(Deferent) {
		mate := "Cog-" + string(rune('A'+(rank+1)%len(duties)))
		plan["handoff"], plan["yield_to"] = mate, mate
	}
	return plan
}
