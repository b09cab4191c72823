#include "control/suppressions.h"

#include "control/selection.h"
#include "source/tokens.h"

#include <ctype.h>
#include <fnmatch.h>

const Rule unused_suppression = {
    .name = "unused-suppression",
    .severity = SEVERITY_WARNING,
    .is_opt_in = true,
    .summary = "a NOLINT comment names a cudalint rule and suppresses nothing",
    .explanation =
        "A suppression that has outlived its finding would hide the next real one on that line.\n\n"
        "Remove the rule's name, or the whole comment.\n\n"
        "The rule stays quiet about a bare `NOLINT` and other tools' names, about rules that did not run, "
        "in a file that was only partly analysed, and inside `#if`, where another build may need the comment.",
};

typedef enum {
    FORM_LINE,
    FORM_NEXT_LINE,
    FORM_BEGIN,
    FORM_END,
    FORM_COUNT,
} Form;

static const char *const KEYWORDS[FORM_COUNT] = {"NOLINT", "NOLINTNEXTLINE", "NOLINTBEGIN", "NOLINTEND"};

// One name in one comment.
typedef struct {
    Form form;
    const char *name; // "*" for a bare comment
    Location location;
    uint32_t first_line;
    uint32_t last_line;
    bool is_unpaired;
    bool is_conditional;
    bool is_used;
} Suppression;

typedef VEC(Suppression) FileSuppressions;

static void close_region(FileSuppressions *file, Suppression *end)
{
    for (size_t i = file->count; end->is_unpaired && i-- > 0;) {
        Suppression *begin = &file->items[i];
        if (begin->form == FORM_BEGIN && begin->is_unpaired &&
            text_equal(rule_name_unprefixed(begin->name), rule_name_unprefixed(end->name))) {
            begin->last_line = end->first_line;
            begin->is_unpaired = end->is_unpaired = false;
        }
    }
}

static void add(Arena *arena, FileSuppressions *file, Suppression suppression)
{
    if (suppression.form == FORM_END)
        close_region(file, &suppression);
    if (suppression.form != FORM_END || suppression.is_unpaired)
        vec_push(arena, file, suppression);
}

// `model` has the keyword's location.
static void read_names(Arena *arena, FileSuppressions *file, Suppression model, uint32_t comment_end)
{
    const Source *source = model.location.source;
    const char *text = source->text;
    model.first_line = source_position(source, model.location.begin).line + (model.form == FORM_NEXT_LINE);
    model.last_line = model.form == FORM_BEGIN ? UINT32_MAX : model.first_line;
    model.is_unpaired = model.form >= FORM_BEGIN;
    uint32_t at = model.location.end;
    uint32_t closer = at + (uint32_t)strcspn(text + at, ")\r\n");
    if (text[at] != '(' || closer >= comment_end || text[closer] != ')') {
        add(arena, file, model);
        return;
    }
    for (at++; (at += (uint32_t)strspn(text + at, ", \t")) < closer; at = model.location.end) {
        model.location = (Location){source, at, at + (uint32_t)strcspn(text + at, ", \t)")};
        model.name = text_slice(arena, text + at, model.location.end - at);
        add(arena, file, model);
    }
}

static void read_comment(Arena *arena, FileSuppressions *file, Location comment, bool is_conditional)
{
    const char *text = comment.source->text;
    const char *end = text + comment.end;
    for (const char *at = text + comment.begin; (at = memmem(at, (size_t)(end - at), "NOLINT", 6));) {
        const char *start = at;
        while (at < end && isalpha((unsigned char)*at))
            at++;
        Location keyword = {comment.source, (uint32_t)(start - text), (uint32_t)(at - text)};
        const char *word = text_slice(arena, start, (size_t)(at - start));
        for (Form form = 0; form < FORM_COUNT; form++)
            if (text_equal(word, KEYWORDS[form]))
                read_names(arena, file, (Suppression){form, "*", keyword, .is_conditional = is_conditional},
                           comment.end);
    }
}

// `#ifndef NAME` and then `#define`, before any code.
static bool opens_include_guard(const Tokens *tokens, const Token *hash)
{
    if (token_before(hash)->kind != TOKEN_END || !token_is(tokens, hash + 1, "ifndef"))
        return false;
    const Token *next = hash + 2;
    while (next->kind != TOKEN_END && (!next->starts_line || next->kind == TOKEN_COMMENT))
        next++;
    return token_is(tokens, next, "#") && token_is(tokens, next + 1, "define");
}

