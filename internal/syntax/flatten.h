#include <stdbool.h>
#include <stdint.h>

typedef struct {
  uint32_t start, end, depth, children;
  uint16_t kind, field;
  bool missing;
} flat_node;

// The nodes of a syntax tree in document order. The caller frees them.
typedef struct {
  flat_node *nodes;
  uint32_t count;
  bool too_deep, has_error;
} flat_tree;

void use_c_allocator(void);
flat_tree flatten(const void *language, const char *source, uint32_t length, uint32_t max_depth);
