// The words of a command line or an options file.
#include "frontend/flags.h"
#include "support/files.h"

#include <ctype.h>

static bool is_escape(const char *at, char quote)
{
    return at[0] == '\\' && at[1] && quote != '\'' && (!quote || strchr("\"\\$`", at[1]));
}

// Some generators write a name such as O'Brien as it is.
static bool is_closed(const char *quote)
{
    const char *at = quote + 1;
    while (*at && *at != *quote)
        at += 1 + is_escape(at, *quote);
    return *at;
}

static const char *read_word(Arena *arena, const char *at, Buffer *word)
{
    for (char quote = 0; *at && (quote || !isspace((unsigned char)*at)); at++) {
        if (is_escape(at, quote)) {
            if (*++at != '\n')
                buffer_append(arena, word, at, 1);
        } else if (*at == quote) {
            quote = 0;
        } else if (!quote && (*at == '"' || *at == '\'') && is_closed(at)) {
            quote = *at;
        } else {
            buffer_append(arena, word, at, 1);
        }
    }
    return at;
}

Strings flags_split(Arena *arena, const char *command)
{
    Strings words = {0};
    for (const char *at = command; *at; at += *at != '\0') {
        Buffer word = {0};
        bool is_quoted = *at == '"' || *at == '\'';
        at = read_word(arena, at, &word);
        if (word.count || is_quoted)
            vec_push(arena, &words, buffer_text(&word));
    }
    return words;
}

Compiler flags_compiler(const Strings *command)
{
    for (size_t i = 0; i < command->count && command->items[i][0] != '-'; i++)
        if (text_starts_with(path_name(command->items[i]), "nvcc"))
            return COMPILER_NVCC;
    return COMPILER_GCC;
}
