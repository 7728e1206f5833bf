//go:build ignore

// Copies the struct but not its slice, so a parcel that is added to one belt
// can overwrite a parcel of the other.
package solution

import "errors"

type Conveyor struct {
	parcels []int
	room    int
}

func NewConveyor(room int) *Conveyor { return &Conveyor{room: room} }

func (c *Conveyor) AddFront(parcel int) error {
	if len(c.parcels) == c.room {
		return errors.New("full")
	}
	c.parcels = append([]int{parcel}, c.parcels...)
	return nil
}

func (c *Conveyor) AddBack(parcel int) error { return c.AddAll([]int{parcel}) }

func (c *Conveyor) AddAll(parcels []int) error {
	if len(c.parcels)+len(parcels) > c.room {
		return errors.New("full")
	}
	c.parcels = append(c.parcels, parcels...)
	return nil
}

func (c *Conveyor) TakeFront() (int, error) {
	if len(c.parcels) == 0 {
		return 0, errors.New("empty")
	}
	parcel := c.parcels[0]
	c.parcels = c.parcels[1:]
	return parcel, nil
}

func (c *Conveyor) TakeBack() (int, error) {
	if len(c.parcels) == 0 {
		return 0, errors.New("empty")
	}
	parcel := c.parcels[len(c.parcels)-1]
	c.parcels = c.parcels[:len(c.parcels)-1]
	return parcel, nil
}

func (c *Conveyor) Size() int { return len(c.parcels) }

func (c *Conveyor) Parcels() []int { return c.parcels }

func (c *Conveyor) Copy() *Conveyor {
	twin := *c
	return &twin
}
