// The part of the driver that is the same for every submission, and is compiled once.
#include <cxxabi.h>

#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <new>
#include <string>
#include <string_view>
#include <typeinfo>
#include <unordered_map>
#include <utility>
#include <vector>

#include "runtime.h"

namespace judge_call {

// Generated for the problem. It calls a function and writes the reply.
void dispatch(Size function);

namespace {

constexpr int replyFD = 3, requestFD = 4;

constexpr Size none = ~Size(0);

std::string request, reply;

// These two are the same for every call of the script.
std::string_view marker;
Size mostItems;

// Call is one call of the script.
struct Call {
  Size function, object, makes;
  bool hasItsObjects;
  const char* arguments;
} call;

std::vector<void*> objects;
std::vector<std::pair<void*, void (*)(void*)>> owned;
bool (*explainError)();

// These go through stdio, since a student's global may well be called read or write.
void send(std::FILE* file, std::string_view data) {
  if (!file || data.empty()) return;
  std::fwrite(data.data(), 1, data.size(), file);
  std::fflush(file);
}

void receive() {
  static char block[1 << 16];
  std::FILE* file = fdopen(requestFD, "r");
  if (!file) std::abort();
  while (Size count = std::fread(block, 1, sizeof block, file)) request.append(block, count);
}

// After sync_with_stdio(false), each stream has a buffer of its own.
void flushPrints() {
  if (std::cout.rdbuf()) std::cout.rdbuf()->pubsync();
  if (std::wcout.rdbuf()) std::wcout.rdbuf()->pubsync();
  if (std::clog.rdbuf()) std::clog.rdbuf()->pubsync();
  std::fflush(nullptr);
}

std::string_view readBytes(Reader& in) {
  Size count = in.take<Size>();
  std::string_view bytes(in.at, count);
  in.at += count;
  return bytes;
}

Call readCall(Reader& in) {
  Call next{};
  next.function = in.take<Size>();
  next.object = in.take<Size>();
  next.makes = in.take<Size>();
  next.hasItsObjects = true;
  for (Size needed = in.take<Size>(); needed > 0; needed--) {
    Size number = in.take<Size>();
    if (number >= objects.size() || !objects[number]) next.hasItsObjects = false;
  }
  next.arguments = readBytes(in).data();
  return next;
}

void sendReply() {
  static std::FILE* file = fdopen(replyFD, "w");
  flushPrints();
  reply += '\n';
  send(file, reply);
  reply.clear();
}

[[noreturn]] void finish() {
  // An ofstream is written out by its destructor. What destructors print is no part of the call.
  if (std::getenv("JUDGE_FINISH_FILES") && std::freopen("/dev/null", "w", stdout)) {
    for (auto last = owned.rbegin(); last != owned.rend(); ++last) last->second(last->first);
    std::exit(0);
  }
  std::_Exit(0);
}

void quote(std::string_view text) { Reply::text(text.data(), text.size()); }

void thrown(std::string_view message) {
  const std::type_info* type = abi::__cxa_current_exception_type();
  char* name = type ? abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr) : nullptr;
  std::string trace = "threw ";
  trace += type && *type == typeid(std::string) ? "std::string" : name ? name : "an exception";
  std::free(name);
  if (!message.empty()) trace.append(": ").append(message);
  reply = "{\"error\":{\"message\":";
  quote(message);
  reply += ",\"trace\":";
  quote(trace);
  reply += "}}";
}

void makeCall() {
  try {
    dispatch(call.function);
  } catch (const std::bad_array_new_length& error) {
    thrown(error.what());
  } catch (const std::bad_alloc&) {
    flushPrints();
    send(stderr, "\nAn allocation was refused.\n");
    std::_Exit(1);
  } catch (const std::exception& error) {
    thrown(error.what());
  } catch (const std::string& message) {
    thrown(message);
  } catch (const char* message) {
    thrown(message ? message : "");
  } catch (...) {
    if (!explainError || !explainError()) thrown("");
  }
}

// Turns the array that opens at start, and is still open, into the report of a broken structure.
void reportBroken(const char* kind, Size start, Size at) {
  reply.replace(start, reply.find('[', start) - start, "{\"items\":");
  reply += "],\"broken\":";
  quote(kind);
  reply += ",\"at\":" + std::to_string(at) + "}";
}

}  // namespace

void Reader::tooNarrowFor(long long number) const { tooNarrowFor(std::to_string(number).c_str()); }

void Reader::tooNarrowFor(const char* what) const {
  reply = "{\"mismatch\":";
  quote("The type of parameter " + std::to_string(parameter) + " is too narrow for " + what + ".");
  reply += '}';
  sendReply();
  finish();
}

