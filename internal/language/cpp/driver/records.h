// A record is told by its fields. The code for a problem describes each with a Declared type, a key, and overloads of
// a function called of, which find it in a record under one spelling or another, or through a getter.
namespace judge_call {

// Of several overloads that take a Rank, the highest wins.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
using TopRank = Rank<16>;

template <class F> struct Field {
  template <class T> using Found = decltype(F::of(sample<T&>(), TopRank()));
  template <class T> using Type = Bare<Found<T>>;
  template <class T> using AsSettable = decltype(sample<Type<T>&>() = sample<Type<T>>());
  template <class T> static constexpr bool isIn = valid<Found, T>;

  template <class T> static constexpr bool canSet() { return same<Found<T>, Type<T>&> && valid<AsSettable, T>; }

  template <class T> static Type<T> make(Reader& in) { return Decoder::make<typename F::Declared, Type<T>>(in); }

  template <class T> static void set(Reader& in, T& record) {
    if constexpr (canSet<T>()) F::of(record, TopRank()) = make<T>(in);
    else make<T>(in);
  }

  template <class T> static void write(T& record) {
    if constexpr (isIn<T>) {
      Reply::comma();
      Reply::raw("[");
      Reply::raw(F::key);
      Reply::raw(",");
      Encoder::write<typename F::Declared>(F::of(record, TopRank()));
      Reply::raw("]");
    }
  }
};

template <class D> struct Fields;
template <class... F> struct Fields<Of<Kind::Record, F...>> {
  template <class T> using AsMadeOfAll = decltype(T{sample<typename Field<F>::template Type<T>>()...});

  template <class T> static constexpr bool canFill() {
    return valid<AsConstructible, T> && (Field<F>::template canSet<T>() && ...);
  }

  template <class T, Fit Closeness> static constexpr bool fits() {
    if constexpr ((Field<F>::template isIn<T> && ...)) {
      bool canMake = canFill<T>() || valid<AsMadeOfAll, T>;
      return canMake && (Types::fits<typename Field<F>::template Type<T>, typename F::Declared, Closeness>() && ...);
    } else {
      return false;
    }
  }

  template <class T> static T start(Reader in) {
    if constexpr (canFill<T>()) return T();
    else return T{Field<F>::template make<T>(in)...};
  }

  // The fields are set by name even after a constructor, which may take them in another order.
  template <class T> static T make(Reader& in) {
    T record = start<T>(in);
    (Field<F>::set(in, record), ...);
    return record;
  }

  template <class T> static void write(const T& record) {
    if constexpr ((Field<F>::template isIn<T> || ...)) {
      Reply::raw("{\"map\":[");
      // A student's getters are often not const.
      (Field<F>::write(const_cast<T&>(record)), ...);
      Reply::raw("]}");
    } else {
      Encoder::writeUndeclared(record);
    }
  }
};

template <> struct Structure<Kind::Record> {
  template <class T, class D, Fit F> static constexpr bool fits() { return Fields<D>::template fits<T, F>(); }
  template <class D, class T> static T make(Reader& in) { return Fields<D>::template make<T>(in); }
  template <class D, class T> static void write(const T& record) { Fields<D>::write(record); }
};

}  // namespace judge_call
