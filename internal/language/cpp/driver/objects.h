// Keeps the objects that steps make, and passes them on. An object is never copied or moved, unless the student's own
// code takes or returns one by value.
namespace judge_call {

template <class C> C& self() { return *static_cast<C*>(Objects::called()); }

// Constructed is the result of a constructor.
template <class C> struct Constructed { C* object; };
template <class C, class... A> auto construct(A&&... a) -> decltype(void(new C(sample<A>()...)), Constructed<C>()) {
  return {new C(static_cast<A&&>(a)...)};
}
// A struct with no constructor takes its fields in order.
template <class C, class... A, typename Require<__is_aggregate(C) && sizeof...(A) != 0>::Met = 0>
auto fill(A&&... a) -> decltype(void(new C{sample<A>()...}), Constructed<C>()) {
  return {new C{static_cast<A&&>(a)...}};
}

// These two let a public field be called as a method.
template <class T> struct Getter {
  T& field;
  T& operator()() const { return field; }
};
template <class T> struct Setter {
  T& field;
  void operator()(T item) const { field = static_cast<T&&>(item); }
};
template <class T> Getter<T> getter(T& field) { return {field}; }
template <class T, class = decltype(sample<T&>() = sample<T>())> Setter<T> setter(T& field) { return {field}; }

// Kin says which types are a class B, or derive from it.
template <class B> struct Kin {
  static char test(const B*);
  static long test(...);
  template <class T> static constexpr bool has = sizeof(test(sample<T*>())) == 1;
};

template <class T> using AsShared = decltype(sample<T&>().use_count(), *sample<T&>());
template <class T> using AsSharing = decltype(sample<T&>().shared_from_this());
template <class T> using AsWrapper = typename Require<same<decltype(sample<T&>().get()), typename T::type&>>::Met;
template <class T> using AsTestable = decltype(static_cast<bool>(sample<const T&>()));
template <class T> using AsCopyable = decltype(T(sample<T&>()));
template <class T> using AsDeletable = decltype(delete sample<T*>());

template <class T> constexpr bool isRawPointer = false;
template <class T> constexpr bool isRawPointer<T*> = valid<Pointee, T*>;

template <> struct Structure<Kind::Object> {
  template <class D> using Class = typename Part<D>::Type;

  template <class T, class D> static constexpr bool isItself = Kin<T>::template has<Class<D>>;

  // Whether T is a pointer that can be given the object. One that would own it alone cannot.
  template <class T, class D> static constexpr bool pointsAt() {
    if constexpr (isRawPointer<T> || valid<AsShared, T>) return isItself<Pointee<T>, D>;
    else return false;
  }

  template <class T, class D, Fit F> static constexpr bool fits() {
    if constexpr (isItself<T, D>) return true;
    else if constexpr (valid<AsWrapper, T>) return isItself<typename T::type, D>;
    else return pointsAt<T, D>();
  }

  template <class D> static Class<D>* take(Reader& in) { return static_cast<Class<D>*>(Objects::at(in.take<Size>())); }

  template <class D, class T> static T make(Reader& in) {
    Class<D>* object = take<D>(in);
    if constexpr (isItself<T, D>) {
      if constexpr (valid<AsCopyable, T>) return T(*object);
      else in.tooNarrowFor("an object that cannot be copied");
    } else if constexpr (isRawPointer<T>) {
      return object;
    } else if constexpr (valid<AsShared, T>) {
      return share<T>(object);
    } else {
      return T(*object);
    }
  }

  template <class D, class T> static T& lend(Reader in) {
    if constexpr (isItself<T, D>) return *take<D>(in);
    else return *new T(make<D, T>(in));
  }

  // Returns a shared_ptr that never frees the object. One of them is kept for good, so no weak_ptr to it expires.
  template <class Shared, class C> static Shared share(C* object) { return *new Shared(object, [](const C*) {}); }

  // Makes the call, keeps the object that it gives, and starts the reply.
  template <class D, class Invoke> static void keep(Invoke& invoke) {
    using C = Class<D>;
    using R = decltype(invoke());
    using T = Bare<R>;
    if constexpr (same<T, Constructed<C>>) {
      hold<C>(own(invoke().object));
    } else if constexpr (Kin<C>::template has<T> && isReference<R>) {
      R object = invoke();
      hold<C>(__builtin_addressof(object));
    } else if constexpr (Kin<C>::template has<T>) {
      hold<C>(own(new T(invoke())));
    } else if constexpr (!leadsTo<T, C>()) {
      R other = invoke();
      Reply::raw("{\"return\":");
      Encoder::writeUndeclared(other);
    } else if constexpr (isRawPointer<T> || (isReference<R> && !valid<AsShared, T>)) {
      holdPointee<C>(invoke());
    } else {
      holdPointee<C>(*own(new T(invoke())));
    }
  }

  // Whether T is a pointer of any sort to a C, or an optional that has one.
  template <class T, class C> static constexpr bool leadsTo() {
    if constexpr (valid<Pointee, T> && valid<AsTestable, T>) return Kin<C>::template has<Pointee<T>>;
    else return false;
  }

  template <class C, class T> static void holdPointee(const T& pointer) {
    if (pointer) hold<C>(__builtin_addressof(*pointer));
    else Reply::raw("{\"return\":null");
  }

  template <class C> static void hold(const C* object) {
    Objects::keep(const_cast<C*>(object));
    Reply::raw("{\"made\":true");
  }

  template <class T> static T* own(T* item) {
    if constexpr (valid<AsSharing, T>) share<AsSharing<T>>(item);
    if constexpr (valid<AsDeletable, T>) Objects::own(item, [](void* last) { delete static_cast<T*>(last); });
    return item;
  }
};

}  // namespace judge_call
