/* Notes a refused allocation, so that the crash which follows it is MLE and not RE. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);

/* A size above PTRDIFF_MAX was negative, which is a bug and no want of memory. */
static void *noted(void *block, size_t size) {
  if (!block && size > 0 && size <= PTRDIFF_MAX) fputs("\nAn allocation was refused.\n", stderr);
  return block;
}

void *__wrap_malloc(size_t size) { return noted(__real_malloc(size), size); }
void *__wrap_calloc(size_t count, size_t size) { return noted(__real_calloc(count, size), count * size); }
void *__wrap_realloc(void *old, size_t size) { return noted(__real_realloc(old, size), size); }
