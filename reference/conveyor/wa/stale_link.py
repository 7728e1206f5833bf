# take_back leaves the new last node linked to the one that was taken, so that parcel is still listed.

from __future__ import annotations

from typing import Iterator


class Node:
    def __init__(self, parcel: int, before: Node | None, after: Node | None) -> None:
        self.parcel = parcel
        self.before = before
        self.after = after


class Conveyor:
    def __init__(self, room: int) -> None:
        self.room = room
        self.count = 0
        self.first: Node | None = None
        self.last: Node | None = None

    def __len__(self) -> int:
        return self.count

    def need_room(self, parcels: int) -> None:
        if self.count + parcels > self.room:
            raise OverflowError("full")

    def add_front(self, parcel: int) -> None:
        self.need_room(1)
        node = Node(parcel, None, self.first)
        if self.first:
            self.first.before = node
        else:
            self.last = node
        self.first = node
        self.count += 1

    def add_back(self, parcel: int) -> None:
        self.need_room(1)
        node = Node(parcel, self.last, None)
        if self.last:
            self.last.after = node
        else:
            self.first = node
        self.last = node
        self.count += 1

    def add_all(self, parcels: list[int]) -> None:
        self.need_room(len(parcels))
        for parcel in parcels:
            self.add_back(parcel)

    def take_front(self) -> int:
        if not self.first:
            raise IndexError("empty")
        parcel = self.first.parcel
        self.first = self.first.after
        if self.first:
            self.first.before = None
        else:
            self.last = None
        self.count -= 1
        return parcel

    def take_back(self) -> int:
        if not self.last:
            raise IndexError("empty")
        parcel = self.last.parcel
        self.last = self.last.before
        if not self.last:
            self.first = None
        self.count -= 1
        return parcel

    def parcels(self) -> Iterator[int]:
        node = self.first
        while node:
            yield node.parcel
            node = node.after

    def copy(self) -> Conveyor:
        twin = Conveyor(self.room)
        twin.add_all(list(self.parcels()))
        return twin
