// An iterable is anything that a range-for takes.
namespace judge_call {

// These hide any global variables of the same names, so that the functions are found by their argument.
void begin();
void end();

template <class T> using AsIterable = decltype(sample<T&>().begin() != sample<T&>().end());
template <class T> using AsFreelyIterable = decltype(begin(sample<T&>()) != end(sample<T&>()));
template <class T> using AsBit = decltype(sample<T&>().flip(), static_cast<bool>(sample<T&>()));

template <class T> constexpr bool isBuiltInArray = false;
template <class T, Size N> constexpr bool isBuiltInArray<T[N]> = true;

template <> struct Structure<Kind::Iterable> {
  template <class D, class T> static void write(T& items) {
    if constexpr (valid<AsIterable, T> || valid<AsFreelyIterable, T> || isBuiltInArray<T>) {
      constexpr Size shownOfEndless = 10;
      Size start = Reply::size(), shown = start, count = 0;
      Reply::raw("[");
      for (auto&& item : items) {
        if (++count > Request::mostItems()) return Reply::endless(start, shown);
        Reply::comma();
        // A vector<bool> gives something that only stands for a bool.
        if constexpr (valid<AsBit, Bare<decltype(item)>>) Encoder::write<Part<D>>(static_cast<bool>(item));
        else Encoder::write<Part<D>>(item);
        if (count <= shownOfEndless) shown = Reply::size();
      }
      Reply::raw("]");
    } else {
      Encoder::writeUndeclared(items);
    }
  }
};

}  // namespace judge_call
