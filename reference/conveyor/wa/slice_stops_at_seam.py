# parcels stops at the last slot, and so loses those that have wrapped round to the first.

from __future__ import annotations

from typing import Iterator


class Conveyor:
    def __init__(self, room: int) -> None:
        self.slots = [0] * room
        self.front = 0
        self.count = 0

    def slot(self, position: int) -> int:
        return (self.front + position) % len(self.slots)

    def need_room(self, parcels: int) -> None:
        if self.count + parcels > len(self.slots):
            raise OverflowError("full")

    def add_front(self, parcel: int) -> None:
        self.need_room(1)
        self.front = self.front - 1 if self.front > -len(self.slots) else -1
        self.slots[self.front] = parcel
        self.count += 1

    def add_back(self, parcel: int) -> None:
        self.need_room(1)
        self.slots[self.slot(self.count)] = parcel
        self.count += 1

    def add_all(self, parcels: list[int]) -> None:
        self.need_room(len(parcels))
        for parcel in parcels:
            self.add_back(parcel)

    def take_front(self) -> int:
        if self.count == 0:
            raise IndexError("empty")
        parcel = self.slots[self.front]
        self.front = self.slot(1)
        self.count -= 1
        return parcel

    def take_back(self) -> int:
        if self.count == 0:
            raise IndexError("empty")
        self.count -= 1
        return self.slots[self.slot(self.count)]

    @property
    def size(self) -> int:
        return self.count

    def parcels(self) -> Iterator[int]:
        # A front of -1 is the last slot.
        for index in range(self.front, min(self.front + self.count, len(self.slots))):
            yield self.slots[index]

    def copy(self) -> Conveyor:
        twin = Conveyor(len(self.slots))
        twin.add_all(list(self.parcels()))
        return twin
