// Makes a collection that holds records, nodes or objects. Those may lack a default constructor and an assignment, so
// each is made first, and then moved into its place.
namespace judge_call {

template <class D> struct Nested {
  template <class T> static T make(Reader& in) {
    constexpr Kind have = Types::kind<T>();
    if constexpr (D::kind == Kind::Optional) {
      if (!in.take<bool>()) return T();
      if constexpr (have == Kind::Optional) return T(item<T>(in));
      else return Decoder::make<Part<D>, T>(in);
    } else if constexpr (D::kind == Kind::Tuple) {
      return makeTuple<T>(in);
    } else {
      Size count = in.take<Size>();
      T out{};
      if constexpr (have == Kind::Array) {
        if (out.size() != count) in.tooNarrowFor("a list of another length");
        for (auto& place : out) place = item<T>(in);
      } else if constexpr (have == Kind::Map) {
        while (count--) out.emplace(item<T>(in));
      } else {
        while (count--) out.push_back(item<T>(in));
      }
      return out;
    }
  }

  template <class T> static typename T::value_type item(Reader& in) {
    return Decoder::make<Part<D>, typename T::value_type>(in);
  }

  // Done has the parts that have been read so far.
  template <class T, class... Done> static T makeTuple(Reader& in, Done&&... done) {
    constexpr Size next = sizeof...(Done);
    constexpr Kind have = Types::kind<T>();
    if constexpr (next < D::count && have == Kind::Tuple) {
      return makeTuple<T>(in, static_cast<Done&&>(done)..., Decoder::make<Part<D, next>, Part<T, next>>(in));
    } else if constexpr (next < D::count) {
      return makeTuple<T>(in, static_cast<Done&&>(done)..., Decoder::make<Part<D, next>, typename T::value_type>(in));
    } else if constexpr (have == Kind::Array && sizeof(T) != (sizeof(Done) + ...)) {
      in.tooNarrowFor("a tuple of another length");
    } else {
      return T{static_cast<Done&&>(done)...};
    }
  }
};

}  // namespace judge_call