void* Reader::nodes(int sides, void* (*make)(Reader&), void (*link)(void*, int, void*)) {
  std::vector<void*> made(take<Size>());
  for (void*& node : made) node = make(*this);
  for (void* node : made) {
    for (int side = 0; side < sides; side++) {
      Size child = take<Size>();
      link(node, side, child == none ? nullptr : made[child]);
    }
  }
  return made.empty() ? nullptr : made[0];
}

Reader Request::argument(int index) {
  Reader in{call.arguments, index + 1};
  for (Size length = in.take<Size>(); index--; length = in.take<Size>()) in.at += length;
  return in;
}

Size Request::mostItems() { return judge_call::mostItems; }

void Request::explainErrorsWith(bool (*explain)()) { explainError = explain; }

void* Objects::at(Size number) { return objects[number]; }

void* Objects::called() { return objects[call.object]; }

void Objects::keep(void* object) {
  if (call.makes == none) return;
  objects.resize(call.makes + 1);
  objects[call.makes] = object;
}

void Objects::own(void* item, void (*destroy)(void*)) { owned.emplace_back(item, destroy); }

void Reply::raw(const char* json) { reply += json; }

void Reply::comma() {
  if (reply.back() != '[' && reply.back() != '{') reply += ',';
}

void Reply::integer(bool negative, unsigned long long size) {
  char digits[24];
  if (negative) reply += '-';
  reply.append(digits, std::to_chars(digits, digits + sizeof digits, size).ptr - digits);
}

void Reply::real(double number) {
  if (std::isnan(number)) return raw("{\"float\":\"NaN\"}");
  if (std::isinf(number)) return raw(number > 0 ? "{\"float\":\"Infinity\"}" : "{\"float\":\"-Infinity\"}");
  char digits[32];
#ifdef __cpp_lib_to_chars
  const char* end = std::to_chars(digits, digits + sizeof digits, number, std::chars_format::scientific).ptr;
  reply.append(digits, end - digits);
#else
  reply.append(digits, std::snprintf(digits, sizeof digits, "%.16e", number));
#endif
}

void Reply::text(const char* bytes, Size count) {
  reply += '"';
  for (unsigned char c : std::string_view(bytes, count)) {
    if (c < ' ' || c == '"' || c == '\\') {
      const char* hex = "0123456789abcdef";
      reply += {'\\', 'u', '0', '0', hex[c >> 4], hex[c & 15]};
    } else {
      reply += static_cast<char>(c);
    }
  }
  reply += '"';
}

void Reply::other(const char* signature) {
  const char* start = std::strstr(signature, "T = ");
  std::string_view name = start ? start + 4 : "value of another type]";
  name.remove_suffix(1);
  reply += "{\"other\":";
  quote(name);
  reply += ",\"text\":\"{…}\"}";
}

void Reply::nodes(int sides, const void* first, const void* (*child)(const void*, int), void (*value)(const void*)) {
  bool isTree = sides == 2;
  Size start = reply.size();
  raw(isTree ? "{\"tree\":[" : "{\"linked\":[");
  std::vector<const void*> places{first};
  std::unordered_map<const void*, Size> seen;
  // The places grow level by level. The gaps after the last node are not written.
  Size end = first ? 1 : 0;
  for (Size place = 0; place < end; place++) {
    const void* node = places[place];
    if (!node) {
      raw(",null");
      continue;
    }
    auto [earlier, isNew] = seen.emplace(node, place);
    if (!isNew) return reportBroken(isTree ? "shared" : "cycle", start, earlier->second);
    comma();
    value(node);
    for (int side = 0; side < sides; side++) {
      places.push_back(child(node, side));
      if (places.back()) end = places.size();
    }
  }
  raw("]}");
}

Size Reply::size() { return reply.size(); }

void Reply::endless(Size start, Size end) {
  reply.resize(end);
  reportBroken("endless", start, mostItems);
}

void Reply::error(const char* message, Size count) { thrown({message, count}); }

void Reply::refuse(const char* json) {
  reply = json;
  sendReply();
  finish();
}

}  // namespace judge_call

// The linker starts the program here, so the student's own main stays as it was written.
extern "C" int __wrap_main() {
  using namespace judge_call;
  receive();
  Reader in{request.data(), 0};
  marker = readBytes(in);
  mostItems = in.take<Size>();
  flushPrints();
  for (Size left = in.take<Size>(); left > 0; left--) {
    call = readCall(in);
    if (!call.hasItsObjects) break;
    send(stdout, marker);
    makeCall();
    sendReply();
  }
  finish();
}
