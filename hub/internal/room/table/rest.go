package table

// Rest pauses a game or lets it go on, on the word of its party.
type Rest struct{ On bool }

func (a Rest) decide(t *Table, call Call) ([]Change, error) {
	switch {
	case !t.Playing() || t.Game.Paused == a.On:
		return nil, nil
	case a.On:
		return []Change{Paused{t.leftAt(call.Now)}}, nil
	}
	return []Change{Resumed{}}, nil
}
