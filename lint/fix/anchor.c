#include "fix/anchor.h"

typedef VEC(const Node *) Lineage; // a node and its ancestors, the innermost first

static bool find_lineage(Arena *arena, const Node *node, const Node *target, Lineage *lineage)
{
    bool found = node == target;
    for (size_t i = 0; !found && i < node->child_count; i++)
        found = find_lineage(arena, child(node, i), target, lineage);
    if (found)
        vec_push(arena, lineage, node);
    return found;
}

static bool overlaps(Span a, Span b)
{
    return a.file == b.file && a.begin < b.end && b.begin < a.end;
}

// Whether it makes no difference if a wait or a barrier comes before the node or after it.
static bool is_inert(const Node *node)
{
    switch (node->kind) {
    case NODE_NONE:
    case NODE_INTEGER:
    case NODE_REAL:
    case NODE_SIZEOF:
    case NODE_STRING:
    case NODE_VARIABLE:
    case NODE_GEOMETRY:
    case NODE_UNKNOWN:
    case NODE_ADDRESS:
    case NODE_UNARY:
    case NODE_BINARY:
    case NODE_CAST:
    case NODE_DECLARE:
        break;
    default:
        return false;
    }
    for (size_t i = 0; i < node->child_count; i++)
        if (!is_inert(child(node, i)))
            return false;
    return true;
}

// Whether the siblings before the node are inert; if `text` is given, only those that overlap it count.
static bool comes_first(const Node *parent, const Node *node, const Span *text)
{
    for (const Node *sibling = child(parent, 0); sibling != node; sibling++) {
        bool is_label = sibling->kind == NODE_CASE || sibling->kind == NODE_LABEL;
        if (!text ? !is_inert(sibling) : !is_label && overlaps(sibling->span, *text) && !is_inert(sibling))
            return false;
    }
    return true;
}

static bool runs_once(const Node *loop)
{
    const Node *condition = child(loop, LOOP_CONDITION);
    while (condition->kind == NODE_CAST)
        condition = child(condition, 0);
    return (loop->flags & NODE_BODY_FIRST) && condition->kind == NODE_INTEGER && !condition->value;
}

// Whether what is put before the parent runs right before the node, each time that the node runs.
static bool can_lift(const Node *parent, const Node *node)
{
    switch (parent->kind) {
    case NODE_LOOP:
        return runs_once(parent);
    case NODE_IF:
    case NODE_SWITCH:
        return node == child(parent, 0);
    case NODE_BLOCK:
        return comes_first(parent, node, NULL);
    case NODE_BINARY:
        return parent->op != OP_COMMA || comes_first(parent, node, NULL);
    default:
        return true;
    }
}

static int depth_change(const Tokens *tokens, const Token *token, const char *openers, const char *closers)
{
    return token_is(tokens, token, openers) - token_is(tokens, token, closers);
}

static const Token *closing_parenthesis(const Tokens *tokens, const Token *token)
{
    for (int depth = 0; token->kind != TOKEN_END; token = token_after(token)) {
        depth += depth_change(tokens, token, "(", ")");
        if (!depth)
            break;
    }
    return token;
}

// The node's tokens, with the parentheses or the macro uses around it that left no node of their own.
static bool delimit(Anchor *anchor, const Node *node)
{
    const Tokens *tokens = &anchor->tokens;
    anchor->first = token_at(tokens, node->span.begin);
    anchor->last = token_at(tokens, node->span.end - (node->span.end > node->span.begin));
    if (anchor->first->kind == TOKEN_END || anchor->last->kind == TOKEN_END ||
        !token_is_code(anchor->first) || anchor->first->begin != node->span.begin)
        return false;
    while (token_is(tokens, token_before(anchor->first), "(")) {
        const Token *opening = token_before(anchor->first);
        const Token *closing = closing_parenthesis(tokens, opening);
        const Token *name = token_before(opening);
        anchor->first = name->kind == TOKEN_WORD && !token_is(tokens, name, "else do") ? name : opening;
        anchor->last = closing > anchor->last ? closing : anchor->last;
    }
    int depth = 0;
    for (const Token *token = token_after(tokens->all.items); token < anchor->first;
         token = token_after(token))
        depth += depth_change(tokens, token, "(", ")");
    return depth <= 0 && anchor->last->kind != TOKEN_END;
}

static Span text_of(const Anchor *anchor, const Node *node)
{
    return (Span){node->span.file, anchor->first->begin, anchor->last->end};
}

static bool stands_in_braces(const Anchor *anchor, const Node *block, const Node *node)
{
    const Tokens *tokens = &anchor->tokens;
    Span text = text_of(anchor, node);
    // The frontend makes up blocks too, as around a loop and its initialiser.
    bool is_braced =
        (block->flags & NODE_IN_MACRO) || token_is(tokens, token_at(tokens, block->span.begin), "{");
    if (block->kind != NODE_BLOCK || (block->flags & NODE_SCOPELESS) || !is_braced ||
        block->span.begin >= text.begin || block->span.end < text.end || !comes_first(block, node, &text))
        return false;
    // After anything else than a statement or a label, an attribute or a macro may belong to the node.
    const Token *before = token_before(anchor->first);
    return token_is(tokens, before, "; { } :") ||
           (node != child(block, 0) && node[-1].span.end == before->end);
}

