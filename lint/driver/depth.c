#include "driver/depth.h"

#include "support/scanner.h"

size_t bracket_depth(const char *text)
{
    size_t depth = 0;
    size_t deepest = 0;
    for (Lexeme at = lexeme_after(lexeme_before(text)); at.kind != LEXEME_END; at = lexeme_after(at)) {
        char mark = lexeme_mark(at);
        depth += mark == '(' || mark == '[' || mark == '{';
        depth -= depth && (mark == ')' || mark == ']' || mark == '}');
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest;
}

size_t tree_depth(Arena *arena, const Unit *unit)
{
    uint32_t *heights = arena_array(arena, uint32_t, unit->nodes.count);
    size_t deepest = 0;
    for (size_t i = 0; i < unit->nodes.count; i++) {
        const Node *node = &unit->nodes.items[i];
        const uint32_t *below = heights + i - node->children;
        for (size_t j = 0; j < node->child_count; j++)
            heights[i] = below[j] >= heights[i] ? below[j] + 1 : heights[i];
        deepest = heights[i] > deepest ? heights[i] : deepest;
    }
    return deepest;
}
