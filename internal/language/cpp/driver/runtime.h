// What the templates need of runtime.cpp. This file and the driver's other headers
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
  // Builds a list or a tree, whose nodes have one side or two. It returns the first node, or null.
  void* nodes(int sides, void* (*make)(Reader&), void (*link)(void* parent, int side, void* child));
  [[noreturn]] void tooNarrowFor(long long number) const;
  [[noreturn]] void tooNarrowFor(const char* what) const;
};

// Request is the call that is being made.
struct Request {
  static Reader argument(int index);
  // How many items an iterable may give.
  static Size mostItems();
  // Sets what is tried on an exception that the runtime does not know. It calls Reply::error and is true, or is false.
  static void explainErrorsWith(bool (*explain)());
};

// Objects has what the steps have made, by number.
struct Objects {
  static void* at(Size number);
  // The one whose method is being called.
  static void* called();
  // Keeps the result of the call.
  static void keep(void* object);
  // Notes what must be destroyed at the end, if the problem judges the files that it may have open.
  static void own(void* item, void (*destroy)(void*));
};

struct Reply {
  static void raw(const char* json);
  static void comma();
  static void integer(bool negative, unsigned long long size);
  static void real(double number);
  static void text(const char* bytes, Size count);
  // Takes the name of a function template that has the type as its T.
  static void other(const char* signature);
  // Writes a list or a tree, or says that it is broken.
  static void nodes(int sides, const void* first, const void* (*child)(const void*, int), void (*value)(const void*));
  // How many bytes have been written.
  static Size size();
  // Turns the array that opens at start into the report of an endless iterable, with the items that come before end.
  static void endless(Size start, Size end);
  // Makes the exception that is being handled the whole reply.
  static void error(const char* message, Size count);
  // Sends a reply that ends the script.
  [[noreturn]] static void refuse(const char* json);
};

}  // namespace judge_call
