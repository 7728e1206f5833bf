// Tells the library's types by their members, and says which may stand for a declared type.
namespace judge_call {

enum class Kind {
  Other, Bool, Int, Float, Char, CString, String, Optional, List, Array, Set, Map, Tuple,
  // Only a declared type is of these kinds. Ignored is the result of a method that has none.
  Ignored, Iterable,
  // These are the structures.
  BigInt, Linked, Tree, Record, Object
};

// Structure has fits, make and write for one kind. Each is in a header that only the problems which use it get.
template <Kind> struct Structure;

// Fit is how far a parameter may be from the usual type. Among overloads, the closest wins.
enum class Fit { Wide, Natural, Loose };

template <class A, class B> constexpr bool same = false;
template <class A> constexpr bool same<A, A> = true;
template <class T, class... U> constexpr bool among = (same<T, U> || ...);

template <class T> struct Strip { using Type = T; };
template <class T> struct Strip<const T> : Strip<T> {};
template <class T> struct Strip<T&> : Strip<T> {};
template <class T> struct Strip<T&&> : Strip<T> {};
template <class T> using Bare = typename Strip<T>::Type;

template <class T> constexpr bool isReference = false;
template <class T> constexpr bool isReference<T&> = true;
template <class T> constexpr bool isReference<T&&> = true;

template <bool> struct Require {};
template <> struct Require<true> { using Met = int; };

template <class T> T&& sample();
template <class...> struct Always { using Type = void; };
template <template <class> class Use, class T, class = void> constexpr bool valid = false;
template <template <class> class Use, class T> constexpr bool valid<Use, T, typename Always<Use<T>>::Type> = true;

// Of is a declared type. The item of a map is a tuple.
template <Kind K, class... Items> struct Of {
  static constexpr Kind kind = K;
  static constexpr Size count = sizeof...(Items);
  static constexpr bool isStructure = K >= Kind::BigInt;
  static constexpr bool hasStructure = (isStructure || ... || Items::hasStructure);
  static constexpr bool hasNodes = ((K == Kind::Linked || K == Kind::Tree) || ... || Items::hasNodes);
};

// This is true of the problem's classes, which may well look like a string or a vector.
template <class T, class = int> constexpr bool isClass = false;

template <Size I, class... T> struct Nth { using Type = Of<Kind::Other>; };
template <Size I, class T, class... Rest> struct Nth<I, T, Rest...> : Nth<I - 1, Rest...> {};
template <class T, class... Rest> struct Nth<0, T, Rest...> { using Type = T; };

template <class T> struct Parts { static constexpr Size count = 0; };
template <template <class...> class C, class... T> struct Parts<C<T...>> {
  static constexpr Size count = sizeof...(T);
  template <Size I> using At = Bare<typename Nth<I, T...>::Type>;
};
template <Kind K, class... T> struct Parts<Of<K, T...>> {
  template <Size I> using At = typename Nth<I, T...>::Type;
};
template <class T, Size I = 0> using Part = typename Parts<T>::template At<I>;

// This lets get<I>(tuple) be read as a template, which is then found in std.
template <Size> void get();

template <class T> using AsString = decltype(sample<T&>().substr(0), static_cast<const char*>(sample<T&>().data()));
template <class T> using AsOptional = decltype(sample<T&>().has_value(), *sample<T&>());
template <class T> using AsRange = decltype(sample<const T&>().begin(), sample<typename T::value_type*>());
template <class T> using AsMap = typename T::mapped_type;
template <class T> using AsSet = typename T::key_type;
template <class T>
using AsGrowing = decltype(sample<T&>().insert(sample<T&>().end(), sample<typename T::value_type>()));
template <class T> using AsReserving = decltype(sample<T&>().reserve(0));
template <class T> using AsArray = decltype(sample<T&>().fill(sample<typename T::value_type>()));
template <class T> using AsTuple = decltype(get<0>(sample<T&>()));
template <class T> using AsVariant = decltype(sample<T&>().index());
template <class T> using Pointee = Bare<decltype(*sample<T&>())>;
template <class T> using AsConstructible = decltype(T());

struct Types {
  template <class T> static constexpr Kind kind() {
    if constexpr (same<T, bool>) return Kind::Bool;
    else if constexpr (same<T, char>) return Kind::Char;
    else if constexpr (among<T, int, long, long long, short, signed char, __int128_t, __uint128_t, unsigned,
                             unsigned long, unsigned long long, unsigned short, unsigned char>) return Kind::Int;
    else if constexpr (among<T, double, long double, float>) return Kind::Float;
    else if constexpr (among<T, const char*, char*>) return Kind::CString;
    else if constexpr (valid<AsString, T>) return Kind::String;
    else if constexpr (valid<AsOptional, T>) return Kind::Optional;
    else if constexpr (valid<AsMap, T>) return Kind::Map;
    else if constexpr (valid<AsSet, T>) return Kind::Set;
    else if constexpr (valid<AsArray, T>) return Kind::Array;
    else if constexpr (valid<AsRange, T>) return Kind::List;
    else if constexpr (valid<AsTuple, T> && !valid<AsVariant, T> && Parts<T>::count > 0) return Kind::Tuple;
    else return Kind::Other;
  }

  // Whether a parameter of type T can take an argument that is declared as D.
  template <class T, class D, Fit F> static constexpr bool fits() {
    constexpr Kind have = kind<T>(), want = D::kind;
    constexpr bool loose = F == Fit::Loose;
    if constexpr (isClass<T> && want != Kind::Object) {
      return false;
    } else if constexpr (D::isStructure) {
      return Structure<want>::template fits<T, D, F>();
    } else if constexpr (want == Kind::Int) {
      return F == Fit::Wide ? among<T, long, long long> : have == Kind::Int || (loose && have == Kind::Float);
    } else if constexpr (want == Kind::Float) {
      return F == Fit::Wide ? same<T, double> : have == Kind::Float;
    } else if constexpr (want == Kind::Bool) {
      return have == want;
    } else if constexpr (want == Kind::String) {
      return have == want || (loose && (have == Kind::Char || have == Kind::CString));
    } else if constexpr (want == Kind::Optional) {
      if constexpr (have == want) return fits<typename T::value_type, Part<D>, F>();
      else if constexpr (Part<D>::kind == Kind::Object)
        return loose && Structure<Part<D>::kind>::template pointsAt<T, Part<D>>();
      else return false;
    } else if constexpr (have == Kind::Tuple) {
      if constexpr (want == have && Parts<T>::count == D::count) return partsFit<T, D, F>();
      else return false;
    } else if constexpr (have == Kind::Array || (have == Kind::List && valid<AsGrowing, T>)) {
      return (loose || have == want) && itemsFit<typename T::value_type, D, F>();
    } else if constexpr (have == want && have != Kind::List) {
      return fits<typename T::value_type, Part<D>, F>();
    } else {
      return false;
    }
  }

  template <class T, class D, Fit F, Size I = 0> static constexpr bool partsFit() {
    if constexpr (I == D::count) return true;
    else return fits<Part<T, I>, Part<D, I>, F>() && partsFit<T, D, F, I + 1>();
  }

  template <class T, class D, Fit F, Size I = 0> static constexpr bool itemsFit() {
    if constexpr (I == D::count) return true;
    else return fits<T, Part<D, I>, F>() && itemsFit<T, D, F, I + 1>();
  }
};

}  // namespace judge_call
