#include "frontend/opening.h"

#include "source/scanner.h"
#include "support/files.h"

static const char HEAD[] = "extern \"C++\" {\n";

// A group that stays open is tested again after the includes, by when a guard would fail.
static bool may_stay_open(const Directive *directive)
{
    return text_among(directive->name, "if ifdef") && !strchr(directive->rest, '!');
}

static bool follows_directly(const char *text, uint32_t end, const Directive *directive)
{
    return lexeme_after(lexeme_before(text + end)).text == text + directive->begin;
}

// The line that opens or continues each group around the line at `index`, innermost first.
static bool mark_open_groups(Opening *opening, size_t index, uint32_t base, bool marks)
{
    uint32_t depth = opening->lines.items[index].directive->depth;
    for (size_t i = index; i-- > 0 && depth > base;) {
        OpeningLine *line = &opening->lines.items[i];
        if (line->directive->depth >= depth)
            continue;
        if (!may_stay_open(line->directive))
            return false;
        line->stays_open = marks;
        depth--;
    }
    return true;
}

Opening opening_of(Arena *arena, const ScannedFile *file)
{
    Opening opening = {path_join(arena, path_directory(arena, file->source->path), "<opening>")};
    uint32_t base = directives_open_with_guard(&file->directives);
    uint32_t end = 0;
    size_t count = 0;
    bool includes = false;
    vec_each (directive, &file->directives) {
        bool is_guard = base && directive < file->directives.items + 2;
        if (!follows_directly(file->source->text, end, directive) || (directive->depth < base && !is_guard))
            break;
        end = directive->end;
        if (is_guard || (text_equal(directive->name, "pragma") && text_equal(directive->rest, "once")))
            continue;
        vec_push(arena, &opening.lines, (OpeningLine){directive});
        includes |= text_equal(directive->name, "include");
        if (includes && text_among(directive->name, "include endif") &&
            mark_open_groups(&opening, opening.lines.count - 1, base, false)) {
            count = opening.lines.count;
            includes = directive->depth > base;
        }
    }
    opening.lines.count = count;
    if (count)
        mark_open_groups(&opening, count - 1, base, true);
    return opening;
}

const char *opening_text(Arena *arena, const Opening *opening, const char *text)
{
    Buffer own = {0};
    buffer_format(arena, &own, "%s", HEAD);
    vec_each (line, &opening->lines)
        buffer_format(arena, &own, "%.*s\n", (int)(line->directive->end - line->directive->begin),
                      text + line->directive->begin);
    vec_each (line, &opening->lines)
        buffer_format(arena, &own, "%s", line->stays_open ? "#endif\n" : "");
    buffer_format(arena, &own, "struct " OPENING_ANCHOR ";\n}\n");
    return own.items;
}

const char *opening_blanked(Arena *arena, const Opening *opening, const char *text)
{
    char *rest = text_copy(arena, text);
    vec_each (line, &opening->lines)
        for (uint32_t i = line->directive->begin; i < line->directive->end && !line->stays_open; i++)
            rest[i] = (char)(strchr("\r\n", rest[i]) ? rest[i] : ' ');
    return rest;
}

uint32_t opening_source_offset(const Opening *opening, uint32_t offset)
{
    uint32_t at = sizeof HEAD - 1;
    vec_each (line, &opening->lines) {
        uint32_t length = line->directive->end - line->directive->begin + 1;
        if (offset >= at && offset < at + length)
            return line->directive->begin + offset - at;
        at += length;
    }
    return 0;
}
