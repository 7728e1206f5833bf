# add_all finds out only parcel by parcel that there is no room, and keeps those that did fit.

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
        self.front = self.slot(-1)
        self.slots[self.front] = parcel
        self.count += 1

    def add_back(self, parcel: int) -> None:
        self.need_room(1)
        self.slots[self.slot(self.count)] = parcel
        self.count += 1

    def add_all(self, parcels: list[int]) -> None:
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
        for position in range(self.count):
            yield self.slots[self.slot(position)]

    def copy(self) -> Conveyor:
        twin = Conveyor(len(self.slots))
        twin.add_all(list(self.parcels()))
        return twin
