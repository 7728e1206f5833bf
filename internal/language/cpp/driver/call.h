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
  // A copy would not do for an object, nor for an argument that is checked after the call.
  static constexpr bool mustLend = Changed || D::kind == Kind::Object;
  static inline Kept kept;

  template <class T> static T make() {
    Reader in = Request::argument(Index);
    return Decoder::make<D, T>(in);
  }

  template <class T> static T& keep() {
    if constexpr (D::kind == Kind::Object) {
      return Structure<D::kind>::template lend<D, T>(Request::argument(Index));
    } else {
      T* item = new T(make<T>());
      if constexpr (Changed) kept = {item, [](const void* after) { Encoder::write<D>(*static_cast<const T*>(after)); }};
      return *item;
    }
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

// Function is a function, a method or a constructor. A Target is a way to call it, with a member invoke.
template <class Returns, class... P> struct Function {
  template <class Target, class... A> using Result = decltype(Target::invoke(sample<A>()...));
  template <class Target, class... A> static auto test(int) -> decltype(void(Target::invoke(sample<A>()...)), 'y');
  template <class Target, class... A> static long test(...);
  template <class Target, class... A> static constexpr bool takes = sizeof(test<Target, A...>(0)) == 1;

  template <class Target, class... A> static bool run(A&&... arguments) {
    using R = Result<Target, A...>;
    if constexpr (same<R, void> || Returns::kind == Kind::Ignored) {
      Target::invoke(static_cast<A&&>(arguments)...);
      Reply::raw("{\"void\":true");
    } else if constexpr (Returns::kind == Kind::Object) {
      auto invoke = [&]() -> R { return Target::invoke(static_cast<A&&>(arguments)...); };
      Structure<Returns::kind>::template keep<Returns>(invoke);
    } else if constexpr (Returns::hasNodes && !isReference<R>) {
      // It is never destroyed, since smart pointers would free a long list by recursion.
      report(*new R(Target::invoke(static_cast<A&&>(arguments)...)));
    } else {
      report(Target::invoke(static_cast<A&&>(arguments)...));
    }
    return true;
  }

  template <class T> static void report(T&& result) {
    Reply::raw("{\"return\":");
    if constexpr (Returns::kind == Kind::Iterable) Structure<Returns::kind>::template write<Returns>(result);
    else Encoder::write<Returns>(result);
  }

  // Whether the result may still need the arguments, as a reference to one of them does, or a generator.
  template <class Target, Fit F> static constexpr bool outlivesCall() {
    if constexpr (isReference<Result<Target, Argument<P, F, P::mustLend>...>> || Returns::kind == Kind::Iterable)
      return takes<Target, Argument<P, F, true>...>;
    else return false;
  }

  // Makes the call if the target can take it.
  template <class Target, int Attempt = 0> static bool call() {
    constexpr Fit fit = static_cast<Fit>(Attempt / 2);
    constexpr bool lent = Attempt % 2;
    if constexpr (fit > Fit::Loose) return false;
    else if constexpr (!takes<Target, Argument<P, fit, lent || P::mustLend>...>) return call<Target, Attempt + 1>();
    else if constexpr (lent) return run<Target>(Argument<P, fit, true>()...);
    else return run<Target>(Argument<P, fit, outlivesCall<Target, fit>() || P::mustLend>()...);
  }

  // A template needs real types, from which to deduce its own.
  template <class Target, class... T> static bool callTemplate() {
    if constexpr (takes<Target, T&...>) return run<Target>(P::template keep<T>()...);
    else return call<Target>();
  }
};

}  // namespace judge_call
