// Calls a function whose parameters are not known. Each argument converts itself to
// whatever type fits, so the compiler deals with overloads, references and defaults.
namespace judge_call {

// Kept is an argument that lives on after the call.
struct Kept {
  const void* item;
  void (*write)(const void*);
};

template <int Index, class D, bool Changed> struct Parameter {
  using Declared = D;
  static constexpr bool changed = Changed;
  static inline Kept kept;

  template <class T> static T make() {
    Reader in = Request::argument(Index);
    T item{};
    Decoder::read<D>(in, item);
    return item;
  }

  template <class T> static T& keep() {
    T* item = new T(make<T>());
    if constexpr (Changed) kept = {item, [](const void* after) { Encoder::write<D>(*static_cast<const T*>(after)); }};
    return *item;
  }

  static void report(const char* key) {
    if (!kept.write) return;
    Reply::comma();
    Reply::raw(key);
    kept.write(kept.item);
  }
};

// An argument is lent as a reference, or else given away, which spares a copy.
template <class P, Fit F, bool Lent> struct Argument {
  template <class T, typename Require<Types::fits<Bare<T>, typename P::Declared, F>()>::Met = 0> operator T() const {
    return P::template make<Bare<T>>();
  }
};
template <class P, Fit F> struct Argument<P, F, true> {
  template <class T, typename Require<Types::fits<Bare<T>, typename P::Declared, F>()>::Met = 0> operator T&() const {
    return P::template keep<Bare<T>>();
  }
};

// The object is static, so that large arrays in it are zero, and cost nothing until they are used.
template <class C, class = AsConstructible<C>> C& instance() {
  static C object;
  return object;
}

// Function is one of the problem's. A Target is a name that it may have, with a member invoke.
template <class Returns, class... P> struct Function {
  template <class Target, class... A> static auto test(int) -> decltype(void(Target::invoke(sample<A>()...)), 'y');
  template <class Target, class... A> static long test(...);
  template <class Target, class... A> static constexpr bool takes = sizeof(test<Target, A...>(0)) == 1;

  template <class Target, class... A> static bool run(const char* marker, A&&... arguments) {
    Request::begin(marker);
    if constexpr (same<decltype(Target::invoke(sample<A>()...)), void>) {
      Target::invoke(static_cast<A&&>(arguments)...);
      Reply::raw("{\"void\":true");
    } else {
      const auto& result = Target::invoke(static_cast<A&&>(arguments)...);
      Reply::raw("{\"return\":");
      Encoder::write<Returns>(result);
    }
    return true;
  }

  // Makes the call if the target can take it.
  template <class Target, int Attempt = 0> static bool call(const char* marker) {
    constexpr Fit fit = static_cast<Fit>(Attempt / 2);
    constexpr bool lent = Attempt % 2;
    if constexpr (fit > Fit::Loose) return false;
    else if constexpr (takes<Target, Argument<P, fit, lent || P::changed>...>)
      return run<Target>(marker, Argument<P, fit, lent || P::changed>()...);
    else return call<Target, Attempt + 1>(marker);
  }

  // A template needs real types, from which to deduce its own.
  template <class Target, class... T> static bool callTemplate(const char* marker) {
    if constexpr (takes<Target, T&...>) return run<Target>(marker, P::template keep<T>()...);
    else return call<Target>(marker);
  }
};

}  // namespace judge_call
