package sim

import (
	"slices"
	"strconv"
)

// Seats is the number of cogs.
const Seats = 4

// Action is one tick's move. Moving into a station or a counter uses it.
type Action uint8

// The actions, by their index on the wire.
const (
	Noop Action = iota
	North
	South
	West
	East
	Actions // their number
)

// Moves lists the actions that have a direction.
var Moves = [...]Action{North, South, West, East}

// ActionNames names the actions on the wire.
var ActionNames = [Actions]string{"noop", "move_north", "move_south", "move_west", "move_east"}

func (a Action) String() string { return ActionNames[a] }

// ActionNamed finds an action. For an unknown name it returns Noop.
func ActionNamed(name string) (action Action, known bool) {
	index := slices.Index(ActionNames[:], name)
	return Action(max(index, 0)), index >= 0
}

// MarshalText gives the action's name.
func (a Action) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// Item is something that a cog can carry.
type Item uint8

// The items.
const (
	Nothing Item = iota
	Veg
	Meat
	ChoppedVeg
	ChoppedMeat
	CleanPlate
	DirtyPlate
	SaladDish
	SoupDish
	FriesDish
	Items // their number, Nothing included
)

// String is the item's resource name, and empty for Nothing.
func (i Item) String() string {
	if i == Nothing {
		return ""
	}
	return resourceNames[i.Resource()]
}

// Resource is the resource that counts an item other than Nothing.
func (i Item) Resource() Resource { return Resource(i - 1) }

// IsRaw reports whether the item needs chopping.
func (i Item) IsRaw() bool { return i == Veg || i == Meat }

// IsChopped reports whether the item is a chopped ingredient.
func (i Item) IsChopped() bool { return i == ChoppedVeg || i == ChoppedMeat }

// IsDish reports whether the item can be served.
func (i Item) IsDish() bool { return i >= SaladDish }

// Chopped is what a raw item becomes.
func (i Item) Chopped() Item { return i + ChoppedVeg - Veg }

// Recipe is the recipe of a dish.
func (i Item) Recipe() Recipe { return Recipe(i - SaladDish) }

// Recipe is what a ticket asks for.
type Recipe uint8

// The recipes.
const (
	Salad Recipe = iota
	Soup
	Fries
	Recipes // their number
)

func (r Recipe) String() string { return [Recipes]string{"salad", "soup", "fries"}[r] }

// Dish is the finished item.
func (r Recipe) Dish() Item { return SaladDish + Item(r) }

// Queue is the resource that counts the recipe's live tickets.
func (r Recipe) Queue() Resource { return QueueSalad + Resource(r) }

// menu is the cycle in which tickets ask for recipes.
var menu = [...]Recipe{Soup, Salad, Soup, Fries, Salad}

// TicketRecipe is the recipe of a ticket, given its number or its slot on the board.
func TicketRecipe(ticket int) Recipe { return menu[ticket%len(menu)] }

// Resource is anything counted that a cog or an object holds. The first nine are the items.
type Resource uint8

// The resources that are not items. Ticket slot k is FirstTicket + k.
const (
	ChopVegProgress Resource = iota + Resource(Items) - 1
	ChopMeatProgress
	WashProgress
	QueueSalad
	QueueSoup
	QueueFries
	PotCooking
	PotReady
	PotBurned
	PotTimer
	PotReadyAge
	FryerCooking
	FryerReady
	FryerBurned
	FryerTimer
	FryerReadyAge
	FirstTicket
)

var resourceNames = [FirstTicket]string{
	"veg", "meat", "chopped_veg", "chopped_meat", "clean_plate", "dirty_plate", "dish_salad", "dish_soup", "dish_fries",
	"chop_veg_progress", "chop_meat_progress", "wash_progress", "queue_salad", "queue_soup", "queue_fries",
	"pot_soup_cooking", "pot_soup_ready", "pot_soup_burned", "pot_timer", "pot_ready_age",
	"fryer_fries_cooking", "fryer_fries_ready", "fryer_fries_burned", "fryer_timer", "fryer_ready_age",
}

func (r Resource) String() string {
	if r < FirstTicket {
		return resourceNames[r]
	}
	const threeDigits = 1000
	slot := int(r - FirstTicket)
	return "ticket_" + strconv.Itoa(threeDigits + slot)[1:] + "_" + TicketRecipe(slot).String()
}

// Item is the item that the resource counts, or Nothing.
func (r Resource) Item() Item {
	if r >= ChopVegProgress {
		return Nothing
	}
	return Item(r + 1)
}
