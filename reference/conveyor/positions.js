// Keeps the parcels in a Map by position. The two ends move outwards, into negative positions if need be.
class Conveyor {
  #room;
  #parcelAt = new Map();
  #front = 0;

  constructor(room) {
    this.#room = room;
  }

  get size() {
    return this.#parcelAt.size;
  }

  #needRoom(count) {
    if (this.size + count > this.#room) throw new Error("full");
  }

  #take(position) {
    if (this.size === 0) throw new Error("empty");
    const parcel = this.#parcelAt.get(position);
    this.#parcelAt.delete(position);
    return parcel;
  }

  addFront(parcel) {
    this.#needRoom(1);
    this.#front--;
    this.#parcelAt.set(this.#front, parcel);
  }

  addBack(parcel) {
    this.#needRoom(1);
    this.#parcelAt.set(this.#front + this.size, parcel);
  }

  addAll(parcels) {
    this.#needRoom(parcels.length);
    for (const parcel of parcels) this.addBack(parcel);
  }

  takeFront() {
    const parcel = this.#take(this.#front);
    this.#front++;
    return parcel;
  }

  takeBack() {
    return this.#take(this.#front + this.size - 1);
  }

  *parcels() {
    for (let i = 0; i < this.size; i++) yield this.#parcelAt.get(this.#front + i);
  }

  copy() {
    const twin = new Conveyor(this.#room);
    twin.addAll([...this.parcels()]);
    return twin;
  }
}

module.exports = { Conveyor };