// `owner` is the `if` or the loop. Sets the anchor's header, and extends it to its semicolon.
static bool stands_as_body(Anchor *anchor, const Node *owner, const Node *node)
{
    const Tokens *tokens = &anchor->tokens;
    const Token *before = token_before(anchor->first);
    if (!token_is(tokens, before, ") else do") || owner->span.begin >= anchor->first->begin)
        return false;
    if (!token_is(tokens, anchor->last, ";") && token_is(tokens, token_after(anchor->last), ";"))
        anchor->last = token_after(anchor->last);
    // The braces might end up on different sides of an #if, or part a pragma from its loop.
    for (const Token *token = before; token < anchor->last; token++)
        if (token->is_in_directive)
            return false;
    // A macro whose other statements lie outside the body would be drawn into it.
    if ((node->flags & NODE_IN_MACRO) && owner->kind == NODE_IF && node != child(owner, 2) &&
        overlaps(child(owner, 2)->span, text_of(anchor, node)))
        return false;
    anchor->header = token_is(tokens, before, ")") ? token_at(tokens, owner->span.begin) : before;
    return token_is(tokens, anchor->last, "; }");
}

static bool spills_over(const Lineage *lineage, size_t index, Span text)
{
    for (size_t i = index + 1; i + 1 < lineage->count; i++) {
        const Node *parent = lineage->items[i + 1];
        const Node *next = lineage->items[i] + 1;
        if (parent->kind == NODE_BLOCK && next < child(parent, parent->child_count) &&
            overlaps(next->span, text))
            return true;
    }
    return false;
}

static bool anchors_at(Anchor *anchor, const Lineage *lineage, size_t index)
{
    const Node *node = lineage->items[index];
    const Node *parent = lineage->items[index + 1];
    anchor->header = NULL;
    if (node->span.file != vec_last(lineage)->span.file || !delimit(anchor, node))
        return false;
    if (!(node->flags & NODE_UNBRACED))
        return stands_in_braces(anchor, parent, node);
    return stands_as_body(anchor, parent, node) && !spills_over(lineage, index, text_of(anchor, node));
}

// A long function may have hundreds of findings.
static Tokens tokens_of_body(Check *check, Location body)
{
    const Tokens *known = &check->body_tokens;
    if (known->source != body.source || token_after(known->all.items)->begin != body.begin)
        check->body_tokens = tokenise(check->scratch, body.source, body.begin, body.end);
    return check->body_tokens;
}

bool find_anchor(Check *check, Place place, Anchor *anchor)
{
    const Node *body = callee_body(place.activation->callee);
    Location location = location_of(check, (Site){place.site.unit, body});
    if (!location.source || !place.statement || !place.site.node)
        return false;
    // A destructor runs at the end of the scope, but its place is the declaration.
    if (place.site.node->kind == NODE_DECLARE &&
        unit_type(place.site.unit, place.site.node->type)->kind == TYPE_RECORD)
        return false;
    Lineage lineage = {0};
    if (!find_lineage(check->scratch, place.statement, place.site.node, &lineage))
        vec_push(check->scratch, &lineage, place.statement);
    size_t statement_index = --lineage.count;
    if (!find_lineage(check->scratch, body, place.statement, &lineage))
        return false;
    *anchor = (Anchor){tokens_of_body(check, location)};
    for (size_t i = 0; i + 1 < lineage.count; i++) {
        if (i >= statement_index && anchors_at(anchor, &lineage, i))
            return true;
        if (!can_lift(lineage.items[i + 1], lineage.items[i]))
            return false;
    }
    return false;
}

// Children are stored before their parent.
static const Node *parent_of(const Unit *unit, const Node *node)
{
    for (const Node *later = node + 1; later < unit->nodes.items + unit->nodes.count; later++)
        if (later->child_count && child(later, 0) <= node && node < child(later, later->child_count))
            return later;
    return NULL;
}

static bool same_span(Span a, Span b)
{
    return a.file == b.file && a.begin == b.begin && a.end == b.end;
}

// A node that a macro makes of two arguments spans the comma between them.
static bool is_balanced(const Check *check, Site site, Location location)
{
    Tokens tokens = tokenise(check->scratch, location.source, location.begin, location.end);
    int depth = 0;
    vec_each (token, &tokens.all) {
        depth += depth_change(&tokens, token, "( [ {", ") ] }");
        bool splits = !depth && site.node->kind == NODE_BINARY && token_is(&tokens, token, ",");
        if (depth < 0 || splits || token->is_in_directive)
            return false;
    }
    return !depth;
}

static size_t count_twins(Site site)
{
    size_t count = 0;
    vec_each (node, &site.unit->nodes)
        count += node->kind == site.node->kind && same_span(node->span, site.node->span);
    return count;
}

bool is_written_alone(const Check *check, Site site)
{
    Location location = location_of(check, site);
    if (!location.source || location.begin == location.end || !is_balanced(check, site, location))
        return false;
    const Node *node = site.node;
    const Node *parent = parent_of(site.unit, node);
    while (parent && parent->child_count == 1 && parent->kind != NODE_UNARY && parent->kind != NODE_CALL &&
           same_span(parent->span, node->span)) {
        node = parent;
        parent = parent_of(site.unit, node);
    }
    // A macro may use its argument twice, and mean something else by it each time.
    if (!(site.node->flags & NODE_IN_MACRO))
        return !parent || !(parent->flags & NODE_IN_MACRO) || count_twins(site) == 1;
    // The use of a macro can be replaced if the node is all that it expands to.
    if (!parent || (parent->flags & NODE_IN_MACRO) || same_span(parent->span, node->span))
        return false;
    for (size_t i = 0; i < parent->child_count; i++)
        if (child(parent, i) != node && overlaps(child(parent, i)->span, node->span))
            return false;
    return true;
}
