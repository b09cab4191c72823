#include "driver/depth.h"

#include "source/scanner.h"

static size_t greater(size_t a, size_t b)
{
    return a > b ? a : b;
}

TextDepth text_depth(const char *text)
{
    TextDepth now = {0};
    TextDepth deepest = {0};
    for (Lexeme at = lexeme_after(lexeme_before(text)); at.kind != LEXEME_END; at = lexeme_after(at)) {
        char mark = lexeme_mark(at);
        if (!mark)
            continue;
        now.brackets += strchr("([{", mark) != NULL;
        now.brackets -= now.brackets && strchr(")]}", mark);
        now.operators = strchr(",;{}#", mark) ? 0 : now.operators + !strchr("()[]", mark);
        deepest =
            (TextDepth){greater(deepest.brackets, now.brackets), greater(deepest.operators, now.operators)};
    }
    return deepest;
}

size_t tree_depth(Arena *arena, const Unit *unit)
{
    size_t *heights = arena_array(arena, size_t, unit->nodes.count);
    size_t deepest = 0;
    for (size_t i = 0; i < unit->nodes.count; i++) {
        const Node *node = &unit->nodes.items[i];
        const size_t *below = heights + i - node->children;
        for (size_t j = 0; j < node->child_count; j++)
            heights[i] = greater(heights[i], below[j] + 1);
        deepest = greater(deepest, heights[i]);
    }
    return deepest;
}
