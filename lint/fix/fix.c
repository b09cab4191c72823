#include "fix/fix.h"

#include "fix/anchor.h"
#include "fix/edits.h"
#include "support/files.h"

#include <ctype.h>

typedef struct {
    Check *check;
    Finding *finding;
    const Source *source;
} Fixer;

bool fix_refuse(Finding *finding)
{
    finding->is_fix_refused = true;
    finding->fix.count = 0;
    return false;
}

static void add_edit(Fixer *fixer, uint32_t begin, uint32_t end, const char *text)
{
    Finding *finding = fixer->finding;
    Edit edit = {{fixer->source, begin, end}, text_copy(fixer->check->arena, text)};
    vec_each (other, &finding->fix) {
        if (!edits_collide(other, &edit))
            continue;
        if (compare_edits(other, &edit) || (begin != end && !text_equal(other->text, text)))
            fix_refuse(finding);
        else if (!strstr(other->text, text))
            other->text = text_format(fixer->check->arena, "%s%s", other->text, text);
        return;
    }
    if (!finding->is_fix_refused)
        vec_push(fixer->check->arena, &finding->fix, edit);
    vec_sort(&finding->fix, compare_edits);
}

static void insert(Fixer *fixer, uint32_t offset, const char *text)
{
    add_edit(fixer, offset, offset, text);
}

static uint32_t line_start(const Source *source, uint32_t offset)
{
    return offset + 1 - source_position(source, offset).column;
}

static const char *indent_at(const Fixer *fixer, uint32_t offset)
{
    const char *line = fixer->source->text + line_start(fixer->source, offset);
    return text_slice(fixer->check->scratch, line, strspn(line, " \t"));
}

static const char *line_end_at(const Fixer *fixer, uint32_t offset)
{
    const char *end = fixer->source->written + offset + strcspn(fixer->source->text + offset, "\r\n");
    if (*end != '\r')
        return "\n";
    return end[1] == '\n' ? "\r\n" : "\r";
}

static bool begins_line(const Fixer *fixer, const Token *token)
{
    return token->starts_line &&
           line_start(fixer->source, token->begin) + strlen(indent_at(fixer, token->begin)) == token->begin;
}

// Gives the lines of `text` after the first the indentation and the line end of the line at `offset`.
static const char *laid_out(const Fixer *fixer, const char *text, uint32_t offset)
{
    Buffer lines = {0};
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        buffer_format(fixer->check->scratch, &lines, "%.*s%s%s", (int)(end - text), text,
                      line_end_at(fixer, offset), indent_at(fixer, offset));
    buffer_format(fixer->check->scratch, &lines, "%s", text);
    return lines.items;
}

bool fix_by_replacing(Check *check, Finding *finding, Site site, const char *text)
{
    if (!text || !is_written_alone(check, site))
        return fix_refuse(finding);
    Location location = location_of(check, site);
    Fixer fixer = {check, finding, location.source};
    add_edit(&fixer, location.begin, location.end, laid_out(&fixer, text, location.begin));
    return !finding->is_fix_refused;
}

// A template's arguments may end in `>>>` too, but a launch's are followed by the parenthesis that ends it.
static const Token *closing_chevrons(const Token *last, const Tokens *tokens)
{
    int depth = 0;
    do {
        depth += token_is(tokens, last, ")") - token_is(tokens, last, "(");
        last = token_before(last);
    } while (depth && last->kind != TOKEN_END);
    for (int i = 0; i < 2 && token_is(tokens, last, ">"); i++)
        last = token_before(last);
    return last;
}

bool fix_by_extending(Check *check, Finding *finding, Site call, const char *mark, const char *text)
{
    if ((call.node->flags & NODE_IN_MACRO) || !is_written_alone(check, call))
        return fix_refuse(finding);
    Location location = location_of(check, call);
    Tokens tokens = tokenise(check->scratch, location.source, location.begin, location.end);
    const Token *token = token_at(&tokens, location.end - 1);
    if (*mark == '(')
        token = token_after(token_at(&tokens, location.begin));
    else if (*mark == '>')
        token = closing_chevrons(token, &tokens);
    if (!token_is(&tokens, token, mark))
        return fix_refuse(finding);
    insert(&(Fixer){check, finding, location.source}, token_before(token)->end, text);
    return !finding->is_fix_refused;
}

// A pragma or a NOLINTNEXTLINE comment above a statement has to stay next to it.
static const Token *with_attachments(const Tokens *tokens, const Token *first)
{
    for (const Token *token = first - 1; !token_is_code(token); token--) {
        if (!token->starts_line)
            continue;
        bool is_suppression =
            memmem(tokens->source->text + token->begin, token->end - token->begin, "NOLINTNEXTLINE", 14);
        if (!is_suppression && !(token->is_in_directive && token_is(tokens, token + 1, "pragma")))
            break;
        first = token;
    }
    return first;
}

