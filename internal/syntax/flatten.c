#include "flatten.h"

#include <stdlib.h>

// The part of tree-sitter's API that is used here. Its Go module links the library but shares no header.
typedef struct { uint32_t context[4]; const void *id; const void *tree; } TSNode;
typedef struct { const void *tree; const void *id; uint32_t context[3]; } TSTreeCursor;
void ts_set_allocator(void *, void *, void *, void *);
void *ts_parser_new(void);
bool ts_parser_set_language(void *, const void *);
void *ts_parser_parse_string(void *, const void *, const char *, uint32_t);
void ts_parser_delete(void *);
TSNode ts_tree_root_node(const void *);
void ts_tree_delete(void *);
uint32_t ts_node_descendant_count(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
uint16_t ts_node_symbol(TSNode);
uint32_t ts_node_child_count(TSNode);
bool ts_node_is_missing(TSNode);
bool ts_node_has_error(TSNode);
TSTreeCursor ts_tree_cursor_new(TSNode);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);
void ts_tree_cursor_delete(TSTreeCursor *);

void use_c_allocator(void) { ts_set_allocator(NULL, NULL, NULL, NULL); }

flat_tree flatten(const void *language, const char *source, uint32_t length, uint32_t max_depth) {
  void *parser = ts_parser_new();
  ts_parser_set_language(parser, language);
  void *tree = ts_parser_parse_string(parser, NULL, source, length);
  TSNode root = ts_tree_root_node(tree);
  flat_tree flat = {malloc(ts_node_descendant_count(root) * sizeof(flat_node)), 0, false, ts_node_has_error(root)};

  TSTreeCursor cursor = ts_tree_cursor_new(root);
  uint32_t depth = 0;
  do {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    flat.nodes[flat.count++] = (flat_node){
        ts_node_start_byte(node), ts_node_end_byte(node), depth,
        ts_node_child_count(node), ts_node_symbol(node), ts_tree_cursor_current_field_id(&cursor),
        ts_node_is_missing(node)};
    if (ts_tree_cursor_goto_first_child(&cursor)) {
      flat.too_deep = ++depth > max_depth;
      continue;
    }
    while (depth > 0 && !ts_tree_cursor_goto_next_sibling(&cursor)) {
      ts_tree_cursor_goto_parent(&cursor);
      depth--;
    }
  } while (depth > 0 && !flat.too_deep);

  ts_tree_cursor_delete(&cursor);
  ts_tree_delete(tree);
  ts_parser_delete(parser);
  return flat;
}
