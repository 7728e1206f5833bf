// A bigint is sent as its digits. It becomes a string of them, or an integer if it fits.
namespace judge_call {

template <> struct Structure<Kind::BigInt> {
  template <class T, class D, Fit F> static constexpr bool fits() {
    return Types::kind<T>() == Kind::String || (F != Fit::Wide && Types::kind<T>() == Kind::Int);
  }

  template <class D, class T> static T make(Reader& in) {
    Size count = in.take<Size>();
    const char* digits = in.at;
    in.at += count + 1;
    if constexpr (Types::kind<T>() == Kind::String) {
      return T(digits, count);
    } else {
      int sign = digits[0] == '-' ? -1 : 1;
      T number = 0;
      for (const char* digit = digits + (sign < 0); *digit; digit++) {
        bool overflows = __builtin_mul_overflow(number, 10, &number);
        overflows |= __builtin_add_overflow(number, sign * (*digit - '0'), &number);
        if (overflows) in.tooNarrowFor(count > 60 ? "a number of so many digits" : digits);
      }
      return number;
    }
  }

  template <class D, class T> static void write(const T& item) {
    if constexpr (Types::kind<T>() == Kind::Int) {
      writeInteger(item < 0, item < 0 ? -static_cast<__uint128_t>(item) : static_cast<__uint128_t>(item));
    } else if constexpr (Types::kind<T>() == Kind::String) {
      writeDigits(item.data(), item.size());
    } else {
      Encoder::writeUndeclared(item);
    }
  }

  static void writeInteger(bool negative, __uint128_t size) {
    char digits[48] = {};
    char* first = digits + sizeof digits - 1;
    do *--first = static_cast<char>('0' + size % 10);
    while (size /= 10);
    if (negative) *--first = '-';
    Reply::raw(first);
  }

  // Anything but a number in its usual form stays a string, and so is wrong.
  static void writeDigits(const char* text, Size count) {
    Size first = count > 0 && text[0] == '-';
    bool isNumber = first < count && (text[first] != '0' || count == 1);
    for (Size i = first; i < count; i++) isNumber = isNumber && text[i] >= '0' && text[i] <= '9';
    if (!isNumber) return Reply::text(text, count);
    for (Size i = 0; i < count; i++) {
      const char digit[] = {text[i], 0};
      Reply::raw(digit);
    }
  }
};

}  // namespace judge_call
