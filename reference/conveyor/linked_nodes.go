//go:build ignore

// Keeps the parcels in a list with links both ways.
package solution

import "errors"

type node struct {
	parcel     int
	prev, next *node
}

type Conveyor struct {
	front, back *node
	count, room int
}

func NewConveyor(room int) *Conveyor { return &Conveyor{room: room} }

func (c *Conveyor) AddFront(parcel int) error {
	if c.count == c.room {
		return errors.New("full")
	}
	added := &node{parcel: parcel, next: c.front}
	if c.front == nil {
		c.back = added
	} else {
		c.front.prev = added
	}
	c.front = added
	c.count++
	return nil
}

func (c *Conveyor) AddBack(parcel int) error {
	if c.count == c.room {
		return errors.New("full")
	}
	added := &node{parcel: parcel, prev: c.back}
	if c.back == nil {
		c.front = added
	} else {
		c.back.next = added
	}
	c.back = added
	c.count++
	return nil
}

func (c *Conveyor) AddAll(parcels []int) error {
	if c.count+len(parcels) > c.room {
		return errors.New("full")
	}
	for _, parcel := range parcels {
		c.AddBack(parcel)
	}
	return nil
}

func (c *Conveyor) TakeFront() (int, error) {
	if c.count == 0 {
		return 0, errors.New("empty")
	}
	taken := c.front
	c.front = taken.next
	if c.front == nil {
		c.back = nil
	} else {
		c.front.prev = nil
	}
	c.count--
	return taken.parcel, nil
}

func (c *Conveyor) TakeBack() (int, error) {
	if c.count == 0 {
		return 0, errors.New("empty")
	}
	taken := c.back
	c.back = taken.prev
	if c.back == nil {
		c.front = nil
	} else {
		c.back.next = nil
	}
	c.count--
	return taken.parcel, nil
}

func (c *Conveyor) Size() int { return c.count }

func (c *Conveyor) Parcels() func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for n := c.front; n != nil; n = n.next {
			if !yield(n.parcel) {
				return
			}
		}
	}
}

func (c *Conveyor) Copy() *Conveyor {
	twin := NewConveyor(c.room)
	for n := c.front; n != nil; n = n.next {
		twin.AddBack(n.parcel)
	}
	return twin
}
