// Finds the message in an exception of one of the student's own types, which need not be a std::exception.
namespace judge_call {

template <class... Thrown> struct Errors {
  template <class E> using AsWhat = decltype(sample<E&>().what());
  template <class E> using AsGetter = decltype(sample<E&>().getMessage());
  template <class E> using AsMethod = decltype(sample<E&>().message());
  template <class E> using AsField = decltype(sample<E&>().message);

  static bool explain() { return (explainAs<Thrown>() || ...); }

  template <class E> static bool explainAs() {
    try {
      throw;
    } catch (E& error) {
      if constexpr (valid<AsWhat, E>) return say(error.what());
      else if constexpr (valid<AsGetter, E>) return say(error.getMessage());
      else if constexpr (valid<AsMethod, E>) return say(error.message());
      else if constexpr (valid<AsField, E>) return say(error.message);
    } catch (...) {
    }
    return false;
  }

  template <class T> static bool say(const T& message) {
    if constexpr (Types::kind<T>() == Kind::String) {
      Reply::error(message.data(), message.size());
      return true;
    } else if constexpr (Types::kind<T>() == Kind::CString) {
      if (message) Reply::error(message, __builtin_strlen(message));
      return message != nullptr;
    } else {
      return false;
    }
  }
};

}  // namespace judge_call
