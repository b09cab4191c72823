#include "support/numbers.h"

static const char *format_whole(Arena *arena, double number)
{
    const char *digits = text_format(arena, "%.0f", number);
    Buffer grouped = {0};
    for (size_t left = strlen(digits); left; left--)
        buffer_format(arena, &grouped, "%c%s", *digits++, left % 3 == 1 && left > 1 ? "," : "");
    return buffer_text(&grouped);
}

const char *format_number(Arena *arena, double number)
{
    if (number >= 99.95 || number == (int)number)
        return format_whole(arena, number);
    int decimals = 1;
    for (double scaled = number; scaled < 10; decimals++)
        scaled *= 10;
    return text_format(arena, "%.*f", decimals, number);
}
