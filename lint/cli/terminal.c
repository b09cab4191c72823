#include "cli/terminal.h"

#include "support/unicode.h"

#include <sys/ioctl.h>
#include <unistd.h>

int fail(const char *format, ...)
{
    Arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "cudalint: error: %s\n", text_printable(&arena, text_vformat(&arena, format, arguments)));
    va_end(arguments);
    arena_free(&arena);
    return EXIT_TROUBLE;
}

bool is_capable_terminal(FILE *stream)
{
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(terminal && text_equal(terminal, "dumb"));
}

bool wants_colour(ColourChoice choice, FILE *stream)
{
    const char *refusal = getenv("NO_COLOR");
    if (choice != COLOUR_AUTO)
        return choice == COLOUR_ALWAYS;
    return is_capable_terminal(stream) && !(refusal && *refusal);
}

static size_t line_width(FILE *out)
{
    enum {
        WIDEST = 80,
    };
    struct winsize size;
    return ioctl(fileno(out), TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_col < WIDEST ? size.ws_col
                                                                                             : WIDEST;
}

static void print_paragraph(FILE *out, const char *at, const char *end, size_t width)
{
    const char *indent = text_starts_with(at, "- ") ? "  " : "";
    for (size_t column = 0; at < end; at += strspn(at, " ")) {
        size_t length = strcspn(at, " \n");
        if (column && column + 1 + length > width)
            column = (size_t)fprintf(out, "\n%s", indent) - 1;
        else if (column)
            column += fwrite(" ", 1, 1, out);
        column += fwrite(at, 1, length, out);
        at += length;
    }
}

void print_wrapped(FILE *out, const char *text)
{
    size_t width = line_width(out);
    for (bool is_fenced = false; *text;) {
        size_t length = strcspn(text, "\n");
        is_fenced ^= text_starts_with(text, "```");
        if (is_fenced || *text == ' ')
            fwrite(text, 1, length, out);
        else
            print_paragraph(out, text, text + length, width);
        fputc('\n', out);
        text += length + (text[length] == '\n');
    }
}
