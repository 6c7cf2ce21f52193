package sim

// floor is where a disc may be. Only absurd forces can push one out through the ring.
var floor = Rect{Max: Vec{WorldWidth, WorldHeight}}

// While the couch's centre is in the interior, all its discs are on the floor.
var interior = Rect{Vec{HandleOffset, HandleOffset}, floor.Max.Sub(Vec{HandleOffset, HandleOffset})}

// Step runs one tick.
func (w *World) Step() {
	w.Hurt = 0
	switch w.Phase {
	case Carrying:
		w.carry(&w.Carriers[Fore].stance, &w.Carriers[Aft].stance)
	case Regripping:
		w.regrip()
	case Lobby:
		w.wait()
	default:
		w.Carriers[Fore].Force, w.Carriers[Aft].Force = Vec{}, Vec{}
		w.overTimer = max(0, w.overTimer-1)
	}
	w.Done = w.Phase == GameOver && w.overTimer == 0
	w.Tick++
}

// End stops play. The episode is Done once the game-over timer has run down.
func (w *World) End(rule EndRule) {
	w.EndRule, w.overTimer = rule, w.Rules.GameOverTicks
	w.enter(GameOver)
}

func (w *World) enter(phase Phase) {
	w.Phase = phase
	w.emitPlain(PhaseChange, int64(phase), Vec{})
}

func (w *World) wait() {
	if len(w.Roster) < w.Rules.MinPlayers {
		w.Countdown = 0
		w.waited++
		return
	}
	if w.Countdown == 0 {
		w.Countdown = max(1, w.Rules.StartWaitTicks)
	}
	w.Countdown--
	if w.Countdown == 0 {
		w.start()
	}
}

func (w *World) start() {
	w.StartTick = w.Tick
	w.enter(Carrying)
}

func (w *World) carry(fore, aft *Stance) {
	w.Carriers[Fore].Force, w.Carriers[Aft].Force = w.Body.Step(w.obstacles, fore, aft, &w.Contacts)
	w.normalSteps++
	if w.Contacts.Touched&HullMask != 0 {
		w.takeDamage()
	}
	w.Touched = w.Contacts.Touched
	if w.strained(Fore) || w.strained(Aft) {
		w.testGrips()
	}
	w.checkProgress()
}

func (w *World) regrip() {
	if w.Tick < w.RegripTick {
		w.Carriers[Fore].Force, w.Carriers[Aft].Force = Vec{}, Vec{}
		w.Contacts.Count, w.Contacts.Touched = 0, 0
		w.checkProgress()
		return
	}
	w.enter(Carrying)
	w.emitPlain(Regrip, 0, w.Pos)
	w.carry(&Stance{}, &Stance{}) // picking the couch up takes the whole tick
}

// checkProgress measures progress and looks for the end.
func (w *World) checkProgress() {
	course := w.Course
	w.Arc = w.tracker.arc(w.Pos)
	w.Progress = max(w.Progress, min(Permille*w.Arc/course.Length, Permille))
	// The couch's centre is quicker to test than its ends, and rules out most ticks.
	if w.DoorsCleared < len(course.Doorways) && course.Doorways[w.DoorsCleared].passedBy(w.Pos) {
		w.clearDoorways()
	}

	switch {
	case course.GoalPad.Contains(w.Pos) && w.Within(course.GoalPad):
		w.DeliveryTick, w.Progress = w.Tick, Permille
		w.enter(Arrived)
		w.emitPlain(Delivery, int64(w.Tick), w.Pos)
		w.End(EndDelivered)
	case w.Damage >= w.Rules.DamageCap:
		w.emitPlain(Wreck, 0, w.Pos)
		w.End(EndWrecked)
	case w.Elapsed()+1 >= w.Rules.MaxTicks:
		w.End(EndOutOfTime)
	case w.Vel.Longer(MaxSpeed+1) || !interior.Contains(w.Pos) && w.offTheFloor():
		w.End(EndSimFault)
	}
}

func (w *World) clearDoorways() {
	for doors := w.Course.Doorways; w.DoorsCleared < len(doors) && w.Past(&doors[w.DoorsCleared]); {
		door := &doors[w.DoorsCleared]
		w.DoorsCleared++
		w.emit(Event{
			Kind: DoorCleared, Disc: None, Seat: None, Amount: int64(w.DoorsCleared), Pos: door.Centre,
			Speed: door.Width,
		})
	}
}

func (w *World) offTheFloor() bool {
	return !floor.Contains(w.Handle(Fore)) || !floor.Contains(w.Handle(Aft))
}