static FileSuppressions *suppressions_in(Suppressions *suppressions, const Source *source)
{
    Arena *arena = suppressions->arena;
    MapValue *slot = map_slot_text(arena, &suppressions->by_path, source->path);
    if (slot->pointer)
        return slot->pointer;
    FileSuppressions *file = slot->pointer = arena_new(arena, FileSuppressions, 0);
    if (!memmem(source->text, source->size, "NOLINT", 6))
        return file;
    Arena scratch = {0};
    Tokens tokens = tokenise(&scratch, source, 0, source->size);
    int conditions = 0;
    vec_each (token, &tokens.all) {
        if (token->kind == TOKEN_COMMENT)
            read_comment(arena, file, (Location){source, token->begin, token->end}, conditions > 0);
        else if (token_is(&tokens, token, "#") && token_is(&tokens, token + 1, "if ifdef ifndef"))
            conditions += !opens_include_guard(&tokens, token);
        else if (token_is(&tokens, token, "#") && token_is(&tokens, token + 1, "endif"))
            conditions -= conditions > 0;
    }
    arena_free(&scratch);
    return file;
}

static bool names_rule(Arena *arena, const char *pattern, const char *rule)
{
    return !fnmatch(pattern, rule, 0) || !fnmatch(pattern, text_format(arena, "cudalint-%s", rule), 0) ||
           text_starts_with(rule, text_format(arena, "%s-", rule_name_unprefixed(pattern)));
}

static bool covers_lines(Suppressions *suppressions, Location location, const char *rule,
                         const Suppression **unclosed)
{
    uint32_t first_line = source_position(location.source, location.begin).line;
    uint32_t last_line = source_position(location.source, location.end).line;
    FileSuppressions *file = suppressions_in(suppressions, location.source);
    bool is_covered = false;
    vec_each (suppression, file) {
        if (last_line < suppression->first_line || first_line > suppression->last_line ||
            !names_rule(suppressions->arena, suppression->name, rule))
            continue;
        if (!suppression->is_unpaired)
            is_covered = suppression->is_used = true;
        else if (suppression->form == FORM_BEGIN)
            *unclosed = suppression;
    }
    return is_covered;
}

static bool covers(Suppressions *suppressions, Location location, const char *rule,
                   const Suppression **unclosed)
{
    Location start = {location.source, location.begin, location.begin};
    bool is_covered = covers_lines(suppressions, start, rule, unclosed);
    Definitions definitions = macros_used_at(&suppressions->macros, location);
    vec_each (definition, &definitions)
        is_covered |= covers_lines(suppressions, *definition, rule, unclosed);
    return is_covered;
}

static const char *unpaired_message(const Suppression *suppression)
{
    return suppression->form == FORM_BEGIN
               ? "this NOLINTBEGIN has no NOLINTEND with the same names, so it suppresses nothing"
               : "this NOLINTEND has no NOLINTBEGIN with the same names";
}

bool suppressions_cover(Suppressions *suppressions, Finding *finding)
{
    const Suppression *unclosed = NULL;
    bool is_covered = covers(suppressions, finding->location, finding->rule, &unclosed);
    vec_each (note, &finding->notes)
        is_covered |= covers(suppressions, note->location, finding->rule, &unclosed);
    if (unclosed && !is_covered)
        vec_push(suppressions->arena, &finding->notes,
                 (Note){unclosed->location, unpaired_message(unclosed)});
    return is_covered;
}

// Why the suppression should go, or NULL.
static const char *complaint(Arena *arena, const Suppression *suppression, Bitset checked)
{
    const char *name = suppression->name;
    bool names_any = false;
    bool was_checked = false;
    bool was_skipped = false;
    for (size_t i = 0; i < rule_count(); i++) {
        if (names_rule(arena, name, rule_at(i)->name)) {
            names_any = true;
            was_checked |= bitset_has(checked, i);
            was_skipped |= !bitset_has(checked, i) && !rule_at(i)->is_opt_in;
        }
    }
    if (*name == '*' || text_equal(rule_name_unprefixed(name), unused_suppression.name))
        return NULL;
    if (!names_any)
        return text_starts_with(name, "cudalint-") ? unknown_rule(arena, name) : NULL;
    if (suppression->is_unpaired)
        return unpaired_message(suppression);
    if (suppression->is_used || suppression->is_conditional || !was_checked || was_skipped)
        return NULL;
    return text_format(arena, "'%s' suppresses nothing here", name);
}

// A comment may keep itself by naming this rule in full, but not with a glob.
static bool is_kept(const FileSuppressions *file, const Suppression *suppression)
{
    vec_each (other, file)
        if (text_equal(rule_name_unprefixed(other->name), unused_suppression.name) && !other->is_unpaired &&
            other->first_line <= suppression->first_line && suppression->first_line <= other->last_line)
            return true;
    return false;
}

void report_unused_suppressions(Suppressions *suppressions, const Source *source, Bitset checked,
                                Findings *findings)
{
    Arena *arena = suppressions->arena;
    const FileSuppressions *file = suppressions_in(suppressions, source);
    vec_each (suppression, file) {
        const char *message = complaint(arena, suppression, checked);
        if (message && !is_kept(file, suppression))
            vec_push(arena, findings,
                     arena_new(arena, Finding, unused_suppression.name, unused_suppression.severity,
                               .location = suppression->location, .message = message));
    }
}