static void insert_statement(Fixer *fixer, const Anchor *anchor, const char *statement)
{
    Arena *scratch = fixer->check->scratch;
    uint32_t begin = anchor->first->begin;
    const Token *top = with_attachments(&anchor->tokens, anchor->first);
    if (begins_line(fixer, top))
        insert(fixer, line_start(fixer->source, top->begin),
               text_format(scratch, "%s%s%s", indent_at(fixer, begin), laid_out(fixer, statement, begin),
                           line_end_at(fixer, begin)));
    else
        insert(fixer, begin, text_format(scratch, "%s ", laid_out(fixer, statement, begin)));
}

// The closing brace gets a line of its own if nothing but comments follows the statement.
static void close_braces(Fixer *fixer, const Anchor *anchor, bool wants_line)
{
    const Token *last = anchor->last;
    while (last[1].kind == TOKEN_COMMENT && !last[1].starts_line)
        last++;
    const char *rest = fixer->source->text + last->end;
    rest += strspn(rest, " \t");
    if (!wants_line || (*rest != '\r' && *rest != '\n'))
        insert(fixer, anchor->last->end, " }");
    else
        insert(fixer, (uint32_t)(rest - fixer->source->text), laid_out(fixer, "\n}", anchor->header->begin));
}

// One level of indentation: the step from the header's line to the next line that is deeper.
static const char *indent_step(const Fixer *fixer, const Anchor *anchor)
{
    const char *outer = indent_at(fixer, anchor->header->begin);
    for (const Token *token = anchor->first; token <= anchor->last; token++) {
        const char *inner = token->starts_line ? indent_at(fixer, token->begin) : "";
        if (strlen(inner) > strlen(outer) && text_starts_with(inner, outer))
            return inner + strlen(outer);
    }
    return *outer == '\t' ? "\t" : "    ";
}

// `else if` and its lines move one level in, below the new statement.
static void nest_in_else(Fixer *fixer, const Anchor *anchor, const char *statement)
{
    const char *step = indent_step(fixer, anchor);
    const char *opening = text_format(fixer->check->scratch, " {\n%s%s\n%s", step, statement, step);
    add_edit(fixer, anchor->header->end, anchor->first->begin,
             laid_out(fixer, opening, anchor->header->begin));
    for (const Token *token = anchor->first + 1; token <= anchor->last; token++)
        if (begins_line(fixer, token))
            insert(fixer, token->begin, step);
    close_braces(fixer, anchor, true);
}

// nvcc declares the runtime in CUDA sources only. In C or C++, a call to another function of the
// same family, told by its first word, shows that the header is included.
static bool is_declared(const Unit *unit, const char *statement)
{
    if (text_among(path_extension(unit_file_path(unit, UNIT_MAIN_FILE)), ".cu .cuh"))
        return true;
    size_t family = strspn(statement, "abcdefghijklmnopqrstuvwxyz_");
    vec_each (function, &unit->functions) {
        const char *name = unit_string(unit, function->name);
        if ((function->flags & (FUNCTION_LIBRARY | FUNCTION_UNDECLARED)) &&
            !strncmp(name, statement, family) && isupper((unsigned char)name[family]))
            return true;
    }
    return statement[0] == '_'; // a built-in of device code
}

// A function that runs off its end has its body as the place of that.
static bool insert_at_end(Check *check, Finding *finding, Site body, const char *statement)
{
    Location location = location_of(check, body);
    if (!location.source || (body.node->flags & NODE_IN_MACRO))
        return fix_refuse(finding);
    Tokens tokens = tokenise(check->scratch, location.source, location.begin, location.end);
    const Token *brace = token_at(&tokens, location.end - 1);
    if (!token_is(&tokens, brace, "}") || !body.node->child_count)
        return fix_refuse(finding);
    Fixer fixer = {check, finding, location.source};
    const char *indent = indent_at(&fixer, token_after(token_at(&tokens, location.begin))->begin);
    if (begins_line(&fixer, brace))
        insert(&fixer, line_start(location.source, brace->begin),
               text_format(check->scratch, "%s%s%s", indent, statement, line_end_at(&fixer, location.begin)));
    else
        insert(&fixer, brace->begin, text_format(check->scratch, "%s ", statement));
    return !finding->is_fix_refused;
}

bool fix_by_inserting_before(Check *check, Finding *finding, Place place, const char *statement)
{
    if (!statement || !place.activation || !is_declared(place.site.unit, statement))
        return fix_refuse(finding);
    if (place.site.node == callee_body(place.activation->callee))
        return insert_at_end(check, finding, place.site, statement);
    Anchor anchor;
    if (!find_anchor(check, place, &anchor))
        return fix_refuse(finding);
    Fixer fixer = {check, finding, anchor.tokens.source};
    bool has_own_line = begins_line(&fixer, anchor.first);
    if (!anchor.header) {
        insert_statement(&fixer, &anchor, statement);
    } else if (!has_own_line && anchor.header + 1 == anchor.first &&
               token_is(&anchor.tokens, anchor.first, "if")) {
        nest_in_else(&fixer, &anchor, statement);
    } else {
        insert(&fixer, token_before(anchor.first)->end, " {");
        insert_statement(&fixer, &anchor, statement);
        close_braces(&fixer, &anchor, has_own_line);
    }
    return !finding->is_fix_refused;
}
