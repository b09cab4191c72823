#include "source/tokens.h"

#include "source/scanner.h"

static void add_token(Arena *arena, Tokens *tokens, Token token, const char *text, size_t length)
{
    token.begin = (uint32_t)(text - tokens->source->text);
    token.end = token.begin + (uint32_t)length;
    vec_push(arena, &tokens->all, token);
}

// Between two lexemes there are only blanks and comments.
static void add_comments(Arena *arena, Tokens *tokens, const char *at, const char *end)
{
    bool starts_line = false;
    for (; at < end; at++) {
        starts_line |= *at == '\n';
        if (at[0] != '/' || (at[1] != '/' && at[1] != '*'))
            continue;
        const char *closer = at[1] == '*' ? memmem(at + 2, (size_t)(end - at - 2), "*/", 2) : NULL;
        size_t length = closer ? (size_t)(closer + 2 - at) : strcspn(at, "\r\n");
        add_token(arena, tokens, (Token){TOKEN_COMMENT, .starts_line = starts_line}, at, length);
        starts_line = false;
        at += length - 1;
    }
}

Tokens tokenise(Arena *arena, const Source *source, uint32_t begin, uint32_t end)
{
    static const TokenKind kinds[] = {
        [LEXEME_WORD] = TOKEN_WORD, [LEXEME_LITERAL] = TOKEN_LITERAL, [LEXEME_MARK] = TOKEN_MARK};
    Tokens tokens = {source};
    add_token(arena, &tokens, (Token){TOKEN_END}, source->text + begin, 0);
    bool is_in_directive = false;
    for (Lexeme lexeme = lexeme_before(source->text + begin);;) {
        const char *gap = lexeme.text + lexeme.length;
        lexeme = lexeme_after(lexeme);
        add_comments(arena, &tokens, gap, lexeme.text);
        if (lexeme.kind == LEXEME_END || lexeme.text >= source->text + end)
            break;
        is_in_directive = lexeme.starts_line ? lexeme_mark(lexeme) == '#' : is_in_directive;
        add_token(arena, &tokens, (Token){kinds[lexeme.kind], is_in_directive, lexeme.starts_line},
                  lexeme.text, lexeme.length);
    }
    add_token(arena, &tokens, (Token){TOKEN_END, .starts_line = true}, source->text + end, 0);
    return tokens;
}

const Token *token_at(const Tokens *tokens, uint32_t offset)
{
    size_t low = 1;
    size_t high = tokens->all.count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (tokens->all.items[middle].end > offset)
            high = middle;
        else
            low = middle + 1;
    }
    return &tokens->all.items[low];
}

const Token *token_before(const Token *token)
{
    do
        token--;
    while (!token_is_code(token));
    return token;
}

const Token *token_after(const Token *token)
{
    do
        token++;
    while (!token_is_code(token));
    return token;
}

bool token_is(const Tokens *tokens, const Token *token, const char *spellings)
{
    Lexeme lexeme = {.text = tokens->source->text + token->begin, .length = token->end - token->begin};
    return lexeme_among(lexeme, spellings);
}
