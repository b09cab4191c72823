#include "verify/fields.h"

#include <math.h>

const char *field_value(const char *line, const char *key)
{
    size_t length = strlen(key);
    return text_starts_with(line, key) && line[length] == ' ' ? line + length + 1 : NULL;
}

bool parse_amount(const char *text, double *amount)
{
    char *end = NULL;
    *amount = strtod(text, &end);
    return end != text && !*end && isfinite(*amount) && !signbit(*amount);
}
