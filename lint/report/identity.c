#include "report/identity.h"

#include "source/tokens.h"
#include "support/files.h"
#include "support/unicode.h"

#include <inttypes.h>
#include <xxhash.h>

const char *fingerprint_of(Arena *arena, const char *text)
{
    char *packed = text_copy(arena, text);
    size_t size = 0;
    for (; *text; text++)
        if (*text != ' ')
            packed[size++] = *text;
    XXH128_hash_t hash = XXH3_128bits(packed, size);
    return text_format(arena, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}

// A file's tokens, and how far the search for functions has read them. Findings come in order, so it goes on
// from there.
typedef struct {
    Tokens tokens;
    const Token *next;
    const Token *name;
    int braces;
    int parentheses;
} Reader;

static Reader *reader_of(Arena *arena, Map *by_path, const Source *source)
{
    MapValue *slot = map_slot_text(arena, by_path, source->path);
    if (!slot->pointer)
        slot->pointer = arena_new(arena, Reader, tokenise(arena, source, 0, source->size));
    return slot->pointer;
}

static const char *code_of_line(Arena *arena, const Tokens *tokens, uint32_t offset)
{
    const Source *source = tokens->source;
    uint32_t begin = offset + 1 - source_position(source, offset).column;
    uint32_t end = offset + (uint32_t)strcspn(source->text + offset, "\n");
    Buffer code = {0};
    for (const Token *token = token_at(tokens, begin); token->kind != TOKEN_END && token->begin < end;
         token++) {
        if (token->kind == TOKEN_COMMENT)
            continue;
        if (code.count && (token[-1].end != token->begin || token[-1].kind == TOKEN_COMMENT))
            buffer_append(arena, &code, " ", 1);
        buffer_append(arena, &code, source->text + token->begin, token->end - token->begin);
    }
    return text_valid(arena, buffer_text(&code));
}

// A brace opens a function if a name with a parenthesis came since the last declaration.
static const char *function_around(Arena *arena, Reader *r, uint32_t offset)
{
    const char *text = r->tokens.source->text;
    if (!r->next || r->next->begin > offset)
        *r = (Reader){r->tokens, token_after(r->tokens.all.items)};
    for (; r->next->kind != TOKEN_END && r->next->begin < offset; r->next = token_after(r->next)) {
        int mark = r->next->kind == TOKEN_MARK ? text[r->next->begin] : 0;
        if (mark == '(' && !r->braces && !r->parentheses && token_before(r->next)->kind == TOKEN_WORD)
            r->name = token_before(r->next);
        r->parentheses += (mark == '(') - (mark == ')' && r->parentheses);
        r->braces += (mark == '{' && r->name) - (mark == '}' && r->braces);
        if (!r->braces && (mark == ';' || mark == '}')) {
            r->name = NULL;
            r->parentheses = 0;
        }
    }
    return r->name
               ? text_valid(arena, text_slice(arena, text + r->name->begin, r->name->end - r->name->begin))
               : "";
}

const char *function_at(Arena *arena, Map *tokens_by_path, Location location)
{
    return function_around(arena, reader_of(arena, tokens_by_path, location.source), location.begin);
}

Identity *identify(Arena *arena, const Findings *findings, const char *root)
{
    Identity *identities = arena_array(arena, Identity, findings->count);
    Map tokens_by_path = {0};
    Map occurrences = {0};
    for (size_t i = 0; i < findings->count; i++) {
        const Finding *finding = findings->items[i];
        Location location = finding->location;
        Reader *reader = reader_of(arena, &tokens_by_path, location.source);
        Buffer context = {0};
        vec_each (note, &finding->notes)
            buffer_format(arena, &context, "%s\n",
                          code_of_line(arena,
                                       &reader_of(arena, &tokens_by_path, note->location.source)->tokens,
                                       note->location.begin));
        Identity *identity = &identities[i];
        *identity = (Identity){text_valid(arena, path_relative(location.source->path, root)),
                               function_around(arena, reader, location.begin),
                               code_of_line(arena, &reader->tokens, location.begin),
                               fingerprint_of(arena, buffer_text(&context))};
        const char *kind =
            fingerprint_of(arena, text_format(arena, "%s\n%s\n%s\n%s", finding->rule, identity->path,
                                              identity->function, identity->code));
        size_t occurrence = map_slot_text(arena, &occurrences, kind)->number++;
        identity->fingerprint = fingerprint_of(arena, text_format(arena, "%s\n%zu", kind, occurrence));
    }
    return identities;
}
