/* Turns off the buffers of standard output when the judge asks for that. It is compiled as C, or as C++. */
#include <stdio.h>
#include <stdlib.h>
#ifdef __cplusplus
#include <iostream>
#endif

/* 101 is the earliest priority, so this runs before the constructors of the program's globals. */
__attribute__((constructor(101))) static void unbufferPrints(void) {
  const char *mode = getenv("JUDGE_PRINTS");
  /* It is "buffered" or "unbuffered". A student may well have written a strcmp of their own. */
  if (!mode || mode[0] != 'u') return;
  setvbuf(stdout, NULL, _IONBF, 0);
#ifdef __cplusplus
  /* The streams may not be made yet. They keep this flag when sync_with_stdio(false) gives them buffers. */
  static std::ios_base::Init streams;
  std::cout.setf(std::ios_base::unitbuf);
  std::wcout.setf(std::ios_base::unitbuf);
#endif
}
