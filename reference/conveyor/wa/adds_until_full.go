//go:build ignore

// Adds the parcels of AddAll one by one, so those that fit stay on the belt
// after the error.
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

func (c *Conveyor) AddBack(parcel int) error {
	if len(c.parcels) == c.room {
		return errors.New("full")
	}
	c.parcels = append(c.parcels, parcel)
	return nil
}

func (c *Conveyor) AddAll(parcels []int) error {
	for _, parcel := range parcels {
		if err := c.AddBack(parcel); err != nil {
			return err
		}
	}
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
	return &Conveyor{parcels: append([]int(nil), c.parcels...), room: c.room}
}
