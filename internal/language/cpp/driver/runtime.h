// What the templates need of runtime.cpp. This file, types.h, values.h and call.h
// follow the student's code, so they include nothing: a library's names could
// clash with the student's own.
namespace judge_call {

using Size = decltype(sizeof 0);

// Reader is a place in the request, whose form request.go gives.
struct Reader {
  const char* at;
  int parameter;

  template <class T> T take() {
    T item;
    __builtin_memcpy(&item, at, sizeof item);
    at += sizeof item;
    return item;
  }
  [[noreturn]] void tooNarrowFor(long long number) const;
  [[noreturn]] void tooNarrowFor(const char* what) const;
};

struct Request {
  static Reader argument(int index);
  // Flushes what was printed, and prints the marker.
  static void begin(const char* marker);
};

struct Reply {
  static void raw(const char* json);
  static void comma();
  static void integer(bool negative, unsigned long long size);
  static void real(double number);
  static void text(const char* bytes, Size count);
  // Takes the name of a function template that has the type as its T.
  static void other(const char* signature);
};

}  // namespace judge_call
