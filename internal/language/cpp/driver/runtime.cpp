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

#include "runtime.h"

namespace judge_call {

// Generated for the problem. It calls a function and writes the reply.
void dispatch(Size function);

namespace {

constexpr int replyFD = 3, requestFD = 4;

std::string request, reply;

// These go through stdio, since a student's global may well be called read or write.
void send(std::FILE* file, std::string_view data) {
  if (!file) return;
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

[[noreturn]] void finish() {
  flushPrints();
  send(fdopen(replyFD, "w"), reply);
  // A global ofstream is written out by its destructor. What destructors print is no part of the call.
  if (std::getenv("JUDGE_FINISH_FILES") && std::freopen("/dev/null", "w", stdout)) std::exit(0);
  std::_Exit(0);
}

void quote(std::string_view text) { Reply::text(text.data(), text.size()); }

void thrown(std::string_view message) {
  const std::type_info* type = abi::__cxa_current_exception_type();
  const char* name = type ? abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr) : nullptr;
  std::string trace = "threw ";
  trace += type && *type == typeid(std::string) ? "std::string" : name ? name : "an exception";
  if (!message.empty()) trace.append(": ").append(message);
  reply = "{\"error\":{\"message\":";
  quote(message);
  reply += ",\"trace\":";
  quote(trace);
  reply += "}}";
}

}  // namespace

void Reader::tooNarrowFor(long long number) const { tooNarrowFor(std::to_string(number).c_str()); }

void Reader::tooNarrowFor(const char* what) const {
  reply = "{\"mismatch\":";
  quote("The type of parameter " + std::to_string(parameter) + " is too narrow for " + what + ".");
  reply += '}';
  finish();
}

Reader Request::argument(int index) {
  Reader in{request.data() + sizeof(Size), index + 1};
  for (Size length = in.take<Size>(); index--; length = in.take<Size>()) in.at += length;
  return in;
}

void Request::begin(const char* marker) {
  flushPrints();
  send(stdout, marker);
}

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

}  // namespace judge_call

// The linker starts the program here, so the student's own main stays as it was written.
extern "C" int __wrap_main() {
  using namespace judge_call;
  receive();
  try {
    dispatch(Reader{request.data(), 0}.take<Size>());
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
    thrown("");
  }
  finish();
}
