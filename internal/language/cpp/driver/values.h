// Reads arguments and writes results. D is always the declared type. The functions
// are members, so that no function of the student's can be taken for one.
namespace judge_call {

// Nested makes a collection that has a structure somewhere in it.
template <class D> struct Nested;

struct Decoder {
  template <class D, class T> static T make(Reader& in) {
    if constexpr (D::isStructure) {
      return Structure<D::kind>::template make<D, T>(in);
    } else if constexpr (D::hasStructure) {
      return Nested<D>::template make<T>(in);
    } else {
      T item{};
      read<D>(in, item);
      return item;
    }
  }

  template <class D, class T> static void read(Reader& in, T& out) {
    constexpr Kind have = Types::kind<T>();
    if constexpr (D::kind == Kind::Int) {
      long long number = in.take<long long>();
      out = static_cast<T>(number);
      if (static_cast<__int128_t>(out) != number || (number < 0 && out > 0)) in.tooNarrowFor(number);
    } else if constexpr (D::kind == Kind::Float) {
      out = static_cast<T>(in.take<double>());
    } else if constexpr (D::kind == Kind::Bool) {
      out = in.take<bool>();
    } else if constexpr (D::kind == Kind::String) {
      readString(in, out);
    } else if constexpr (D::kind == Kind::Optional) {
      if (in.take<bool>()) read<Part<D>>(in, out.emplace());
    } else if constexpr (D::kind == Kind::Tuple) {
      if constexpr (have == Kind::List) out.resize(D::count);
      if constexpr (have == Kind::Array) {
        if (out.size() != D::count) in.tooNarrowFor("a tuple of another length");
      }
      readParts<D>(in, out);
    } else {
      readItems<Part<D>>(in, out);
    }
  }

  template <class T> static void readString(Reader& in, T& out) {
    Size count = in.take<Size>();
    if constexpr (Types::kind<T>() == Kind::Char) {
      if (count != 1) in.tooNarrowFor("a string that is not one byte long");
      out = *in.at;
    } else if constexpr (Types::kind<T>() == Kind::CString) {
      if (count != __builtin_strlen(in.at)) in.tooNarrowFor("a string that holds a NUL");
      out = const_cast<char*>(in.at);
    } else {
      out = T(in.at, count);
    }
    in.at += count + 1;
  }

  template <class D, Size I = 0, class T> static void readParts(Reader& in, T& out) {
    if constexpr (I < D::count) {
      if constexpr (Types::kind<T>() == Kind::Tuple) {
        read<Part<D, I>>(in, get<I>(out));
      } else {
        typename T::value_type item{};
        read<Part<D, I>>(in, item);
        auto place = out.begin();
        for (Size i = 0; i != I; i++) ++place;
        *place = item;
      }
      readParts<D, I + 1>(in, out);
    }
  }

  template <class D, class T> static void readItems(Reader& in, T& out) {
    using Item = typename T::value_type;
    Size count = in.take<Size>();
    if constexpr (Types::kind<T>() == Kind::Array) {
      if (out.size() != count) in.tooNarrowFor("a list of another length");
      for (Item& item : out) read<D>(in, item);
    } else if constexpr (Types::kind<T>() == Kind::Map) {
      while (count--) {
        typename T::key_type key{};
        typename T::mapped_type item{};
        read<Part<D, 0>>(in, key);
        read<Part<D, 1>>(in, item);
        out.emplace_hint(out.end(), static_cast<decltype(key)&&>(key), static_cast<decltype(item)&&>(item));
      }
    } else if constexpr (Types::kind<T>() == Kind::Set) {
      while (count--) {
        Item item{};
        read<D>(in, item);
        out.insert(out.end(), static_cast<Item&&>(item));
      }
    } else {
      // This compiles much faster than growing it.
      out = T(count);
      for (auto&& place : out) {
        Item item{};
        read<D>(in, item);
        place = static_cast<Item&&>(item);
      }
    }
  }
};

struct Encoder {
  template <class D, class T> static void write(const T& item) {
    constexpr Kind have = Types::kind<T>();
    if constexpr (D::kind == Kind::Optional) {
      write<Part<D>>(item);
    } else if constexpr (D::isStructure && have != Kind::Optional) {
      Structure<D::kind>::template write<D>(item);
    } else if constexpr (have == Kind::Bool) {
      Reply::raw(item ? "true" : "false");
    } else if constexpr (have == Kind::Int) {
      __uint128_t size = item < 0 ? -static_cast<__uint128_t>(item) : static_cast<__uint128_t>(item);
      if (size >> 64) Reply::raw("{\"other\":\"number beyond 64 bits\"}");
      else Reply::integer(item < 0, static_cast<unsigned long long>(size));
    } else if constexpr (have == Kind::Float) {
      Reply::real(static_cast<double>(item));
    } else if constexpr (have == Kind::Char) {
      Reply::text(&item, 1);
    } else if constexpr (have == Kind::CString) {
      if (item) Reply::text(item, __builtin_strlen(item));
      else Reply::raw("null");
    } else if constexpr (have == Kind::String) {
      Reply::text(item.data(), item.size());
    } else if constexpr (have == Kind::Optional) {
      if (item.has_value()) write<D>(*item);
      else Reply::raw("null");
    } else if constexpr (have == Kind::Tuple) {
      Reply::raw("{\"tuple\":[");
      writeParts<D>(item);
      Reply::raw("]}");
    } else if constexpr (have == Kind::Other) {
      name<T>();
    } else {
      writeItems<D>(item);
    }
  }

  // Writes what does not have the declared type, so that the judge can say what it is.
  template <class T> static void writeUndeclared(const T& item) { write<Of<Kind::Other>>(item); }

  template <class T> static void name() { Reply::other(__PRETTY_FUNCTION__); }

  template <class D, Size I = 0, class T> static void writeParts(const T& tuple) {
    if constexpr (I < Parts<T>::count) {
      Reply::comma();
      write<Part<D, I>>(get<I>(tuple));
      writeParts<D, I + 1>(tuple);
    }
  }

  // A vector may stand for any collection, and a set or a map only for itself.
  template <class D, class T> static void writeItems(const T& items) {
    constexpr Kind have = Types::kind<T>(), as = have == Kind::Set || have == Kind::Map ? have : D::kind;
    constexpr bool tagged = as == Kind::Set || as == Kind::Map || as == Kind::Tuple;
    Reply::raw(!tagged ? "[" : as == Kind::Set ? "{\"set\":[" : as == Kind::Map ? "{\"map\":[" : "{\"tuple\":[");
    for (const typename T::value_type& item : items) {
      Reply::comma();
      write<Part<D>>(item);
    }
    Reply::raw(tagged ? "]}" : "]");
  }
};

}  // namespace judge_call
